"""The examiner's overrides and the steps taken, each with the button that takes it back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QToolButton

from writerid_gui.gui.case.prepare.target import Target
from writerid_gui.gui.widgets.layout import button, column, frame, row
from writerid_gui.gui.widgets.text import Label
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.preparation import BLOCKS, MENDING, UNDOABLE, Step


def record(target: Target, writing: Handwriting | None, show: Callable[[str], object]) -> QFrame:
    """`show` is given the name of a step whose pixels are to be shown."""
    lines = column(*_overrides(target), gap=3)
    if writing is None:
        if target.loaded and target.loaded.problem:
            lines.addWidget(button("Use every mark as handwriting", target.use_every_mark))
        return frame(lines)
    if lines.count():
        lines.addSpacing(8)
    lines.addWidget(Label("What was done to this page", "heading"))
    layers = {layer.name for layer in writing.stages[1:]}
    for step in writing.preparation.steps:
        shower = _link("Show", step.name, partial(show, step.name)) if step.name in layers else None
        links = [link for link in (shower, _undoer(target, step)) if link]
        title = row(Label(step.name), None, *links, gap=0)
        lines.addSpacing(3)
        lines.addLayout(column(title, Label(step.detail, "muted", wrap=True), gap=0))
    return frame(lines)


def _overrides(target: Target) -> list[QBoxLayout]:
    adjustments, rows = target.adjustments, []

    def add(text: str, remove: Callable[[], object], *before: QLabel) -> None:
        rows.append(row(*before, Label(text), None, _link("Remove", text, remove)))

    for place, region in list(enumerate(adjustments.regions))[len(target.unadjusted.regions) :]:
        text = f"Region {place + 1}: {'used' if region.include else 'left out'}"
        add(text, partial(target.remove_region, place))
    for colour in adjustments.colours:
        swatch, patch = QLabel(), QPixmap(14, 14)
        patch.fill(QColor(*colour.rgb))
        swatch.setPixmap(patch)
        text = f"Ink {colour.code}: {'kept' if colour.keep else 'dropped'}"
        add(text, partial(target.forget_colour, colour), swatch)
    if adjustments.brushes:
        add(f"Brush strokes: {len(adjustments.brushes)}", target.clear_brushes)
    return rows


def _undoer(target: Target, step: Step) -> QToolButton | None:
    if step.name not in UNDOABLE:
        return None
    changes = step.name in (*MENDING, BLOCKS)
    undo, redo = ("Undo", "Redo") if changes else ("Put back", "Take out")
    text = redo if step.name in target.adjustments.undone else undo
    return _link(text, step.name, partial(target.toggle_step, step.name))


def _link(text: str, subject: str, pressed: Callable[[], object]) -> QToolButton:
    link = QToolButton()
    link.setText(text)
    link.setProperty("role", "small")
    link.setAccessibleName(f"{text}: {subject}")
    link.clicked.connect(lambda: pressed())
    return link
