"""Scrape a pale ground, such as a security pattern, from the writing that lies on it.

The finder recognises the ground between the lines. What shows of it between the letters is too
broken to recognise, but is just as pale.
"""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.ink.finder import Survey
from writerid_gui.ink.paper import Marks
from writerid_gui.ink.trail import resized

CELL = 14
"""In steps along an edge."""
AROUND = (11, 11)
"""In cells."""
DENSE = 4.0
"""Edge points to a cell, on average. A ruled line or a stain has fewer."""
PALE = 0.62
"""The ground's darkness must be below this share of the pen's."""
DEVIATIONS = 1.5
"""From the ground's mean darkness to its darkest."""
LEAST_COVER = 0.1
"""The share of the writing that must lie on such a ground."""


def pale_ground(marks: Marks, surveyed: Survey, written: Mask, unwritten: Mask) -> Bytes | None:
    """Where, among the writing, marks are no darker than a dense ground around them."""
    edges = surveyed.edges
    if unwritten.sum() < DENSE * AROUND[0] * AROUND[1] or not written.any():
        return None
    limits = np.array(marks.mask.shape) - 1
    places = np.clip(edges.middles(2 * edges.step) + 0.5, 0, limits).astype(np.int64)
    tones = marks.darkness[places[:, 0], places[:, 1]].astype(np.float64)
    grid = np.ceil((limits + 1) / (CELL * edges.step)).astype(np.int64)
    cells = (places * grid // (limits + 1)) @ (grid[1], 1)

    def around(points: Mask, power: int) -> Floats:
        sums = np.bincount(cells[points], tones[points] ** power, grid.prod()).reshape(grid)
        return np.asarray(cv2.blur(sums, AROUND) + 1e-6)

    density = around(unwritten, 0)
    mean = around(unwritten, 1) / density
    ground = mean + DEVIATIONS * np.sqrt(np.maximum(around(unwritten, 2) / density - mean**2, 0))
    pen = around(written, 3) / around(written, 2)  # weighted, since the ground's scraps are in it
    applies = (density > DENSE) & (ground < PALE * pen)
    if applies.ravel()[cells[written]].mean() < LEAST_COVER:
        return None
    levels = resized(((ground + (pen - ground) / 8) * applies).astype(np.uint8), marks.mask.shape)
    return np.asarray(marks.darkness < levels).view(np.uint8)
