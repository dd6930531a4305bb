"""Choose two passages or signatures, and lay one over the other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSlider

from writerid_gui.arrays import Box, Point
from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.chart import Nudge, Overlay, Spot
from writerid_gui.casework.chart_columns import shown_overlays
from writerid_gui.explain.superimposing import LOWER_INK, UPPER_INK, Superimposed, verdict_text
from writerid_gui.gui.case.chart.controls import field, show_text, tool
from writerid_gui.gui.case.chart.light_table import LightTable
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.searchable import reader_of
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.fields import Choice, Number
from writerid_gui.gui.widgets.keys import Keys
from writerid_gui.gui.widgets.layout import column, frame, row, set_role
from writerid_gui.gui.widgets.page_view import Gesture
from writerid_gui.gui.widgets.sheet import Mark, corners, enclosing
from writerid_gui.gui.widgets.text import Label, swatch
from writerid_gui.report.chart_sources import overlaid

_LANE = "chart overlay"
_INVITATION = (
    "Drag a box around a signature or passage on each of the two pages. They are fitted together, "
    "and you are told if they coincide too exactly for two acts of writing."
)


_SHADES = QColor(*LOWER_INK).name(), QColor(*UPPER_INK).name()


class Overlaying(Tool):
    """A box on the item is the lower writing, and one on the page beside it the upper."""

    gesture = Gesture.BOX

    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__(desk, pages)
        self.spots: list[Spot | None] = [None, None]
        self._place: int | None = None
        """Of the overlay that is shown, among the case's; None while a new one is being chosen."""
        self._fitted: object = None
        self._refused = False
        self.whole = tool("Whole pages", self._box_all, "Box all the writing on both pages")
        self.swap = tool(
            "Swap",
            self._swap,
            "Exchange the lower and the upper. To use one page twice: box, swap, and box again",
        )
        self.table = LightTable()
        self.kept = Choice()
        self.kept.setAccessibleName("Which overlay")
        self.kept.setMinimumContentsLength(18)
        self.remove = tool(
            "Remove", self._remove, "Take this overlay out of the case and its report"
        )
        self.fade = QSlider(Qt.Orientation.Horizontal)
        self.fade.setRange(0, 100)
        self.fade.setValue(50)
        self.fade.setMaximumWidth(150)
        self.fade.setAccessibleName("Fade from the lower writing to the upper")
        self.flicker = tool("Flicker", self._flicker, "Show each in turn  (F)", checkable=True)
        self.verdict = Label(wrap=True)
        self.banner = frame(row(self.verdict, margins=(12, 7)), "plain")
        self.turn, self.enlargement = Number(-180, 180, 1, "°"), Number(25, 400, 1, "%")
        self.caption = field("Caption for the report", 400, self._captioned)
        self.refit = tool("Best fit", partial(self._nudged, Nudge()), "Undo your adjustments")
        self._arrange()
        self._connect()

    @property
    def overlay(self) -> Overlay | None:
        return shown_overlays(self.model.case).get(self._place) if self._place is not None else None

    def refresh(self) -> None:
        overlay, showable = self.overlay, shown_overlays(self.model.case)
        self._mark()
        self.swap.setEnabled(any(self.spots))
        names = [
            f"{at + 1}   {one.upper.source} on {one.lower.source}" for at, one in showable.items()
        ]
        self.kept.offer([*names, "New overlay"])
        self.kept.setCurrentIndex(list(showable).index(self._place or 0) if overlay else len(names))
        for control in (
            self.remove,
            self.fade,
            self.flicker,
            self.turn,
            self.enlargement,
            self.caption,
        ):
            control.setEnabled(overlay is not None)
        nudge = overlay.nudge if overlay else Nudge()
        self.refit.setEnabled(nudge != Nudge())
        self.turn.show_value(nudge.turn)
        self.enlargement.show_value(100 * nudge.zoom)
        show_text(self.caption, overlay.caption if overlay else "")
        if overlay and self._key(overlay) == self._fitted:
            self.table.show_overlay(self.table.both, nudge, self.table.placeholder)
        elif overlay:
            self._fit(overlay)
        elif not self.session.jobs.running(_LANE):
            self._fitted = None
            self._show(None, self.table.placeholder if self._refused else _INVITATION)

    def zoom(self, factor: float) -> None:
        (self.table if self.table.both and self.table.hasFocus() else self.pages).zoom(factor)

    def fit(self) -> None:
        self.table.fit()
        self.pages.fit()

    def drawn(self, side: int, outline: tuple[Point, ...]) -> None:
        self._take(side, enclosing(outline))
        self._boxed()

    def _box_all(self) -> None:
        for side, view in enumerate(self.pages.views):
            if view.sheet:
                self._take(side, view.sheet.box)
        self._boxed()

    def _take(self, side: int, box: Box) -> None:
        page_id, sheet = self.pages.ids[side], self.pages.views[side].sheet
        if not page_id:
            self.pages.ask_for_a_suspect("overlaid")
        elif sheet and (clipped := sheet.clip(box)):
            self.spots[side] = Spot(page_id, clipped)

    def _swap(self) -> None:
        self.spots.reverse()
        self._boxed()

    def _mark(self) -> None:
        for view, page_id in zip(self.pages.views, self.pages.ids, strict=True):
            boxes = zip(self.spots, _SHADES, strict=True)
            marks = (Mark(corners(s.box), shade) for s, shade in boxes if s and s.source == page_id)
            view.decorate(marks=tuple(marks))

    def _arrange(self) -> None:
        fading = swatch(_SHADES[0]), self.fade, swatch(_SHADES[1])
        top = frame(
            row(
                self.kept,
                self.whole,
                self.swap,
                self.remove,
                None,
                *fading,
                self.flicker,
                margins=(6, 4),
            ),
            "bar",
        )
        numbers = []
        for name, number in (("Turn", self.turn), ("Size", self.enlargement)):
            number.setAccessibleName(name)
            numbers += [Label(name, "muted"), number]
        foot = row(
            self.caption,
            Label("Drag to move.", "muted"),
            *numbers,
            self.refit,
            margins=(6, 4),
            grow=self.caption,
        )
        self.setLayout(column(top, self.banner, self.table, foot, gap=0, grow=self.table))
        self.setFocusProxy(self.table)

    def _connect(self) -> None:
        commands: dict[str, Callable[[], object]] = {
            "F": self.flicker.click,
            "Up": partial(self._step, -1, 0),
            "Down": partial(self._step, 1, 0),
            "Left": partial(self._step, 0, -1),
            "Right": partial(self._step, 0, 1),
        }
        Keys(self, commands)
        self.kept.activated.connect(self._chosen)
        self.fade.valueChanged.connect(self.table.fade)
        self.table.nudged.connect(self._nudged)
        self.turn.valueChanged.connect(self._numbers_typed)
        self.enlargement.valueChanged.connect(self._numbers_typed)
        self.model.replaced.connect(self._start_afresh)
        self.session.erased.connect(self._start_afresh)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.session.jobs.drop(_LANE)
        self._place, self._fitted, self._refused = (
            next(iter(shown_overlays(self.model.case)), None),
            None,
            False,
        )
        self.spots = [None, None]
        self._show(None, _INVITATION)

    def _key(self, overlay: Overlay) -> object:
        pages = self.model.case.labelled_pages()
        return [(spot.box, pages[spot.source]) for spot in (overlay.lower, overlay.upper)]

    def _chosen(self, at: int) -> None:
        place = [*shown_overlays(self.model.case), None][at]
        self._start_afresh()
        self._place = place
        self.refresh()
        if overlay := self.overlay:
            for spot in (overlay.lower, overlay.upper):
                self.pages.go_to(spot.source, spot.box)

    def _boxed(self) -> None:
        """A new box replaces that side of the overlay that is shown."""
        self._mark()
        lower, upper = self.spots
        self.swap.setEnabled(any(self.spots))
        if (
            lower
            and upper
            and {lower.source, upper.source} <= self.model.case.labelled_pages().keys()
        ):
            self._fit(Overlay(lower, upper, caption=self.caption.text()), keep=True)

    def _fit(self, overlay: Overlay, keep: bool = False) -> None:
        case, reader = self.model.case, reader_of(self.model)
        self.spots = [overlay.lower, overlay.upper]
        self._mark()
        self._fitted = self._key(self.overlay or overlay)
        self._show(None, "Fitting one to the other…")
        done = partial(self._done, overlay if keep else None)
        self.session.jobs.start(
            _LANE, lambda job: overlaid(case, overlay, reader), done, failed=self._failed
        )

    def _done(self, new: Overlay | None, both: Superimposed) -> None:
        self._refused = False
        self._show(both)
        if new:
            case, self._fitted = self.model.case, self._key(new)
            if self.overlay and self._place is not None:
                self.model.edit(edits.change_overlay(case, self._place, new))
            else:
                self._place = len(case.charting.overlays)
                self.model.edit(edits.add_overlay(case, new))
            self.table.setFocus()
        self.refresh_if_seen()

    def _failed(self, error: Exception) -> None:
        self._refused = True
        self._show(None, describe(error))

    def _show(self, both: Superimposed | None, placeholder: str = "") -> None:
        self.table.show_overlay(both, self.overlay.nudge if self.overlay else Nudge(), placeholder)
        self.banner.setVisible(both is not None)
        if both:
            self.verdict.setText(f"At the best fit, {verdict_text(both.alignment)}")
            set_role(self.banner, "caution" if both.alignment.verdict == "too exact" else "plain")

    def _change(self, overlay: Overlay) -> None:
        if self._place is not None and overlay != self.overlay:
            self.model.edit(edits.change_overlay(self.model.case, self._place, overlay))

    def _nudged(self, nudge: Nudge) -> None:
        if overlay := self.overlay:
            self._change(replace(overlay, nudge=nudge))

    def _step(self, down: int, right: int) -> None:
        now = self.table.nudge
        self._nudged(replace(now, down=now.down + down, right=now.right + right))

    def _numbers_typed(self) -> None:
        self._nudged(
            replace(self.table.nudge, turn=self.turn.value(), zoom=self.enlargement.value() / 100)
        )

    def _captioned(self, text: str) -> None:
        if overlay := self.overlay:
            self._change(replace(overlay, caption=text))

    def _flicker(self) -> None:
        self.table.flicker(self.flicker.isChecked())

    def _remove(self) -> None:
        if (place := self._place) is not None:
            self._chosen(-1)
            self.model.edit(edits.remove_overlay(self.model.case, place))
