"""Gathers the pages and explanations that a case report shows."""

from functools import cache

from writerid_gui.casework.case import Case, CasePage, ComparisonRun, Item, SearchRun
from writerid_gui.engine.methods import method_version
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Basis, Candidate, Examined
from writerid_gui.report.details import BLOCK_LEVELS
from writerid_gui.report.exhibits import (
    ComparisonExhibit,
    Detail,
    ItemExhibit,
    SearchExhibit,
    Sheet,
)
from writerid_gui.scans import read_page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases.casework import case_page, original_of, sample_of
from writerid_gui.workflows.explain import explain, explain_comparison


def item_exhibit(
    collection: Collection, case_file: CaseFile, case: Case, item: Item
) -> ItemExhibit:
    search, comparisons = case.current_search(item.id), case.current_comparisons(item.id)
    if not search and not comparisons:
        original = original_of(case_file, collection, item.source)
        return ItemExhibit(item, read_page(original, item.source.page))
    runs: list[SearchRun | ComparisonRun] = [search, *comparisons] if search else list(comparisons)
    for run in runs:
        _check_repeatable(collection, run.result.basis, item)
    gatherer = _Gatherer(collection, case_file, item)
    sheet = gatherer.sheet(item.source, runs[0].result.questioned)
    return ItemExhibit(
        item,
        sheet.page,
        sheet,
        gatherer.search(search) if search else None,
        tuple(map(gatherer.comparison, comparisons)),
        tuple((pair, gatherer.sheet(pair.known)) for pair in item.pairs),
    )


def _check_repeatable(collection: Collection, basis: Basis, item: Item) -> None:
    """The pictures are computed now, and must explain the very scores that were recorded."""
    if basis.collection_id != collection.id:
        cause = "it was examined with another collection. Open that one, or"
    elif collection.erased_since(basis.revision):
        cause = "a writer has since been erased from the collection. Please"
    elif basis.method_version != method_version(basis.method):
        cause = "it was examined with another version of the method. Please"
    else:
        return
    raise WriterIdError(
        f"Item {item.id} cannot be reported: {cause} repeat its search and comparisons."
    )


class _Gatherer:
    def __init__(self, collection: Collection, case_file: CaseFile, item: Item) -> None:
        self._collection, self._item = collection, item

        @cache
        def sample(source: CasePage) -> Sample:
            return sample_of(case_file, collection, source)

        self._sample = sample

    def sheet(self, source: CasePage, examined: Examined | None = None) -> Sheet:
        """The same way up as a result took it."""
        sample = self._sample(source).as_in(examined) if examined else self._sample(source)
        return Sheet(source, sample.page, sample.handwriting)

    def search(self, run: SearchRun) -> SearchExhibit:
        candidates = run.result.candidates
        wanted = set(self._item.chosen_writer_ids)
        if not wanted and run.result.stands_out:
            wanted.add(candidates[0].writer_id)
        pinned = {pair.writer_id for pair in self._item.pairs}
        return SearchExhibit(
            run,
            tuple(self._collection.thumbnail(candidate.page_ids[0]) for candidate in candidates),
            tuple(self._detail(run, one) for one in candidates if one.writer_id in wanted | pinned),
        )

    def comparison(self, run: ComparisonRun) -> ComparisonExhibit:
        sources, examined = run.suspect.samples, run.result.known
        sheets = tuple(map(self.sheet, sources, examined))
        fullest = max(range(len(sheets)), key=lambda index: examined[index].preparation.letters)
        explanation = explain_comparison(
            self._collection,
            self._sample(run.source),
            run.result,
            [self._sample(source) for source in sources],
            fullest,
            levels=BLOCK_LEVELS,
        )
        detail = Detail(run.suspect.label, sheets[fullest], explanation)
        return ComparisonExhibit(run, sheets, detail)

    def _detail(self, run: SearchRun, candidate: Candidate) -> Detail:
        source = case_page(self._collection.page(candidate.page_ids[0]))
        explanation = explain(
            self._collection,
            self._sample(run.source),
            run.result,
            candidate,
            self._sample(source),
            levels=BLOCK_LEVELS,
        )
        return Detail(candidate.writer, self.sheet(source), explanation)
