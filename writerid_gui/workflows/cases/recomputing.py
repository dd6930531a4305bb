"""The bench on which a case's studies are computed afresh."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from writerid_gui.casework.disclosure import with_names
from writerid_gui.casework.hands import HandsRun
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.series import SeriesRun
from writerid_gui.casework.study import Study
from writerid_gui.engine.consistency import Agreement
from writerid_gui.engine.repeat import EXTRA_CANDIDATES, differences
from writerid_gui.engine.samples import Sample, joined, prepare
from writerid_gui.errors import StoreError
from writerid_gui.evidence.findings import Basis, Comparison, SearchResult
from writerid_gui.ink.preparation import Region
from writerid_gui.jobs import Job
from writerid_gui.scans import Page, read_page
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases import studies
from writerid_gui.workflows.cases.obstacles import reference_of
from writerid_gui.workflows.cases.seeking import NotAtHandError
from writerid_gui.workflows.compare import check_samples, compare
from writerid_gui.workflows.search import search

_PAGES_KEPT = 40
_GROWN = "The collection has changed since, and this kind of result needs it as it then stood."


class Repeater:
    """A `Bench` over a case's originals and, if it is at hand, its collection."""

    def __init__(
        self, collection: Collection | None, original: Callable[[CasePage], bytes], job: Job
    ) -> None:
        self._collection, self._original, self._job = collection, original, job
        self._sample = lru_cache(_PAGES_KEPT)(self._prepared)

    def page(self, page: CasePage) -> Page:
        return read_page(self._original(page), page.page)

    def sample(self, page: CasePage) -> Sample:
        return self._sample(page)

    def recheck(self, study: Study, recorded: SearchResult | Comparison) -> list[str]:
        samples = [self.sample(page) for page in study.questioned_pages()]
        sample = joined(samples) if len(samples) > 1 else samples[0]
        if isinstance(recorded, SearchResult):
            return self._search(sample, recorded)
        return differences(recorded, self._compare(sample, study.known_pages(), recorded))

    def agreement(self, pages: Sequence[CasePage]) -> Agreement:
        return check_samples([self.sample(page) for page in pages])

    def hands(self, page: CasePage) -> HandsRun:
        return studies.hands_on(None, page, self.sample(page), self._job)

    def series(self, pages: Mapping[str, CasePage], basis: Basis) -> SeriesRun:
        return studies.series_of(self._unchanged(basis), dict(pages), self.sample, self._job)

    def passage(self, page: CasePage, region: Region, basis: Basis) -> Comparison:
        return studies.weigh_passage(self._unchanged(basis), page, self.sample(page), region).result

    def _prepared(self, page: CasePage) -> Sample:
        return prepare(self.page(page), page.adjustments, page.traits)

    def _search(self, sample: Sample, result: SearchResult) -> list[str]:
        if self._collection is None:
            raise StoreError("It names no collection, and a search needs one.")
        again = search(
            self._collection,
            sample,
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
            reference_of(self._collection, result.basis),
            sample,
            [self._sample(page) for page in known],
            found_by_search=result.found_by_search,
            verbal_scale=result.verbal_scale,
            method=result.basis.method,
            revision=result.basis.revision,
            journal=False,
            job=self._job,
        )

    def _unchanged(self, basis: Basis) -> Collection | None:
        reference = reference_of(self._collection, basis)
        if reference and reference.revision != basis.revision:
            raise NotAtHandError(_GROWN)
        return reference
