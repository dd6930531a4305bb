"""Which notes a result gives, and its figures in words."""

from collections.abc import Sequence

from writerid_gui.evidence.calibration import least_to_stand_out
from writerid_gui.evidence.findings import CoincidingPage
from writerid_gui.evidence.traits import Difference
from writerid_gui.evidence.verbal_scale import as_printed, points_either_way
from writerid_gui.notes import NO_NOTE, Note, NoteKind, copies, findings, together, warnings
from writerid_gui.phrases import counted, two_figures

Bounds = tuple[float, float] | None

LEAST_CHANCE = 0.01
"""No data show that strangers come up more seldom than this in a search."""

SEARCH_LIMITS = (
    "A ranked list from a database search is an investigative lead, not an identification.",
    "The true writer may not be in the collection, and somebody always ranks first.",
)
GENERAL_LIMITS = (
    "Ratios allow for a change of slant, width or size. They say nothing about any other disguise, "
    "or about a freehand simulation or a signature.",
    "Writing changes with age, health, speed and posture. Error rates measured on samples from "
    "one sitting are too hopeful for samples written far apart.",
)
LIMITS = (*SEARCH_LIMITS, *GENERAL_LIMITS)

METHOD_IN_WORDS = {
    "strokes": (
        "The software lifts the handwriting from the paper, removing ruling, print and dirt, and "
        "redraws it level, at one size and with one pen. It records the texture of the writing "
        "(local phase quantisation) and, with its slant and width taken out, the shapes of small "
        "pieces of stroke at thousands of places. It does not read the text. What is common among "
        "writers is discounted, and what remains is compared with each writer's known pages. A "
        "score says how far a writer stands above the other writers searched, in standard "
        "deviations."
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


def hands_finding(grounds: list[tuple[str, ...]]) -> Note:
    """The finding for a page, from what sets each of its hands apart."""
    if len(grounds) == 1:
        return findings.ONE_HAND()
    by_ink = tuple(number for number, on in enumerate(grounds[1:], 2) if "shapes" not in on)
    caution = findings.APART_BY_INK_ALONE(hands=by_ink) if by_ink else NO_NOTE
    return together(findings.HANDS(hands=len(grounds)), caution)


def several_hands_finding(each: list[list[str]], whole: list[str], writers: int) -> Note:
    """A search's finding, from who stands out for each hand and for the page as a whole."""
    opening = together(findings.SEEMS_SEVERAL(), findings.SEARCHED_APART(hands=len(each)))
    if not (whole or any(each)):
        return together(opening, findings.NOBODY_FOR_ANY_HAND(searched=writers))
    standing = findings.STANDING_OUT_BY_HAND(
        by_hand=tuple(map(tuple, each)),
        whole=tuple(whole) if set(whole).difference(*each) else (),
        searched=writers,
    )
    return together(opening, standing, findings.LEADS())


def too_alike_finding(withheld: Note, enrolled: Sequence[CoincidingPage]) -> Note:
    """The finding of a search that coincides with these pages. `withheld` says by how much."""
    writers = tuple(dict.fromkeys(one.writer for one in enrolled))
    whose = copies.WITH_ENROLLED(writers=writers, pages=len({one.page for one in enrolled}))
    return together(copies.TOO_ALIKE(), whose, withheld)


def pages_coincide(one: str, other: str, found: CoincidingPage) -> Note:
    """What is said of two pages of a pile, by their names."""
    return copies.PAGES_COINCIDE(one=one, other=other, percent=percent_of(found.share))


def percent_of(share: float) -> int:
    """Of writing that coincides, which is never none."""
    return max(round(100 * share), 1)


def passage_finding(log10_lr: float | None, bounds: Bounds, withheld: Note) -> Note:
    """What a passage's ratio, or the lack of one, amounts to."""
    if withheld.kind is copies.COINCIDES:
        return together(copies.TOO_ALIKE(), withheld)
    if log10_lr is None:
        return findings.NO_EVIDENCE_ON_PASSAGE(why=withheld)
    return _weighed(findings.PASSAGE, findings.EVEN_PASSAGE, log10_lr, bounds)


def recorded_apart(across: Difference) -> Note:
    """Why nothing counts against a writer whose pages are recorded as of another kind."""
    return warnings.RECORDED_APART(difference=_named(across))


def chance_text(expected: float) -> str:
    """How many unrelated writers would get as high a ratio, in words."""
    if expected >= 0.95:
        return f"about {two_figures(expected) if expected >= 10 else round(expected)} by chance"
    if expected <= LEAST_CHANCE:
        return f"by chance in at most 1 in {1 / LEAST_CHANCE:.0f} searches"
    return f"by chance in about 1 in {two_figures(max(1 / expected, 2), whole=True)} searches"


def standing_out_text(searched: int) -> str:
    """The ratio that standing out takes among this many, as a sentence."""
    least = ratio_text(least_to_stand_out(searched))
    return f"Among {counted(searched, 'writer')}, standing out takes a ratio of {least}."


def observed_text(observations: Sequence[Note]) -> str:
    """The differences of slant, width and size in one paragraph; empty if there are none."""
    weightless = "That is no sign of who wrote it, and counts for nothing in a ratio."
    return " ".join((*observations, weightless)) if observations else ""


def amount_text(letters: int) -> str:
    """So many letters in everyday words, such as “a line or two”."""
    sizes = (
        (12, "a word or two"),
        (25, "a few words"),
        (70, "a line or two"),
        (300, "a paragraph"),
    )
    size = next((name for most, name in sizes if letters < most), "a page")
    return f"about {two_figures(letters, whole=True)} letters ({size})"


def ratio_text(
    log10_lr: float, bounds: Bounds = None, caps: tuple[str, str] = ("at least ", "at most ")
) -> str:
    """The ratio to two figures, after one of `caps` if it has reached a bound."""
    size = two_figures(10 ** abs(log10_lr))
    at_least, at_most = caps if is_capped(log10_lr, bounds) else ("", "")
    return f"{at_least}{size}" if log10_lr >= 0 or size == "1" else f"{at_most}1/{size}"


def is_capped(log10_lr: float, bounds: Bounds) -> bool:
    """Whether the ratio stands at its bound."""
    if bounds is None or log10_lr == 0:
        return False
    # Or so near as to be printed alike.
    bound = abs(bounds[log10_lr > 0])
    return two_figures(10 ** min(abs(log10_lr), bound)) == two_figures(10**bound)


def search_finding(standing_out: list[str], writers: int, withheld: Note = NO_NOTE) -> Note:
    """A search's finding. `withheld` is why the first candidate has no ratio, if they have none."""
    if not standing_out:
        nobody = findings.NOBODY_STANDS_OUT(searched=writers)
        return together(nobody, withheld or findings.WHY_NOBODY())
    if len(standing_out) > 1:
        found = findings.STAND_OUT_AS_ONE(writers=tuple(standing_out), searched=writers)
    else:
        found = findings.STANDS_OUT(writer=standing_out[0], searched=writers)
    return together(found, findings.A_LEAD())


def comparison_finding(
    log10_lr: float | None, bounds: Bounds, withheld: Note, found_by_search: bool
) -> Note:
    """What a suspect's ratio, or the lack of one, amounts to."""
    if withheld.kind is copies.COINCIDES:
        finding = together(copies.TOO_ALIKE(), withheld)
    elif log10_lr is None:
        finding = together(findings.NO_EVIDENCE(), withheld)
    else:
        finding = _weighed(findings.COMPARISON, findings.EVEN_COMPARISON, log10_lr, bounds)
    return together(finding, findings.FOUND_BY_SEARCH()) if found_by_search else finding


def _weighed(uneven: NoteKind, even: NoteKind, log10_lr: float, bounds: Bounds) -> Note:
    if not points_either_way(log10_lr):
        return even()
    capped = is_capped(log10_lr, bounds)
    return uneven(times=float(as_printed(log10_lr)), capped=capped, same_writer=bool(log10_lr > 0))


def _named(across: Difference) -> str:
    return " and ".join(
        f"{trait}s ({mine} against {', '.join(sorted(theirs))})" for trait, mine, theirs in across
    )
