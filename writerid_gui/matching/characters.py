"""Describe each separate character whole, so that a 7 is matched with a 7 and an R with an R.

Nothing is read. A character's nearest in another's writing is the same character if they wrote
one, and the same form of it if they have that habit.
"""

import cv2
import numpy as np

from writerid_gui.arrays import Floats, Integers, unit
from writerid_gui.features.vlad import Vocabulary
from writerid_gui.ink.outlines import boxes_of
from writerid_gui.ink.strokes import CELLS, EDGE_PER_LETTER, HALF_PEN, Strokes, corner

LEAST_LETTERS, MOST_LETTERS = 0.3, 4
"""Of ink. Less is a dot, and more is a word."""
MIDDLE, GAP = 0.6, 8
"""Strokes are one character where the middles of their widths overlap, with no larger gap."""
REACH = 1.9
"""The grid spans this many standard deviations of a character's ink on each side."""
_CELL, _COARSENESS = 8, 2


def characters_of(strokes: Strokes, vocabulary: Vocabulary) -> Floats:
    """A shape of unit length for each. Its size is taken out, and half of its proportions."""
    character_of = _grouped(strokes)
    points = np.bincount(character_of)
    letters = points * strokes.step / EDGE_PER_LETTER
    whole = np.flatnonzero((letters > LEAST_LETTERS) & (letters < MOST_LETTERS))

    def mean_by_character(values: Floats) -> Floats:
        sums = np.column_stack([np.bincount(character_of, axis) for axis in values.T])
        return sums / np.maximum(points, 1)[:, None]

    edges = strokes.edges()
    offsets = edges - mean_by_character(edges)[character_of]
    variances = mean_by_character(offsets**2) + HALF_PEN**2
    deviations = (variances * variances.mean(axis=1, keepdims=True)) ** 0.25
    cells = np.clip(offsets / deviations[character_of] * CELLS / 2 / REACH, -CELLS, CELLS)

    # Each is set out alone, one beneath another, with a further point to mark its middle.
    middles = np.column_stack([2 * CELLS * np.arange(len(points)), np.zeros(len(points))])
    places = np.vstack([middles, middles[character_of] + cells]).astype(np.float32) * _CELL
    normals = np.vstack([np.zeros_like(middles, np.float32), strokes.normals])
    set_out = Strokes(places + HALF_PEN * normals, normals, strokes.step)
    return unit(vocabulary.project(set_out.neighbourhoods(whole, _CELL)))


def _grouped(strokes: Strokes) -> Integers:
    """The number of each point's character."""
    spine = strokes.spine - corner(strokes.spine)
    jumps = np.abs(np.diff(spine, axis=0, prepend=spine[:1])).sum(axis=1) > 3 * strokes.step
    edge_of = jumps.cumsum()
    top, left, bottom, right = boxes_of(spine, edge_of, edge_of[-1] + 1).T
    margin = (right - left) * (1 - MIDDLE) / 2
    middles = np.column_stack([top, left + margin, bottom + GAP, right - margin])
    boxes = (middles / _COARSENESS).astype(np.int64)
    painted = np.zeros(boxes[:, 2:].max(axis=0) + 1, np.uint8)
    for top, left, bottom, right in boxes.tolist():
        painted[top : bottom + 1, left : right + 1] = 1
    labels = cv2.connectedComponents(painted)[1]
    return np.asarray(labels[boxes[:, 0], boxes[:, 1]][edge_of] - 1, np.int64)
