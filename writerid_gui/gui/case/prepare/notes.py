"""Beside the page: what was done to it, and the examiner's settings."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame, QSlider

from writerid_gui.evidence.findings import Traits
from writerid_gui.gui.case.prepare.steps_taken import record
from writerid_gui.gui.case.prepare.target import Target
from writerid_gui.gui.widgets.fields import SCRIPTS, Choice, Number
from writerid_gui.gui.widgets.layout import column, form
from writerid_gui.ink.handwriting import Handwriting, Layer
from writerid_gui.ink.preparation import GAPS, HAIRLINES
from writerid_gui.store.known import STYLES, detail

_ANALYSED, _ORIGINAL = "Analysed ink", "Original only"
_ADDED, _REMOVED = "Added", "Removed"
_MENDING = HAIRLINES, GAPS
"""The steps that add ink."""
_LEAST_DPI = 20
_NOTCHES = 10


class PreparationNotes(QFrame):
    def __init__(self, target: Target, redraw: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.setMinimumWidth(250)
        self._target, self._redraw = target, redraw
        self._layers: dict[str, Layer] = {}
        self._removed: set[str] = set()
        self._listed: object = None
        self._traits: Traits | None = None
        self.shown = Choice([_ANALYSED])
        self.contrast = _slider(0, "Deepens faint marks on the screen. It changes no result.")
        self.threshold = _slider(
            -_NOTCHES, "Left takes fainter marks for ink, and right only darker"
        )
        self.threshold.setTracking(False)
        self.threshold.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.threshold.setTickInterval(_NOTCHES)
        self.rotation = Number(-180, 180, 1, "°")
        self.dpi = Number(_LEAST_DPI, 9600, 0, " dpi")
        self.dpi.setSpecialValueText("unknown")
        self.script = Choice(["", *SCRIPTS], editable=True)
        self.style_ = Choice(["", *STYLES])
        self._form = form(
            {
                "Show": self.shown,
                "Contrast": self.contrast,
                "Threshold": self.threshold,
                "Turned by": self.rotation,
                "Scale": self.dpi,
                "Script": self.script,
                "Style": self.style_,
            }
        )
        self._lists = QFrame()
        self._column = column(self._form, self._lists, None, margins=12, gap=12)
        self.setLayout(self._column)
        self.shown.activated.connect(lambda: redraw())
        self.contrast.valueChanged.connect(lambda: redraw())
        self.threshold.valueChanged.connect(lambda notch: target.move_threshold(notch / _NOTCHES))
        self.rotation.valueChanged.connect(target.rotate)
        self.dpi.valueChanged.connect(self._rescale)
        self.script.activated.connect(self._describe)
        self.style_.activated.connect(self._describe)
        if typed := self.script.lineEdit():
            typed.editingFinished.connect(self._describe)

    @property
    def layer(self) -> Layer | None:
        return self._layers.get(self.shown.currentText())

    @property
    def shows_kept_ink(self) -> bool:
        return self.shown.currentText() not in self._removed

    @property
    def viewing_contrast(self) -> float:
        return self.contrast.value() / _NOTCHES

    def refresh(self, editable: bool) -> None:
        source, loaded = self._target.source, self._target.loaded
        writing = loaded.sample.handwriting if loaded and loaded.sample else None
        self._layers = _named_layers(writing) if writing else {}
        stages = writing.stages[1:] if writing else ()
        self._removed = {_layer_title(one.name) for one in stages if one.name not in _MENDING}
        self.shown.offer([*(self._layers or [_ANALYSED]), _ORIGINAL])
        if source is None:
            return
        if loaded and loaded.source == source:
            self.rotation.show_value(180 - (180 - loaded.sheet.rotation) % 360)
            self.dpi.show_value(loaded.sheet.dpi or source.adjustments.dpi or _LEAST_DPI)
        if source.traits != self._traits:
            self._traits = source.traits
            self.script.setCurrentText(source.traits.script)
            self.style_.setCurrentText(source.traits.style)
        if not self.threshold.isSliderDown():
            with QSignalBlocker(self.threshold):
                self.threshold.setValue(round(source.adjustments.threshold * _NOTCHES))
        outcome = writing.preparation.steps if writing else loaded and loaded.problem
        listed = source.adjustments, outcome
        if listed != self._listed:
            self._listed = listed
            self._list(writing)
        for field in (
            self.threshold,
            self.rotation,
            self.dpi,
            self.script,
            self.style_,
            self._lists,
        ):
            field.setEnabled(editable)

    def _list(self, writing: Handwriting | None) -> None:
        earlier, self._lists = self._lists, record(self._target, writing, self._show_step)
        self._column.replaceWidget(earlier, self._lists)
        earlier.hide()
        earlier.deleteLater()

    def _show_step(self, name: str) -> None:
        self.shown.setCurrentText(_layer_title(name))
        self._redraw()

    def _rescale(self, dpi: float) -> None:
        self._target.rescale(dpi if dpi > _LEAST_DPI else None)

    def _describe(self) -> None:
        self._target.describe(
            Traits(detail("script", self.script.currentText()), self.style_.currentText())
        )


def _named_layers(writing: Handwriting) -> dict[str, Layer]:
    found, *removed = writing.stages
    named = {_ANALYSED: writing.analysed, "Every mark found": found}
    return named | {_layer_title(stage.name): stage for stage in removed}


def _layer_title(step: str) -> str:
    return f"{_ADDED if step in _MENDING else _REMOVED}: {step.lower()}"


def _slider(least: int, tip: str) -> QSlider:
    slider = _Slider(Qt.Orientation.Horizontal)
    slider.setRange(least, _NOTCHES)
    slider.setPageStep(2)
    slider.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    slider.setToolTip(tip)
    return slider


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the panel past it must not change what is recorded."""
        event.ignore()
