"""Cut writing into four parts with equal amounts of ink, so that it can be compared with itself."""

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.ink.strokes import LETTER_SIZE

QUARTERS = 4
SEVERAL_LINES = 2.2 * LETTER_SIZE
"""The middle half of the ink spans at least this height where there is more than one line."""


def quarters_of(points: Floats) -> Integers:
    """Each point's quarter: upper left, lower left, lower right or upper right.

    So neighbours make the left, lower, right and upper halves, and opposites make two halves that
    each have some of all four. A single line is cut along its length.
    """
    low, high = np.quantile(points[:, 0], [0.25, 0.75])
    axis = int(high - low < SEVERAL_LINES)
    quarter_of = np.empty(len(points), np.int64)
    sides = np.array_split(np.argsort(points[:, 1]), 2)
    for side, quarters in zip(sides, ((0, 1), (3, 2)), strict=True):
        halves = np.array_split(side[np.argsort(points[side, axis])], 2)
        for half, quarter in zip(halves, quarters, strict=True):
            quarter_of[half] = quarter
    return quarter_of
