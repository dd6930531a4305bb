"""Exactly which ink is analysed, and the examiner's say over it."""

import math
from functools import partial

from PySide6.QtGui import QDoubleValidator

from writerid_gui.arrays import Point
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.loading import Loaded
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.prepare.contrast import deepened
from writerid_gui.gui.case.prepare.notes import PreparationNotes
from writerid_gui.gui.case.prepare.page_list import PageList
from writerid_gui.gui.case.prepare.target import Target
from writerid_gui.gui.case.progress import INK_SEEN
from writerid_gui.gui.widgets.dialogs import ask_text
from writerid_gui.gui.widgets.layout import column, frame, row, scrolling, splitter
from writerid_gui.gui.widgets.page_canvas import Daub
from writerid_gui.gui.widgets.page_view import BRUSH_WIDTH, PageView
from writerid_gui.gui.widgets.pyramid import Pyramid, mask_overlay
from writerid_gui.gui.widgets.sheet import Mark, region_marks, slope
from writerid_gui.gui.widgets.text import Label
from writerid_gui.gui.widgets.theme import AGAINST, KEPT, MARK
from writerid_gui.ink.handwriting import Layer
from writerid_gui.ink.preparation import Brush, Region
from writerid_gui.scans.page import MM_PER_INCH

_BRUSHES, _PICKERS = ("brush_in", "brush_out"), ("keep_colour", "drop_colour")


