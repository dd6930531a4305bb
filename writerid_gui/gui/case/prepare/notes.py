"""Beside the page in Prepare: what was done to it, and the examiner's settings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QToolButton

from writerid_gui.evidence.findings import Traits
from writerid_gui.gui.case.prepare.target import Target
from writerid_gui.gui.widgets.fields import SCRIPTS, Choice, Number
from writerid_gui.gui.widgets.layout import column, form, frame, row
from writerid_gui.gui.widgets.text import Label
from writerid_gui.ink.handwriting import Handwriting, Layer
from writerid_gui.ink.preparation import Region, Step
from writerid_gui.store.known import STYLES, detail

_ANALYSED, _ORIGINAL = "Analysed ink, in green", "The original alone"
_LEAST_DPI = 20


class PreparationNotes(QFrame):
    def __init__(self, target: Target, redraw: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.setMinimumWidth(250)
        self._target = target
        self._layers: dict[str, Layer] = {}
        self._listed: tuple[tuple[Region, ...], tuple[Step, ...]] | None = None
        self._traits: Traits | None = None
        self.which = Choice(["The questioned page", "The suspect's exemplar"])
        self.shown = Choice([_ANALYSED])
        self.rotation = Number(-180, 180, 1, "°")
        self.dpi = Number(_LEAST_DPI, 9600, 0, " dpi")
        self.dpi.setSpecialValueText("unknown")
        self.script = Choice(["", *SCRIPTS], editable=True)
        self.style_ = Choice(["", *STYLES])
        self._form = form(
            {
                "Page": self.which,
                "Show": self.shown,
                "Turned by": self.rotation,
                "Scale": self.dpi,
                "Script": self.script,
                "Style": self.style_,
            }
        )
        self._lists = QFrame()
        self._column = column(self._form, self._lists, None, margins=12, gap=12)
        self.setLayout(self._column)
        self.which.activated.connect(lambda place: target.prefer_sample(place == 1))
        self.shown.activated.connect(lambda: redraw())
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
        """The analysed ink and all the marks found come first; the rest were removed."""
        return self.shown.currentIndex() < 2

    def refresh(self, editable: bool) -> None:
        source, loaded = self._target.source, self._target.loaded
        self._form.setRowVisible(self.which, self._target.sample is not None)
        self.which.setCurrentIndex(self._target.is_sample)
        writing = loaded.sample.handwriting if loaded and loaded.sample else None
        self._layers = _named_layers(writing) if writing else {}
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
        listed = source.adjustments.regions, writing.preparation.steps if writing else ()
        if listed != self._listed:
            self._listed = listed
            self._list(*listed)
        for field in (self.rotation, self.dpi, self.script, self.style_, self._lists):
            field.setEnabled(editable)

    def _list(self, regions: tuple[Region, ...], steps: tuple[Step, ...]) -> None:
        lines = column(gap=3)
        for place, region in enumerate(regions):
            remove = QToolButton()
            remove.setText("Remove")
            remove.clicked.connect(partial(self._target.remove_region, place))
            name = Label(f"Region {place + 1}: {'used' if region.include else 'left out'}")
            lines.addLayout(row(name, None, remove))
        if steps:
            lines.addWidget(Label("What was done to this page", "heading"))
        for step in steps:
            lines.addSpacing(3)
            lines.addLayout(column(Label(step.name), Label(step.detail, "muted", wrap=True), gap=0))
        earlier, self._lists = self._lists, frame(lines)
        self._column.replaceWidget(earlier, self._lists)
        earlier.hide()
        earlier.deleteLater()

    def _rescale(self, dpi: float) -> None:
        self._target.rescale(dpi if dpi > _LEAST_DPI else None)

    def _describe(self) -> None:
        self._target.describe(
            Traits(detail("script", self.script.currentText()), self.style_.currentText())
        )


def _named_layers(writing: Handwriting) -> dict[str, Layer]:
    found, *removed = writing.stages
    named = {_ANALYSED: writing.analysed, "Every mark found": found}
    return named | {f"Removed: {stage.name.lower()}": stage for stage in removed}
