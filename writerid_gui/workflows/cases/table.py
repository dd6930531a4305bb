"""Filling a case's table: every item searched and compared, and every set of exemplars checked."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import held_back
from writerid_gui.casework.history import ComparisonRun, ExemplarCheck, Run
from writerid_gui.casework.pages import CasePage, Item, Suspect
from writerid_gui.casework.study import Study
from writerid_gui.casework.table import withdrawn_runs
from writerid_gui.casework.topics import WRITER, asked, running_writing
from writerid_gui.engine.methods import DEFAULT_METHOD, method_version
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import CancelledError, WriterIdError
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.cases.obstacles import still_stands
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.compare import check_samples, compare_all

Pair = tuple[Item, Suspect]


@dataclass(frozen=True)
class Gaps:
    """What a table still lacks."""

    searches: list[Item] = field(default_factory=list)
    comparisons: list[Pair] = field(default_factory=list)
    checks: list[Suspect] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.searches or self.comparisons or self.checks)

    def allowed_in(self, case: Case) -> "Gaps":
        """Without the scores that wait for a view, or whose items are not running handwriting."""
        names = {item_id: [one.name for one in own] for item_id, own in asked(case).items()}
        everybody = {"", *(suspect.id for suspect in case.suspects)}
        others = {item_id: everybody for item_id, own in names.items() if WRITER not in own}
        return self.without(held_back(case) | others)

    def without(self, barred: Mapping[str, Container[str]]) -> "Gaps":
        """`barred` has suspects' ids by item id. The empty id stands for the item's search."""
        return Gaps(
            [item for item in self.searches if "" not in barred.get(item.id, ())],
            [(i, one) for i, one in self.comparisons if one.id not in barred.get(i.id, ())],
            self.checks,
        )


@dataclass(frozen=True)
class Results:
    runs: list[Study] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)
    """Why there is no result, by the ids of what it concerns: "Q1", "K1.2" or "Q1 and K1"."""

    def added_to(self, case: Case) -> Case:
        case = case.with_studies(*self.runs)
        for what, why in self.problems.items():
            case = case.noting(f"No result for {what}", new=why)
        return case


def fill_table(
    collection: Collection | None, case_file: CaseFile, case: Case, *, job: Job | None = None
) -> Case:
    """With every result that was missing. What could not be examined is noted in its history."""
    reader = CaseReader(case_file, collection)
    return examine(reader, case, gaps_in(collection, case), job or Job()).added_to(case)


def rerun_withdrawn(reader: CaseReader, case: Case, job: Job) -> Results:
    """Today's result for each that a withdrawn method made. The earlier ones stay in the case."""
    once_checked = {check.pages for check in case.checks}
    gaps = Gaps(checks=[one for one in unchecked(case) if one.samples in once_checked])
    for run in withdrawn_runs(case):
        item = case.item(run.item_id)
        if isinstance(run, ComparisonRun):
            gaps.comparisons.append((item, case.suspect(run.suspect.id)))
        elif reader.collection:
            gaps.searches.append(item)
    return examine(reader, case, gaps, job)


def gaps_in(collection: Collection | None, case: Case) -> Gaps:
    """The searches, comparisons and checks that the case lacks, and that may be run."""

    def stands(run: Run | None) -> bool:
        return run is not None and still_stands(collection, run.result)

    gaps = Gaps(checks=unchecked(case))
    for item in case.items:
        if collection and not stands(case.current_search(item.id)):
            gaps.searches.append(item)
        made = case.current_comparisons(item.id)
        gaps.comparisons.extend(
            (item, one) for one in case.suspects if one.exemplars and not stands(made.get(one.id))
        )
    return gaps.allowed_in(case)


def unchecked(case: Case) -> list[Suspect]:
    """The suspects whose exemplars of running writing are yet to be checked against each other."""
    if case.items and not running_writing(case):
        return []
    return [one for one in case.suspects if len(one.exemplars) > 1 and not case.current_check(one)]


def examine(reader: CaseReader, case: Case, gaps: Gaps, job: Job) -> Results:
    """The results that fill those gaps. A page that cannot be read costs only its own."""
    collection, results, gaps = reader.collection, Results(), gaps.allowed_in(case)
    samples = _read(reader, gaps, results, job)

    def readable(*pages: CasePage) -> bool:
        return all(page in samples for page in pages)

    for done, suspect in enumerate(gaps.checks):
        job.step("Checking the exemplars", done, len(gaps.checks))
        if readable(*suspect.samples):
            with _noted(results, suspect.id):
                found = check_samples([samples[page] for page in suspect.samples])
                version = method_version(DEFAULT_METHOD)
                results.runs.append(
                    ExemplarCheck(suspect.samples, found.odd, version, found.unchecked)
                )
    for done, item in enumerate(gaps.searches):
        job.step("Searching", done, len(gaps.searches))
        if collection and readable(item.source):
            with _noted(results, item.id):
                sample = samples[item.source]
                run = casework.run_search(collection, reader.case_file, item, sample, case=case)
                results.runs.append(run)
    pairs = [(i, s) for i, s in gaps.comparisons if readable(i.source, *s.samples)]
    _compare(reader, case, pairs, samples, results, job)
    if results.runs:
        casework.register(collection, reader.case_file, results.added_to(case))
    return results


def _read(reader: CaseReader, gaps: Gaps, results: Results, job: Job) -> dict[CasePage, Sample]:
    items = (*gaps.searches, *(item for item, _ in gaps.comparisons))
    suspects = (*gaps.checks, *(suspect for _, suspect in gaps.comparisons))
    pages = {item.id: item.source for item in items}
    pages |= {one.id: one.page for suspect in suspects for one in suspect.exemplars}

    def read(page_id: str) -> Sample | None:
        with _noted(results, page_id):
            sample = reader.sample(pages[page_id])
            sample.described()  # here, where all the cores are at work
            return sample
        return None

    samples = {}
    for done, (page, sample) in enumerate(
        zip(pages.values(), in_parallel(read, pages), strict=True)
    ):
        job.step("Reading the pages", done, len(pages))
        if sample:
            samples[page] = sample
    return samples


def _compare(
    reader: CaseReader,
    case: Case,
    pairs: list[Pair],
    samples: dict[CasePage, Sample],
    results: Results,
    job: Job,
) -> None:
    """Items that lack the same suspects are compared in one go."""
    lacking: dict[str, list[Suspect]] = defaultdict(list)
    for item, suspect in pairs:
        lacking[item.id].append(suspect)
    blocks: dict[tuple[Suspect, ...], list[Item]] = defaultdict(list)
    for item_id, suspects in lacking.items():
        blocks[tuple(suspects)].append(case.item(item_id))
    for columns, items in blocks.items():
        rows = compare_all(
            reader.collection,
            [samples[item.source] for item in items],
            [[samples[page] for page in suspect.samples] for suspect in columns],
            found_by_search=[[casework.was_found_with(case, i, s) for s in columns] for i in items],
            job=job,
        )
        for item, row in zip(items, rows, strict=True):
            for suspect, result in zip(columns, row, strict=True):
                if isinstance(result, WriterIdError):
                    results.problems[f"{item.id} and {suspect.id}"] = str(result)
                else:
                    results.runs.append(ComparisonRun(item.id, item.source, suspect, result))


@contextmanager
def _noted(results: Results, what: str) -> Iterator[None]:
    try:
        yield
    except CancelledError:
        raise
    except WriterIdError as error:
        results.problems[what] = str(error)
