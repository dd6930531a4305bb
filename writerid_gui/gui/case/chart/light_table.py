"""Two pieces of writing over one another: in two colours, faded, or flickering."""

from dataclasses import astuple, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from writerid_gui.arrays import Bytes
from writerid_gui.casework.chart import Nudge
from writerid_gui.explain.superimposing import Superimposed, in_two_colours
from writerid_gui.gui.widgets.pyramid import borrow
from writerid_gui.gui.widgets.text import draw_placeholder
from writerid_gui.gui.widgets.theme import colour

_FLICKER_MS = 400
"""Slow enough to stay under three flashes a second."""


class LightTable(QWidget):
    nudged = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The overlay")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.both: Superimposed | None = None
        self.nudge, self.balance, self.placeholder = Nudge(), 0.5, ""
        self._zoom, self._pan, self._upper_turn = 1.0, QPointF(), False
        self._grabbed: QPointF | None = None
        self._flicker = QTimer(self, interval=_FLICKER_MS)
        self._flicker.timeout.connect(self._flip)

    def show_overlay(self, both: Superimposed | None, nudge: Nudge, placeholder: str = "") -> None:
        if both is not self.both:
            self.fit()
        self.both, self.nudge, self.placeholder = both, nudge, placeholder
        self.update()

    def fade(self, percent: int) -> None:
        self.balance = percent / 100
        self.update()

    def flicker(self, on: bool) -> None:
        self._flicker.start() if on else self._flicker.stop()
        self.update()

    def zoom(self, factor: float) -> None:
        factor = min(max(self._zoom * factor, 1), 10) / self._zoom
        self._zoom, self._pan = self._zoom * factor, self._pan * factor
        self.update()

    def fit(self) -> None:
        self._zoom, self._pan = 1.0, QPointF()
        self.update()

    def picture(self) -> Bytes:
        assert self.both
        upper = self.both.moved(*astuple(self.nudge))
        if self._flicker.isActive():
            return np.asarray(255 - (upper if self._upper_turn else self.both.lower), np.uint8)
        return in_two_colours(self.both.lower, upper, self.balance)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position() if self.both else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The left button moves the upper writing, and the others the view."""
        if self._grabbed is None or not self.both:
            return
        step, self._grabbed = event.position() - self._grabbed, event.position()
        if event.buttons() & Qt.MouseButton.LeftButton:
            step *= self.both.lower.shape[1] / self._area().width()
            down, right = self.nudge.down + step.y(), self.nudge.right + step.x()
            self.nudge = replace(self.nudge, down=round(down, 1), right=round(right, 1))
        else:
            self._pan += step
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None:
            self._grabbed = None
            self.nudged.emit(self.nudge)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("white") if self.both else colour("panel"))
            if self.both:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                pixels = self.picture()
                painter.drawImage(self._area(), borrow(pixels))
            else:
                draw_placeholder(painter, self.rect(), self.placeholder)

    def _area(self) -> QRectF:
        assert self.both
        rows, columns = self.both.lower.shape
        zoom = self._zoom * min(self.width() / columns, self.height() / rows)
        area = QRectF(0, 0, zoom * columns, zoom * rows)
        area.moveCenter(QRectF(self.rect()).center() + self._pan)
        return area

    def _flip(self) -> None:
        self._upper_turn = not self._upper_turn
        self.update()
