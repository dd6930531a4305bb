"""The four screens of an open collection. Importing this loads everything heavy."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtGui import QGuiApplication, QImage, QUndoStack
from PySide6.QtWidgets import QWidget

from writerid_gui.engine.methods import warm_up
from writerid_gui.gui.case.desk import Desk
from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.case.screen import CaseScreen
from writerid_gui.gui.collection.audit import Audit
from writerid_gui.gui.collection.enrolling import Enrolling
from writerid_gui.gui.collection.journal import JournalScreen
from writerid_gui.gui.collection.screen import CollectionScreen
from writerid_gui.gui.laboratory import LaboratoryDialog
from writerid_gui.gui.opener import Opener
from writerid_gui.gui.session import Session
from writerid_gui.gui.shell.jobs import WARM_UP
from writerid_gui.gui.shell.responsiveness import settle
from writerid_gui.gui.shell.window import Window, local_paths
from writerid_gui.gui.validation.screen import ValidationScreen
from writerid_gui.gui.widgets.layout import Deck, column, frame, row
from writerid_gui.gui.widgets.text import Label, Line
from writerid_gui.gui.widgets.thumbnails import Thumbnails
from writerid_gui.report.phrases import counted
from writerid_gui.scans import isolate
from writerid_gui.store.case_file import SUFFIX
from writerid_gui.store.collection import Collection
from writerid_gui.store.user import Laboratory

_SCREENS = ("case", "collection", "validation", "journal")


class Workbench(QWidget):
    def __init__(self, window: Window) -> None:
        super().__init__()
        isolate()
        self._window = window
        self.session = session = Session(window.jobs, window.commands, self)
        self.model = CaseModel(session)
        self.exam = Examination(self.model)
        self.opener: Opener = Opener(self.model, self)
        self.enrolling = Enrolling(session, self)
        Audit(self.model, self)
        self._corrections = QUndoStack(self)
        thumbnails = Thumbnails(session)
        self.screens = Deck(
            case=partial(CaseScreen, self.exam, thumbnails),
            collection=partial(CollectionScreen, session, thumbnails, self._corrections),
            validation=partial(ValidationScreen, session, self._find_writer),
            journal=partial(JournalScreen, session),
        )
        self.name, self.census = Line(role="heading"), Line(role="muted")
        self.synthetic = Label("Synthetic writing", "badge")
        self.read_only = Label("Read-only", "badge")
        tabs = (session.actions.tool(f"{name}_screen", text=True, role="tab") for name in _SCREENS)
        about = row(self.name, self.census, self.synthetic, self.read_only, margins=(4, 6), gap=10)
        bar = frame(row(*tabs, None, about, margins=(6, 0), gap=4), "bar")
        self.setLayout(column(bar, self.screens, gap=0, grow=self.screens))
        session.said.connect(window.status.say)
        session.warned.connect(window.notice.tell)
        session.wrote.connect(window.notice.offer)
        session.opened.connect(self._opened)
        session.revised.connect(self._describe)
        self.model.changed.connect(self._describe)
        self.opener.arrived.connect(self._arrived)
        self._bind()
        window.jobs.start(WARM_UP, warm_up, lambda _: settle(), doing="Getting ready")

    @property
    def case_screen(self) -> CaseScreen:
        return cast(CaseScreen, self.screens.card("case"))

    @property
    def collection_screen(self) -> CollectionScreen:
        return cast(CollectionScreen, self.screens.card("collection"))

    def show_screen(self, name: str) -> None:
        self.screens.show_card(name)
        self.screens.card(name).setFocus()
        self.session.actions.refresh()

    def receive(self, paths: Sequence[Path], image: QImage | None = None) -> None:
        """What was dropped or pasted goes where it belongs."""
        self._window.notice.hide()
        if len(paths) == 1 and (paths[0].suffix == SUFFIX or Collection.exists(paths[0])):
            self.opener.open(paths[0])
        elif not self.session.is_open:
            advice = "Open or create a collection first, so that there is something to search."
            self._window.notice.tell(advice, "caution")
        elif paths and (self.screens.shows("collection") or any(map(_is_for_enrolling, paths))):
            self.show_screen("collection")
            self.enrolling.begin(paths)
        elif paths or image:
            self.show_screen("case")
            self.case_screen.receive(paths, image)
        else:
            self.session.said.emit("There is no file or image to add.")

    def edit_laboratory(self) -> None:
        jobs = self.session.jobs
        jobs.start(
            "laboratory",
            lambda job: Laboratory.load(),
            lambda lab: LaboratoryDialog(self, jobs, lab).open(),
        )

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
        for name in _SCREENS:
            bind(
                f"{name}_screen",
                partial(self.show_screen, name),
                partial(self._offers, name),
                partial(self.screens.shows, name),
            )
        bind("undo", partial(self._go_back, True), lambda: self._undo and self._undo.canUndo())
        bind("redo", partial(self._go_back, False), lambda: self._undo and self._undo.canRedo())
        bind("paste", self._paste, lambda: session.is_open)
        bind("find", self._find_writer, lambda: session.census.writers)
        bind("cancel", self._escape)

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
        desk = self.findChild(Desk)
        if desk and desk.isVisible() and desk.tools.held:
            desk.tools.take("")
        elif self._window.notice.isVisible():
            self._window.notice.hide()
        else:
            self.session.jobs.cancel()

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        self.receive(local_paths(data) if data else [], data.imageData() if data else None)

    def _find_writer(self, name: str = "") -> None:
        self.show_screen("collection")
        self.collection_screen.browser.find_writer(name)

    def _opened(self) -> None:
        self._corrections.clear()
        self._window.screens.setCurrentWidget(self if self.session.is_open else self._window.start)
        self._describe()

    def _arrived(self, questioned: tuple[Path, ...]) -> None:
        self._window.notice.hide()
        has_work = self.session.census.writers or self.model.case.items or questioned
        self.show_screen("case" if has_work else "collection")
        if questioned:
            self.case_screen.add(questioned)
        if self.model.file and self.model.file.read_only:
            advice = "This case is read-only. Use File > Save case as to keep any changes."
            self._window.notice.tell(advice, "caution")

    def _describe(self) -> None:
        session, names = self.session, [self.model.case.number]
        if session.is_open:
            collection, census = session.collection, session.census
            names.append(collection.path.name)
            self.name.setText(collection.path.name)
            self.census.setText(
                f"{counted(census.writers, 'writer')}, {counted(census.pages, 'page')}"
            )
            self.synthetic.setVisible(collection.synthetic)
            self.read_only.setVisible(collection.read_only)
        title = " – ".join([*filter(None, names), "writerid"])
        self._window.setWindowTitle(title.replace("[*]", "[*][*]"))
        session.actions.refresh()


def _is_for_enrolling(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".csv"
