"""Pages that may be wrongly enrolled, each beside its writer's other writing, with the remedies."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from writerid_gui.gui.collection.edits import ask_writer, make_edit
from writerid_gui.gui.collection.page_preview import PagePreview
from writerid_gui.gui.collection.part_chooser import ask_part
from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.dialogs import Dialog
from writerid_gui.gui.widgets.layout import button, column, row
from writerid_gui.gui.widgets.tables import TextTable
from writerid_gui.gui.widgets.text import LineLabel
from writerid_gui.store.known import KnownPage
from writerid_gui.workflows.custody.editing import withdraw_pages
from writerid_gui.workflows.enrolment.doubts import vouch_for

_LANES = "page to check", "page beside it"
_STRAYS = "These seem to be in another hand than their writer's other pages."


class PageCheck(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        undo: QUndoStack,
        title: str,
        advice: str,
        pages: Sequence[KnownPage],
    ) -> None:
        self.table = TextTable("Pages to check", ["Page", "Enrolled under", "Now"])
        self.table.set_widths(0, 0, 0)
        self.table.setSelectionMode(TextTable.SelectionMode.SingleSelection)
        self.table.setMaximumHeight(150)
        self._picture = PagePreview(session, "The selected page", _LANES[0])
        self._fellow = PagePreview(session, "Another page of that writer", _LANES[1])
        self._captions = LineLabel(role="heading"), LineLabel(role="muted")
        self._remedies = [
            button("Reassign…", lambda: ask_writer(session, undo, self, [self._page])),
            button("Withdraw", self._withdraw),
            button("Use part of this page…", lambda: ask_part(session, undo, self, self._page)),
        ]
        self._buttons, both = row(*self._remedies, None), row(gap=10)
        for caption, picture in zip(self._captions, (self._picture, self._fellow), strict=True):
            both.addLayout(column(caption, picture, grow=picture), 1)
        super().__init__(parent, title, advice, self.table, self._buttons, both, grow=both)
        self._session, self._undo, self._pages = session, undo, list(pages)
        self._vouched: set[int] = set()
        self.table.selectionModel().currentRowChanged.connect(self._show)
        session.revised.connect(self._list)
        self.finished.connect(lambda: session.jobs.drop(*_LANES))
        self.resize(1000, 640)
        self._list()

    @classmethod
    def of_strays(
        cls, parent: QWidget, session: Session, undo: QUndoStack, pages: Sequence[KnownPage]
    ) -> "PageCheck":
        """With one more way out: the examiner can vouch for a page."""
        check = cls(parent, session, undo, "One name may cover several people", _STRAYS, pages)
        check._remedies.append(keep := button("It is theirs", check._vouch))
        check._buttons.insertWidget(len(check._remedies) - 1, keep)
        check._show()
        return check

    @property
    def _page(self) -> KnownPage:
        """The selected one, as it is now."""
        place = max(self.table.currentIndex().row(), 0)
        return self._session.collection.page(self._pages[place].id)

    def _list(self) -> None:
        place = max(self.table.currentIndex().row(), 0)
        self.table.fill([[one.label, one.writer, self._fate(one)] for one in self._pages])
        self.table.selectRow(place)

    def _fate(self, was: KnownPage) -> str:
        now = self._session.collection.page(was.id)
        if now.withdrawn:
            return "Withdrawn"
        if now.writer_id != was.writer_id:
            return f"Reassigned to {now.writer}"
        return "Kept" if was.id in self._vouched else ""

    def _show(self) -> None:
        page, listed = self._page, {one.id for one in self._pages}
        others = [one for one in self._session.collection.pages(page.writer_id) if one != page]
        fellow = min(others, key=lambda one: one.id in listed, default=None)
        self._picture.show_page(page, "")
        self._fellow.show_page(fellow, f"{page.writer} has no other page.")
        self._captions[0].setText(page.label)
        self._captions[1].setText(f"Also under {page.writer}: {fellow.label}" if fellow else "")
        for remedy in self._remedies:
            remedy.setEnabled(self._session.writable and not page.withdrawn)

    def _withdraw(self) -> None:
        change = partial(withdraw_pages, self._session.collection, [self._page.id], True)
        make_edit(self._session, self._undo, change)

    def _vouch(self) -> None:
        session, page_id = self._session, self._page.id
        self._vouched.add(page_id)
        self._list()
        work = partial(vouch_for, session.collection, page_id)
        session.jobs.write(work, lambda _: session.doubted.emit())
