"""Runs the searches, comparisons and checks that the case lacks, and records them."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from writerid_gui.casework.history import SearchRun
from writerid_gui.casework.pages import Item, Suspect
from writerid_gui.gui.case.desk.examination import PAGE_MODES, Examination
from writerid_gui.gui.case.desk.loading import OpenPages
from writerid_gui.gui.case.desk.needs import Needs
from writerid_gui.workflows.cases import casework, table
from writerid_gui.workflows.cases.obstacles import overtaken
from writerid_gui.workflows.cases.table import Gaps, Results

TOP = 10
_LANES = ("search", "compare", "check")


class Scoring:
    def __init__(self, exam: Examination, pages: OpenPages, done: Callable[[], object]) -> None:
        self._exam, self._model, self._pages, self._done = exam, exam.model, pages, done
        self._needs = Needs(exam.model.session.jobs, done)
        self._failed: dict[Hashable, str] = {}
        """Why these pages gave no result, so that they are not tried without end."""
        self._again: tuple[str, int] | None = None
        """The item whose result on show is to be repeated, and for how many candidates."""

    @property
    def working(self) -> bool:
        return self._needs.working or self._pages.reading

    @property
    def filling(self) -> bool:
        return self._model.session.jobs.running("fill")

    @property
    def problem(self) -> str:
        """Why the result on show is missing."""
        item, subject = self._exam.item, self._exam.subject
        suspect = subject.cell.suspect if subject and subject.cell else None
        lane = "compare" if self._exam.one_to_one else "search"
        failed = self.failure(item, suspect) if item else ""
        return self._pages.questioned_problem or self._needs.problems.get(lane) or failed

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
        self._needs.forget(*self._needs.problems)
        self._pages.retry()
        self._done()

    def forget(self) -> None:
        self._again = None
        self._failed.clear()
        self._needs.forget(*_LANES)
        self._model.session.jobs.drop("fill")

    def fill(self) -> None:
        """Everything that the table lacks."""
        model, jobs = self._model, self._model.session.jobs
        if reader := model.reader:
            self.forget()
            gaps = table.gaps_in(model.collection, model.case)
            work = partial(table.examine, reader, model.case, gaps)
            jobs.start("fill", work, partial(self._record, gaps), doing="Filling the table")
            self._done()

    def advance(self) -> None:
        exam, wanted = self._exam, set()
        if self._again and not (exam.item and exam.item.id == self._again[0]):
            self._again = None
        if self._model.rearrangeable and not self.filling:
            # Hands lists each hand's candidates.
            shown = exam.mode in PAGE_MODES or (exam.mode == "hands" and not exam.one_to_one)
            if shown and (self._compare() if exam.one_to_one else self._search()):
                wanted.add("compare" if exam.one_to_one else "search")
            if self._check():
                wanted.add("check")
        self._needs.forget(*(lane for lane in _LANES if lane not in wanted))

    def _search(self) -> bool:
        model, item, sample = self._model, self._exam.item, self._pages.sample
        collection, file = model.collection, model.file
        if not (item and sample and collection and file) or (self._exam.result and not self._again):
            return False
        top = self._again[1] if self._again else TOP
        self._needs.ask(
            "search",
            (item.id, item.source, top),
            lambda job: casework.run_search(collection, file, item, sample, top=top, job=job),
            self._was_searched,
            "Searching",
        )
        return True

    def _compare(self) -> bool:
        """The item with every suspect, so that the list shows each one's finding."""
        pairs = [
            (cell.item, cell.suspect)
            for cell in (subject.cell for subject in self._exam.subjects)
            if cell and cell.suspect.exemplars and (self._again or not cell.run)
            if not self.failure(cell.item, cell.suspect)
        ]
        question = tuple((item.id, suspect.id, _key(item, suspect)) for item, suspect in pairs)
        ready = self._pages.sample is not None
        return ready and self._ask("compare", question, Gaps(comparisons=pairs), "Comparing")

    def _check(self) -> bool:
        suspects = [s for s in table.unchecked(self._model.case) if s.samples not in self._failed]
        question = tuple(suspect.samples for suspect in suspects)
        return self._ask("check", question, Gaps(checks=suspects), "Checking the exemplars")

    def _ask(self, lane: str, question: Hashable, gaps: Gaps, doing: str) -> bool:
        if gaps and (reader := self._model.reader):
            work = partial(table.examine, reader, self._model.case, gaps)
            self._needs.ask(lane, question, work, partial(self._record, gaps), doing)
        return bool(gaps)

    def _was_searched(self, run: SearchRun) -> None:
        self._again = None
        self._model.record(self._model.case.with_run(run))
        self._model.session.recount()

    def _record(self, gaps: Gaps, results: Results) -> None:
        for item in gaps.searches:
            self._note(_key(item, None), results, [item.id])
        for item, suspect in gaps.comparisons:
            ids = [item.id, *(one.id for one in suspect.exemplars), f"{item.id} and {suspect.id}"]
            self._note(_key(item, suspect), results, ids)
        for suspect in gaps.checks:
            self._note(suspect.samples, results, [suspect.id, *(e.id for e in suspect.exemplars)])
        if gaps.comparisons:
            self._again = None
        self._model.record(replace(results, problems={}).added_to(self._model.case))

    def _note(self, key: Hashable, results: Results, ids: list[str]) -> None:
        if causes := [f"{one}: {results.problems[one]}" for one in ids if one in results.problems]:
            self._failed[key] = " ".join(causes)


def _key(item: Item, suspect: Suspect | None) -> Hashable:
    return item.source, suspect and suspect.samples
