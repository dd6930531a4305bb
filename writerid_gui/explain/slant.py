"""The slant of strokes, and the middle of the line that they follow."""

import cv2
import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.ink.strokes import LETTER_SIZE

LEAN_TOLERANCE = 0.3
"""Strokes whose lean is about this near the prevailing one count towards it."""
MIDDLE_PITCH = LETTER_SIZE / 2
MIDDLE_REACH = (1.0 * LETTER_SIZE, 0.7 * LETTER_SIZE, 0.6 * LETTER_SIZE)
"""How far from the line's middle a stroke still counts, in each round of refining it."""


def lean(normals: Floats) -> float:
    """The tangent of the slant, positive to the right.

    It is the mode of dx/dy, with each piece of stroke weighed by its dy. A shear adds a constant
    to the one and leaves the other, so the result follows it exactly.
    """
    down, right = normals[np.abs(normals[:, 1]) > 0.15].T
    if not len(down):
        return 0.0
    leans, rises = down / right, np.abs(right)
    mode = float(np.quantile(leans, 0.5, weights=rises, method="inverted_cdf"))
    for _ in range(6):
        near = rises * np.exp(-0.5 * ((leans - mode) / LEAN_TOLERANCE) ** 2)
        mode = float(near @ leans / near.sum())
    return mode


def middle_of_line(points: Floats, normals: Floats, smoothing: float) -> tuple[Floats, Floats]:
    """Columns along one line, and the row of the small letters' middle at each."""
    rows, columns = points.T
    bins = ((columns - columns.min()) / MIDDLE_PITCH).astype(np.int64)
    knots = columns.min() + (np.arange(bins.max() + 1) + 0.5) * MIDDLE_PITCH

    def local_mean(weights: Floats) -> Floats:
        sums = np.array([np.bincount(bins, weights * rows), np.bincount(bins, weights)])
        near, far = (
            cv2.GaussianBlur(sums, (0, 1), reach / MIDDLE_PITCH, borderType=cv2.BORDER_CONSTANT)
            for reach in (smoothing, 4 * smoothing)
        )
        total, weight = near + 0.2 * far + 1e-9 * sums.sum(axis=1, keepdims=True)
        return np.asarray(total / weight)

    rises = np.abs(normals[:, 1]) + 0.2
    middle = local_mean(rises)
    for reach in MIDDLE_REACH:
        middle = local_mean(rises * (np.exp(-0.5 * ((rows - middle[bins]) / reach) ** 2) + 1e-6))
    return knots, middle
