"""The collection's writers and pages, filtered, with the selected page beside them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from writerid_gui.gui.case.desk.previews import PreviewPainter
from writerid_gui.gui.collection.details import values
from writerid_gui.gui.collection.page_preview import PagePreview
from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.layout import button, column, frame, row, splitter
from writerid_gui.gui.widgets.paged import Index, Listing, PagedModel
from writerid_gui.gui.widgets.tables import TableView
from writerid_gui.gui.widgets.text import RIGHT, LineLabel, draw_line
from writerid_gui.gui.widgets.theme import colour
from writerid_gui.phrases import counted
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage, Writer

_ROW = 64


class _Place(NamedTuple):
    page: KnownPage
    writer_row: int
    """Among the writers whose names hold this one's."""
    page_row: int


def _locate(collection: Collection, page_id: int) -> _Place:
    page = collection.page(page_id)
    writers = [writer.id for writer in collection.writers(page.writer)]
    pages = collection.pages(page.writer_id, withdrawn=page.withdrawn)
    return _Place(page, writers.index(page.writer_id), pages.index(page))


class Browser(QWidget):
    sought = Signal()
    """A writer or a page is being looked for, so the browser should be in view."""

    def __init__(self, session: Session, previews: PreviewPainter) -> None:
        super().__init__()
        self._session = session
        self._writer: Writer | None = None
        self._sought_writer: _Place | None = None
        self._sought_page: _Place | None = None
        tool = session.actions.tool
        self.writers: PagedModel[Writer] = PagedModel(
            session.jobs, "writers", {"Writer": lambda w: w.name, "Pages": lambda w: f"{w.pages:,}"}
        )
        self.pages: PagedModel[KnownPage] = PagedModel(
            session.jobs, "pages", {"Page": lambda p: f"{p.writer}\n{_facts(p)}"}
        )
        self.writer_table, self.page_table = (
            TableView("Writers", self.writers),
            TableView("Pages", self.pages, _ROW),
        )
        self.writer_table.set_widths(0, 64)
        self.page_table.set_widths(0)
        self.page_table.horizontalHeader().hide()
        self.doubted: set[int] = set()
        self.page_table.setItemDelegate(_PageRow(self.pages, previews, self.doubted))
        self.writer_filter = QLineEdit(placeholderText="Find a writer", clearButtonEnabled=True)
        self.page_filter = QLineEdit(
            placeholderText="Filter by file, document, date, script or style",
            clearButtonEnabled=True,
        )
        self.withdrawn = QCheckBox("Withdrawn")
        self.count = LineLabel(role="muted")
        self.everyone = button("All writers", self.writer_table.clearSelection)
        self.view = PagePreview(session, "The selected page", "known page")
        self._withdraw, self._restore = tool("withdraw"), tool("restore")
        writers = column(
            row(self.writer_filter, margins=8),
            self.writer_table,
            row(tool("rename"), tool("merge"), None, self.everyone, margins=(6, 4)),
            gap=0,
        )
        edits = tool("describe"), tool("reassign"), tool("use_part"), self._withdraw, self._restore
        pages = column(
            row(self.page_filter, self.withdrawn, margins=8, gap=10),
            self.page_table,
            row(*edits, None, self.count, margins=(8, 6)),
            gap=0,
        )
        parts = {frame(writers, "panel"): 280, frame(pages, "panel"): 500, self.view: 580}
        self.setLayout(column(splitter("collection", parts)))
        for table, names in (
            (self.writer_table, ("rename", "merge", "erase")),
            (self.page_table, ("describe", "reassign", "use_part", "withdraw", "restore")),
        ):
            table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            table.addActions([session.actions[name] for name in names])
            table.selectionModel().selectionChanged.connect(session.actions.refresh)
        self.writer_filter.textChanged.connect(self._list_writers)
        self.page_filter.textChanged.connect(self._list_pages)
        self.withdrawn.toggled.connect(self._list_pages)
        self.writers.listed.connect(self._writers_listed)
        self.writers.dataChanged.connect(self._writers_arrived)
        self.writer_table.selectionModel().selectionChanged.connect(self._follow_writer)
        self.pages.listed.connect(self._pages_listed)
        self.pages.dataChanged.connect(self._follow_page)
        self.page_table.selectionModel().currentRowChanged.connect(self._follow_page)
        previews.arrived.connect(self.page_table.viewport().update)
        session.opened.connect(self._forget)
        session.revised.connect(self._relist)

    @property
    def writers_selected(self) -> int:
        return sum(map(len, self.writer_table.selected_spans()))

    @property
    def pages_selected(self) -> int:
        return sum(map(len, self.page_table.selected_spans()))

    @property
    def shows_withdrawn(self) -> bool:
        return self.withdrawn.isChecked()

    def mark(self, page_ids: set[int]) -> None:
        """These pages, and no others, seem to be in another hand than their writer's."""
        self.doubted.clear()
        self.doubted.update(page_ids)
        self.page_table.viewport().update()

    def with_writers(self, then: Callable[[list[Writer]], object]) -> None:
        self.writers.with_rows(self.writer_table.selected_spans(), then)

    def with_pages(self, then: Callable[[list[KnownPage]], object]) -> None:
        self.pages.with_rows(self.page_table.selected_spans(), then)

    def find_writer(self, name: str = "", page_id: int | None = None) -> None:
        """With `page_id`, that page is selected among its writer's."""
        self.sought.emit()
        if page_id is not None:
            collection = self._session.collection
            self._session.jobs.start(
                "find page", lambda job: _locate(collection, page_id), self._go_to
            )
            return
        self.writer_filter.setFocus()
        self.writer_filter.setText(name or self.writer_filter.text())
        self.writer_filter.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        self._relist()

    def _go_to(self, place: _Place) -> None:
        """The writer's row is selected once it is listed, and then the page's."""
        self._sought_writer = place
        self.page_filter.clear()
        self.withdrawn.setChecked(place.page.withdrawn)
        self.writer_filter.setText(place.page.writer)
        self._list_writers()

    def _writers_listed(self) -> None:
        if place := self._sought_writer:
            self._sought_writer, self._sought_page = None, place
            self.writer_table.selectRow(place.writer_row)
        self._follow_writer()

    def _forget(self) -> None:
        self._sought_writer = self._sought_page = None
        self.writers.clear()
        self.pages.clear()
        self.writer_filter.clear()
        self.page_filter.clear()
        self._relist()

    def _relist(self) -> None:
        self._list_writers(in_place=True)

    def _list_writers(self, *_: object, in_place: bool = False) -> None:
        if self.isVisible() and self._session.is_open:
            collection, text = self._session.collection, self.writer_filter.text()
            listing = Listing(
                partial(collection.count_writers, text), partial(collection.writers, text)
            )
            self.writers.show(listing, in_place=in_place)

    def _writers_arrived(self) -> None:
        if self._writer is None and self.writers_selected:
            self._follow_writer()

    def _follow_writer(self) -> None:
        spans = self.writer_table.selected_spans()
        if not spans and self.writer_filter.text() and self.writers.rowCount() == 1:
            spans = [range(1)]
        before, self._writer = self._writer, self.writers.row(spans[-1][0]) if spans else None
        self.everyone.setEnabled(self.writers_selected > 0)
        self._list_pages(in_place=(before and before.id) == (self._writer and self._writer.id))

    def _list_pages(self, *_: object, in_place: bool = False) -> None:
        self._withdraw.setVisible(not self.shows_withdrawn)
        self._restore.setVisible(self.shows_withdrawn)
        if self.isVisible() and self._session.is_open:
            collection = self._session.collection
            which = (
                self._writer.id if self._writer else None,
                self.page_filter.text(),
                self.shows_withdrawn,
            )
            listing = Listing(
                partial(collection.count_pages, *which), partial(collection.pages, *which)
            )
            self.pages.show(listing, in_place=in_place)

    def _pages_listed(self) -> None:
        whose = f" of {self._writer.name}" if self._writer else ""
        self.count.setText(counted(self.pages.rowCount(), "page") + whose)
        place = self._sought_page
        if place and self._writer and self._writer.id == place.page.writer_id:
            self._sought_page = None
            self.page_table.selectRow(place.page_row)
            self.page_table.setFocus()
        self._follow_page()

    def _follow_page(self) -> None:
        page = self.pages.row(max(self.page_table.currentIndex().row(), 0))
        self.view.show_page(page, "" if self.pages.rowCount() else "No pages match.")


