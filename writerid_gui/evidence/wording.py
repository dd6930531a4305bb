"""Results in plain words, the same in the window, the terminal and the report."""

import math

from writerid_gui.evidence.chance import FALSE_ALARM_RATE
from writerid_gui.evidence.comparable import Difference
from writerid_gui.evidence.ratios import FEWEST_WRITERS, Calibration
from writerid_gui.evidence.verbal_scale import LEAST_SUPPORT
from writerid_gui.phrases import listed

Bounds = tuple[float, float] | None

SEARCH_LIMITS = (
    "A ranked list from a database search is an investigative lead, not an identification.",
    "The true writer may not be in the collection, and somebody always ranks first.",
)
GENERAL_LIMITS = (
    "Ratios concern natural writing. They say nothing about disguise, a simulation or a signature.",
    "Writing changes with age, health, speed and posture. Error rates measured on samples from "
    "one sitting are too hopeful for samples written far apart.",
)
LIMITS = (*SEARCH_LIMITS, *GENERAL_LIMITS)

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

BUILT_IN_POPULATION = (
    "the built-in reference: 168 adults in the United States who each copied an English text "
    "(the CSAFE Handwriting Database). It was not chosen for this case, so the ratios allow for "
    "another writer who shares the questioned page's script, schooling or blemishes"
)
NO_OWN_RATES = (
    f"This result does not rest on a collection of {FEWEST_WRITERS} real writers or more, so no "
    "error rate has been measured on writing like this page's."
)

SAME_WORDS = (
    "There is too little varied writing. A signature, or the same few words on both sides, can be "
    "alike by imitation or merely by its spelling. Ask for a paragraph or more of known writing."
)
OTHER_KIND = (
    "The two sides may be in different scripts or styles, such as capitals and small letters, and "
    "one person's can differ as much as two people's. Ask for known writing of the questioned kind."
)
POOR_INK = (
    "The ink on one side is too blurred, coarse or broken to show a difference of writer. Ask for "
    "the original, or a sharper scan."
)
FOREIGN = (
    "The questioned writing is unlike any in the collection, perhaps in its script, pen or image, "
    "so a low score does not count against a writer."
)

QUESTIONED_ENROLLED = "The questioned page is itself in the collection, and was left out of it."
SUSPECT_ENROLLED = "The suspect is in the collection, and was left out of the reference population."
ANOTHER_STANDS_OUT = (
    "A writer in the collection stands out for this page. Search the collection: it may be the "
    "suspect under another name, or a likelier writer."
)

FOUND_BY_SEARCH = (
    " The suspect was found by searching the collection with this same page, so the search "
    "and this comparison are one piece of evidence, not two."
)
SEEMS_SEVERAL = "The page seems to hold several hands"
SEVERAL_HANDS = (
    "The page seems to hold more than one hand, so a low score for the whole does not count "
    "against a writer of one part. Weigh each hand by itself."
)
KNOWN_DISAGREE = (
    "The known samples may not be in one hand and script, and the likeness rests on only one of "
    "them. Check who wrote each, and try again without any that does not belong."
)
MIXED_KNOWN = "It seems to hold more than one hand. Draw a region around the suspect's own."
CHOSEN_PASSAGE = (
    "The ratio is for a passage that was questioned for another reason than its looks. Among the "
    "many passages of one page, some differ from the rest by chance."
)
SERIES_NOTE = (
    "Pages are linked only by a likeness beyond a look-alike's, all over both. A link's ratio is "
    "for the two parts of the group that it joined, with the other pages as the population. A "
    "page that stands alone may still be by one of these writers: it may be short, poor, or in "
    "another script."
)


def hands_finding(grounds: list[tuple[str, ...]]) -> str:
    """From what sets each hand apart."""
    if len(grounds) == 1:
        return "No second hand was found. A word or two by somebody else would be missed."
    inks = [f"hand {number}" for number, on in enumerate(grounds[1:], 2) if "shapes" not in on]
    caution = f" Only the ink sets {listed(inks)} apart, and one person may change pens." * bool(
        inks
    )
    return f"The writing falls into {len(grounds)} hands.{caution}"


def several_hands_finding(each: list[list[str]], whole: list[str], writers: int) -> str:
    """From who stands out for each hand, and for the page as a whole."""
    found = {f"hand {number}": names for number, names in enumerate(each, 1) if names}
    if set(whole).difference(*each):
        found["the whole page"] = whole
    said = [f"{SEEMS_SEVERAL}. The {len(each)} with enough writing were searched apart."]
    if not found:
        return " ".join((*said, f"Nobody stands out for any of them {among(writers)}."))
    named = [f"{listed(names)} for {part}" for part, names in found.items()]
    unnamed = [str(number) for number, names in enumerate(each, 1) if not names]
    named += [f"nobody for hand {listed(unnamed, 'or')}"] * bool(unnamed)
    said.append(f"Standing out {among(writers)}: {'; '.join(named)}.")
    return " ".join((*said, "These are leads, not identifications."))


def among(writers: int) -> str:
    return f"among the {writers:,} writers searched" if writers > 1 else "in a search of 1 writer"


def unsolved_finding(labels: list[str]) -> str:
    return f"Of the unsolved documents, the same hand stands out in {listed(labels)}."


