"""Ratios that hold whatever the two pages share, with or without a collection.

Two logistic regressions on a `Likeness` are shipped, each cautious in its own direction. The one
for support was fitted with look-alikes for strangers: people who share a script, a schooling or a
blemish with the suspect. The one against was fitted with true writers at their least alike.
With x(rho) = (1, rho, novelty, -ln quality), and weights from packaging/reference/calibrate.py,

    support = w₁ · x(rho everywhere),    against = w₂ · x(rho) min(amount / FULL_AMOUNT, 1).

log10 LR is `against` where that is below 0, else `support` where that is above 0. Between the two
lies a band of no evidence.
"""

from dataclasses import dataclass
from functools import cache

import msgspec
import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.evidence.ratios import Calibration
from writerid_gui.matching.likeness import Likeness
from writerid_gui.resources import RESOURCES

MOST_RHO = 1.1
LEAST_QUALITY = 0.2
FULL_AMOUNT = 30.0
"""Less writing than this counts that much less against a writer."""


def inputs(rho: float, likeness: Likeness) -> Floats:
    """The log10 ratio is a weighted sum of these."""
    flaw = -np.log(max(likeness.quality, LEAST_QUALITY))
    return np.array([1, min(rho, MOST_RHO), likeness.novelty, flaw])


@dataclass(frozen=True)
class ShippedCalibration:
    support: tuple[float, ...]
    against: tuple[float, ...]
    bounds: tuple[float, float]
    writers: int
    """Whose pages it was fitted on."""
    of_scores: Calibration
    """For a collection that has enough writers to be a population, but too few second documents."""

    def log10_support(self, likeness: Likeness) -> float:
        """Above 0 where the likeness is beyond a look-alike's, all over the page."""
        return float(inputs(likeness.rho_everywhere, likeness) @ self.support)

    def log10_against(self, likeness: Likeness) -> float:
        """Below 0 where the likeness is less than one writer's usually is."""
        fading = min(likeness.amount / FULL_AMOUNT, 1)
        return float(inputs(likeness.rho, likeness) @ self.against) * fading

    def log10_lr(self, likeness: Likeness, allowance: float = 0) -> float:
        """`allowance` is what a collection shows that a look-alike need not be feared by."""
        against = min(self.log10_against(likeness) + allowance, 0)
        return max(against, self.bounds[0]) or max(self.log10_support(likeness) + allowance, 0)


@cache
def shipped_calibration() -> ShippedCalibration:
    text = (RESOURCES / "model" / "calibration.json").read_bytes()
    return msgspec.json.decode(text, type=ShippedCalibration)
