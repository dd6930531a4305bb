"""The chart of matching letterforms: each pair cut from the two originals, side by side."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from writerid_gui.arrays import Box
from writerid_gui.casework.pages import PinnedPair
from writerid_gui.gui.widgets.icons import pixmap
from writerid_gui.gui.widgets.paged import Index
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.gui.widgets.text import CENTRE, draw_line, tooltip
from writerid_gui.gui.widgets.theme import colour

_WIDEST = 2.2
"""Times a tile's height."""


@dataclass(frozen=True)
class PairTile:
    boxes: tuple[Box, Box]
    sheets: tuple[Sheet, Sheet | None]
    """The known page is None until it has loaded."""
    page_index: int | None
    """Among the writer's pages; None if it is no longer one of them."""
    pinned: PinnedPair | None = None


class Letterforms(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[PairTile] = []
        self.setAccessibleName("Matching letterforms: questioned on the left, known on the right")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(84)
        self.setItemDelegate(_TilePainter(self))

    def show_tiles(self, tiles: list[PairTile], selected: PairTile | None) -> None:
        self.blockSignals(True)
        if tiles != self.tiles:
            self.clear()  # first, since clearing still asks the old tiles for their sizes
            self.tiles = tiles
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
        return QSize(2 * self._frame(self._chart.tiles[index.row()], height)[0] + 26, height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        tile, area = self._chart.tiles[index.row()], option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, colour("selection"))
        (width, scales), side = self._frame(tile, area.height()), self._side(area.height())
        for place, (sheet, box) in enumerate(zip(tile.sheets, tile.boxes, strict=True)):
            frame = QRect(area.left() + 12 + place * (width + 2), area.top() + 4, width, side)
            painter.fillRect(frame, QColor(*sheet.pyramid.paper) if sheet else colour("line"))
            if sheet:
                _paint_cut(painter, frame, sheet, box, scales[place])
            painter.setPen(colour("edge"))
            painter.drawRect(frame.adjusted(0, 0, -1, -1))
        below = QRect(
            area.left() + 12, area.top() + side + 4, 2 * width + 2, area.height() - side - 4
        )
        number = str(index.row() + 1)
        if tile.pinned:
            painter.drawPixmap(below.left(), below.center().y() - 7, pixmap("pin", 14, "accent"))
            words = f"{number}  {tile.pinned.note or 'Pinned'}"
            draw_line(painter, below.adjusted(17, 0, 0, 0), words, "text")
        else:
            draw_line(painter, below, number, "text", CENTRE)
            draw_line(painter, below.adjusted(0, 0, -width, 0), "Q", "faint", CENTRE)
            draw_line(painter, below.adjusted(width, 0, 0, 0), "K", "faint", CENTRE)
        painter.restore()

    def _frame(self, tile: PairTile, height: int) -> tuple[int, list[float]]:
        """The width of each half, and the scales at which both pages are alike in size."""
        (questioned, known), side = tile.sheets, self._side(height)
        ratios = 1, questioned.pixels_per(known) if known else 1
        sheets = questioned, known or questioned
        cuts = [s.upright(b).size() * r for s, b, r in zip(sheets, tile.boxes, ratios, strict=True)]
        across, down = max(1, *(c.width() for c in cuts)), max(1, *(c.height() for c in cuts))
        scale = min(side / down, _WIDEST * side / across)
        return max(round(across * scale), side), [scale * ratio for ratio in ratios]

    def _side(self, height: int) -> int:
        return max(height - self._chart.fontMetrics().height() - 6, 16)


def _paint_cut(painter: QPainter, frame: QRect, sheet: Sheet, box: Box, scale: float) -> None:
    cut = sheet.upright(box)
    painter.save()
    painter.setClipRect(frame, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(QRectF(frame).center())
    painter.scale(scale, scale)
    painter.translate(-cut.center())
    painter.setTransform(sheet.turn, combine=True)
    width = sheet.area.width() * scale * painter.device().devicePixelRatioF()
    painter.drawImage(sheet.area, sheet.pyramid.image(width))
    painter.restore()
