"""An open case, and the laboratory's screens. Importing this loads everything heavy."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QImage, QUndoStack
from PySide6.QtWidgets import QWidget

from writerid_gui.casework.describing import adopt_scale
from writerid_gui.casework.examine_first import set_examine_first
from writerid_gui.engine.methods import warm_up
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.model import READ_ONLY, CaseModel
from writerid_gui.gui.case.registry import VIEWS
from writerid_gui.gui.case.screen import CaseScreen
from writerid_gui.gui.collection.audit import Audit
from writerid_gui.gui.collection.enrolling import LANE, Enrolling
from writerid_gui.gui.collection.journal import JournalScreen
from writerid_gui.gui.collection.screen import CollectionScreen
from writerid_gui.gui.laboratory import LaboratoryDialog
from writerid_gui.gui.opener import Opener
from writerid_gui.gui.session import Session
from writerid_gui.gui.shell.action_table import STEPS, Command
from writerid_gui.gui.shell.actions import Actions
from writerid_gui.gui.shell.job_table import JobCard
from writerid_gui.gui.shell.jobs import WARM_UP, Jobs
from writerid_gui.gui.shell.responsiveness import settle
from writerid_gui.gui.step_bar import StepBar
from writerid_gui.gui.validation.screen import ValidationScreen
from writerid_gui.gui.widgets.drops import files_in
from writerid_gui.gui.widgets.layout import Deck, column
from writerid_gui.gui.widgets.notices import Notice
from writerid_gui.gui.widgets.settings import recent
from writerid_gui.phrases import counted
from writerid_gui.scans import isolate
from writerid_gui.store.case_file import SUFFIX
from writerid_gui.store.collection import Collection
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.enrolment.spreadsheets import SUFFIXES

_LABORATORY = ("collection", "validation", "journal")
_ABSENT = "This case's collection was not found. The case carries the pages that it relies on."


class Workbench(QWidget):
    titled = Signal(str)
    occupied = Signal(bool)
    """Whether a case or a collection is open."""

    def __init__(self, jobs: Jobs, commands: Actions, notice: Notice) -> None:
        super().__init__()
        isolate()
        self._notice = notice
        self._job: JobCard | None = None
        self.session = session = Session(jobs, commands, self)
        self.model = CaseModel(session)
        self.desk = Desk(self.model, VIEWS)
        commands.add_views(_view_commands())
        self.opener: Opener = Opener(self.model, self)
        self._corrections = QUndoStack(self)
        self.enrolling = Enrolling(session, self._corrections, self)
        Audit(self.model, self)
        self.screens = Deck(
            case=partial(CaseScreen, self.desk),
            collection=partial(CollectionScreen, session, self.desk.previews, self._corrections),
            validation=partial(ValidationScreen, session, self._find_writer),
            journal=partial(JournalScreen, session),
        )
        self.bar = StepBar(self.desk)
        self.setLayout(column(self.bar, self.screens, gap=0, grow=self.screens))
        session.said.connect(notice.drop_news)
        jobs.changed.connect(self._drop_old_count)
        session.warned.connect(notice.tell)
        session.proposed.connect(notice.propose)
        session.wrote.connect(notice.offer)
        session.opened.connect(self._opened)
        session.revised.connect(self._describe)
        self.model.changed.connect(self._describe)
        self.opener.arrived.connect(self._arrived)
        self._bind()
        jobs.start(WARM_UP, warm_up, lambda _: settle(), doing="Getting ready")

    @property
    def case_screen(self) -> CaseScreen:
        return cast(CaseScreen, self.screens.card("case"))

    @property
    def collection_screen(self) -> CollectionScreen:
        return cast(CollectionScreen, self.screens.card("collection"))

    def show_screen(self, name: str) -> None:
        if not self.screens.shows(name):
            self._notice.drop_news()
        self.screens.show_card(name)
        self.screens.card(name).setFocus()
        self.session.hinted.emit(self.desk.exam.view.hint if name == "case" else "")
        self._describe()

    def receive(self, paths: Sequence[Path], image: QImage | None = None) -> None:
        """What was dropped or pasted goes where it belongs."""
        self._notice.hide()
        if len(paths) == 1 and (paths[0].suffix == SUFFIX or Collection.exists(paths[0])):
            self.opener.open(paths[0])
        elif paths and self._are_for_enrolling(paths):
            self.show_screen("collection")
            self.enrolling.begin(paths)
        elif not self.model.is_open and any(map(_is_a_set, paths)):
            advice = "To enrol known writing, open or create a collection first."
            self._notice.propose(
                advice, "caution", "New collection…", self.opener.ask_new_collection
            )
        elif paths or image:
            if not self.model.is_open:
                self.opener.new_case()
            self.show_screen("case")
            self.case_screen.filing.receive(paths, image)
        else:
            self.session.said.emit("There is no file or image to add.")

    def _are_for_enrolling(self, paths: Sequence[Path]) -> bool:
        """Among suspects, a folder is somebody's exemplars."""
        if not self.session.is_open or self.screens.shows("collection"):
            return self.session.is_open
        exam = self.desk.exam
        among_suspects = exam.item and (exam.one_to_one or not exam.shows_pages)
        return any(map(_is_a_set, paths)) and not (self.screens.shows("case") and among_suspects)

    def begin(self, job: JobCard) -> None:
        """Open what the job needs: a new case, the collection last used, or a case to report on."""
        opener = self.opener
        self._job = job
        if job.needs == "case":
            opener.ask_case()
        elif not job.needs:
            opener.new_case()
        elif collection := next(filter(Collection.exists, recent("collections")), None):
            opener.open(collection)
        else:
            opener.ask_new_collection()

    def edit_laboratory(self) -> None:
        jobs = self.session.jobs
        jobs.start(
            "laboratory",
            lambda job: Laboratory.load(),
            lambda lab: LaboratoryDialog(self, jobs, lab, self._adopt_profile).open(),
        )

    def _adopt_profile(self, laboratory: Laboratory) -> None:
        self.session.laboratory_saved.emit(laboratory)
        if self.model.editable:
            self.model.apply(adopt_scale, laboratory.conclusion_scale)
        if self.model.rearrangeable and not self.model.case.items:  # it is still a new case
            self.model.record(set_examine_first(self.model.case, laboratory.examine_first))

    def finish(self, again: Callable[[], object]) -> bool:
        """Save and close everything. If saving fails, ask; and call `again` if all may be lost."""
        if self.model.save_now():
            self.opener.close()
            return True

        def discard() -> None:
            self.opener.close()
            again()

        self.opener.leaving(discard)
        return False

    @property
    def _undo(self) -> QUndoStack | None:
        stacks = {"case": self.model.undo, "collection": self._corrections}
        return next((stack for name, stack in stacks.items() if self.screens.shows(name)), None)

    def _bind(self) -> None:
        session, bind = self.session, self.session.actions.bind
        for step in STEPS:
            bind(
                f"{step}_step",
                partial(self._show_step, step),
                partial(self._offers_step, step),
                partial(self._is_in, step),
            )
        for view in VIEWS:
            bind(
                view.name,
                partial(self.desk.exam.show, mode=view.name),
                partial(self._offers_view, view.name),
                partial(self._shows_view, view.name),
            )
        bind("error_rates", self._show_error_rates, lambda: session.census.writers)
        for name in _LABORATORY:
            bind(
                f"{name}_screen",
                partial(self.show_screen, name),
                partial(self._offers, name),
                partial(self.screens.shows, name),
            )
        bind("undo", partial(self._go_back, True), lambda: self._undo and self._undo.canUndo())
        bind("redo", partial(self._go_back, False), lambda: self._undo and self._undo.canRedo())
        bind("paste", self._paste)
        bind("find", self._find_writer, lambda: session.census.writers)
        bind("cancel", self._escape)

    def _show_step(self, step: str) -> None:
        if view := self.desk.exam.view_in(step):
            self.desk.exam.show(mode=view.name)
            self.show_screen("case")

    def _offers_step(self, step: str) -> object:
        return self.model.is_open and self.desk.exam.view_in(step)

    def _is_in(self, step: str) -> bool:
        return self.screens.shows("case") and self.desk.exam.view.step == step

    def _offers_view(self, name: str) -> object:
        return self.screens.shows("case") and self.model.is_open and self.desk.exam.offers(name)

    def _shows_view(self, name: str) -> bool:
        return self.desk.exam.mode == name

    def _show_error_rates(self) -> None:
        self.show_screen("validation")
        cast(ValidationScreen, self.screens.card("validation")).show_error_rates()

    def _offers(self, name: str) -> bool:
        # The journal lists each search's writers in order of rank.
        return self.session.is_open and not (name == "journal" and self.model.in_line_up)

    def _go_back(self, undoing: bool) -> None:
        if (stack := self._undo) is not None:
            self.session.said.emit(
                f"Undone: {stack.undoText()}" if undoing else f"Redone: {stack.redoText()}"
            )
            stack.setIndex(stack.index() + (-1 if undoing else 1))

    def _escape(self) -> None:
        if self.screens.shows("case") and self.desk.tools.held:
            self.desk.tools.take("")
        elif self._notice.isVisible():
            self._notice.hide()
        else:
            self.session.jobs.cancel()

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        self.receive(files_in(data) if data else [], data.imageData() if data else None)

    def _find_writer(self, name: str = "", page_id: int | None = None) -> None:
        self.show_screen("collection")
        self.collection_screen.browser.find_writer(name, page_id=page_id)

    def _drop_old_count(self) -> None:
        if self.session.jobs.running(LANE):
            self._notice.drop_news()

    def _opened(self) -> None:
        self._corrections.clear()
        self._describe()

    def _arrived(self, questioned: tuple[Path, ...]) -> None:
        self._notice.hide()
        job, self._job = self._job, None
        if job and job.needs == "case" and self.model.case.items:
            self.desk.exam.show(mode=job.mode if self.desk.exam.offers(job.mode) else "review")
        elif job and not job.needs:
            self.desk.exam.show(job=job.mode)
        is_empty = self.model.collection and not self.session.census.writers
        self.show_screen(
            "collection" if is_empty and not (self.model.case.items or questioned) else "case"
        )
        if questioned:
            self.case_screen.filing.add_items(questioned)
        case = self.model.case
        actions = self.session.actions
        cautions = [
            (not self.model.editable, READ_ONLY, "Save a copy as…", "save_case_as"),
            (
                case.collection_id and not self.model.collection,
                _ABSENT,
                "Find it…",
                "find_collection",
            ),
        ]
        if found := [caution[1:] for caution in cautions if caution[0]]:
            text, (_, verb, remedy) = " ".join(words for words, _, _ in found), found[0]
            self._notice.propose(text, "caution", verb, actions[remedy].trigger)

    def _describe(self) -> None:
        session, model, on_case = self.session, self.model, self.screens.shows("case")
        collection = (
            model.collection if on_case else session.collection if session.is_open else None
        )
        census, bar = session.census, self.bar
        about = f"{counted(census.writers, 'writer')}, {counted(census.pages, 'page')}"
        bar.collection.about.setText(about)
        bar.laboratory.setVisible(session.is_open)
        bar.synthetic.setVisible(bool(collection and collection.synthetic))
        read_only = not model.editable if on_case else False
        bar.read_only.setVisible(read_only or bool(collection and collection.read_only))
        name = collection.path.name if collection else ""
        name = "Blind review" if model.case.blind_copy_of else name
        title = " – ".join(filter(None, (model.case.number, name, "writerid")))
        self.titled.emit(title.replace("[*]", "[*][*]"))
        self.occupied.emit(model.is_open or session.is_open)
        session.actions.refresh()


def _view_commands() -> Iterator[Command]:
    """The tools of Examine take the digits, from left to right."""
    digits = iter("123456789")
    for view in VIEWS:
        keys = next(digits, "") if view.step == "examine" else ""
        yield Command(view.name, view.title, keys, tip=view.tip, checkable=True)


def _is_a_set(path: Path) -> bool:
    """A folder of scans, or a table of labels."""
    return path.is_dir() or path.suffix.lower() in SUFFIXES
