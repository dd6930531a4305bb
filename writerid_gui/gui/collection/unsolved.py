"""The unsolved file: questioned documents with a case number and no writer."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from writerid_gui.gui.collection.page_preview import PagePreview
from writerid_gui.gui.collection.preview import skipped_table
from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.dialogs import Dialog, ask_files, ask_text
from writerid_gui.gui.widgets.drops import files_in, has_files
from writerid_gui.gui.widgets.layout import button, column, frame, row, splitter
from writerid_gui.gui.widgets.paged import Listing, PagedModel
from writerid_gui.gui.widgets.tables import TableView
from writerid_gui.gui.widgets.text import Label
from writerid_gui.phrases import counted
from writerid_gui.store import unsolved
from writerid_gui.store.known import CLOSED, KnownPage
from writerid_gui.workflows.unsolved import Filing, file_unsolved

_ADVICE = (
    "Drop questioned documents here. They never count as known writers. Each search says which "
    "of them match, and each enrolment says which the new writer may have written."
)


class UnsolvedFile(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.pages: PagedModel[KnownPage] = PagedModel(
            session.jobs,
            "unsolved",
            {
                "Case": lambda page: page.document,
                "Document": lambda page: page.label,
                "State": lambda page: "Closed" if page.writer_id == CLOSED else "Open",
            },
        )
        self.table = TableView("Unsolved documents", self.pages)
        self.table.set_widths(150, 0, 80)
        self.view = PagePreview(session, "The selected document", "unsolved page")
        choose = partial(ask_files, self, "Add to the unsolved file", self.add)
        self._add = button("Add documents…", choose, "primary")
        self._edits = (
            button("Mark as closed", lambda: self._with_selected(partial(self._close, True))),
            button("Reopen", lambda: self._with_selected(partial(self._close, False))),
            button("Erase…", lambda: self._with_selected(self._ask_erasure)),
        )
        self._edits[0].setToolTip("Keep it, but stop matching it: for a case that is solved")
        listing = column(
            row(Label(_ADVICE, "muted", wrap=True), margins=10),
            self.table,
            row(self._add, None, *self._edits, margins=8),
            gap=0,
            grow=self.table,
        )
        self.setLayout(column(splitter("unsolved", {frame(listing, "panel"): 560, self.view: 800})))
        self.setAcceptDrops(True)
        self.table.selectionModel().selectionChanged.connect(self._follow)
        self.pages.listed.connect(self._follow)
        self.pages.dataChanged.connect(self._follow)
        session.opened.connect(self.pages.clear)
        session.opened.connect(self._list)
        session.revised.connect(self._list)

    def add(self, files: Sequence[Path]) -> None:
        session, collection = self._session, self._session.collection

        def file(case_number: str) -> None:
            session.jobs.start(
                f"file as unsolved {files}",
                lambda job: file_unsolved(collection, files, case_number, job=job),
                self._filed,
                doing="Filing as unsolved",
            )

        advice = f"{counted(len(files), 'file')} will be kept in the collection, with no writer."
        ask_text(self, "Add to the unsolved file", advice, "Case number", file, verb="Add")

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if has_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.add(files_in(event.mimeData()))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _list(self) -> None:
        if self.isVisible() and self._session.is_open:
            every = partial(self._session.collection.unsolved_pages, with_closed=True)
            listing = Listing(lambda: len(every()), lambda start, n: every()[start : start + n])
            self.pages.show(listing, in_place=True)

    def _follow(self) -> None:
        writable = self._session.writable
        self._add.setEnabled(writable)
        for edit in self._edits:
            edit.setEnabled(writable and self.table.selectionModel().hasSelection())
        page = self.pages.row(max(self.table.currentIndex().row(), 0))
        self.view.show_page(page, "" if self.pages.rowCount() else "Nothing is unsolved.")

    def _filed(self, filing: Filing) -> None:
        self._session.recount()
        summary = f"Filed {counted(len(filing.page_ids), 'page')} as unsolved."
        if filing.already_filed:
            summary += f" Already there: {filing.already_filed:,}."
        if filing.skipped:
            table = skipped_table(filing.skipped)
            dialog = Dialog(self, "Not everything was filed", summary, table, grow=table)
            dialog.resize(900, 420)
            dialog.open()
        else:
            self._session.said.emit(summary)

    def _with_selected(self, then: Callable[[list[KnownPage]], object]) -> None:
        self.pages.with_rows(self.table.selected_spans(), then)

    def _close(self, closed: bool, pages: list[KnownPage]) -> None:
        work = partial(unsolved.close, self._session.collection, [p.id for p in pages], closed)
        self._session.jobs.write(work, lambda _: self._session.recount())

    def _ask_erasure(self, pages: list[KnownPage]) -> None:
        which = pages[0].unsolved_label if len(pages) == 1 else counted(len(pages), "page")
        advice = (
            f"{which} will be destroyed. This cannot be undone, and earlier results can then no "
            "longer be recomputed. To stop matching a document that is solved, close it instead."
        )
        work = partial(unsolved.erase, self._session.collection, [page.id for page in pages])
        erase = partial(self._session.jobs.write, work, self._erased)
        Dialog(self, "Erase for good", advice, verb="Erase for good", then=erase).open()

    def _erased(self, undeleted: list[Path]) -> None:
        self._session.erased.emit()
        self._session.recount()
        if undeleted:
            self._session.warned.emit(
                f"{undeleted[0]} could not be deleted. Each opening of the collection tries again.",
                "error",
            )
