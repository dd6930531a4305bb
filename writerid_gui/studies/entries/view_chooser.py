"""Choose the colour view or the layer that the page is shown in, and add layers."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from writerid_gui.arrays import Point
from writerid_gui.casework.pages import CasePage
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.widgets.dialogs import SCANS, Dialog, ask_file
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import button, column, form, row
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.sheet import Mark, corners
from writerid_gui.gui.widgets.text import Label
from writerid_gui.gui.widgets.theme import MARK
from writerid_gui.jobs import Job
from writerid_gui.studies.entries import study
from writerid_gui.studies.entries.layers import add_layer
from writerid_gui.studies.entries.study import EntriesRun
from writerid_gui.studies.entries.views import COLOUR_VIEWS, LIGHTS, InkView, LightLayer
from writerid_gui.workflows.cases.reader import CaseReader

_PICKS = ("Click a stroke in the ink to keep.", "Now click a stroke in the ink to remove.")
_HINTS = {
    "stretch": "The page’s usual ink is grey, and any other hue is vivid.",
    "deconvolved": "Click a stroke to pick again.",
}
_LAYER = (
    "It is laid on the page by the marks that both show, and kept in the case. Each entry’s ink is "
    "then compared in that light too."
)


class ViewChooser(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__()
        self._desk, self._model, self._canvas = desk, desk.model, pages.views[0]
        self._pictures: Loader[Pyramid] = Loader(
            desk.session.jobs, "ink view", self.changed.emit, doing="Making the view", spare=3
        )
        self._run: EntriesRun | None = None
        self._source: CasePage | None = None
        self._layers: tuple[LightLayer, ...] = ()
        self._picks: tuple[Point, ...] = ()
        self.choice, self.hint = Choice(), Label(role="muted", wrap=True)
        self.on_plate = QCheckBox("Show this view on the report’s plate")
        self.swap = button("Swap", self._swap)
        self.remove = button("Remove", self._remove_layer)
        self.add = button("Add an infrared or ultraviolet image…", self._ask_for_layer)
        chosen = row(Label("View", "muted"), self.choice, self.swap, self.remove, grow=self.choice)
        self.choice.setAccessibleName("View")
        self.setLayout(column(chosen, self.hint, self.on_plate, self.add))
        self.choice.activated.connect(self.changed)
        self.on_plate.clicked.connect(self._toggle_plate)
        self._model.replaced.connect(self._start_afresh)

    @property
    def kind(self) -> str:
        """Of the colour view that is chosen; empty for the scan or a layer."""
        return dict(enumerate(COLOUR_VIEWS, 1)).get(self.choice.currentIndex(), "")

    @property
    def is_picking(self) -> bool:
        return self.kind == "deconvolved"

    @property
    def shown(self) -> InkView | LightLayer | None:
        if self.is_picking:
            return InkView(self.kind, self._picks) if len(self._picks) == 2 else None
        layers = dict(enumerate(self._layers, 1 + len(COLOUR_VIEWS)))
        return InkView(self.kind) if self.kind else layers.get(self.choice.currentIndex())

    def show_run(self, run: EntriesRun | None) -> None:
        item, reader, editable = self._desk.exam.item, self._model.reader, self._model.editable
        if not (item and reader):
            return
        last = study.last_entries(self._model.case, item.id)
        if item.source != self._source:
            kept = (view.picks for view in (last.views if last else ()) if view.picks)
            self._source, self._picks = item.source, next(kept, ())
        self._run, self._layers = run, last.layers if last else ()
        self.choice.offer(
            ["As scanned", *COLOUR_VIEWS.values(), *(one.title for one in self._layers)]
        )
        key = item.source, (shown := self.shown)
        self._pictures.want({key: partial(_picture, reader, item.source, shown)} if shown else {})
        self._canvas.enhanced = self._pictures.get(key)
        hint = (
            _PICKS[len(self._picks)] if self.is_picking and not shown else _HINTS.get(self.kind, "")
        )
        self.hint.say(self._pictures.problem(key) or hint)
        self.swap.setVisible(self.is_picking and shown is not None)
        self.remove.setVisible(isinstance(shown, LightLayer) and editable)
        self.on_plate.setVisible(isinstance(shown, InkView) and run is not None)
        self.on_plate.setEnabled(editable and self._canvas.enhanced is not None)
        self.on_plate.setChecked(bool(run and shown in run.views))
        self.add.setEnabled(editable)

    def marks(self) -> list[Mark]:
        """Where the two inks were picked."""
        reach = round(self._canvas.sheet.letter_size) if self._canvas.sheet else 0
        places = [(round(row), round(column)) for row, column in self._picks if self.is_picking]
        return [
            Mark(corners((r - reach, c - reach, r + reach, c + reach)), MARK, label=name, width=1)
            for (r, c), name in zip(places, ("kept", "removed"), strict=False)
        ]

    def pick(self, point: Point) -> None:
        earlier = self._picks if len(self._picks) < 2 else ()
        self._picks = (*earlier, (round(point[0], 1), round(point[1], 1)))
        self.changed.emit()

    def _swap(self) -> None:
        self._picks = self._picks[::-1]
        self.changed.emit()

    def _toggle_plate(self) -> None:
        if self._run and isinstance(view := self.shown, InkView):
            self._model.record(study.with_view_toggled(self._model.case, self._run, view))

    def _ask_for_layer(self) -> None:
        light = Choice([one.capitalize() for one in LIGHTS])
        aligned = QCheckBox("It was taken through the same frame, and is aligned already")

        def choose_file() -> None:
            add = partial(self._add_layer, light.currentIndex(), aligned.isChecked())
            ask_file(self, "Choose the image", add, SCANS)

        parts = form({"Light": light}), aligned
        Dialog(
            self, "Add an image in other light", _LAYER, *parts, verb="Choose…", then=choose_file
        ).open()

    def _add_layer(self, light: int, aligned: bool, path: Path) -> None:
        case, item, reader = self._model.case, self._desk.exam.item, self._model.reader
        if not (item and reader):
            return
        division = self._run.division if self._run else "fields"

        def added(run: EntriesRun) -> None:
            self._record(run)
            self.choice.setCurrentIndex(self.choice.count() - 1)
            self.changed.emit()

        self._desk.session.jobs.start(
            "layer",
            lambda job: add_layer(reader, case, item.id, path, LIGHTS[light], division, aligned),
            added,
            doing="Laying the image on the page",
        )

    def _remove_layer(self) -> None:
        case, item, reader = self._model.case, self._desk.exam.item, self._model.reader
        rest = tuple(one for one in self._layers if one != self.shown)
        division = self._run.division if self._run else "fields"
        if item and reader:
            self._desk.session.jobs.start(
                "layer",
                lambda job: study.examine_entries(reader, case, item.id, division, rest),
                self._record,
                doing="Examining the entries",
            )

    def _record(self, run: EntriesRun) -> None:
        self._model.record(self._model.case.with_studies(run))

    def _start_afresh(self) -> None:
        self._desk.session.jobs.drop("layer")
        self._pictures.forget()
        self._source = None
        self.choice.setCurrentIndex(0)


def _picture(
    reader: CaseReader, source: CasePage, shown: InkView | LightLayer, job: Job
) -> Pyramid:
    if isinstance(shown, InkView):
        return Pyramid.of(shown.of(reader.sample(source)))
    return Pyramid.of(shown.on(reader.page(source), reader.page(shown.page))[0])
