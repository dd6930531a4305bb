"""Every result in a case, and how to compute it afresh and compare."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from writerid_gui.casework.case import Case
from writerid_gui.casework.disclosure import with_names
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.studies import HandsRun, PassageRun, SeriesRun
from writerid_gui.engine.methods import DEFAULT_METHOD, method_version
from writerid_gui.engine.repeat import EXTRA_CANDIDATES, LOG10_SLACK, differences, note_differences
from writerid_gui.engine.samples import Sample, joined
from writerid_gui.errors import StoreError
from writerid_gui.evidence.findings import BUILT_IN, Basis, Comparison, SearchResult
from writerid_gui.evidence.wording import comparison_finding, passage_finding
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases import studies
from writerid_gui.workflows.cases.obstacles import Obstacle, obstacle, reference_of
from writerid_gui.workflows.compare import compare
from writerid_gui.workflows.search import search

_GROWN = "The collection has changed since, and this kind of result needs it as it then stood."


@dataclass(frozen=True)
class Repetition:
    what: str
    time: datetime
    pages: tuple[CasePage, ...]
    obstacle: str | None
    differences: Callable[[], list[str]] = field(compare=False)


class Repeater:
    def __init__(self, collection: Collection | None, sample: studies.SampleOf, job: Job) -> None:
        self._collection, self._sample, self._job = collection, sample, job

    def repetitions(self, case: Case) -> Iterator[Repetition]:
        for one in case.searches:
            yield self._scored(f"search of {one.item_id}", one.time, (one.source,), (), one.result)
        for run in case.comparisons:
            what = f"comparison of {run.item_id} with {run.suspect.id}"
            yield self._scored(what, run.time, (run.source,), run.suspect.samples, run.result)
        for group in case.group_runs:
            known = group.suspect.samples if group.suspect else ()
            yield self._scored("result for a group", group.time, group.pages, known, group.result)
        for series in case.series:
            cause, again = self._as_it_stands(series.basis), partial(self._series, series)
            yield Repetition("grouping", series.time, series.pages, cause, again)
        for passage in case.passages:
            cause, again = self._as_it_stands(passage.result.basis), partial(self._passage, passage)
            row, column = passage.region.corners[0]
            what = f"weighing of the passage at {column:.0f}, {row:.0f}"
            yield Repetition(what, passage.time, (passage.source,), cause, again)
        for hands in case.hands:
            withdrawn = hands.method_version != method_version(DEFAULT_METHOD)
            cause, again = Obstacle.WITHDRAWN if withdrawn else None, partial(self._hands, hands)
            yield Repetition("count of hands", hands.time, (hands.source,), cause, again)

    def relied_on(self, case: Case) -> set[Repetition]:
        """The latest result for each question about pages that are still in the case."""
        pages = set(case.labelled_pages().values())
        latest = {(one.what, one.pages): one for one in self.repetitions(case)}
        return {one for one in latest.values() if pages.issuperset(one.pages)}

    def _scored(
        self,
        what: str,
        time: datetime,
        questioned: tuple[CasePage, ...],
        known: tuple[CasePage, ...],
        result: SearchResult | Comparison,
    ) -> Repetition:
        def again() -> list[str]:
            samples = [self._sample(page) for page in questioned]
            sample = joined(samples) if len(samples) > 1 else samples[0]
            if isinstance(result, SearchResult):
                return self._search(sample, result)
            return differences(result, self._compare(sample, known, result))

        cause = obstacle(self._collection, result.basis)
        return Repetition(what, time, (*questioned, *known), cause, again)

    def _search(self, sample: Sample, result: SearchResult) -> list[str]:
        if self._collection is None:
            raise StoreError("It names no collection, and a search needs one.")
        again = search(
            *(self._collection, sample),
            top=len(result.candidates) + EXTRA_CANDIDATES,
            method=result.basis.method,
            revision=result.basis.revision,
            journal=False,
            job=self._job,
        )
        ids = list(result.everyone_listed())
        names = dict(
            zip(ids, self._collection.writer_names(ids, result.basis.revision), strict=True)
        )
        # A record leaves out the names that its report does.
        return differences(with_names(result, lambda c: c.writer or names[c.writer_id]), again)

    def _compare(
        self, sample: Sample, known: tuple[CasePage, ...], result: Comparison
    ) -> Comparison:
        return compare(
            *(reference_of(self._collection, result.basis), sample),
            [self._sample(page) for page in known],
            found_by_search=result.found_by_search,
            verbal_scale=result.verbal_scale,
            method=result.basis.method,
            revision=result.basis.revision,
            journal=False,
            job=self._job,
        )

    def _as_it_stands(self, basis: Basis) -> str | None:
        collection = self._collection
        grown = (
            collection and basis.collection_id != BUILT_IN and basis.revision != collection.revision
        )
        return obstacle(collection, basis) or (_GROWN if grown else None)

    def _series(self, run: SeriesRun) -> list[str]:
        pages = dict(zip(run.item_ids, run.pages, strict=True))
        reference = reference_of(self._collection, run.basis)
        again = studies.series_of(reference, pages, self._sample, self._job)
        now = {pair: one.log10_lr for pair, one in again.by_pair().items()}
        found = [
            f"the log10 ratio of {one.one} and {one.other} is recorded as {one.log10_lr} and comes "
            f"out as {now.get(pair)}"
            for pair, one in run.by_pair().items()
            if abs((one.log10_lr or 0) - (now.get(pair) or 0)) > LOG10_SLACK
        ]
        # With the very same ratios, rounding cannot have moved an item or changed a link.
        if again.pairs == run.pairs and (again.groups, again.links) != (run.groups, run.links):
            found.append("the groups or their links come out otherwise than they are recorded")
        return found

    def _passage(self, run: PassageRun) -> list[str]:
        reference = reference_of(self._collection, run.result.basis)
        again = studies.weigh_passage(reference, run.source, self._sample(run.source), run.region)
        figures = run.result.log10_lr, run.result.log10_lr_bounds, run.result.withheld
        altered = note_differences("the finding", run.result.finding, passage_finding(*figures))
        ordinary = replace(run.result, finding=comparison_finding(*figures, False))
        return [*differences(ordinary, again.result), *altered]

    def _hands(self, run: HandsRun) -> list[str]:
        again = studies.hands_on(None, run.source, self._sample(run.source), self._job)
        then, now = len(run.rests_on), len(again.rests_on)
        return [f"the number of hands is recorded as {then} and comes out as {now}"] * (then != now)