def _facts(page: KnownPage) -> str:
    part = "part of the page" if page.adjustments.regions else ""
    facts = part, *values(page.details).values()
    return page.label + "\n" + "  ·  ".join(filter(None, facts))


class _PageRow(QStyledItemDelegate):
    def __init__(
        self, pages: PagedModel[KnownPage], previews: PreviewPainter, doubted: set[int]
    ) -> None:
        super().__init__(pages)
        self._doubted = doubted
        self._pages, self._previews = pages, previews

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area, page = option.rect, self._pages.row(index.row())
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, colour("selection"))
        if page:
            picture = QRect(area.left() + 8, area.top() + 4, 3 * (_ROW - 8), _ROW - 8)
            self._previews.paint(painter, picture, page.id, words=True)
            lines = [page.writer, *filter(None, _facts(page).split("\n"))]
            height, left = painter.fontMetrics().height(), picture.right() + 12
            top = area.center().y() - len(lines) * height // 2
            for number, text in enumerate(lines):
                line = QRect(left, top + number * height, area.right() - left - 6, height)
                draw_line(painter, line, text, "muted" if number else "text")
            if page.id in self._doubted:
                line = QRect(left, top, area.right() - left - 8, height)
                draw_line(painter, line, "⚠ Another hand?", "caution", RIGHT)
        painter.restore()
