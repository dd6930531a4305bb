"""Pictures of signatures side by side at one scale, as large as there is room for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from writerid_gui.arrays import Bytes, Point
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.text import draw_line, draw_placeholder
from writerid_gui.gui.widgets.theme import MARK, colour

_GAP, _CAPTION = 8, 20
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


@dataclass(frozen=True, eq=False)
class Tile:
    caption: str
    picture: Pyramid
    unit: float = 1.0
    """What one of its pixels is worth, on the wall's common scale."""
    tone: str = "text"
    part: QRectF | None = None
    """All that is shown of it."""
    ring: tuple[Point, float] | None = None

    @classmethod
    def of(cls, caption: str, pixels: Bytes, unit: float = 1.0, tone: str = "text") -> "Tile":
        return cls(caption, Pyramid.of(pixels), unit, tone)

    @property
    def whole(self) -> QRectF:
        rows, columns = self.picture.levels[0].shape[:2]
        return QRectF(0, 0, columns, rows)

    @property
    def shown(self) -> QRectF:
        return self.part or self.whole


class Wall(QWidget):
    pointed = Signal(int, object)
    """A tile's place, and the point of its picture that is under the pointer."""
    stepped = Signal(int)
    """By the left or right key."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 90)
        self.tiles: Sequence[Tile] = ()
        self._placeholder = ""

    def show_tiles(self, tiles: Sequence[Tile], placeholder: str = "") -> None:
        self.tiles, self._placeholder = tiles, placeholder
        self.setAccessibleDescription("; ".join(tile.caption for tile in tiles) or placeholder)
        self.update()

    def cells(self) -> list[tuple[QRectF, float]]:
        """Each tile's area, and the screen pixels to one of its own."""
        if not self.tiles:
            return []
        width = max(tile.shown.width() * tile.unit for tile in self.tiles)
        height = max(tile.shown.height() * tile.unit for tile in self.tiles)

        def room(across: int) -> tuple[float, float]:
            down = math.ceil(len(self.tiles) / across)
            tall = (self.height() - _GAP) / down - _GAP - _CAPTION
            return (self.width() - _GAP) / across - _GAP, max(tall, 1)

        def scale(across: int) -> float:
            return min(room(across)[0] / width, room(across)[1] / height)

        across = max(range(1, len(self.tiles) + 1), key=scale)
        (wide, tall), cells = room(across), []
        if self.tiles[0].part:  # a taller cell would show more than the part
            tall = height * scale(across)
        for place, tile in enumerate(self.tiles):
            row, column = divmod(place, across)
            top = _GAP + _CAPTION + row * (tall + _GAP + _CAPTION)
            area = QRectF(_GAP + column * (wide + _GAP), top, wide, tall)
            cells.append((area, scale(across) * tile.unit))
        return cells

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("desk"))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.tiles:
                draw_placeholder(painter, self.rect(), self._placeholder)
            for tile, (cell, scale) in zip(self.tiles, self.cells(), strict=True):
                self._paint(painter, tile, cell, scale)
            if self.hasFocus():
                painter.fillRect(0, 0, self.width(), 2, colour("accent"))

    def _paint(self, painter: QPainter, tile: Tile, cell: QRectF, scale: float) -> None:
        corner = cell.topLeft().toPoint()
        above = QRect(corner.x(), corner.y() - _CAPTION, int(cell.width()), _CAPTION)
        draw_line(painter, above, tile.caption, tile.tone)
        painter.save()
        painter.setClipRect(cell)
        painter.fillRect(cell, QColor(*tile.picture.paper))
        painter.translate(cell.center() - tile.shown.center() * scale)
        painter.scale(scale, scale)
        width = tile.whole.width() * scale * self.devicePixelRatioF()
        painter.drawImage(tile.whole, tile.picture.image(width))
        if tile.ring:
            (row, column), radius = tile.ring
            painter.setPen(QPen(QColor(MARK), 2 / scale))
            painter.drawEllipse(QPointF(column, row), radius, radius)
        painter.restore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        for place, (cell, scale) in enumerate(self.cells()):
            if cell.contains(event.position()):
                point = (event.position() - cell.center()) / scale + self.tiles[
                    place
                ].shown.center()
                self.pointed.emit(place, (point.y(), point.x()))
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.stepped.emit(_STEPS[event.key()])
        else:
            event.ignore()
