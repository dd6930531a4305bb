"""Runs the searches, comparisons and checks that the case lacks, and records them."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import unseen
from writerid_gui.casework.history import SearchRun
from writerid_gui.casework.pages import Item, Suspect
from writerid_gui.casework.table import case_table
from writerid_gui.gui.case.desk.examination import Examination
from writerid_gui.gui.case.desk.loading import OpenPages
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.jobs import Job
from writerid_gui.workflows.cases import casework, table
from writerid_gui.workflows.cases.obstacles import overtaken
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.cases.table import Gaps, Results

TOP = 10
_Wanted = dict[Hashable, Callable[[Job], tuple[Gaps, Results]]]


class Scoring:
    def __init__(self, exam: Examination, pages: OpenPages, done: Callable[[], object]) -> None:
        self._exam, self._model, self._pages, self._done = exam, exam.model, pages, done
        jobs = exam.model.session.jobs
        self._searches = Loader(jobs, "search", done, doing="Searching", then=self._was_searched)
        self._comparisons = Loader(jobs, "compare", done, doing="Comparing", then=self._record)
        self._checks = Loader(
            jobs, "check", done, doing="Checking the exemplars", then=self._record
        )
        self._loaders = self._searches, self._comparisons, self._checks
        self._failed: dict[Hashable, str] = {}
        """Why these pages gave no result, so that they are not tried without end."""
        self._again: tuple[str, int] | None = None
        """The item whose result on show is to be repeated, and for how many candidates."""

    @property
    def working(self) -> bool:
        return any(loader.working for loader in self._loaders) or self._pages.reading

    @property
    def filling(self) -> bool:
        return self._model.session.jobs.running("fill")

    @property
    def problem(self) -> str:
        """Why the result on show is missing."""
        item, subject = self._exam.item, self._exam.subject
        suspect = subject.cell.suspect if subject and subject.cell else None
        loader = self._comparisons if self._exam.one_to_one else self._searches
        failed = self.failure(item, suspect) if item else ""
        return self._pages.questioned_problem or loader.first_problem or failed

    def failure(self, item: Item, suspect: Suspect | None) -> str:
        """Why the comparison or, with no suspect, the search could not be made."""
        return self._failed.get(_key(item, suspect), "")

    def out_of_date(self, run: SearchRun | None) -> str:
        """Why a change to the collection has overtaken the search; empty if none has."""
        return overtaken(self._model.collection, run.result) if run else ""

    def repeat(self, more: int = 0) -> None:
        exam = self._exam
        if exam.item:
            self._again = (
                exam.item.id,
                max(TOP, len(exam.result.candidates) if exam.result else 0) + more,
            )
        self.retry()

    def retry(self) -> None:
        self._failed.clear()
        for loader in self._loaders:
            loader.retry()
        self._pages.retry()
        self._done()

    def forget(self) -> None:
        self._again = None
        self._failed.clear()
        for loader in self._loaders:
            loader.forget()
        self._model.session.jobs.drop("fill")

    def fill(self) -> None:
        """Everything that the table lacks."""
        model, jobs = self._model, self._model.session.jobs
        if reader := model.reader:
            self.forget()
            gaps = table.gaps_in(model.collection, model.case)
            work = partial(_examine, reader, model.case, gaps)
            jobs.start("fill", work, self._record, doing="Filling the table")
            self._done()

    def advance(self) -> None:
        exam = self._exam
        if self._again and not (exam.item and exam.item.id == self._again[0]):
            self._again = None
        free = self._model.rearrangeable and not self.filling
        self._searches.want(self._search() if free and exam.shows_pages else {})
        self._comparisons.want(self._compare() if free else {})
        self._checks.want(self._check() if free else {})

    def _search(self) -> dict[Hashable, Callable[[Job], SearchRun]]:
        model, item, sample = self._model, self._exam.item, self._pages.running_writing
        collection, file = model.collection, model.file
        again = None if self._exam.one_to_one else self._again
        if not (item and sample and collection and file) or (self._exam.result and not again):
            return {}
        if not self._unasked(Gaps(searches=[item])):
            return {}
        top = again[1] if again else TOP
        search = partial(
            casework.run_search, collection, file, item, sample, case=model.case, top=top
        )
        return {(item.id, item.source, top): lambda job: search(job=job)}

    def _compare(self) -> _Wanted:
        """What the view lists: the item with every suspect or, in Conclude, the whole table."""
        exam = self._exam
        if exam.view.step == "conclude":
            cells = [cell for row in case_table(self._model.case) for cell in row.cells]
        elif exam.shows_pages and self._pages.running_writing:
            cells = [subject.cell for subject in exam.subjects if subject.cell]
        else:
            return {}
        again = self._again and exam.one_to_one and exam.shows_pages
        pairs = [
            (cell.item, cell.suspect)
            for cell in cells
            if cell.suspect.exemplars and (again or not cell.run)
            if not (cell.item.in_line_up or self.failure(cell.item, cell.suspect))
        ]
        gaps = self._unasked(Gaps(comparisons=pairs))
        question = tuple((item.id, one.id, _key(item, one)) for item, one in gaps.comparisons)
        return self._filling(question, gaps)

    def _unasked(self, gaps: Gaps) -> Gaps:
        """Those that may be run unasked. A view could be a slip of the hand, and reveals none."""
        case = self._model.case
        return gaps.allowed_in(case).without(unseen(case)) if gaps else gaps

    def _check(self) -> _Wanted:
        suspects = [s for s in table.unchecked(self._model.case) if s.samples not in self._failed]
        return self._filling(tuple(one.samples for one in suspects), Gaps(checks=suspects))

    def _filling(self, question: Hashable, gaps: Gaps) -> _Wanted:
        reader, case = self._model.reader, self._model.case
        return {question: partial(_examine, reader, case, gaps)} if gaps and reader else {}

    def _was_searched(self, run: SearchRun) -> None:
        if not self._exam.one_to_one:
            self._again = None
        self._model.record(self._model.case.with_run(run))
        self._model.session.recount()

    def _record(self, filled: tuple[Gaps, Results]) -> None:
        gaps, results = filled
        for item in gaps.searches:
            self._note(_key(item, None), results, [item.id])
        for item, suspect in gaps.comparisons:
            ids = [item.id, *(one.id for one in suspect.exemplars), f"{item.id} and {suspect.id}"]
            self._note(_key(item, suspect), results, ids)
        for suspect in gaps.checks:
            self._note(suspect.samples, results, [suspect.id, *(e.id for e in suspect.exemplars)])
        if gaps.comparisons and self._exam.one_to_one:
            self._again = None
        self._model.record(replace(results, problems={}).added_to(self._model.case))

    def _note(self, key: Hashable, results: Results, ids: list[str]) -> None:
        if causes := [f"{one}: {results.problems[one]}" for one in ids if one in results.problems]:
            self._failed[key] = " ".join(causes)


def _examine(reader: CaseReader, case: Case, gaps: Gaps, job: Job) -> tuple[Gaps, Results]:
    return gaps, table.examine(reader, case, gaps, job)


def _key(item: Item, suspect: Suspect | None) -> Hashable:
    return item.source, suspect and suspect.samples
