"""The validation's plots, each as a titled card."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from writerid_gui.evidence.validation import Validation
from writerid_gui.gui.widgets.fields import Number
from writerid_gui.gui.widgets.layout import card, column, row
from writerid_gui.gui.widgets.notices import Prompt
from writerid_gui.gui.widgets.plots import PlotView, Values
from writerid_gui.gui.widgets.text import Label, LineLabel
from writerid_gui.gui.widgets.theme import MARK

_SHADES = ("first", "second", "muted")
_DET_TICKS = (0.01, 0.1, 1, 5, 20, 50)


def _by_method(plot: PlotView, place: int, result: Validation, x: Values, y: Values) -> None:
    plot.curve(x, y, result.basis.method, _SHADES[place % len(_SHADES)], dashed=place > 0)


def ranks(results: Sequence[Validation]) -> QWidget:
    plot = PlotView("Candidates looked at", "True writer found (%)")
    for place, result in enumerate(results):
        found = result.writer_ranks
        _by_method(plot, place, result, range(1, len(found) + 1), found)
    plot.ticks("bottom", {rank: str(rank) for rank in range(1, 11)})
    plot.item.setYRange(max(0, min(result.writer_ranks[0] for result in results) - 5), 100)
    return card("How far down the list the true writer is", plot, grow=plot)


def roc(results: Sequence[Validation]) -> QWidget:
    plot = PlotView("False acceptance (%)", "True acceptance (%)")
    for place, result in enumerate(results):
        _by_method(plot, place, result, result.errors.far, 100 - np.array(result.errors.frr))
    plot.item.setRange(xRange=(0, 100), yRange=(0, 100))
    return card("ROC", plot, grow=plot)


def det(results: Sequence[Validation]) -> QWidget:
    def deviates(rates: Sequence[float]) -> list[float]:
        # A rate of zero has no place on these axes, so it is drawn along their edge.
        least = _DET_TICKS[0] / 100
        return [NormalDist().inv_cdf(min(max(rate / 100, least), 1 - least)) for rate in rates]

    plot = PlotView("False acceptance (%)", "False rejection (%)")
    for place, result in enumerate(results):
        _by_method(plot, place, result, deviates(result.errors.far), deviates(result.errors.frr))
    places = deviates(_DET_TICKS)
    for side in ("bottom", "left"):
        plot.ticks(
            side,
            {
                at: f"≤{rate:g}" if at == places[0] else f"{rate:g}"
                for at, rate in zip(places, _DET_TICKS, strict=True)
            },
        )
    plot.item.setRange(xRange=(places[0], 0), yRange=(places[0], 0))
    return card("DET", plot, grow=plot)


def distributions(result: Validation) -> QWidget:
    spread = result.distributions
    plot = PlotView("Score", "Share (%)")
    plot.histogram(spread.edges, spread.same_writer, "Same writer", "first")
    plot.histogram(spread.edges, spread.different_writer, "Different writers", "second")
    return card(f"Scores: {result.basis.method}", plot, grow=plot)


def tippett(result: Validation) -> QWidget:
    title, ratios = f"Tippett plot: {result.basis.method}", result.ratios
    if ratios is None:
        advice = "Enrol more writers with two or more documents each."
        return card(title, prompt := Prompt("Too few to check the ratios", advice), grow=prompt)
    plot = PlotView("log₁₀ likelihood ratio", "At least this high (%)")
    plot.curve(ratios.log10_lrs, ratios.same_writer_above, "Same writer", "first")
    plot.curve(
        ratios.log10_lrs, ratios.different_writer_above, "Different writers", "second", dashed=True
    )
    low, high = ratios.bounds
    note = f"Cllr {ratios.cllr:.3f}. The model holds log₁₀ ratios between {low:.1f} and {high:.1f}."
    return card(title, plot, LineLabel(note, "muted"), grow=plot)


class Thresholds(QFrame):
    """Both error rates against a threshold that can be dragged, or typed."""

    def __init__(self, result: Validation) -> None:
        super().__init__()
        self._errors = errors = result.errors
        span = errors.thresholds[0], errors.thresholds[-1]
        self.plot = plot = PlotView("Score threshold", "Errors (%)")
        plot.curve(errors.thresholds, errors.far, "False acceptance", "second", dashed=True)
        plot.curve(errors.thresholds, errors.frr, "False rejection", "first")
        plot.item.addItem(
            pg.ScatterPlotItem([errors.eer_threshold], [errors.eer], size=10, brush=MARK, pen="w")
        )
        self.line = pg.InfiniteLine(
            errors.eer_threshold,
            movable=True,
            bounds=span,
            pen=pg.mkPen(MARK, width=2),
            hoverPen=pg.mkPen(MARK, width=4),
        )
        self.line.setCursor(Qt.CursorShape.SizeHorCursor)
        plot.item.addItem(self.line)
        self.threshold = Number(*span, 2)
        self.threshold.setAccessibleName("Threshold")
        self.threshold.setSingleStep(0.1)
        self.rates = LineLabel()
        self.threshold.valueChanged.connect(self.line.setValue)
        self.line.sigPositionChanged.connect(self._read_off)
        self._read_off()
        title = f"Errors by threshold: {result.basis.method} (● equal at {errors.eer:.1f}%)"
        readout = row(Label("Drag the line, or type", "muted"), self.threshold, self.rates, None)
        self.setLayout(column(card(title, plot, readout, grow=plot)))

    def _read_off(self) -> None:
        at, errors = self.line.value(), self._errors
        self.threshold.show_value(at)
        far, frr = (np.interp(at, errors.thresholds, rates) for rates in (errors.far, errors.frr))
        self.rates.setText(f"accepts {far:.2f}% falsely, rejects {frr:.2f}% falsely")
