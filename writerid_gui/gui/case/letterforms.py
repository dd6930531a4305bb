"""The chart of matching letterforms: each pair cut from the two originals, side by side."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from writerid_gui.arrays import Box
from writerid_gui.casework.case import PinnedPair
from writerid_gui.gui.widgets.icons import pixmap
from writerid_gui.gui.widgets.paged import Index
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.gui.widgets.text import CENTRE, draw_line, tooltip
from writerid_gui.gui.widgets.theme import colour


@dataclass(frozen=True)
class Tile:
    boxes: tuple[Box, Box]
    sheets: tuple[Sheet, Sheet | None]
    """The known page is None until it has loaded."""
    page_index: int | None
    """Among the writer's pages; None if it is no longer one of them."""
    pinned: PinnedPair | None = None


class Letterforms(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self.setAccessibleName("Matching letterforms: questioned on the left, known on the right")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(84)
        self.setItemDelegate(_TilePainter(self))

    def show_tiles(self, tiles: list[Tile], selected: Tile | None) -> None:
        self.blockSignals(True)
        if tiles != self.tiles:
            self.tiles = tiles
            self.clear()
            for number, tile in enumerate(tiles, 1):
                item = QListWidgetItem(f"Pair {number}", self)
                item.setToolTip(tooltip(tile.pinned.note if tile.pinned else ""))
        self.setCurrentRow(tiles.index(selected) if selected else -1)
        self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            event.ignore()
        else:
            super().keyPressEvent(event)


class _TilePainter(QStyledItemDelegate):
    def __init__(self, owner: Letterforms) -> None:
        super().__init__(owner)
        self._chart = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        height = self._chart.viewport().height()
        return QSize(2 * self._side(height) + 26, height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        tile, area = self._chart.tiles[index.row()], option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, colour("selection"))
        side = self._side(area.height())
        for place, (sheet, box) in enumerate(zip(tile.sheets, tile.boxes, strict=True)):
            square = QRect(area.left() + 12 + place * (side + 2), area.top() + 4, side, side)
            painter.fillRect(square, colour("line"))
            if sheet:
                _paint_cut(painter, square, sheet, box)
            painter.setPen(colour("edge"))
            painter.drawRect(square.adjusted(0, 0, -1, -1))
        below = QRect(
            area.left() + 12, area.top() + side + 4, 2 * side + 2, area.height() - side - 4
        )
        number = str(index.row() + 1)
        if tile.pinned:
            painter.drawPixmap(below.left(), below.center().y() - 7, pixmap("pin", 14, "accent"))
            words = f"{number}  {tile.pinned.note or 'Pinned'}"
            draw_line(painter, below.adjusted(17, 0, 0, 0), words, "text")
        else:
            draw_line(painter, below, number, "text", CENTRE)
            draw_line(painter, below.adjusted(0, 0, -side, 0), "Q", "faint", CENTRE)
            draw_line(painter, below.adjusted(side, 0, 0, 0), "K", "faint", CENTRE)
        painter.restore()

    def _side(self, height: int) -> int:
        return max(height - self._chart.fontMetrics().height() - 6, 16)


def _paint_cut(painter: QPainter, square: QRect, sheet: Sheet, box: Box) -> None:
    cut = sheet.upright(box)
    scale = square.width() / max(cut.width(), cut.height(), 1)
    painter.save()
    painter.setClipRect(square, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(QRectF(square).center())
    painter.scale(scale, scale)
    painter.translate(-cut.center())
    painter.setTransform(sheet.turn, combine=True)
    width = sheet.area.width() * scale * painter.device().devicePixelRatioF()
    painter.drawImage(sheet.area, sheet.pyramid.image(width))
    painter.restore()
