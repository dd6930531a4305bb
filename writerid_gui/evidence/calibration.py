"""The one model from a pair's features to a likelihood ratio. docs/method.md derives it.

The log10 ratio is a weighted sum of `inputs`, held within the bounds that were validated for that
kind and amount of writing. packaging/training/calibration.py fits the weights and the bounds.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass

from writerid_gui.matching.likeness import PairFeatures

FIRST_LIKENESS = 0.08
"""Up to here, likeness has a further weight: it is what leaves a stranger's level."""
A_PARAGRAPH = 0.25
"""Its likeness to itself."""
FULLY_EXPLAINED = 0.08
"""A collection that explains this much of a sample holds writing of its kind."""
PLAINLY_UNFAMILIAR, PLAINLY_POOR = 0.2, 0.5
AMOUNTS = (8, 20, 50, 120)
"""In legible letters. Bounds are fitted at these, and lie on straight lines between their logs."""
STANDS_OUT_ALONE, RISE = 20, 1 / 3
"""A writer stands out at this ratio, times this power of the number searched."""

Bounds = tuple[float, float]
TERM_OF_INPUT = (
    "base",
    "likeness",
    "likeness",
    "self_likeness",
    "unfamiliarity",
    "collection",
    "collection",
    "difference",
)


def inputs(features: PairFeatures) -> tuple[float, ...]:
    """What the weights multiply, in the order of TERM_OF_INPUT."""
    return (
        1,
        features.likeness / math.sqrt(features.self_likeness),
        min(features.likeness, FIRST_LIKENESS),
        math.log(features.self_likeness / A_PARAGRAPH),
        uncovered(features) * math.sqrt(features.self_likeness),
        min(features.known_explained / FULLY_EXPLAINED, 1),
        min(features.questioned_explained / FULLY_EXPLAINED, 1),
        features.difference,
    )


def uncovered(features: PairFeatures) -> float:
    """The pair's unfamiliarity, as far as no collection makes up for it."""
    return features.unfamiliarity * max(1 - features.known_explained / FULLY_EXPLAINED, 0)


def degrees_of_kinds(features: PairFeatures) -> dict[str, float]:
    """From 0 to 1: how far the pair is of each kind that has bounds of its own."""
    return {
        "unfamiliar": min(uncovered(features) / PLAINLY_UNFAMILIAR, 1),
        "different": features.difference,
        "poor": min((1 - features.quality) / (1 - PLAINLY_POOR), 1),
    }


def least_to_stand_out(searched: int) -> float:
    """The log10 ratio that a first candidate needs among this many."""
    return math.log10(STANDS_OUT_ALONE * max(searched, 1) ** RISE)


@dataclass(frozen=True)
class Working:
    """How a ratio was reached."""

    features: PairFeatures
    terms: dict[str, float]
    """Each one's share of the log10 ratio, before that is bounded."""
    bounds: Bounds

    @property
    def unbounded(self) -> float:
        return round(sum(self.terms.values()), 3)

    @property
    def log10_lr(self) -> float:
        return min(max(self.unbounded, self.bounds[0]), self.bounds[1]) + 0.0


@dataclass(frozen=True)
class Calibration:
    weights: tuple[float, ...]
    bounds: dict[str, tuple[Bounds, ...]]
    """At each of AMOUNTS, for "usual" pairs and for each kind in `degrees_of_kinds`."""
    chance: tuple[float, float]
    """(a, b): in a collection that represents the page, 10^(a - b x) of its strangers reach a
    log10 ratio of x.
    """
    writers: int
    """Whose pages it was fitted on."""

    def weigh(self, features: PairFeatures) -> Working:
        """The ratio with its working, from the features as they are printed."""
        shown = PairFeatures(**{name: round(value, 4) for name, value in vars(features).items()})
        terms = dict.fromkeys(TERM_OF_INPUT, 0.0)
        for term, weight, value in zip(TERM_OF_INPUT, self.weights, inputs(shown), strict=True):
            terms[term] += weight * value
        rounded = {term: round(share, 3) + 0.0 for term, share in terms.items()}
        return Working(shown, rounded, self.bounds_for(shown))

    def bounds_for(self, features: PairFeatures) -> Bounds:
        """The tightest that the pair's kinds give. Under the least amount they close in on 0."""
        amount = min(max(features.amount, AMOUNTS[0]), AMOUNTS[-1])
        lesser = max(bisect_left(AMOUNTS, amount) - 1, 0)
        onward = math.log(amount / AMOUNTS[lesser], AMOUNTS[lesser + 1] / AMOUNTS[lesser])
        fading = min(features.amount / AMOUNTS[0], 1)
        degrees = degrees_of_kinds(features).items()

        def at_amount(kind: str, side: int) -> float:
            less, more = self.bounds[kind][lesser : lesser + 2]
            return abs(less[side]) + onward * (abs(more[side]) - abs(less[side]))

        def tightest(side: int) -> float:
            usual = at_amount("usual", side)
            narrowing = max(degree * (usual - at_amount(kind, side)) for kind, degree in degrees)
            return round((usual - max(narrowing, 0)) * math.sqrt(fading), 2)

        return -tightest(0), tightest(1)

    def expected_by_chance(self, log10_lr: float, searched: int) -> float:
        """How many of this many unrelated writers would get as high a ratio."""
        level, fall = self.chance
        return float(searched * 10 ** min(level - fall * log10_lr, 0))
