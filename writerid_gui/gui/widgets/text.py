"""Showing text as it was typed. Qt would read markup in labels and tooltips."""

from html import escape

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from writerid_gui.gui.widgets.theme import colour

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def tooltip(text: str) -> str:
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>' if text else ""


def draw_line(
    painter: QPainter,
    area: QRect,
    text: str,
    colour_name: str,
    align: Qt.AlignmentFlag = LEFT,
    *,
    is_file: bool = False,
) -> None:
    """One line of text, shortened to fit. A file's name keeps its end, where its number is."""
    painter.setPen(colour(colour_name))
    cut = Qt.TextElideMode.ElideMiddle if is_file else Qt.TextElideMode.ElideRight
    fitted = painter.fontMetrics().elidedText(text, cut, area.width())
    painter.drawText(area, align | Qt.TextFlag.TextSingleLine, fitted)


def swatch(shade: str) -> QLabel:
    """A square of colour for a key."""
    square = QLabel()
    square.setFixedSize(11, 11)
    square.setStyleSheet(f"background: {shade}; border-radius: 2px")
    return square


class Label(QLabel):
    """`role` picks its look from the style sheet."""

    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        self.setText(text)

    def say(self, text: str) -> None:
        """Show the text, and take no room when there is none."""
        self.setText(text)
        self.setVisible(bool(text))


class LineLabel(Label):
    """A label that shortens its text rather than widen the window."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 2, metrics.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            shade = {"muted": "muted", "warning": "caution"}.get(self.property("role"), "text")
            shade = shade if self.isEnabled() else "faint"
            draw_line(painter, self.contentsRect(), self.text(), shade, self.alignment())


def draw_placeholder(painter: QPainter, area: QRect, text: str) -> None:
    """What an empty view says, in its middle."""
    painter.setPen(colour("muted"))
    painter.drawText(area.adjusted(24, 0, -24, 0), CENTRE | Qt.TextFlag.TextWordWrap, text)
