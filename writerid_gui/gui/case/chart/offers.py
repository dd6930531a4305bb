"""Each writer's look-alikes of the selected row's form, the best first."""

from PySide6.QtCore import QRect, QRectF, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from writerid_gui.casework.chart_columns import ChartColumn
from writerid_gui.gui.case.chart.controls import paint_pixels
from writerid_gui.gui.widgets.text import draw_line, draw_placeholder
from writerid_gui.gui.widgets.theme import MARK, colour
from writerid_gui.workflows.cases.chart_search import OfferedInstance

LANE = 68
_NAME, _GAP, _LETTER = 19, 6, 12


class Offers(QAbstractScrollArea):
    moved = Signal()
    accepted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Look-alikes, by writer")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.verticalScrollBar().setSingleStep(LANE // 2)
        self.lanes: list[tuple[ChartColumn, list[OfferedInstance]]] = []
        self.placeholder = ""
        self.lane = self.place = 0
        self._first = 0
        """The first that is shown in the current lane."""

    @property
    def current(self) -> OfferedInstance | None:
        offers = self.lanes[self.lane][1] if self.lanes else []
        return offers[self.place] if offers else None

    def show_offers(
        self, lanes: list[tuple[ChartColumn, list[OfferedInstance]]], placeholder: str = ""
    ) -> None:
        self.lanes, self.placeholder = lanes, placeholder
        self.verticalScrollBar().setRange(0, max(0, len(lanes) * LANE - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.go_to(self.lane, self.place)

    def go_to(self, lane: int, place: int) -> None:
        if self.lanes:
            lane = min(max(lane, 0), len(self.lanes) - 1)
            self.place = min(max(place, 0), max(len(self.lanes[lane][1]) - 1, 0))
            self._first = min(self._first, self.place) if lane == self.lane else 0
            self.lane = lane
            while (
                self._first < self.place
                and self.tiles(lane)[self.place].right() > self.width() - 30
            ):
                self._first += 1
            bar = self.verticalScrollBar()
            bar.setValue(min(max(bar.value(), (lane + 1) * LANE - bar.pageStep()), lane * LANE))
        self.viewport().update()

    def step(self, down: int, across: int) -> None:
        self.go_to(self.lane + down, 0 if down else self.place + across)
        self.moved.emit()

    def tiles(self, lane: int) -> list[QRectF]:
        top = lane * LANE + _NAME - self.verticalScrollBar().value()
        room, left, tiles = LANE - _NAME - 4, 8.0, []
        for offer in self.lanes[lane][1]:
            rows, columns = offer.clipping.cut.pixels.shape[:2]
            zoom = min(_LETTER / offer.instance.form.letter_size, room / rows, 320 / columns)
            tiles.append(QRectF(left, top, max(columns * zoom, 30), room))
            left = tiles[-1].right() + _GAP
        shift = tiles[self._first].left() - 8 if tiles and lane == self.lane else 0
        return [tile.translated(-shift, 0) for tile in tiles]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_offers(self.lanes, self.placeholder)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned = event.angleDelta()
        if turned.x() or not self.verticalScrollBar().maximum():
            self.step(0, -round((turned.x() or turned.y()) / 120))
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for lane in range(len(self.lanes)):
            for place, tile in enumerate(self.tiles(lane)):
                if tile.contains(event.position()):
                    self.go_to(lane, place)
                    self.moved.emit()
                    return

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.current and self.tiles(self.lane)[self.place].contains(event.position()):
            self.accepted.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            whole = self.viewport().rect()
            painter.fillRect(whole, colour("panel"))
            if not self.lanes:
                draw_placeholder(painter, whole, self.placeholder)
            for lane, (column, offers) in enumerate(self.lanes):
                top = lane * LANE - self.verticalScrollBar().value()
                title = column.title if offers else f"{column.title}: nothing more"
                draw_line(painter, QRect(8, top + 1, whole.width() - 16, _NAME - 2), title, "muted")
                for place, tile in enumerate(self.tiles(lane)):
                    if tile.intersects(QRectF(whole)):
                        is_current = (lane, place) == (self.lane, self.place)
                        self._paint_offer(painter, tile, offers[place], is_current)

    def _paint_offer(
        self, painter: QPainter, tile: QRectF, offer: OfferedInstance, is_current: bool
    ) -> None:
        pixels = offer.clipping.cut.pixels
        painter.fillRect(tile, QColor("white"))
        zoom = min(tile.width() / pixels.shape[1], tile.height() / pixels.shape[0])
        zoom = min(zoom, _LETTER / offer.instance.form.letter_size)
        area = QRectF(0, 0, zoom * pixels.shape[1], zoom * pixels.shape[0])
        area.moveCenter(tile.center())
        paint_pixels(painter, area, pixels)
        painter.setPen(
            QPen(QColor(MARK), 2) if is_current and self.hasFocus() else QPen(colour("edge"))
        )
        painter.drawRoundedRect(tile, 3, 3)
        if offer.probable:
            painter.fillRect(
                QRectF(tile.left() + 3, tile.bottom() - 3, tile.width() - 6, 3), colour("button")
            )
