"""What has happened in a case. It only grows, and outlives the items that it concerns."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

from writerid_gui import provenance
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.outcomes import outcome_of
from writerid_gui.casework.pages import CasePage, Suspect
from writerid_gui.casework.study import Bench, Study, Summary
from writerid_gui.engine.methods import DEFAULT_METHOD, method_version
from writerid_gui.evidence.findings import Basis, Comparison, SearchResult
from writerid_gui.phrases import listed

if TYPE_CHECKING:
    from writerid_gui.casework.case import Case

_FILL = "Fill the table to repeat it."


@dataclass(frozen=True)
class SearchRun(Study):
    kind = "searches"
    remedy = _FILL

    item_id: str
    source: CasePage
    """As it was adjusted for this search."""
    result: SearchResult
    first_pages: tuple[CasePage, ...] = ()
    """Each candidate's most alike page, in their order."""
    coinciding_pages: tuple[CasePage, ...] = ()
    """Those of `result.coinciding`, in its order."""

    def questioned_pages(self) -> tuple[CasePage, ...]:
        return (self.source,)

    def kept_pages(self, case: "Case") -> tuple[CasePage, ...]:
        named, shown = (
            case.named_writers(self),
            zip(self.result.candidates, self.first_pages, strict=False),
        )
        of_named = (page for one, page in shown if one.writer_id in named)
        return self.source, *of_named, *self.coinciding_pages

    def weighed_against(self) -> Basis:
        return self.result.basis

    def listed_writers(self) -> set[int]:
        return self.result.everyone_listed()

    def question(self) -> Hashable:
        return self.item_id, self.source

    def is_current(self, case: "Case") -> bool:
        return any((item.id, item.source) == self.question() for item in case.items)

    def bears_on(self, case: "Case", opinion: Opinion) -> bool:
        return search_bears_on(self, self.result, case, opinion, self.first_pages)

    def named(self, case: "Case") -> tuple[str, ...]:
        return (self.item_id,)

    def summary(self, case: "Case") -> Summary:
        hidden = any(item.id == self.item_id and item.in_line_up for item in case.items)
        return Summary("Search", "" if hidden else outcome_of(self.result))

    def reviewed(self) -> object:
        return self.item_id, self.result.basis.method_version, self.result.finding

    def differences(self, bench: Bench) -> list[str]:
        return bench.recheck(self, self.result)


@dataclass(frozen=True)
class ComparisonRun(Study):
    kind = "comparisons"
    remedy = _FILL

    item_id: str
    source: CasePage
    suspect: Suspect
    """As they stood for this comparison; `result.known` follows the order of their exemplars."""
    result: Comparison

    def questioned_pages(self) -> tuple[CasePage, ...]:
        return (self.source,)

    def known_pages(self) -> tuple[CasePage, ...]:
        return self.suspect.samples

    def weighed_against(self) -> Basis:
        return self.result.basis

    def question(self) -> Hashable:
        return self.item_id, self.source, self.suspect.id, self.suspect.samples

    def is_current(self, case: "Case") -> bool:
        items = (item.source for item in case.items if item.id == self.item_id)
        suspects = (one.samples for one in case.suspects if one.id == self.suspect.id)
        return self.source in items and self.suspect.samples in suspects

    def named(self, case: "Case") -> tuple[str, ...]:
        return (self.item_id,)

    def summary(self, case: "Case") -> Summary:
        return Summary(f"Comparison with {self.suspect.id}", outcome_of(self.result))

    def reviewed(self) -> object:
        result, pair = self.result, (self.item_id, self.suspect.id)
        return pair, result.basis.method_version, result.finding, result.log10_lr

    def differences(self, bench: Bench) -> list[str]:
        return bench.recheck(self, self.result)


Run = SearchRun | ComparisonRun


@dataclass(frozen=True)
class ExemplarCheck(Study):
    """One suspect's exemplars, compared with one another."""

    kind = "checks"

    pages: tuple[CasePage, ...]
    odd: tuple[int, ...]
    """The places in `pages` of those that seem to be by somebody else."""
    method_version: str
    unchecked: tuple[int, ...] = ()
    """The places of those of which the ink could not say. They have not passed."""

    def questioned_pages(self) -> tuple[CasePage, ...]:
        return ()

    def known_pages(self) -> tuple[CasePage, ...]:
        return self.pages

    def kept_pages(self, case: "Case") -> tuple[CasePage, ...]:
        return self.pages if self.time else ()  # an old case kept none for a check

    def is_withdrawn(self) -> bool:
        return self.method_version != method_version(DEFAULT_METHOD)

    def summary(self, case: "Case") -> Summary:
        ids = self.named(case)
        odd, unchecked = (listed([ids[n] for n in some]) for some in (self.odd, self.unchecked))
        verb = "seem" if len(self.odd) > 1 else "seems"
        said = [f"{odd or 'None'} {verb} to be in another hand"] if odd or not unchecked else []
        if unchecked:
            said.append(f"{unchecked} could not be checked")
        return Summary("Check of the exemplars", "; ".join(said))

    def reviewed(self) -> object:
        return (self.pages, self.odd) if self.odd else None

    def differences(self, bench: Bench) -> list[str]:
        again = bench.agreement(self.pages)
        lists = {"odd": (self.odd, again.odd), "unchecked": (self.unchecked, again.unchecked)}
        return [
            f"the {which} ones are recorded as {[place + 1 for place in then]} and come out as "
            f"{[place + 1 for place in now]}"
            for which, (then, now) in lists.items()
            if then != now
        ]


def search_bears_on(
    study: Study,
    result: SearchResult,
    case: "Case",
    opinion: Opinion,
    shown: Sequence[CasePage] = (),
) -> bool:
    """Whether the search was of the opinion's item, and told the examiner of its suspect.

    It tells of a suspect who was taken from the collection even by not listing them.
    """
    suspect = next((one for one in case.suspects if one.id == opinion.subject_id), None)
    if opinion.topic or not (suspect and study.examined(case, opinion.item_id)):
        return False
    return (
        suspect.writer_id is not None
        or any(one.writer.casefold() == suspect.label.casefold() for one in result.candidates)
        or any(page.is_page(own) for page in shown for own in suspect.samples)
    )


@dataclass(frozen=True)
class IssuedReport:
    """Its PDF and record are frozen in the case file."""

    amendment: int
    """0 for the first report, then 1, 2, ..."""
    pdf_sha256: str
    record_sha256: str
    authorised_by: str
    reason: str = ""
    """Why it was amended."""
    time: datetime = field(default_factory=provenance.now)


@dataclass(frozen=True)
class Change:
    what: str
    time: datetime = field(default_factory=provenance.now)
    user: str = field(default_factory=provenance.user)
    """The computer's account."""
    examiner: str = ""
    old: str = ""
    new: str = ""
    private: bool = False
    """Its values are bench notes, which leave the case only when the examiner says so."""


def by_whom(event: Change | Study) -> str:
    """The examiner's name, and the computer's account."""
    return f"{event.examiner} ({event.user})" if event.examiner else event.user
