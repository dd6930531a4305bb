"""Tables in one style."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import QAbstractItemModel, QItemSelectionModel, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTableView

from writerid_gui.gui.widgets.text import LEFT, tooltip

ROW_HEIGHT = 28


class TableView(QTableView):
    """Its rows have one height, so that it scrolls as fast with 100,000 as with ten."""

    def __init__(self, name: str, model: QAbstractItemModel, row_height: int = ROW_HEIGHT) -> None:
        super().__init__()
        self.setAccessibleName(name)
        model.setParent(self)
        self.setModel(model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.horizontalHeader().setDefaultAlignment(LEFT)
        # Or else the header walks every selected row to learn if its column is wholly selected.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(model, self))
        self.horizontalHeader().setSectionsClickable(False)

    def set_widths(self, *widths: int) -> None:
        """Columns of width 0 share what is left."""
        for place, width in enumerate(widths):
            if width:
                self.setColumnWidth(place, width)
            else:
                self.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)

    def selected_spans(self) -> list[range]:
        spans = self.selectionModel().selection()
        return [
            range(span.top(), span.bottom() + 1) for span in map(spans.at, range(spans.count()))
        ]


class TextTable(TableView):
    """A short, read-only table."""

    def __init__(
        self, name: str, headings: Sequence[str], rows: Sequence[Sequence[str]] = ()
    ) -> None:
        self.cells = QStandardItemModel()
        self.cells.setHorizontalHeaderLabels(headings)
        super().__init__(name, self.cells)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.fill(rows)

    def fill(self, rows: Sequence[Sequence[str]]) -> None:
        self.cells.setRowCount(0)
        for texts in rows:
            items = [QStandardItem(text) for text in texts]
            for item in items:
                item.setToolTip(tooltip(item.text()))
            self.cells.appendRow(items)

    def wrap_rows(self) -> None:
        self.setWordWrap(True)
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def show_all_rows(self) -> None:
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(header + self.cells.rowCount() * ROW_HEIGHT + 8)


def moment(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"
