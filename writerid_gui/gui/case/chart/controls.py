"""Small parts that the chart, the measurements and the overlay share."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit, QToolButton

from writerid_gui.arrays import Bytes
from writerid_gui.gui.widgets.pyramid import borrow


def tool(text: str, do: Callable[[], object], tip: str, *, checkable: bool = False) -> QToolButton:
    """A click on it leaves the keyboard where it was."""
    result = QToolButton()
    result.setText(text)
    result.setToolTip(tip)
    result.setCheckable(checkable)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.clicked.connect(lambda: do())
    return result


def field(name: str, longest: int, typed: Callable[[str], object]) -> QLineEdit:
    result = QLineEdit(placeholderText=name, maxLength=longest)
    result.setAccessibleName(name)
    result.textEdited.connect(typed)
    return result


def show_text(line: QLineEdit, text: str) -> None:
    """Without moving the cursor of somebody who is typing it."""
    if line.text() != text:
        line.setText(text)
        line.setCursorPosition(0)


def paint_pixels(painter: QPainter, area: QRectF, pixels: Bytes) -> None:
    """Reduced first, since the painter's own smoothing drops thin strokes."""
    size = (area.size() * painter.device().devicePixelRatioF()).toSize()
    smooth = Qt.TransformationMode.SmoothTransformation
    painter.drawImage(
        area, borrow(pixels).scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)
    )
