"""Making a change to the collection so that it can be undone."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand, QUndoStack

from writerid_gui.gui.session import Session
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.editing import Edit


def make_edit(
    session: Session,
    undo: QUndoStack,
    change: Callable[[], Edit],
    then: Callable[[Edit], object] | None = None,
) -> None:
    def made(edit: Edit) -> None:
        undo.push(_Made(session, edit))
        session.said.emit(f"{edit.description}: done. Edit > Undo takes it back.")
        session.recount()
        if then:
            then(edit)

    session.jobs.write(change, made)


class _Made(QUndoCommand):
    """Pushed once the edit is made. Undoing it gives the edit that redoes it, and so on."""

    def __init__(self, session: Session, edit: Edit) -> None:
        super().__init__(edit.description)
        self._session, self._edits, self._fresh = session, [edit], True

    def redo(self) -> None:
        if not self._fresh:
            self.undo()
        self._fresh = False

    def undo(self) -> None:
        session, collection, edits = self._session, self._session.collection, self._edits

        def reverse() -> None:
            edits[0] = editing.undo(collection, edits[0])

        session.jobs.write(reverse, lambda _: session.recount())
