"""How often an unrelated writer reaches a score, and so whether a first place means anything.

Up to a level u, the share S(z) of strangers' scores at or above z is measured. Beyond it lies a
generalised Pareto tail, with the fixed shape ξ and the mean excess over u for its scale β:

    S(z) = S(u) (1 + ξ (z - u) / β)^(-1/ξ).

Of n unrelated writers, n S(z) are expected to reach z. However their scores depend on one another,
the chance that any does is no larger, so a limit on n S(z) is a limit on false alarms.
"""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Mask

FALSE_ALARM_RATE = 0.01
FEWEST_WRITERS = 15
"""For a collection to be its own population."""
LEAST_DECAY = 0.8
"""No tail is taken to fall faster than this, however well behaved a small collection looks."""
HEAVINESS = 0.06
"""The tail's generalised Pareto shape: look-alike writers make it heavier than exponential."""
LONGEST_EXCESS = 5.0
"""A writer enrolled twice must not stretch the tail for everybody."""
LARGEST_TAIL = 0.1
"""The share of the scores that lie beyond u, at most."""
MEASURED_LEVELS = 24


@dataclass(frozen=True)
class Chance:
    """Strangers' scores: measured in the body, and a fitted tail beyond it."""

    scores: tuple[float, ...]
    shares: tuple[float, ...]
    """Of strangers' scores at or above each of `scores`."""
    decay: float

    @classmethod
    def fit(cls, strangers: Floats) -> "Chance":
        """`strangers` has a row of scores for each query, NaN where there is none."""
        scores = strangers[~np.isnan(strangers)]
        # The tail begins at about the level of a stranger's first place.
        tail = min(LARGEST_TAIL, len(strangers) / len(scores))
        shares = np.geomspace(1, tail, MEASURED_LEVELS)
        levels = np.quantile(scores, 1 - shares)
        excess = np.minimum(scores[scores >= levels[-1]] - levels[-1], LONGEST_EXCESS)
        # One standard error is added, so that few scores give a cautious tail.
        decay = float(excess.mean() * (1 + 1 / np.sqrt(len(excess))))
        return cls(tuple(levels.tolist()), tuple(shares.tolist()), max(decay, LEAST_DECAY))

    def expected(self, scores: Floats, writers: int) -> Floats:
        """How many of this many unrelated writers would score as high."""
        body = np.interp(scores, self.scores, np.log(self.shares))
        beyond = np.maximum(np.asarray(scores, np.float64) - self.scores[-1], 0) / self.decay
        return np.asarray(writers * np.exp(body) * (1 + HEAVINESS * beyond) ** (-1 / HEAVINESS))

    def stands_out(self, scores: Floats, writers: int) -> Mask:
        """The chance that any stranger scores as high is at most the number expected to."""
        return self.expected(scores, writers) <= FALSE_ALARM_RATE
