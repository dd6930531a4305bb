"""Blocks: the ML-LPQ grid over both pages, and one block's two histograms."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt

from writerid_gui.arrays import Point
from writerid_gui.explain.explanation import Explanation, GridBlock, Outline
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.widgets.fields import Choice, Number
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.plots import PlotView
from writerid_gui.gui.widgets.pyramid import Pyramid, mask_overlay
from writerid_gui.gui.widgets.sheet import Mark, polygon
from writerid_gui.gui.widgets.text import Label
from writerid_gui.gui.widgets.theme import AGAINST, FOR, MARK
from writerid_gui.jobs import Job

_CODES = 256
_LAYOUT_NOTE = (
    "Blocks depend on layout: the same block may hold different words on the two pages. "
    "The chart counts 256 texture codes; point at one to light up its pixels."
)


class Blocks(Tool):
    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__(desk, pages)
        self._plotted: GridBlock | None = None
        self._lit_for: tuple[Explanation | None, int] = None, 0
        self._lit: tuple[Pyramid, ...] = ()
        self.level, self.block = Choice(), Choice()
        self.code = Number(0, _CODES - 1, 0)
        self.code.setPrefix("Code ")
        self.code.setSpecialValueText("No code")
        for name, field in {"Grid": self.level, "Block": self.block, "Code": self.code}.items():
            field.setAccessibleName(name)
        self.figures = Label(wrap=True)
        self.plot = PlotView("", "Share")
        self.plot.item.setXRange(0, _CODES, padding=0.005)
        self.plot.ticks("bottom", {code: str(code) for code in range(0, _CODES, 32)})
        self._cursor = pg.InfiniteLine(pen=MARK)
        self.plot.item.addItem(self._cursor, ignoreBounds=True)
        choices = row(self.level, self.block, self.code, grow=self.block)
        words = frame(column(choices, self.figures, Label(_LAYOUT_NOTE, "muted", wrap=True), None))
        words.setFixedWidth(380)
        self.setLayout(row(words, self.plot, margins=(10, 6), gap=10, grow=self.plot))
        self.level.activated.connect(self._level_chosen)
        self.block.activated.connect(self._block_chosen)
        self.code.valueChanged.connect(self.refresh_if_seen)
        self.plot.canvas.scene().sigMouseMoved.connect(self._hovered)

    @property
    def _explanation(self) -> Explanation | None:
        explained = self.desk.reasons.explained
        return explained.explanation if explained else None

    def grid(self) -> list[GridBlock]:
        level, explanation = self.model.view().get("level", "2"), self._explanation
        return [b for b in explanation.blocks if str(b.level) == level] if explanation else []

    def refresh(self) -> None:
        explanation, grid = self._explanation, self.grid()
        wanted = self.model.view().get("block")
        chosen = next((b for b in grid if _name(b) == wanted), grid[0] if grid else None)
        if explanation and chosen:
            self.level.offer(
                list(dict.fromkeys(f"{b.level} × {b.level}" for b in explanation.blocks))
            )
            self.level.setCurrentIndex(chosen.level - 1)
            self.block.offer([_name(block) for block in grid])
            self.block.setCurrentText(_name(chosen))
        self.figures.setText(
            _figures(chosen, explanation)
            if chosen and explanation
            else self.desk.reasons.unexplained
        )
        self._draw_histograms(chosen)
        self._light(explanation, round(self.code.value()))
        largest = max((abs(block.contribution) for block in grid), default=0) or 1
        for side, view in enumerate(self.pages.views):
            marks = [
                Mark(
                    outline,
                    FOR if block.contribution >= 0 else AGAINST,
                    fill=0 if side or self._lit else round(32 * abs(block.contribution) / largest),
                    width=1,
                )
                for block in grid
                for outline in _outlines(block, side)
            ]
            if chosen:
                share = "" if side else f"{chosen.contribution:+.2f}"
                marks += [
                    Mark(outline, MARK, 0, "" if place else share, 3)
                    for place, outline in enumerate(_outlines(chosen, side))
                ]
            view.decorate(self._lit[side : side + 1], tuple(marks), veil=150 if self._lit else 0)

    def leaveEvent(self, event: QEvent) -> None:
        self.code.setValue(0)

    def _draw_histograms(self, block: GridBlock | None) -> None:
        if block is not self._plotted:
            self._plotted = block
            self.plot.clear()
            if block:
                edges = np.arange(_CODES + 1) - 0.5
                self.plot.histogram(edges, block.questioned_histogram, "Questioned", "first")
                self.plot.histogram(edges, block.known_histogram, "Known", "second", filled=False)

    def _light(self, explanation: Explanation | None, code: int) -> None:
        self._cursor.setVisible(code > 0)
        self._cursor.setValue(code)
        if (explanation, code) == self._lit_for:
            return
        if explanation is not self._lit_for[0] or not code:
            self._lit = ()
        self._lit_for = explanation, code
        if not (explanation and code):
            self.session.jobs.drop("codes")
            return

        def work(job: Job) -> tuple[Pyramid, ...]:
            images = explanation.questioned_codes, explanation.known_codes
            return tuple(mask_overlay(image.codes == code, MARK, spread=1) for image in images)

        self.session.jobs.start("codes", work, self._show_lit)

    def _show_lit(self, overlays: tuple[Pyramid, ...]) -> None:
        self._lit = overlays
        self.refresh_if_seen()

    def _hovered(self, position: QPointF) -> None:
        code = round(self.plot.item.vb.mapSceneToView(position).x())
        self.code.setValue(code if code < _CODES else 0)

    def _level_chosen(self, place: int) -> None:
        self.exam.show(level=str(place + 1))

    def _block_chosen(self) -> None:
        self.exam.show(block=self.block.currentText())

    def clicked(self, side: int, point: Point) -> None:
        at = QPointF(point[1], point[0])
        for block in self.grid():
            outlines = map(polygon, _outlines(block, side))
            if any(one.containsPoint(at, Qt.FillRule.OddEvenFill) for one in outlines):
                self.exam.show(block=_name(block))


def _outlines(block: GridBlock, side: int) -> tuple[Outline, ...]:
    return block.known_outlines if side else block.questioned_outlines


def _name(block: GridBlock) -> str:
    return f"Row {block.row + 1}, column {block.column + 1}"


def _figures(block: GridBlock, explanation: Explanation) -> str:
    share = f"This block gives {block.contribution:+z.2f} of the score, {explanation.score:z.2f}."
    if not (block.questioned_histogram.any() and block.known_histogram.any()):
        return f"One of the pages has no writing here.\n{share}"
    return f"Distance {block.distance:.3f} (0 is alike, 1 unlike).\n{share}"
