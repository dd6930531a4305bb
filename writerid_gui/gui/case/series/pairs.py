"""The matrix of every pair of items, and the evidence for the one that is selected."""

from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from writerid_gui.casework import series
from writerid_gui.casework.case import Case
from writerid_gui.casework.series import PairRatio, SeriesRun
from writerid_gui.evidence.verbal_scale import strength
from writerid_gui.evidence.wording import ratio_text
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.layout import column
from writerid_gui.gui.widgets.paged import DISPLAY, ROOT, TOOLTIP, Columns, Index
from writerid_gui.gui.widgets.tables import TableView
from writerid_gui.gui.widgets.text import CENTRE, Label, draw_line, tooltip
from writerid_gui.gui.widgets.theme import AGAINST, FOR, colour, translucent

_CELL_WIDTH, _CELL_HEIGHT = 66, 24
_DEEPEST_SHADE = 3
"""The log10 ratio beyond which a cell gets no darker."""
_KEY = "Each pair's likelihood ratio. Above 1 speaks for one writer, and a fraction for two."


def evidence(case: Case, pair: tuple[str, str]) -> str:
    """What the series says of two items, in a sentence."""
    run = series.current_series(case)
    return _in_words(run, run.by_pair().get(frozenset(pair)) if run else None, pair)


def _in_words(run: SeriesRun | None, ratio: PairRatio | None, pair: tuple[str, str]) -> str:
    both = " and ".join(pair)
    if not (run and ratio):
        return f"{both} have not been weighed by themselves."
    if ratio.log10_lr is None:
        return f"{both}: no evidence either way. {ratio.withheld}"
    return f"{both}: {strength(ratio.log10_lr, run.verbal_scale).lower()} (LR {ratio.text})."


class Matrix(Columns):
    def __init__(self) -> None:
        super().__init__([])
        self.run: SeriesRun | None = None
        self.ids: list[str] = []
        self._ratios: dict[frozenset[str], PairRatio] = {}

    def show(self, run: SeriesRun | None, ids: list[str]) -> None:
        if run is not self.run or ids != self.ids:
            self.beginResetModel()
            self.run, self.ids, self._headings = run, ids, ids
            self._ratios = run.by_pair() if run else {}
            self.endResetModel()

    def pair(self, index: Index) -> tuple[str, str]:
        return self.ids[index.row()], self.ids[index.column()]

    def ratio(self, pair: tuple[str, str]) -> PairRatio | None:
        return self._ratios.get(frozenset(pair))

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.ids)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return self.ids[section] if role == DISPLAY else None

    def data(self, index: Index, role: int = DISPLAY) -> str | None:
        if role not in (DISPLAY, TOOLTIP) or index.row() == index.column() or not self.run:
            return None
        if role == TOOLTIP:
            pair = self.pair(index)
            return tooltip(_in_words(self.run, self.ratio(pair), pair))
        ratio = self.ratio(self.pair(index))
        if ratio is None or ratio.log10_lr is None:
            return "–"
        return ratio_text(ratio.log10_lr, ratio.bounds, caps=("≥", "≤"))


class _Shaded(QStyledItemDelegate):
    def __init__(self, matrix: Matrix) -> None:
        super().__init__(matrix)
        self._matrix = matrix

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area, ratio = (
            option.rect.adjusted(1, 1, -1, -1),
            self._matrix.ratio(self._matrix.pair(index)),
        )
        painter.save()
        painter.fillRect(area, colour("line" if index.row() == index.column() else "window"))
        if log10_lr := ratio and ratio.log10_lr:
            depth = min(abs(log10_lr) / _DEEPEST_SHADE, 1)
            shade, most = (FOR, 130) if log10_lr > 0 else (AGAINST, 60)
            painter.fillRect(area, translucent(shade, round(most * depth)))
        draw_line(painter, area, index.data() or "", "text", CENTRE)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.drawRect(area)
        painter.restore()


class Pairs(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "panel")
        self.matrix = Matrix()
        self.table = table = TableView("Likelihood ratio of each pair", self.matrix, _CELL_HEIGHT)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setItemDelegate(_Shaded(self.matrix))
        table.verticalHeader().show()
        table.verticalHeader().setStyleSheet(
            "QHeaderView::section { border: none; padding: 0 6px }"
        )
        table.horizontalHeader().setDefaultSectionSize(_CELL_WIDTH)
        table.horizontalHeader().setDefaultAlignment(CENTRE)
        table.selectionModel().currentChanged.connect(self._chosen)
        self._following = False
        self.words = Label(role="heading", wrap=True)
        self.key = Label(_KEY, "muted", wrap=True)
        self.setLayout(column(self.words, table, self.key, margins=(10, 6), gap=4, grow=table))

    def refresh(self) -> None:
        case, item, subject = self.model.case, self.exam.item, self.exam.subject
        run = series.current_series(case)
        ids = [
            *(one for group in series.groups(case) for one in group),
            *series.standing_alone(case),
        ]
        pair = (item.id, subject.key) if item and subject and subject.is_item else None
        self._following = True
        self.matrix.show(run, ids)
        in_matrix = pair and {*pair} <= {*ids}
        cell = (
            self.matrix.index(ids.index(pair[0]), ids.index(pair[1]))
            if pair and in_matrix
            else QModelIndex()
        )
        self.table.setCurrentIndex(cell)
        self._following = False
        self.words.setText(evidence(case, pair) if pair else "Click a cell to see its two pages.")

    def _chosen(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != index.column() and not self._following:
            item_id, other = self.matrix.pair(index)
            self.exam.show_suspect(other, item=item_id)
