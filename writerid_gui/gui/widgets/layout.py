"""Short ways to put widgets together."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QLayout,
    QPushButton,
    QScrollArea,
    QSplitter,
    QStackedWidget,
    QWidget,
)

from writerid_gui.gui.widgets.settings import settings, stored_bytes
from writerid_gui.gui.widgets.text import Label

Part = QWidget | QLayout | None
"""None is a gap that stretches."""
Margins = int | tuple[int, int]
"""One for all sides, or (sides, top and bottom)."""


class Deck(QStackedWidget):
    """Shows one of several named cards, each built when it is first wanted."""

    def __init__(self, **builders: Callable[[], QWidget]) -> None:
        super().__init__()
        self._builders = builders
        self.cards: dict[str, QWidget] = {}

    def card(self, name: str) -> QWidget:
        if name not in self.cards:
            self.cards[name] = self._builders[name]()
            self.addWidget(self.cards[name])
        return self.cards[name]

    def show_card(self, name: str) -> None:
        self.setCurrentWidget(self.card(name))
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        """That of the card on show, so that one which is out of sight never widens the window."""
        shown = self.currentWidget()
        return shown.minimumSizeHint() if shown else QSize()

    def shows(self, name: str) -> bool:
        return name in self.cards and self.currentWidget() is self.cards[name]


def row(*parts: Part, margins: Margins = 0, gap: int = 6, grow: Part = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margins, gap, grow)


def column(*parts: Part, margins: Margins = 0, gap: int = 6, grow: Part = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margins, gap, grow)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[Part, ...], margins: Margins, gap: int, grow: Part
) -> QBoxLayout:
    box = QBoxLayout(direction)
    across, down = (margins, margins) if isinstance(margins, int) else margins
    box.setContentsMargins(across, down, across, down)
    box.setSpacing(gap)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is grow))
        else:
            box.addWidget(part, int(part is grow))
    return box


def form(fields: dict[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setHorizontalSpacing(12)
    for name, field in fields.items():
        field.setAccessibleName(name)
        layout.addRow(Label(name, "muted"), field)
    return layout


def frame(layout: QLayout, role: str = "") -> QFrame:
    result = QFrame()
    result.setProperty("role", role)
    result.setLayout(layout)
    return result


def card(title: str, *parts: Part, grow: Part = None) -> QFrame:
    return frame(column(Label(title, "heading"), *parts, margins=12, gap=8, grow=grow), "card")


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def splitter(
    name: str, sizes: dict[QWidget, int], *, vertical: bool = False, shared: bool = False
) -> QSplitter:
    """Spare room goes to the largest part or, if `shared`, to all.

    The sizes are remembered under `name`, if any.
    """
    result = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    result.setHandleWidth(1)
    result.setChildrenCollapsible(False)
    for place, (part, size) in enumerate(sizes.items()):
        result.addWidget(part)
        result.setStretchFactor(place, int(shared or size == max(sizes.values())))
    result.setSizes(list(sizes.values()))
    if name:
        key = f"layout/{name}"
        result.restoreState(stored_bytes(key))
        result.splitterMoved.connect(lambda: settings().setValue(key, result.saveState()))
    return result


def button(text: str, pressed: Callable[[], object], role: str = "") -> QPushButton:
    result = QPushButton(text)
    result.setProperty("role", role)
    result.setAutoDefault(False)
    result.clicked.connect(lambda: pressed())
    return result


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
