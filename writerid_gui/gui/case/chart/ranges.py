"""Each measurement of each hand, over the population's band."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from writerid_gui.explain.quantities import QUANTITIES, Compared, Spread
from writerid_gui.gui.widgets.paged import Index
from writerid_gui.gui.widgets.text import RIGHT, draw_line, tooltip
from writerid_gui.gui.widgets.theme import colour

_NAME, _ID, _VALUE, _LANE = 118, 34, 84, 15


class Ranges(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Measurements")
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_RangePainter(self))
        self.hands: list[str] = []
        self.rows: list[Compared] = []
        for quantity in QUANTITIES:
            QListWidgetItem(quantity.name, self).setToolTip(tooltip(quantity.meaning))
        self.setCurrentRow(0)

    def show_rows(self, hands: list[str], rows: list[Compared]) -> None:
        if (hands, rows) != (self.hands, self.rows):
            self.hands, self.rows = hands, rows
            self.doItemsLayout()


class _RangePainter(QStyledItemDelegate):
    def __init__(self, owner: Ranges) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, max(len(self._owner.hands), 2) * _LANE + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area = option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, colour("selection"))
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, colour("line"))
        name = QRect(area.left() + 10, area.top() + 4, _NAME - 12, 18)
        draw_line(painter, name, QUANTITIES[index.row()].name, "text")
        small = painter.font()
        small.setPointSizeF(small.pointSizeF() * 0.85)
        painter.setFont(small)
        if self._owner.rows:
            row = self._owner.rows[index.row()]
            draw_line(
                painter, name.translated(0, 16), row.quantity.between(row.population), "muted"
            )
            self._paint_lanes(painter, area.adjusted(_NAME, 5, -8, -5), row)
        painter.restore()

    def _paint_lanes(self, painter: QPainter, area: QRect, row: Compared) -> None:
        axis = area.adjusted(_ID, 0, -_VALUE, 0)

        def x(value: float) -> float:
            return axis.left() + axis.width() * row.place(value)

        def bar(spread: Spread, top: float, height: float) -> QRectF:
            return QRectF(x(spread.low), top, x(spread.high) - x(spread.low), height)

        usual = colour("faint")
        usual.setAlpha(60)
        painter.fillRect(bar(row.population, area.top(), area.height()), usual)
        for place, (hand, spread) in enumerate(zip(self._owner.hands, row.hands, strict=True)):
            lane = QRect(area.left(), area.top() + place * _LANE, area.width(), _LANE)
            shade = "second" if hand.startswith("Q") else "first"
            draw_line(painter, lane, hand, shade)
            absent = "no trusted scale" if row.quantity.unit == "mm" else "too little writing"
            text = row.quantity.text(spread.typical) if spread else absent
            draw_line(painter, lane, text, "text" if spread else "muted", RIGHT)
            if spread:
                middle = lane.top() + _LANE / 2
                painter.fillRect(bar(spread, middle - 1, 2), colour(shade))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour(shade))
                painter.drawEllipse(QPointF(x(spread.typical), middle), 4, 4)
