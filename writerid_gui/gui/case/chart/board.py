"""The chart on the screen. It reports what the examiner does, and edits nothing itself."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from writerid_gui.casework.chart import Chart, Pointer, Spot
from writerid_gui.casework.chart_columns import ChartColumn, shown_instances
from writerid_gui.gui.case.chart.controls import paint_pixels
from writerid_gui.gui.widgets.text import RIGHT, draw_line, draw_placeholder
from writerid_gui.gui.widgets.theme import AGAINST, FOR, MARK, colour, translucent
from writerid_gui.report.chart_layout import (
    PADDING,
    POINTER_COLOUR,
    Area,
    Band,
    BandCell,
    Clippings,
    PlacedForm,
    Scale,
    band,
    label_top,
)

_PIXELS_PER_MM = 3.8
_NAMES, _HEAD = 92, 26
_LETTER = 3.1
_DRAG = 6
# The chart is paper, so it is light in either theme.
_INK, _MUTED, _RULE = "#1b2230", "#586374", "#dde1e7"
_TAGS = {"likeness": FOR, "difference": AGAINST}
_USUAL_WIDTH = 860
"""On a wider board the writing grows with it."""


@dataclass(frozen=True)
class Selection:
    row: int
    column: str = ""
    spot: Spot | None = None


class Board(QAbstractScrollArea):
    chosen = Signal(object)
    """A Selection."""
    row_dragged = Signal(int, int)
    instance_dragged = Signal(int)
    """The selected one, by this many places."""
    pointed = Signal(object)
    """A Pointer on the selected instance."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The chart")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)
        self.selection: Selection | None = None
        self.tool: Literal["arrow", "circle"] | None = None
        self.placeholder = ""
        self.bands: list[Band] = []
        self._letter = _LETTER
        self._shown: tuple[Chart, tuple[ChartColumn, ...], Clippings] = Chart(), (), {}
        self._tops = [0.0]
        self._drag: tuple[QPointF, QPointF] | None = None

    def show_chart(
        self, chart: Chart, columns: tuple[ChartColumn, ...], clippings: Clippings
    ) -> None:
        self._shown = chart, columns, clippings
        width = max(self.viewport().width() - _NAMES, 60) / _PIXELS_PER_MM
        instances = shown_instances(chart, columns)
        letter = self._letter * max(self.width() / _USUAL_WIDTH, 1)
        scale = Scale.of(instances, clippings).fitted(letter, width, instances, clippings)
        self.bands = [band(row, columns, clippings, scale, width) for row in chart.rows]
        self._tops = [0.0, *accumulate(one.height * _PIXELS_PER_MM for one in self.bands)]
        room = self.viewport().height() - _HEAD
        self.verticalScrollBar().setRange(0, max(0, round(self._tops[-1]) + 2 - room))
        self.verticalScrollBar().setPageStep(room)
        self.viewport().update()

    def select(self, selection: Selection | None) -> None:
        """And bring its row into view."""
        self.selection = selection
        if selection and selection.row < len(self.bands):
            bar, (top, bottom) = self.verticalScrollBar(), self._tops[selection.row :][:2]
            bar.setValue(round(min(max(bar.value(), bottom + 2 - bar.pageStep()), top)))
        self.viewport().update()

    def zoom(self, factor: float) -> None:
        self._letter = min(max(self._letter * factor, 2), 14)
        self.show_chart(*self._shown)
        self.select(self.selection)

    def fit(self) -> None:
        self.zoom(_LETTER / self._letter)

    def step(self, down: int, across: int) -> None:
        """To the next row, or along this one through its instances and empty cells."""
        if self.bands:
            now = self.selection or Selection(-down)
            row = min(max(now.row + down, 0), len(self.bands) - 1)
            stops = [
                Selection(row, cell.column.id, placed.instance.spot if placed else None)
                for cell in self.bands[row].cells
                for placed in cell.placed or (None,)
            ]
            places = [at for at, stop in enumerate(stops) if stop == now]
            places += [at for at, stop in enumerate(stops) if stop.column == now.column] or [0]
            self.chosen.emit(stops[min(max(places[0] + across, 0), len(stops) - 1)])

    def place_of(self, row: int, area: Area) -> QRectF:
        corner = self._on_screen(row, complex(area.left, area.top))
        return QRectF(
            corner.x(), corner.y(), area.width * _PIXELS_PER_MM, area.height * _PIXELS_PER_MM
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_chart(*self._shown)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(event.position())
        if event.button() != Qt.MouseButton.LeftButton or not 0 <= row < len(self.bands):
            return
        self._drag, at = (event.position(),) * 2, self._in_band(row, event.position())
        cell = next(
            (one for one in self.bands[row].cells if one.area.holds(at.real, at.imag)), None
        )
        if cell is None:
            self.chosen.emit(Selection(row))
            return
        near = min(cell.placed, key=lambda one: _distance(one.area, at), default=None)
        taken = near and (self.tool or _distance(near.area, at) < 1)
        self.chosen.emit(
            Selection(row, cell.column.id, near.instance.spot if near and taken else None)
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = self._drag[0], event.position()
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, self._drag = self._drag[0] if self._drag else None, None
        end, now = event.position(), self.selection
        self.viewport().update()
        if start is None or now is None or (end - start).manhattanLength() < _DRAG:
            return
        if pointer := self._pointer(start, end):
            self.pointed.emit(pointer[1])
        elif held := self._held():
            cell, placed = held
            at = self._in_band(now.row, end)
            target = min(cell.placed, key=lambda one: _distance(one.area, at))
            self.instance_dragged.emit(cell.placed.index(target) - cell.placed.index(placed))
        elif (to := min(max(self._row_at(end), 0), len(self.bands) - 1)) != now.row:
            self.row_dragged.emit(now.row, to)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            whole = self.viewport().rect()
            painter.fillRect(whole, QColor("white") if self.bands else colour("panel"))
            if not self.bands:
                draw_placeholder(painter, whole, self.placeholder)
            for row in range(max(self._row_at(QPointF()), 0), len(self.bands)):
                if self._on_screen(row, 0).y() < whole.height():
                    self._paint_band(painter, row)
            self._paint_drag(painter)
            self._paint_heads(painter)

    def _paint_heads(self, painter: QPainter) -> None:
        columns, width = self._shown[1], self.viewport().width()
        painter.fillRect(0, 0, width, _HEAD, colour("panel"))
        painter.fillRect(0, _HEAD - 1, width, 1, colour("accent" if self.hasFocus() else "edge"))
        font = self.font()
        font.setBold(True)
        painter.setFont(font)
        for place, one in enumerate(columns):
            each = (width - _NAMES) // len(columns)
            draw_line(
                painter, QRect(_NAMES + place * each + 6, 0, each - 12, _HEAD), one.title, "text"
            )

    def _paint_band(self, painter: QPainter, row: int) -> None:
        one, now = self.bands[row], self.selection
        whole = self.place_of(row, Area(0, 0, 0, one.height))
        names = QRectF(0, whole.top(), _NAMES, whole.height())
        if now and now.row == row:
            painter.fillRect(names, translucent(FOR, 36))
        painter.setFont(self.font())
        self._paint_words(painter, names.adjusted(8, 4, -4, 0), f"{row + 1}  {one.row.name}", _INK)
        small = self.font()
        small.setPointSizeF(small.pointSizeF() * 0.8)
        painter.setFont(small)
        about = one.row.caption or ("Suggested" if one.row.suggested else "")
        painter.setPen(QColor(_MUTED))
        painter.drawText(names.adjusted(8, 22, -4, -2), Qt.TextFlag.TextWordWrap, about)
        for cell in one.cells:
            self._paint_cell(painter, row, cell)
        for placed in (placed for cell in one.cells for placed in cell.placed):
            for pointer in placed.instance.pointers:
                self._paint_pointer(painter, row, placed, pointer)
        painter.fillRect(QRectF(0, whole.bottom() - 1, self.width(), 1), QColor(_RULE))

    def _paint_cell(self, painter: QPainter, row: int, cell: BandCell) -> None:
        area, now = self.place_of(row, cell.area), self.selection
        is_selected = now is not None and (now.row, now.column) == (row, cell.column.id)
        if is_selected:
            painter.fillRect(area, translucent(FOR, 14))
        tag = self.bands[row].row.tags.get(cell.column.id)
        edge = QRectF(area.left(), area.top(), 3 if tag else 1, area.height())
        painter.fillRect(edge, QColor(_TAGS[tag] if tag else _RULE))
        if tag:
            painter.setPen(QColor(_TAGS[tag]))
            line = QRectF(area.left(), area.bottom() - 17, area.width() - 6, 15)
            painter.drawText(line, RIGHT, tag.capitalize())
        if not cell.placed:
            inside = area.adjusted(PADDING * _PIXELS_PER_MM, 5, 0, 0)
            self._paint_words(painter, inside, "None yet", _MUTED)
        for placed in cell.placed:
            place = self.place_of(row, placed.area)
            paint_pixels(painter, place, placed.cut.pixels)
            below = self._on_screen(
                row, complex(placed.area.left, label_top(self.bands[row], placed))
            )
            label = QRectF(below.x() + 2, below.y() - 1, 80, 14)
            self._paint_words(painter, label, placed.instance.source, _MUTED)
            if is_selected and now and now.spot == placed.instance.spot:
                painter.setPen(QPen(QColor(MARK), 1.5))
                painter.drawRoundedRect(place.adjusted(-1, -1, 1, 1), 2, 2)

    def _paint_words(self, painter: QPainter, area: QRectF, text: str, shade: str) -> None:
        painter.setPen(QColor(shade))
        fitted = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, int(area.width())
        )
        painter.drawText(area, Qt.TextFlag.TextSingleLine, fitted)

    def _paint_pointer(
        self, painter: QPainter, row: int, placed: PlacedForm, pointer: Pointer
    ) -> None:
        painter.setPen(QPen(QColor(POINTER_COLOUR), 1.5))
        for stroke in placed.strokes(pointer):
            painter.drawPolyline([self._on_screen(row, point) for point in stroke])

    def _paint_drag(self, painter: QPainter) -> None:
        if not (self._drag and self.selection):
            return
        start, end = self._drag
        if (end - start).manhattanLength() < _DRAG:
            return
        if pointer := self._pointer(start, end):
            self._paint_pointer(painter, self.selection.row, *pointer)
        elif held := self._held():
            place = self.place_of(self.selection.row, held[1].area).translated(end - start)
            painter.setOpacity(0.7)
            paint_pixels(painter, place, held[1].cut.pixels)
            painter.setOpacity(1)
        else:
            to = min(max(self._row_at(end), 0), len(self.bands) - 1)
            y = self._on_screen(to + (to > self.selection.row), 0).y()
            painter.fillRect(QRectF(0, y - 1, self.width(), 3), QColor(FOR))

    def _held(self) -> tuple[BandCell, PlacedForm] | None:
        now = self.selection
        cells = self.bands[now.row].cells if now and now.row < len(self.bands) else ()
        pairs = ((cell, placed) for cell in cells for placed in cell.placed)
        return next((pair for pair in pairs if now and pair[1].instance.spot == now.spot), None)

    def _pointer(self, start: QPointF, end: QPointF) -> tuple[PlacedForm, Pointer] | None:
        if not (self.tool and self.selection and (held := self._held())):
            return None
        first, last = (self._in_band(self.selection.row, point) for point in (start, end))
        ends = held[1].on_page(first.real, first.imag), held[1].on_page(last.real, last.imag)
        return held[1], Pointer(self.tool, *ends)

    def _row_at(self, position: QPointF) -> int:
        return bisect_right(self._tops, position.y() - _HEAD + self.verticalScrollBar().value()) - 1

    def _on_screen(self, row: int, point: complex) -> QPointF:
        top = _HEAD + self._tops[row] - self.verticalScrollBar().value()
        return QPointF(_NAMES + point.real * _PIXELS_PER_MM, top + point.imag * _PIXELS_PER_MM)

    def _in_band(self, row: int, position: QPointF) -> complex:
        offset = (position - self._on_screen(row, 0)) / _PIXELS_PER_MM
        return complex(offset.x(), offset.y())


def _distance(area: Area, point: complex) -> float:
    across = max(area.left - point.real, point.real - area.left - area.width, 0)
    return abs(complex(across, max(area.top - point.imag, point.imag - area.top - area.height, 0)))