def passage_finding(log10_lr: float | None, bounds: Bounds, withheld: str) -> str:
    if log10_lr is None:
        return f"There is no evidence either way. {withheld.partition(' Ask for')[0]}"
    if 10 ** abs(log10_lr) < LEAST_SUPPORT:
        return "The passage is about as probable whether or not one person wrote the whole page."
    likelier, rather = ("one person wrote the whole page", "another wrote the passage")[
        :: 1 if log10_lr > 0 else -1
    ]
    times = _times(log10_lr, bounds)
    return f"These findings are {times} more probable if {likelier} than if {rather}."


def own_population(writers: int) -> str:
    return f"the {writers:,} writers enrolled in this collection"


def representation(share_more_unusual: float | None, is_foreign: bool, is_mixed: bool) -> str:
    if is_mixed:
        return "The collection's error rates are for pages in one hand, and do not apply here."
    if is_foreign:
        return (
            "The collection does not represent this page: hardly any of its writing is of this "
            "kind. Its error rates do not apply."
        )
    if share_more_unusual is None:
        return "The collection's error rates are for whole pages, and not for so little writing."
    place = f"{share_more_unusual:.0%} of its own pages are more unusual"
    if share_more_unusual < 0.05:
        place = "it is about as unusual as the most unusual of its own pages"
    return f"The collection represents this page: {place}. Its error rates apply."


def ratio_note(own: Calibration | None, is_population: bool, shipped_writers: int) -> str:
    limited = (
        "Poor ink counts as less writing. A ratio is held down to what a look-alike could not "
        "reach, and capped at what the calibration can support."
    )
    if own:
        return (
            "Likelihood ratios are calibrated on this collection, from the pages of "
            f"{own.writers:,} writers with two documents and short excerpts of them. {limited}"
        )
    shipped = f"the shipped calibration, from {shipped_writers:,} writers in public data sets"
    if is_population:
        return (
            f"Fewer than {FEWEST_WRITERS} writers here have two documents, so likelihood ratios "
            f"use {shipped}. {limited}"
        )
    return (
        f"Likelihood ratios use the built-in reference and {shipped}. Support needs a likeness "
        "beyond a look-alike's, all over the page, and is capped at what those data can bear."
    )


def across_note(calibration: Calibration, across: Difference) -> str:
    return (
        f"Likelihood ratios across {_named(across)} are calibrated on the "
        f"{calibration.writers:,} writers here who have pages of both kinds."
    )


def recorded_apart(across: Difference) -> str:
    return (
        f"The recorded {_named(across)} differ. A ratio would need at least {FEWEST_WRITERS} "
        "enrolled writers with pages of both kinds."
    )


def chance_text(expected: float) -> str:
    """How many unrelated writers would score as high. Nothing is claimed past the stated rate."""
    if expected >= 0.95:
        return f"about {_two_figures(expected) if expected >= 10 else round(expected)} by chance"
    if expected <= FALSE_ALARM_RATE:
        return f"by chance in at most 1 in {1 / FALSE_ALARM_RATE:.0f} searches"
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


def ratio_text(log10_lr: float, bounds: Bounds = None) -> str:
    size = _two_figures(10 ** abs(log10_lr))
    if log10_lr >= 0 or size == "1":
        return "at least " * is_capped(log10_lr, bounds) + size
    return "at most " * is_capped(log10_lr, bounds) + f"1/{size}"


def is_capped(log10_lr: float, bounds: Bounds) -> bool:
    if bounds is None or log10_lr == 0:
        return False
    # Or so near as to be printed alike.
    bound = abs(bounds[log10_lr > 0])
    return _two_figures(10 ** min(abs(log10_lr), bound)) == _two_figures(10**bound)


def search_finding(standing_out: list[str], writers: int, withheld: str = "") -> str:
    """`withheld` is why the first candidate has no ratio, if they have none."""
    searched = among(writers)
    lead = "This is a lead, not an identification."
    if len(standing_out) > 1:
        return f"{listed(standing_out)} stand out {searched}, and are probably one writer. {lead}"
    if standing_out:
        return f"{standing_out[0]} stands out {searched}. {lead}"
    why = (
        "The writer may not be in the collection, or the writing may be too short or too unlike "
        "their known pages."
    )
    return f"Nobody stands out {searched}. {withheld or why}"


def comparison_finding(
    log10_lr: float | None, bounds: Bounds, withheld: str, found_by_search: bool
) -> str:
    if log10_lr is None:
        finding = f"There is no evidence either way. {withheld}"
    elif 10 ** abs(log10_lr) < LEAST_SUPPORT:
        finding = "A likeness like this is about as probable whether or not the suspect wrote it."
    else:
        writers = ["the suspect", "another writer from the reference population"]
        likelier, rather = writers if log10_lr > 0 else reversed(writers)
        finding = (
            f"These findings are {_times(log10_lr, bounds)} more probable "
            f"if {likelier} wrote the questioned page than if {rather} did."
        )
    return finding + FOUND_BY_SEARCH * found_by_search


def _times(log10_lr: float, bounds: Bounds) -> str:
    about = "at least" if is_capped(log10_lr, bounds) else "about"
    return f"{about} {_two_figures(10 ** abs(log10_lr))} times"


def _named(across: Difference) -> str:
    return " and ".join(
        f"{trait}s ({mine} against {', '.join(sorted(theirs))})" for trait, mine, theirs in across
    )


def _two_figures(number: float, whole: bool = False) -> str:
    digits = 1 - math.floor(math.log10(max(number, 1)))
    rounded = round(number, min(digits, 0) if whole else digits)
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:g}"
