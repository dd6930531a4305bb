"""The open case: its value, its undo history and its autosave."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from writerid_gui.casework.case import Case, Item
from writerid_gui.gui.case.subjects import is_blind
from writerid_gui.gui.session import Session
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.settings import add_recent
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases.casework import register

_AUTOSAVE_MS = 400


class _Edit(QUndoCommand):
    def __init__(self, model: "CaseModel", what: str, after: Case, typed: bool) -> None:
        super().__init__(what)
        self._model, self._other, self._typed, self._fresh = model, after, typed, True

    def id(self) -> int:
        return 1 if self._typed else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        return other.text() == self.text()

    def redo(self) -> None:
        self._swap("" if self._fresh else f"Redone: {self.text()}")
        self._fresh = False

    def undo(self) -> None:
        self._swap(f"Undone: {self.text()}")

    def _swap(self, note: str) -> None:
        current = self._model.case
        wanted = current.back_to(self._other).noting(note) if note else self._other
        self._other = current
        self._model.record(wanted)


class CaseModel(QObject):
    changed = Signal()
    replaced = Signal()
    """Another case is open."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.undo = QUndoStack(self)
        self.case = Case()
        self.file: CaseFile | None = None
        self.unsaved = ""
        """Why the last save failed."""
        self._views: dict[str, dict[str, str]] = {}
        self._timer = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._timer.timeout.connect(self.save)

    @property
    def in_line_up(self) -> bool:
        """Whether any item still waits for the examiner's view."""
        return any(map(is_blind, self.case.items))

    def use(self, file: CaseFile | None, case: Case) -> None:
        """Call `save_now` first. A case has no file until it has an item."""
        self._timer.stop()
        if previous := self.file:
            self.session.jobs.retire(previous.close)
        self.file, self.case, self.unsaved = file, case, ""
        self._views = {"": dict(case.view)} | {item.id: dict(item.view) for item in case.items}
        self.undo.clear()
        self.replaced.emit()
        self.changed.emit()

    def edit(self, what: str, case: Case, *, typed: bool = False) -> None:
        """An undoable, logged change. Typing on in one field stays one change."""
        if case != self.case:
            repeat = typed and case.log and case.log[-1].what == what
            noted = repeat or case.log != self.case.log
            self.undo.push(_Edit(self, what, case if noted else case.noting(what), typed))

    def edit_item(self, what: str, item: Item, *, typed: bool = False) -> None:
        self.edit(f"{item.id}: {what}", self.case.with_item(item), typed=typed)

    def record(self, case: Case) -> None:
        """A change that cannot be undone, such as a search."""
        self.case = case
        self._timer.start()
        self.changed.emit()

    def list_as_recent(self, replacing: Path | None = None) -> None:
        if self.file and self.file.path:
            names = [self.case.number, *(item.source.file_name for item in self.case.items[:1])]
            title = ": ".join(filter(None, names)) or self.file.path.stem
            add_recent("cases", self.file.path, title, replacing=replacing)

    def view(self, item_id: str = "") -> dict[str, str]:
        """How an item, or with no id the case, is being looked at."""
        return self._views.setdefault(item_id, {})

    def remember(self, item_id: str = "", **state: str) -> None:
        if not state.items() <= self.view(item_id).items():
            self.view(item_id).update(state)
            self._timer.start()

    def snapshot(self) -> Case:
        items = tuple(replace(item, view=dict(self.view(item.id))) for item in self.case.items)
        return replace(self.case, items=items, view=dict(self.view()))

    def save(self) -> None:
        self._timer.stop()
        if self.file and not self.file.read_only:
            work = partial(_save, self.session.collection, self.file, self.snapshot())
            self.session.jobs.write(work, self._saved, failed=self._not_saved)

    def save_now(self) -> bool:
        """Wait until the case is on the disk; False, with a notice, if it could not be saved."""
        if self.file and not self.file.read_only and (self._timer.isActive() or self.unsaved):
            self._timer.stop()
            work = partial(_save, self.session.collection, self.file, self.snapshot())
            if error := self.session.jobs.write_and_wait(work):
                self._not_saved(error)
                return False
            self._saved(None)
        return True

    def _saved(self, _: object) -> None:
        self.unsaved = ""
        self.list_as_recent()

    def _not_saved(self, error: BaseException) -> None:
        self.unsaved = describe(error)
        advice = "Use File > Save case as to keep it somewhere else."
        self.session.warned.emit(f"The case is not saved. {self.unsaved} {advice}", "error")


def _save(collection: Collection, file: CaseFile, case: Case) -> None:
    renumbered = case.number != file.case.number
    file.save(case)
    if renumbered:
        register(collection, file)
