"""A search's or a comparison's result in a few words."""

from writerid_gui.evidence.findings import Candidate, Comparison, SearchResult
from writerid_gui.evidence.wording import ratio_text
from writerid_gui.notes.copies import COINCIDES

TOO_ALIKE = "Too alike: supports nobody"


def standing_out(result: SearchResult) -> list[Candidate]:
    """The candidates who stand out for the whole page."""
    return [candidate for candidate in result.candidates if candidate.stands_out]


def who_stands_out(result: SearchResult) -> str:
    """A search's finding in a few words."""
    if result.coinciding:
        return TOO_ALIKE
    names = [candidate.writer for candidate in standing_out(result)]
    if result.hands:
        found = (one.writer for hand in result.hands for one in hand.candidates if one.stands_out)
        names = list(dict.fromkeys([*found, *names]))
    if result.stands_out is None:
        return "Too few writers to tell"
    several = "Several hands: " if result.hands else ""
    nobody = "nobody" if several else "Nobody"
    return f"{several}{' and '.join(names) or nobody} {'stands' if len(names) < 2 else 'stand'} out"


def strength_of(result: Comparison) -> str:
    """A comparison's finding in a few words."""
    if result.withheld.kind is COINCIDES:
        return TOO_ALIKE
    return result.strength or "No evidence either way"


def ratio_of(result: Comparison | Candidate) -> str:
    """The ratio as it is printed; empty if there is none."""
    return "" if result.log10_lr is None else ratio_text(result.log10_lr, result.log10_lr_bounds)


def outcome_of(result: SearchResult | Comparison) -> str:
    """A result in a few words, as it was recorded."""
    if isinstance(result, SearchResult):
        return who_stands_out(result)
    ratio = ratio_of(result)
    return strength_of(result) + (ratio and f" (LR {ratio})")