class Prepare(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._tools = tools = desk.tools
        self.target = Target(desk)
        self.view = PageView("The page being prepared")
        self.notes = PreparationNotes(self.target, self.refresh)
        self.list = PageList(desk)
        self.warnings = Label(wrap=True)
        self._caution = frame(row(self.warnings, margins=(10, 6)), "caution")
        self._layer: Layer | None = None
        self._overlays: tuple[Pyramid, ...] = ()
        self._enhancing: tuple[Pyramid | None, float] = (None, 0)
        self._fitted = True
        tool = partial(self.commands.tool, text=True)
        regions = row(tool("include"), tool("exclude"), tool("passage"), tool("lasso"), gap=0)
        turns = row(*map(self.commands.tool, ("turn_left", "turn_right")), tool("level"), gap=0)
        bar = row(regions, turns, tool("set_scale"), None, tool("reset"), margins=(6, 1), gap=14)
        inks = row(*map(tool, _BRUSHES + _PICKERS), None, margins=(6, 1), gap=0)
        page = frame(
            column(
                frame(column(bar, inks, gap=0), "bar"),
                self._caution,
                self.view,
                gap=0,
                grow=self.view,
            )
        )
        body = splitter("ink", {page: 880, scrolling(self.notes): 310})
        self.setLayout(row(self.list.widget, body, gap=1, grow=body))
        self.setFocusProxy(self.list.sheet)
        self.view.drawn.connect(self._drawn)
        self.view.clicked.connect(self._clicked)
        self.view.moved.connect(self._moved)
        self.view.resized.connect(self._resized)
        tools.changed.connect(self._take_tool)
        self._bind()

    def fit(self) -> None:
        self._fitted = True
        self.view.show_whole()

    def zoom(self, factor: float) -> None:
        self.view.zoom(factor)

    def refresh(self) -> None:
        loaded, before = self.target.loaded, self.view.sheet
        sheet = loaded.sheet if loaded else None
        self.view.show_sheet(sheet, self.desk.pages.questioned_problem or "Reading the page…")
        if sheet and not (
            before and (before.pyramid, before.rotation) == (sheet.pyramid, sheet.rotation)
        ):
            self.fit()
        if loaded and not self.target.is_sample:
            self.model.remember(self.target.id, **{INK_SEEN: "yes"})
        self.list.refresh(self.target.id)
        self._warn(loaded)
        self.notes.refresh(self.model.editable)
        self._show_layer(self.notes.layer)
        self._enhance(sheet.pyramid if sheet else None, self.notes.viewing_contrast)
        marks: tuple[Mark | Daub, ...] = region_marks(self.target.adjustments.regions)
        marks += tuple(
            Mark(item.source.adjustments.regions[0].corners, MARK, label=item.id)
            for item in self.model.case.items
            if item.passage_of == self.target.id and item.source.adjustments.regions
        )
        marks += tuple(
            Daub(brush.path, brush.width, KEPT if brush.include else AGAINST)
            for brush in self.target.adjustments.brushes
        )
        self.view.decorate(self._overlays, marks, veil=130 if self._overlays else 0)

    def _warn(self, loaded: Loaded | None) -> None:
        found = loaded.sample.handwriting.preparation.warnings if loaded and loaded.sample else ()
        self.warnings.setText("\n".join(map(str, found)))
        self._caution.setVisible(bool(found))

    def _bind(self) -> None:
        def ready() -> bool:
            return self.isVisible() and self.model.editable and self.target.loaded is not None

        def adjusted() -> bool:
            return ready() and self.target.adjustments != self.target.unadjusted

        for name in ("include", "exclude", "level", "set_scale", *_BRUSHES, *_PICKERS):
            self._tools.offer(name, ready)
        self._tools.offer(
            "passage", lambda: ready() and self.model.rearrangeable and not self.target.is_sample
        )
        bind = self.commands.bind
        bind("lasso", self._tools.toggle_freehand, ready, lambda: self._tools.freehand)
        bind("turn_left", partial(self._turn, 90), ready)
        bind("turn_right", partial(self._turn, -90), ready)
        bind("reset", self.target.reset, adjusted)

    def _show_layer(self, layer: Layer | None) -> None:
        if layer is self._layer:
            return
        self._layer, self._overlays = layer, ()
        if layer is None:
            self.session.jobs.drop("layer")
        else:
            shade = KEPT if self.notes.shows_kept_ink else AGAINST
            self.session.jobs.start(
                "layer", lambda job: mask_overlay(layer.mask, shade), self._painted
            )

    def _painted(self, overlay: Pyramid) -> None:
        self._overlays = (overlay,)
        self.refresh_if_seen()

    def _enhance(self, pyramid: Pyramid | None, amount: float) -> None:
        before, self._enhancing = self._enhancing, (pyramid, amount)
        if before == self._enhancing:
            return
        if before[0] is not pyramid or not amount:
            self.session.jobs.drop("contrast")
            self._enhanced(None)
        if pyramid and amount:
            self.session.jobs.start(
                "contrast", lambda job: deepened(pyramid, amount), self._enhanced
            )

    def _enhanced(self, pyramid: Pyramid | None) -> None:
        self.view.enhanced = pyramid
        self.view.update()

    def _clicked(self, point: Point) -> None:
        if (tool := self._tools.held) in _PICKERS:
            self._tools.take("")
            self.target.pick_colour(point, keep=tool == "keep_colour")

    def _take_tool(self) -> None:
        self.view.use(self._tools.gesture)

    def _moved(self) -> None:
        self._fitted = False

    def _resized(self) -> None:
        if self._fitted:
            self.fit()

    def _turn(self, degrees: float) -> None:
        source, sheet = self.target.source, self.view.sheet
        if source and sheet:
            given = source.adjustments.rotation
            self.target.rotate((sheet.rotation if given is None else given) + degrees)

    def _drawn(self, corners: tuple[Point, ...]) -> None:
        tool, source = self._tools.held, self.target.source
        if source is None:
            return
        rounded = tuple(dict.fromkeys((round(r, 1), round(c, 1)) for r, c in corners))
        if tool == "passage":
            self.target.add_passage(Region(rounded))
            return
        if tool in ("include", "exclude"):
            self.target.add_region(Region(rounded, tool == "include"))
            return
        if tool in _BRUSHES:
            width = round(max(BRUSH_WIDTH / self.view.scale, 1), 1)
            self.target.brush(Brush(rounded, width, include=tool == "brush_in"))
            return
        self._tools.take("")
        if tool == "level":
            self.target.rotate(-slope(*corners))
        elif tool == "set_scale":
            self._ask_length(math.dist(*corners))

    def _ask_length(self, pixels: float) -> None:
        def millimetres(text: str) -> float:
            return max(self.locale().toDouble(text)[0], 0)

        field = ask_text(
            self,
            "Set the scale",
            "How long is the line that you drew, on the paper itself?",
            "Millimetres",
            lambda text: self.target.rescale(pixels / millimetres(text) * MM_PER_INCH),
            verb="Set the scale",
            valid=millimetres,
        )
        field.setValidator(QDoubleValidator(0, 10_000, 2, field))
