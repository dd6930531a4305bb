"""Input fields that several forms share."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QPlainTextEdit

SCRIPTS = ("Latin", "Arabic", "Chinese", "Cyrillic", "Devanagari", "Greek", "Hebrew")


class Choice(QComboBox):
    """Scrolling a form past it must not change what is recorded."""

    def __init__(self, choices: Sequence[str] = (), *, editable: bool = False) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setEditable(editable)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(16)
        self.addItems(choices)

    def offer(self, choices: Sequence[str]) -> None:
        """Keeps the current choice if it is still among them."""
        if list(choices) != [self.itemText(place) for place in range(self.count())]:
            current = self.currentText()
            self.clear()
            self.addItems(choices)
            self.setCurrentText(current)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Number(QDoubleSpinBox):
    def __init__(self, least: float, most: float, decimals: int, unit: str = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setKeyboardTracking(False)
        self.setDecimals(decimals)
        self.setRange(least, most)
        self.setSuffix(unit)

    def show_value(self, value: float) -> None:
        """Without reporting it as the examiner's doing."""
        if round(value, self.decimals()) != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Paragraphs(QPlainTextEdit):
    """Several lines of text, used like a QLineEdit."""

    textEdited = Signal(str)

    def __init__(self, lines: int = 3) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 20)
        self.textChanged.connect(self._changed)

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.blockSignals(True)
        self.setPlainText(text)
        self.blockSignals(False)

    def _changed(self) -> None:
        self.textEdited.emit(self.text())
