"""Cut writing into four parts with equal amounts of ink, so that it can be compared with itself."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.ink.strokes import LETTER_SIZE

QUARTERS = 4
MIXED_HALVES = (0, 3), (1, 2)
"""Each has some of the left and the right, and of the top and the bottom."""
REGIONS = (0, 1), (2, 3), (0, 2), (1, 3)
"""The left, right, upper and lower halves. A stamp or a signature is absent from one of them."""
SEVERAL_LINES = 2.2 * LETTER_SIZE
"""The middle half of the ink spans at least this height where there is more than one line."""


@dataclass(frozen=True)
class Quarters:
    """Left and right. Each is cut again into top and bottom or, for one line, along it."""

    middle: float
    axis: int
    cuts: tuple[float, float]

    @classmethod
    def of(cls, points: Floats) -> "Quarters":
        low, high = np.quantile(points[:, 0], [0.25, 0.75])
        axis = int(high - low < SEVERAL_LINES)
        sides = np.array_split(points[np.argsort(points[:, 1])], 2)
        left, right = (float(np.median(side[:, axis])) if len(side) else 0.0 for side in sides)
        return cls(float(sides[0][-1, 1]), axis, (left, right))

    def holding(self, points: Floats) -> Integers:
        side = (points[:, 1] > self.middle).astype(np.int64)
        return np.asarray(2 * side + (points[:, self.axis] > np.take(self.cuts, side)))

    def areas(self, origin: Floats, zoom: float) -> list[tuple[slice, slice]]:
        """The pixels of each, in an image of the writing that starts at `origin`."""

        def pixel(place: float, axis: int) -> int:
            return max(0, round((place - float(origin[axis])) * zoom))

        middle, everything = pixel(self.middle, 1), slice(None)
        one, other = (pixel(cut, self.axis) for cut in self.cuts)
        if self.axis:
            spans = (None, one), (one, middle), (middle, other), (other, None)
            return [(everything, slice(*span)) for span in spans]
        left, right = slice(middle), slice(middle, None)
        return [
            *((slice(one), left), (slice(one, None), left)),
            *((slice(other), right), (slice(other, None), right)),
        ]
