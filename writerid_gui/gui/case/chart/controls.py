"""Small parts that the tab's three panes share."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QFrame, QLineEdit, QToolButton

from writerid_gui.arrays import Bytes
from writerid_gui.gui.widgets.pyramid import borrow


class Keyed(QFrame):
    """Takes its `keys` ahead of the window's shortcuts, while it or a child has the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: dict[str, Callable[[], object]] = {}

    def event(self, event: QEvent) -> bool:
        return self._takes(event) or super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """For a child that would use the keys itself, as scrolling areas do."""
        return self._takes(event)

    def _takes(self, event: QEvent) -> bool:
        kinds = QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress
        if not (isinstance(event, QKeyEvent) and event.type() in kinds):
            return False
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        name = QKeySequence(QKeyCombination(modifiers, Qt.Key(event.key()))).toString()
        action = self.keys.get({"Enter": "Return", "Backspace": "Del"}.get(name, name))
        if not action or isinstance(self.focusWidget(), QLineEdit):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            action()
        return True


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
