"""What is on the examiner's desk, and the work that is still needed to show it.

Any change calls `advance`, which starts whatever is missing and drops what is no longer wanted.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from writerid_gui.casework.case import ComparisonRun, Item, SearchRun
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence.findings import SearchResult
from writerid_gui.gui.case import subjects
from writerid_gui.gui.case.loading import Explained, Loaded, PageKey, load
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.case.needs import Needs
from writerid_gui.gui.case.subjects import Subject
from writerid_gui.gui.widgets.prefetch import Prefetcher
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.jobs import Job
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.explain import explain, explain_comparison

TOP = 10
_PAGES_AHEAD, _REASONS_AHEAD = 14, 10
_MEGABYTE = 1 << 20


class Examination(QObject):
    changed = Signal()

    def __init__(self, model: CaseModel) -> None:
        super().__init__(model)
        self.model, self.session = model, model.session
        jobs = self.session.jobs
        self.pages: Prefetcher[Loaded] = Prefetcher(jobs, "page", 350 * _MEGABYTE, self.advance)
        self._reasons: Prefetcher[Explained] = Prefetcher(
            jobs, "why", 150 * _MEGABYTE, self.advance
        )
        self.item: Item | None = None
        self.questioned: Loaded | None = None
        """It may still show the item as it was before the latest adjustment."""
        self.result: SearchResult | None = None
        self.subjects: tuple[Subject, ...] = ()
        self.subject: Subject | None = None
        self.page_index = 0
        self._needs = Needs(jobs, self.changed.emit)
        self.problems = self._needs.problems
        """Why reading, searching or comparing did not finish."""
        self._repeat = 0
        model.replaced.connect(self._start_afresh)
        model.changed.connect(self.advance)
        self.session.revised.connect(self._retry)
        self.session.erased.connect(self._start_afresh)

    @property
    def blind(self) -> bool:
        return self.item is not None and subjects.is_blind(self.item)

    @property
    def mode(self) -> str:
        wanted = self.model.view().get("mode", "compare")
        return "compare" if self.blind and wanted != "prepare" else wanted

    @property
    def one_to_one(self) -> bool:
        return self._view.get("list") == "suspects" and not self.blind

    @property
    def sample(self) -> Sample | None:
        current = self.item and self.questioned and self.questioned.source == self.item.source
        return self.questioned.sample if self.questioned and current else None

    @property
    def working(self) -> bool:
        """Whether reading, searching or comparing is under way."""
        return self._needs.working

    @property
    def page_key(self) -> PageKey | None:
        return self.subject.pages[self.page_index] if self.subject and self.subject.pages else None

    @property
    def known(self) -> Loaded | None:
        return self.pages.get(self.page_key)

    @property
    def explained(self) -> Explained | None:
        return self._reasons.get(self._reason_key(self.subject, self.page_key))

    @property
    def unexplained(self) -> str:
        """What to say in place of an explanation."""
        if self.subject is None:
            return "Select a candidate or a suspect."
        key = self._reason_key(self.subject, self.page_key)
        problem = self._reasons.problems.get(key) or self.pages.problems.get(self.page_key)
        return problem or self.problems.get("compare") or "Tracing the score to the strokes…"

    def show(self, **state: str) -> None:
        """Choose the case's `item` or `mode`."""
        self.model.remember(**state)
        self.advance()

    def select(self, **state: str) -> None:
        """Choose the item's `list`, `subject` or `page`."""
        if self.item:
            self.model.remember(self.item.id, **state)
            self.advance()

    def step_subject(self, by: int) -> None:
        if self.subject and 0 <= (place := self.subjects.index(self.subject) + by) < len(
            self.subjects
        ):
            self.select(subject=self.subjects[place].key, page="0")

    def step_page(self, by: int) -> None:
        if self.subject and self.subject.pages:
            page = (self.page_index + by) % len(self.subject.pages)
            self.select(subject=self.subject.key, page=str(page))

    def search_again(self, more: int = 0) -> None:
        self._repeat = max(TOP, len(self.result.candidates) if self.result else 0) + more
        self._retry()

    def advance(self) -> None:
        case, wanted = self.model.case, self.model.view().get("item")
        item = next(
            (i for i in case.items if i.id == wanted), case.items[-1] if case.items else None
        )
        if not (item and self.item and item.id == self.item.id):
            self._repeat = 0
        if not (item and self.questioned and self.questioned.shows(item.source)):
            self.questioned = None
        self.item = item
        run = case.current_search(item.id) if item else None
        self.result = run.result if run else None
        self._list_subjects()
        self._read()
        self._score()
        self._load_known()
        self._explain()
        self.changed.emit()

    @property
    def _view(self) -> dict[str, str]:
        return self.model.view(self.item.id) if self.item else {}

    def _start_afresh(self) -> None:
        self.item, self.questioned = None, None
        self._needs.forget("read", "search", "compare")
        self.pages.want({})
        self._reasons.want({})

    def _retry(self) -> None:
        self._needs.forget(*self.problems)
        self.advance()

    def _list_subjects(self) -> None:
        item, view = self.item, self._view
        if item and self.one_to_one:
            self.subjects = subjects.suspects(self.model.case, item)
        else:
            self.subjects = subjects.candidates(item, self.result) if item and self.result else ()
        chosen = next((each for each in self.subjects if each.key == view.get("subject")), None)
        self.subject = chosen or next(iter(self.subjects), None)
        page = view.get("page", "")
        in_range = chosen and page.isdecimal() and int(page) < len(chosen.pages)
        self.page_index = int(page) if in_range else 0

    def _read(self) -> None:
        item, file, loaded = self.item, self.model.file, self.questioned
        if item and file and not (loaded and loaded.source == item.source):
            work = partial(load, self.session.collection, file, item.source, loaded)
            self._needs.ask("read", item.source, work, self._was_read, "Reading the page")
            return
        self._needs.forget("read")
        if loaded and loaded.sample and self.result:
            # The collection may have shown that the page was upside down.
            how = self.result.questioned.preparation
            if how.rotation != loaded.sheet.rotation:
                self.questioned = replace(loaded, sheet=Sheet.prepared(loaded.sheet.pyramid, how))

    def _was_read(self, loaded: Loaded) -> None:
        self.questioned = loaded
        self.advance()

    def _score(self) -> None:
        item, file, sample, subject = self.item, self.model.file, self.sample, self.subject
        if not (item and file and sample):
            self._needs.forget("search", "compare")
            return
        collection, top = self.session.collection, self._repeat or TOP
        if subject and subject.suspect and (self._repeat or not subject.comparison):
            suspect = subject.suspect
            self._needs.ask(
                "compare",
                (item.id, item.source, suspect),
                lambda job: casework.run_comparison(collection, file, item, suspect, job=job),
                self._was_scored,
                "Comparing",
            )
        else:
            self._needs.forget("compare")
        if not self.one_to_one and (self._repeat or not self.result):
            self._needs.ask(
                "search",
                (item.id, item.source, top),
                lambda job: casework.run_search(collection, file, item, sample, top=top, job=job),
                self._was_scored,
                "Searching",
            )
        else:
            self._needs.forget("search")

    def _was_scored(self, run: SearchRun | ComparisonRun) -> None:
        self._repeat = 0
        self.model.record(self.model.case.with_run(run))
        self.session.recount()

    def _nearby(self, most: int) -> list[tuple[Subject, PageKey]]:
        subject = self.subject
        return subjects.nearby(self.subjects, subject, self.page_index)[:most] if subject else []

    def _load_known(self) -> None:
        if file := self.model.file:
            read = partial(load, self.session.collection, file)
            self.pages.want(
                {key: partial(read, key, self.known) for _, key in self._nearby(_PAGES_AHEAD)}
            )

    def _reason_key(self, subject: Subject | None, page: PageKey | None) -> Hashable:
        scored = subject and (subject.comparison or self.result)
        return subject and scored and (subject.pages, page, scored.questioned, scored.basis)

    def _explain(self) -> None:
        sample, file, result = self.sample, self.model.file, self.result
        if not (sample and file and self.mode in ("why", "blocks")):
            self._reasons.want({})
            return
        collection, near = self.session.collection, self._nearby(_PAGES_AHEAD)
        ready = {
            page: held.sample for _, page in near if (held := self.pages.get(page)) and held.sample
        }

        def work(subject: Subject, page: PageKey, job: Job) -> Explained:
            if subject.candidate and result:
                return Explained.of(
                    explain(collection, sample, result, subject.candidate, ready[page], job=job)
                )
            assert subject.suspect and subject.comparison
            samples = [
                ready.get(one) or casework.sample_of(file, collection, one)
                for one in subject.suspect.samples
            ]
            shown = subject.pages.index(page)
            return Explained.of(
                explain_comparison(collection, sample, subject.comparison, samples, shown, job=job)
            )

        self._reasons.want(
            {
                self._reason_key(subject, page): partial(work, subject, page)
                for subject, page in near[:_REASONS_AHEAD]
                if page in ready and (subject.candidate or subject.comparison)
            }
        )
