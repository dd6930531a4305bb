"""A validation's curves as plots."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.evidence.validation import Distributions, ErrorCurve, RatioCheck
from writerid_gui.report.blocks import Axis, Curve, Plot, UnitPoint
from writerid_gui.report.colours import AGAINST, FOR


@dataclass(frozen=True)
class _Scale:
    label: str
    ticks: Sequence[float]
    """The first and the last are its ends."""
    logarithmic: bool = False

    @classmethod
    def covering(cls, label: str, low: float, high: float) -> "_Scale":
        rough = max(high - low, 1e-6) / 6
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        return cls(label, [step * count for count in range(first, last + 1)])

    def place(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        value = min(max(value, low), high)
        if self.logarithmic:
            return math.log(value / low) / math.log(high / low)
        return float((value - low) / (high - low))

    def axis(self) -> Axis:
        return Axis(self.label, [(self.place(t), f"{t:g}".replace("-", "−")) for t in self.ticks])


def roc(errors: ErrorCurve) -> Plot:
    """True acceptances against false ones."""
    x = _Scale("Different writers accepted (FAR), %", (0.01, 0.1, 1, 10, 100), logarithmic=True)
    # The curve ends at the first threshold that takes it to the left edge.
    end = sum(far > x.ticks[0] for far in errors.far) + 1
    accepted = [100 - frr for frr in errors.frr[:end]]
    y = _Scale.covering("Same writer accepted, %", min(90, *accepted), 100)
    curve = Curve("", _points(x, y, errors.far[:end], accepted), FOR)
    equal = x.place(errors.eer), y.place(100 - errors.eer)
    return Plot("ROC", x.axis(), y.axis(), [curve], equal, "Equal error rate")


def error_rates(errors: ErrorCurve) -> Plot:
    """FAR and FRR against the threshold."""
    finite = [threshold for threshold in errors.thresholds if math.isfinite(threshold)]
    x = _Scale.covering("Score threshold", min(finite), max(finite))
    y = _Scale.covering("Errors, %", 0, 100)
    series = [
        Curve("FAR", _points(x, y, errors.thresholds, errors.far), AGAINST, dashed=True),
        Curve("FRR", _points(x, y, errors.thresholds, errors.frr), FOR),
    ]
    equal = x.place(errors.eer_threshold), y.place(errors.eer)
    title = "False acceptance and false rejection"
    return Plot(title, x.axis(), y.axis(), series, equal, "Equal error rate")


def ranks(writer_ranks: Sequence[float]) -> Plot:
    """How often the true writer is among the first so many."""
    x = _Scale("Candidates considered", range(1, max(len(writer_ranks), 2) + 1))
    y = _Scale.covering("Writer among them, %", min(90, *writer_ranks), 100)
    curve = Curve("", _points(x, y, x.ticks[: len(writer_ranks)], writer_ranks), FOR)
    return Plot("The true writer's rank", x.axis(), y.axis(), [curve])


def score_distributions(scores: Distributions) -> Plot:
    """The scores of the same writer and of different ones."""
    x = _Scale.covering("Score", scores.edges[0], scores.edges[-1])
    steps = np.repeat(scores.edges, 2).tolist()
    same, different = (
        [0, *np.repeat(100 * np.divide(shares, sum(shares) or 1), 2).tolist(), 0]
        for shares in (scores.same_writer, scores.different_writer)
    )
    y = _Scale.covering("Share of scores, %", 0, max(*same, *different))
    return Plot("Scores", x.axis(), y.axis(), _by_truth(x, y, steps, same, different))


def tippett(ratios: RatioCheck) -> Plot:
    """The shares of ratios that reach each value, for the same writer and for others."""
    x = _Scale.covering("Log₁₀ likelihood ratio", min(ratios.log10_lrs), max(ratios.log10_lrs))
    y = _Scale.covering("Ratios at least as high, %", 0, 100)
    same, different = ratios.same_writer_above, ratios.different_writer_above
    series = _by_truth(x, y, ratios.log10_lrs, same, different)
    return Plot("Tippett plot", x.axis(), y.axis(), series)


def _by_truth(
    x: _Scale, y: _Scale, xs: Sequence[float], same: Sequence[float], different: Sequence[float]
) -> list[Curve]:
    return [
        Curve("Same writer", _points(x, y, xs, same), FOR),
        Curve("Different writers", _points(x, y, xs, different), AGAINST, dashed=True),
    ]


def _points(x: _Scale, y: _Scale, xs: Sequence[float], ys: Sequence[float]) -> list[UnitPoint]:
    return [(x.place(across), y.place(up)) for across, up in zip(xs, ys, strict=True)]
