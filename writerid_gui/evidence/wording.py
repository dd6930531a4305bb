"""Results in plain words, the same in the window, the terminal and the report."""

import math

LIMITS = (
    "A ranked list from a database search is an investigative lead, not an identification.",
    "The true writer may not be in the collection, and somebody always ranks first.",
    "The method is not validated for disguised or forged writing, signatures, or texts of only a "
    "word or two.",
    "Writing changes with age, health, speed and posture. Error rates measured on samples from "
    "one sitting are too hopeful for samples written far apart.",
)

METHOD_IN_WORDS = {
    "strokes": (
        "The software lifts the handwriting from the paper, removing ruling, print and dirt, and "
        "redraws it level, at one size and with one pen. It then records the shapes of small "
        "pieces of stroke at thousands of places, and the texture of the writing (local phase "
        "quantisation). It does not read the text. What is common among writers is discounted, "
        "and what remains is compared with each writer's known pages. A score says how far a "
        "writer stands above the other writers searched, in standard deviations."
    ),
    "ml-lpq": (
        "The software lifts the handwriting from the paper, removing ruling, print and dirt, and "
        "redraws it level, at one size and with one pen. Each point is given one of 256 texture "
        "codes (local phase quantisation), and the codes are counted over the whole writing and "
        "over ever finer grids of blocks. These counts are compared with those of each writer's "
        "nearest known page. A score says how far a writer stands above the other writers "
        "searched, in standard deviations."
    ),
}


def chance_text(expected: float) -> str:
    """How many unrelated writers would score as high. Nothing is claimed past 1 in 1,000."""
    if expected >= 0.95:
        return f"about {_two_figures(expected) if expected >= 10 else round(expected)} by chance"
    if expected < 0.001:
        return "by chance in under 1 in 1,000 searches"
    return f"by chance in about 1 in {_two_figures(max(1 / expected, 2), whole=True)} searches"


def amount_text(letters: int) -> str:
    sizes = (
        (12, "a word or two"),
        (25, "a few words"),
        (70, "a line or two"),
        (300, "a paragraph"),
    )
    size = next((name for most, name in sizes if letters < most), "a page")
    return f"about {_two_figures(letters, whole=True)} letters ({size})"


def ratio_text(log10_lr: float) -> str:
    size = _two_figures(10 ** abs(log10_lr))
    return size if log10_lr >= 0 or size == "1" else f"1/{size}"


def search_finding(first: str, stands_out: bool | None, writers: int, rivals: int) -> str:
    """`rivals` counts further candidates who would also stand out."""
    searched = f"{writers:,} writer{'s' * (writers != 1)} searched"
    if stands_out is None:
        return (
            f"With only {searched}, the software cannot tell whether anybody stands out. "
            "The order is no evidence that the writer is among them."
        )
    if not stands_out:
        return (
            f"Nobody stands out among the {searched}. The writer may not be in the collection, "
            "or the writing may be too short or too unlike their known pages."
        )
    also = f" So do{'es' * (rivals == 1)} {rivals} more: they may be one person." * bool(rivals)
    return f"{first} stands out among the {searched}.{also} This is a lead, not an identification."


def comparison_finding(log10_lr: float | None, found_by_search: bool) -> str:
    if log10_lr is None:
        finding = "No likelihood ratio can be given, so the score has no stated strength."
    elif 10 ** abs(log10_lr) < 2:
        finding = "A score like this is about as probable whether or not the suspect wrote it."
    else:
        writers = ["the suspect", "another writer from the reference population"]
        likelier, rather = writers if log10_lr > 0 else reversed(writers)
        times = _two_figures(10 ** abs(log10_lr))
        finding = (
            f"A score like this is about {times} times more probable if {likelier} wrote the "
            f"questioned page than if {rather} did."
        )
    searched = (
        " The suspect was found by searching the collection with this same page, so the search "
        "and this comparison are one piece of evidence, not two."
    )
    return finding + searched * found_by_search


def _two_figures(number: float, whole: bool = False) -> str:
    digits = 1 - math.floor(math.log10(max(number, 1)))
    rounded = round(number, min(digits, 0) if whole else digits)
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:g}"
