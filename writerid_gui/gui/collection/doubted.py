"""The strip above the collection that stays while any page may be under the wrong writer."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent, QUndoStack
from PySide6.QtWidgets import QFrame

from writerid_gui.gui.collection.page_check import PageCheck
from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.layout import button, column, frame, row
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.text import Label
from writerid_gui.phrases import counted
from writerid_gui.store.known import KnownPage
from writerid_gui.workflows.enrolment.doubts import still_doubted


class DoubtedPages(QFrame):
    changed = Signal(object)
    """With the set of their ids."""

    def __init__(self, session: Session, undo: QUndoStack) -> None:
        super().__init__()
        self._session, self._pages, self._text = session, list[KnownPage](), Label(wrap=True)
        self._loader = Loader(session.jobs, "doubted", lambda: None, then=self._found)
        check = button(
            "Check", lambda: PageCheck.of_strays(self, session, undo, self._pages).open()
        )
        self._strip = frame(row(self._text, check, margins=(12, 4), grow=self._text), "caution")
        self.setLayout(column(self._strip))
        self._found([])
        session.opened.connect(self._forget)
        session.erased.connect(self._forget)
        session.revised.connect(self._look)
        session.doubted.connect(self._look_again)

    def showEvent(self, event: QShowEvent) -> None:
        self._look()

    def _look(self) -> None:
        session = self._session
        if self.isVisible() and session.is_open:
            self._loader.want({session.census: partial(still_doubted, session.collection)})

    def _look_again(self) -> None:
        self._loader.forget()
        self._look()

    def _forget(self) -> None:
        self._found([])
        self._look_again()

    def _found(self, pages: list[KnownPage]) -> None:
        self._pages = pages
        self._text.setText(f"{counted(len(pages), 'page')} may be under the wrong writer.")
        self._strip.setVisible(bool(pages))
        self.changed.emit({page.id for page in pages})
