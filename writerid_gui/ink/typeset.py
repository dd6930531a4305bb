"""Two signs of machine print, in any script or typeface, for the finder to weigh.

Printed letters stand exactly in line and recur pixel for pixel. Neat handwriting does either
now and then, but not all along a line.
"""

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, Mask
from writerid_gui.compiled import kernel

SMALLEST_LETTER = 6
MOST_TRIES = 24
COPIED_PASSAGE = 8
"""This many marks that recur at one offset are a copy of a passage, not type."""
SAME_OFFSET = 6
IN_LINE, IN_LINE_PER_ROW = 0.55, 0.02
"""In pixels: how far two letters' tops and bottoms may differ, and more for each of their rows."""
NEIGHBOURS_WITHIN = 8
"""In letter heights."""
BARE_STROKE, LARGEST_LETTER = 2.6, 40_000
"""An outline over its mark's length, and an area in pixels."""
UNLIKE, UNLIKE_PER_PIXEL, MOST_UNLIKE = 0.2, 0.011, 0.7
"""How far twins may differ along their outlines: more, the longer they are."""


def signs_of_type(mask: Bytes, pixel_boxes: Floats, boxes: Floats, perimeters: Floats) -> Floats:
    """For each mark, from 0 to 1: how like its twin it is, and how many neighbours stand exactly
    in line with it. `boxes` are the extents once the page is level; `pixel_boxes` those in `mask`.
    """
    signs = np.zeros((len(boxes), 2), np.float32)
    letters = np.flatnonzero(boxes[:, 2] - boxes[:, 0] >= SMALLEST_LETTER)
    letters = letters[np.argsort(boxes[letters, 1], kind="stable")]
    signs[letters, 1] = np.minimum(_peers(boxes[letters]), 4) / 4
    sides = pixel_boxes[letters, 2:] - pixel_boxes[letters, :2]
    letters = letters[np.lexsort(sides.T[::-1])]
    places = pixel_boxes[letters].astype(np.int64)
    twin, likeness = _twins(mask, places, perimeters[letters])
    signs[letters, 0] = likeness * ~_in_a_copied_passage(places, twin)
    return signs


def _in_a_copied_passage(boxes: Integers, twin: Integers) -> Mask:
    offsets = np.abs(boxes[twin, :2] - boxes[:, :2]) // SAME_OFFSET
    _, kind, alike = np.unique(offsets @ (1 << 16, 1), return_inverse=True, return_counts=True)
    return np.asarray(alike[kind] >= COPIED_PASSAGE)


@kernel
def _peers(boxes: Floats) -> Integers:
    """For boxes sorted by left side, how many nearby have the same top and bottom."""
    peers = np.zeros(len(boxes), np.int64)
    for one in range(len(boxes)):
        top, bottom, right = boxes[one, 0], boxes[one, 2], boxes[one, 3]
        tolerance = IN_LINE + IN_LINE_PER_ROW * (bottom - top)
        for other in range(one + 1, len(boxes)):
            if boxes[other, 1] - right > NEIGHBOURS_WITHIN * (bottom - top):
                break
            if max(abs(boxes[other, 0] - top), abs(boxes[other, 2] - bottom)) <= tolerance:
                peers[one] += 1
                peers[other] += 1
    return peers


@kernel
def _twins(mask: Bytes, boxes: Integers, perimeters: Floats) -> tuple[Integers, Floats]:
    """For boxes sorted by height and then width: the mark most like each, and how like."""
    twin = np.arange(len(boxes))
    likeness = np.zeros(len(boxes), np.float32)
    for one in range(len(boxes)):
        rows, columns = boxes[one, 2] - boxes[one, 0] + 1, boxes[one, 3] - boxes[one, 1] + 1
        # Bare strokes and dots look alike in any hand.
        if perimeters[one] < BARE_STROKE * max(rows, columns) or rows * columns > LARGEST_LETTER:
            continue
        allowed = (
            2 * perimeters[one] * min(UNLIKE + UNLIKE_PER_PIXEL * max(rows, columns), MOST_UNLIKE)
        )
        tries = 0
        for other in range(one + 1, len(boxes)):
            extra_rows = boxes[other, 2] - boxes[other, 0] + 1 - rows
            extra_columns = boxes[other, 3] - boxes[other, 1] + 1 - columns
            if extra_rows > 1 or tries == MOST_TRIES:
                break
            if abs(extra_columns) > 1:
                continue
            tries += 1
            unlike = 0
            for row in range(rows):
                mine = mask[boxes[one, 0] + row, boxes[one, 1] :]
                theirs = mask[boxes[other, 0] + row, boxes[other, 1] :]
                for column in range(min(columns, columns + extra_columns)):
                    unlike += mine[column] != theirs[column]
                if unlike > allowed:
                    break
            for this, that in ((one, other), (other, one)):
                if 1 - unlike / allowed > likeness[this]:
                    twin[this], likeness[this] = that, 1 - unlike / allowed
    return twin, likeness
