"""The open case: its value, its undo history and its autosave."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from writerid_gui.casework.case import Case
from writerid_gui.errors import WriterIdError
from writerid_gui.gui.session import Session
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.settings import add_recent
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases.casework import carry, register
from writerid_gui.workflows.cases.reader import CaseReader

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

READ_ONLY = "This case is read-only. Use File > Save case as to work on a copy."
_AUTOSAVE_MS = 400


class _Edit(QUndoCommand):
    def __init__(self, model: "CaseModel", after: Case) -> None:
        added = after.log[len(model.case.log) :]
        self.typing_on, self.changes = not added, added or after.log[-1:]
        super().__init__(self.changes[-1].what)
        self._model, self._other, self._fresh = model, after, True

    def id(self) -> int:
        return 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, _Edit) and other.typing_on and other.text() == self.text()):
            return False
        self.changes = (*self.changes[:-1], *other.changes)
        return True

    def redo(self) -> None:
        wanted = self._other
        if not self._fresh:
            wanted = self._model.case.back_to(wanted)
            for one in self.changes:
                wanted = wanted.noting(f"Redone: {one.what}", one.old, one.new, private=one.private)
        self._fresh = False
        self._swap(wanted)

    def undo(self) -> None:
        wanted = self._model.case.back_to(self._other)
        for one in reversed(self.changes):
            wanted = wanted.noting(f"Undone: {one.what}", one.new, one.old, private=one.private)
        self._swap(wanted)

    def _swap(self, wanted: Case) -> None:
        self._other = self._model.case
        self._model.record(wanted)


class CaseModel(QObject):
    changed = Signal()
    replaced = Signal()
    """Another case is open, or none."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.undo = QUndoStack(self)
        self.case, self.is_open = Case(), False
        self.file: CaseFile | None = None
        self.unsaved = ""
        """Why the last save failed."""
        self._reader: CaseReader | None = None
        self._views: dict[str, dict[str, str]] = {}
        self._timer = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._timer.timeout.connect(self.save)

    @property
    def collection(self) -> Collection | None:
        """The case's own, if it has one and that is open."""
        session = self.session
        is_ours = session.is_open and session.collection.id == self.case.collection_id
        return session.collection if is_ours else None

    @property
    def reader(self) -> CaseReader | None:
        """For workers to read the case's pages with. None until the case has a page."""
        held = self._reader and (self._reader.case_file, self._reader.collection)
        if held != (self.file, self.collection):
            self._reader = CaseReader(self.file, self.collection) if self.file else None
        return self._reader

    @property
    def editable(self) -> bool:
        return self.is_open and not (self.file and self.file.read_only)

    @property
    def rearrangeable(self) -> bool:
        """Whether pages may be added, moved or removed, and the software be run on them."""
        return self.editable and not self.case.blind_copy_of

    @property
    def in_line_up(self) -> bool:
        """Whether any item still waits for the examiner's view."""
        return any(item.in_line_up for item in self.case.items)

    def use(self, file: CaseFile | None, case: Case | None) -> None:
        """Call `save_now` first. A case has no file until it has a page."""
        self._timer.stop()
        if previous := self.file:
            self.session.jobs.retire(previous.close)
        self.is_open, case = case is not None, case or Case()
        self.file, self.case, self.unsaved, self._reader = file, case, "", None
        self._views = {"": dict(case.view)} | {item.id: dict(item.view) for item in case.items}
        self.undo.clear()
        self.replaced.emit()
        self.changed.emit()

    def edit(self, case: Case) -> None:
        """An undoable change, made by a function of `casework` that has noted it in the log."""
        if case != self.case and self._allows_changes():
            self.undo.push(_Edit(self, case))

    def apply(
        self,
        edit: Callable[Concatenate[Case, Arguments], Case],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> bool:
        """Make that edit to the case as it is now. If it is refused, say why."""
        try:
            self.edit(edit(self.case, *arguments, **options))
        except WriterIdError as error:
            self.session.warned.emit(str(error), "caution")
            return False
        return self.editable

    def applying(
        self, edit: Callable[[Case, str, Value], Case], owner_id: str
    ) -> Callable[[Value], bool]:
        """A callback that makes the edit once its value is known."""
        return lambda value: self.apply(edit, owner_id, value)

    def record(self, case: Case) -> None:
        """A change that cannot be undone, such as a search."""
        if self._allows_changes():
            self.case = case
            self._timer.start()
            self.changed.emit()

    def list_as_recent(self, replacing: Path | None = None) -> None:
        if self.file and self.file.path:
            names = [self.case.number, *(item.source.file_name for item in self.case.items[:1])]
            title = ": ".join(filter(None, names)) or self.file.path.stem
            title = f"Blind review: {self.file.path.stem}" if self.case.blind_copy_of else title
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
            work = partial(_save, self.collection, self.file, self.snapshot())
            self.session.jobs.write(work, self._saved, failed=self._not_saved)

    def save_now(self) -> bool:
        """Wait until the case is on the disk; False, with a notice, if it could not be saved."""
        if self.file and not self.file.read_only:
            self._timer.stop()
            work = partial(_save, self.collection, self.file, self.snapshot())
            if error := self.session.jobs.write_and_wait(work):
                self._not_saved(error)
                return False
            self._saved(None)
        return True

    def _allows_changes(self) -> bool:
        if not self.editable:
            self.session.warned.emit(READ_ONLY, "caution")
            self.changed.emit()  # whatever was typed or dragged springs back
        return self.editable

    def _saved(self, _: object) -> None:
        self.unsaved = ""
        self.list_as_recent()

    def _not_saved(self, error: BaseException) -> None:
        self.unsaved = describe(error)
        advice = "Use File > Save case as to keep it somewhere else."
        self.session.warned.emit(f"The case is not saved. {self.unsaved} {advice}", "error")


def _save(collection: Collection | None, file: CaseFile, case: Case) -> None:
    if case == file.case:
        return
    renumbered = case.number != file.case.number
    carry(collection, file, case)
    file.save(case)
    if renumbered:
        register(collection, file)
