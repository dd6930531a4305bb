"""A case's items among themselves: sorted into series, and each one's hands told apart."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import awaited_views, why_held
from writerid_gui.casework.hands import AttributedWord, HandsRun, PassageRun
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.series import (
    GroupRun,
    PairRatio,
    SeriesRun,
    group_runs,
    groups,
    members,
    pages_of,
)
from writerid_gui.engine.grouping import pages_in
from writerid_gui.engine.methods import DEFAULT_METHOD, method_version
from writerid_gui.engine.samples import Sample, joined
from writerid_gui.errors import CancelledError, WriterIdError
from writerid_gui.ink.preparation import Region
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.notes import note_of
from writerid_gui.notes.copies import SET_ASIDE
from writerid_gui.store.collection import Collection
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.cases.casework import register, was_found_with
from writerid_gui.workflows.cases.obstacles import overtaken
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.compare import compare, compare_all
from writerid_gui.workflows.hands import passage_against_rest, tell_hands
from writerid_gui.workflows.search import search
from writerid_gui.workflows.series import MOST_IN_A_MATRIX, group

SampleOf = Callable[[CasePage], Sample]


def group_items(reader: CaseReader, case: Case, job: Job) -> SeriesRun:
    """The case's items sorted by writer."""
    pages = {item.id: item.source for item in members(case)}
    return series_of(reader.collection, pages, reader.sample, job)


def series_of(
    collection: Collection | None, pages: dict[str, CasePage], sample: SampleOf, job: Job
) -> SeriesRun:
    """These pages sorted by writer. One that cannot be read stands alone."""

    def read(page: CasePage) -> Sample | None:
        job.step("Reading the pages")
        try:
            return sample(page)
        except CancelledError:
            raise
        except WriterIdError:
            return None

    read_all = zip(pages, in_parallel(read, pages.values()), strict=True)
    samples = {item_id: one for item_id, one in read_all if one}
    if len(ids := list(samples)) < 2:
        raise WriterIdError("A series needs at least two items with handwriting on them.")
    found = group(collection, list(samples.values()), matrix=False, job=job)
    numbers = dict(zip(ids, found.groups, strict=True))
    places = [place for place, item_id in enumerate(pages) if item_id in samples]
    return SeriesRun(
        tuple(pages),
        tuple(pages.values()),
        tuple(map(numbers.get, pages)),
        tuple(PairRatio.of(ids[k.page], ids[k.other], k.working) for k in found.links),
        _pairs(collection, samples, pages_in(found.coinciding), job)
        if len(ids) <= MOST_IN_A_MATRIX
        else (),
        found.basis,
        found.note,
        Laboratory.load().verbal_scale,
        tuple(replace(c, part=places[c.part], page=places[c.page]) for c in found.coinciding),
        tuple(ids[page] for page in sorted(found.mixed)),
    )


def _pairs(
    collection: Collection | None, samples: dict[str, Sample], aside: set[int], job: Job
) -> tuple[PairRatio, ...]:
    """Either of two items could be the questioned one, and the weaker of those ratios is taken."""
    ids, each = list(samples), list(samples.values())
    job.step("Weighing every pair")
    cells = compare_all(collection, each, [[one] for one in each], journal=False, job=job)

    def ratio(row: int, column: int) -> PairRatio:
        cell, pair = cells[row][column], (ids[min(row, column)], ids[max(row, column)])
        if isinstance(cell, WriterIdError):
            return PairRatio(*pair, None, withheld=note_of(cell))
        if aside & {row, column}:
            return PairRatio(*pair, None, withheld=SET_ASIDE())
        return PairRatio(*pair, cell.log10_lr, cell.log10_lr_bounds, cell.withheld, cell.working)

    return tuple(
        min(ratio(one, other), ratio(other, one), key=lambda pair: abs(pair.log10_lr or 0))
        for one, other in combinations(range(len(ids)), 2)
    )


def weigh_groups(reader: CaseReader, case: Case, job: Job) -> list[GroupRun]:
    """Each group as one larger sample: searched, and compared with every suspect."""
    collection, runs, some = reader.collection, [], groups(case)
    awaited = awaited_views(case)
    if held := [item_id for ids in some for item_id in ids if item_id in awaited]:
        raise WriterIdError(why_held(case, held[0]))
    for done, ids in enumerate(some):
        job.step("Weighing the groups", done, len(some))
        made = {
            subject
            for subject, run in group_runs(case, ids).items()
            if not overtaken(collection, run.result)
        }
        pages = pages_of(case, ids)
        sample = joined([reader.sample(page) for page in pages])
        if collection and "" not in made:
            runs.append(GroupRun(pages, search=search(collection, sample, job=job)))
        for suspect in (one for one in case.suspects if one.exemplars and one.id not in made):
            known = [reader.sample(page) for page in suspect.samples]
            found = any(was_found_with(case, case.item(item_id), suspect) for item_id in ids)
            result = compare(collection, sample, known, found_by_search=found, job=job)
            runs.append(GroupRun(pages, suspect=suspect, comparison=result))
    register(collection, reader.case_file, case.with_studies(*runs))
    return runs


def hands_on(collection: Collection | None, source: CasePage, sample: Sample, job: Job) -> HandsRun:
    """The page's words attributed to its hands."""
    found = tell_hands(collection, sample, job=job)
    return HandsRun(
        source,
        tuple(
            AttributedWord(_box(w.box), int(w.hand), round(float(w.sureness), 2))
            for w in found.words
        ),
        tuple(tuple(hand.rests_on) for hand in found.hands),
        found.finding,
        method_version(DEFAULT_METHOD),
    )


def weigh_passage(
    collection: Collection | None, source: CasePage, sample: Sample, region: Region
) -> PassageRun:
    """The words in the region weighed against the rest of the page."""
    return PassageRun(source, region, passage_against_rest(collection, sample, region))


def _box(box: Sequence[int]) -> tuple[int, int, int, int]:
    top, left, bottom, right = map(int, box)
    return top, left, bottom, right
