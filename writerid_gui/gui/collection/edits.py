"""Making a change to the collection so that it can be undone."""

from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QCompleter, QWidget

from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.dialogs import ask_text
from writerid_gui.phrases import counted
from writerid_gui.store.known import KnownPage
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


def ask_writer(session: Session, undo: QUndoStack, parent: QWidget, pages: list[KnownPage]) -> None:
    """Ask whose these pages are, and reassign them."""
    collection, page_ids = session.collection, [page.id for page in pages]

    def reassign(name: str) -> None:
        make_edit(session, undo, lambda: editing.reassign_pages(collection, page_ids, name))

    advice = f"{counted(len(pages), 'page')} selected. A new name adds a writer."
    field = ask_text(parent, "Reassign pages", advice, "Writer", reassign, verb="Reassign")
    names = QStringListModel(field)
    completer = QCompleter(names, field)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    field.setCompleter(completer)
    field.textEdited.connect(
        lambda text: names.setStringList([one.name for one in collection.writers(text, 0, 12)])
    )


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
