"""Every item of a case that coincides with other writing, whichever result found it."""

from collections.abc import Iterator
from dataclasses import dataclass

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import ComparisonRun, SearchRun
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.series import current_series
from writerid_gui.casework.table import standing_runs
from writerid_gui.evidence.findings import CoincidingPage, Examined
from writerid_gui.evidence.wording import percent_of
from writerid_gui.matching.copies import CoincidingPlace


@dataclass(frozen=True)
class CoincidingPair:
    item_id: str
    known: CasePage
    """An exemplar, an enrolled page or another item."""
    known_name: str
    found: CoincidingPage
    examined: Examined | None = None
    """How the result took the item, if it may have turned it."""

    @property
    def places(self) -> tuple[CoincidingPlace, ...]:
        return self.found.places

    @property
    def percent(self) -> int:
        return percent_of(self.found.share)


def coinciding_pairs(case: Case) -> Iterator[CoincidingPair]:
    """The pages that are too alike: those of comparisons, then of searches, then of the series."""
    runs = standing_runs(case)
    for run in (run for run in runs if isinstance(run, ComparisonRun)):
        for one in run.result.coinciding:
            known = case.suspect(run.suspect.id).exemplars[one.page]
            yield CoincidingPair(run.item_id, known.page, known.id, one, run.result.questioned)
    for search in (run for run in runs if isinstance(run, SearchRun)):
        for one, page in zip(search.result.coinciding, search.coinciding_pages, strict=False):
            name = f"enrolled page {one.page}, of {one.writer}"
            yield CoincidingPair(search.item_id, page, name, one, search.result.questioned)
    if series := current_series(case):
        ids = series.item_ids
        for one in series.coinciding:
            yield CoincidingPair(ids[one.part], series.pages[one.page], ids[one.page], one)
