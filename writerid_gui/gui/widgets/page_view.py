"""A page that can be zoomed, panned, measured and drawn on."""

from enum import Enum, auto

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QCursor,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPixmap,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)

from writerid_gui.arrays import Point
from writerid_gui.gui.widgets.page_canvas import Daub, PageCanvas
from writerid_gui.gui.widgets.sheet import Mark
from writerid_gui.gui.widgets.theme import MARK

BRUSH_WIDTH = 22
"""On the screen."""
_CLICK_SLACK = 5
_SCALES = (0.02, 32.0)
_PAN_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (60, 0),
    Qt.Key.Key_Right: (-60, 0),
    Qt.Key.Key_Up: (0, 60),
    Qt.Key.Key_Down: (0, -60),
}


class Gesture(Enum):
    """What dragging with the left button does. The other buttons always pan."""

    PAN = auto()
    RULER = auto()
    LINE = auto()
    BOX = auto()
    LASSO = auto()
    BRUSH = auto()
    PICK = auto()
    """Dragging pans, and a click picks."""


class PageView(PageCanvas):
    moved = Signal(QPointF, float)
    """The examiner shifted the view by so many screen pixels, then zoomed by this factor."""
    drawn = Signal(object)
    """The corners of a finished line, box, lasso or brush stroke."""
    measured = Signal(object)
    """The two ends of a line drawn with the ruler."""
    clicked = Signal(object)
    resized = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._trail: list[QPointF] = []
        self._dragging = Gesture.PAN
        self.use(Gesture.PAN)

    def use(self, gesture: Gesture) -> None:
        self.gesture, self.ruler, self.sketch, self._trail = gesture, (), None, []
        if gesture is Gesture.BRUSH:
            self.setCursor(_brush_cursor())
        else:
            panning = gesture is Gesture.PAN
            self.setCursor(Qt.CursorShape.OpenHandCursor if panning else Qt.CursorShape.CrossCursor)
        self.update()

    def follow(self, shift: QPointF, factor: float) -> None:
        self.look(self.centre - shift / self.scale, self.scale * factor)

    def zoom(self, factor: float, anchor: QPointF | None = None) -> None:
        """The point of the page under `anchor` stays where it is."""
        factor = min(max(self.scale * factor, _SCALES[0]), _SCALES[1]) / self.scale
        offset = QPointF() if anchor is None else anchor - QRectF(self.rect()).center()
        self._move(offset * (1 / factor - 1), factor)

    def _move(self, shift: QPointF, factor: float = 1) -> None:
        if self.sheet:
            self.follow(shift, factor)
            self.moved.emit(shift, factor)

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.phase() == Qt.ScrollPhase.NoScrollPhase:
            self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())
        else:  # Two fingers on a trackpad.
            self._move(QPointF(event.pixelDelta()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PAN_KEYS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._move(QPointF(*_PAN_KEYS[event.key()]))
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragging = (
            self.gesture if event.button() == Qt.MouseButton.LeftButton else Gesture.PAN
        )
        self._trail = [event.position()]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self.sheet and self._trail):
            return
        step = event.position() - self._trail[-1]
        self._trail.append(event.position())
        if self._dragging in (Gesture.PAN, Gesture.PICK):
            self._move(step)
        elif self._dragging is Gesture.BRUSH:
            self.sketch = Daub(self._outline(), BRUSH_WIDTH / self.scale, MARK)
        elif self._dragging is Gesture.RULER:
            self.ruler = self._outline()
        else:
            self.sketch = Mark(self._outline(), MARK, fill=30, dashed=True)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not (self.sheet and self._trail):
            return
        self._trail.append(event.position())
        extent, outline = QPolygonF(self._trail).boundingRect(), self._outline()
        self._trail, self.sketch = [], None
        self.update()
        if self._dragging is Gesture.BRUSH:
            self.drawn.emit(outline)
        elif max(extent.width(), extent.height()) < _CLICK_SLACK:
            self.ruler = ()
            self.clicked.emit(self.to_page(event.position()))
        elif self._dragging is Gesture.RULER:
            self.measured.emit(outline)
        elif self._dragging is Gesture.LINE or (
            self._dragging in (Gesture.BOX, Gesture.LASSO)
            and min(extent.width(), extent.height()) >= _CLICK_SLACK
        ):
            self.drawn.emit(outline)

    def _outline(self) -> tuple[Point, ...]:
        first, last = self._trail[0], self._trail[-1]
        if self._dragging in (Gesture.LASSO, Gesture.BRUSH):
            points = self._trail
        elif self._dragging is Gesture.BOX:
            points = [first, QPointF(last.x(), first.y()), last, QPointF(first.x(), last.y())]
        else:
            points = [first, last]
        return tuple(self.to_page(point) for point in points)


def _brush_cursor() -> QCursor:
    ring = QPixmap(BRUSH_WIDTH + 4, BRUSH_WIDTH + 4)
    ring.fill(Qt.GlobalColor.transparent)
    with QPainter(ring) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for inset, shade in ((1, Qt.GlobalColor.white), (2, Qt.GlobalColor.black)):
            painter.setPen(shade)
            painter.drawEllipse(ring.rect().adjusted(inset, inset, -inset, -inset))
    return QCursor(ring)
