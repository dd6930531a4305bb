"""Find machine-printed lines, in any script or typeface.

Printed letters stand exactly in line and recur pixel for pixel. Neat handwriting does either
now and then, but not all along a line.
"""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from writerid_gui.arrays import Bytes, Floats, Integers, Mask
from writerid_gui.compiled import kernel

SMALLEST_LETTER = 7
FEWEST_TWINS = 4


def printed_shapes(mask: Bytes, pixel_boxes: Floats, boxes: Floats, perimeters: Floats) -> Mask:
    """`boxes` are the shapes' extents once the page is level; `pixel_boxes` theirs in `mask`."""
    printed = np.zeros(len(boxes), np.bool_)
    heights = boxes[:, 2] - boxes[:, 0]
    letters = np.flatnonzero(heights >= SMALLEST_LETTER)
    letters = letters[np.argsort(boxes[letters, 1], kind="stable")]
    if len(letters) < 2 * FEWEST_TWINS:
        return printed
    following, peers = _neighbours(boxes[letters])
    aligned = peers >= 2
    places = pixel_boxes[letters].astype(np.int64)
    twin = _twins(mask, places, perimeters[letters])
    twinned = twin >= 0
    if twinned.sum() < FEWEST_TWINS:
        return printed

    each = np.arange(len(letters))
    links = coo_array((np.ones(len(each)), (each, following)), shape=(len(each),) * 2)
    _, lines = connected_components(links, directed=False)
    count, in_line, twins = (np.bincount(lines, w) for w in (None, aligned, twinned))
    scattered = np.bincount(lines, twinned & ~_in_a_copied_passage(places, twin))
    certain = (twins >= FEWEST_TWINS) & (twins >= 0.25 * count) & (in_line >= 0.45 * count)
    certain &= scattered >= FEWEST_TWINS // 2
    # Joined-up type, such as Arabic, has few letters of one height, but repeats whole words.
    certain |= (scattered >= 2 * FEWEST_TWINS) & (scattered >= 0.4 * count)
    if not certain.any():
        return printed
    # Headings and labels are too short to repeat a letter; beside certain print, line is enough.
    likely = (count >= 3) & (in_line + twins >= 0.7 * count)
    printed[letters[aligned & twinned]] = True
    for line in np.flatnonzero(certain | likely):
        members = boxes[letters[(lines == line) & (aligned | twinned)]]
        top, bottom = np.percentile(members[:, 0], 35), np.percentile(members[:, 2], 65)
        height = bottom - top
        within = np.flatnonzero(
            (boxes[:, 0] >= top - 0.9 * height) & (boxes[:, 2] <= bottom + 0.7 * height)
        )
        # Only beside printed letters: a gap in the line may have been filled in by hand.
        gaps = np.maximum(
            boxes[within, 1, None] - members[:, 3], members[:, 1] - boxes[within, 3, None]
        )
        printed[within[gaps.min(axis=1) < 3.5 * height]] = True
    return printed


def _in_a_copied_passage(boxes: Integers, twin: Integers) -> Mask:
    """Handwriting copied twice onto a sheet recurs too, but all of it at the same offset."""
    offsets = np.abs(boxes[twin, :2] - boxes[:, :2]) // 6
    _, kind, alike = np.unique(offsets, axis=0, return_inverse=True, return_counts=True)
    return np.asarray(alike[kind] >= 2 * FEWEST_TWINS)


@kernel
def _neighbours(boxes: Floats) -> tuple[Integers, Integers]:
    """For boxes sorted by left side: the next on each one's line, and how many nearby have the
    same top and bottom.
    """
    following = np.arange(len(boxes))
    peers = np.zeros(len(boxes), np.int64)
    for one in range(len(boxes)):
        top, _, bottom, right = boxes[one]
        height = bottom - top
        tolerance = 0.55 + 0.02 * height
        for other in range(one + 1, len(boxes)):
            gap = boxes[other, 1] - right
            if gap > 8 * height:
                break
            other_height = boxes[other, 2] - boxes[other, 0]
            shared = min(bottom, boxes[other, 2]) - max(top, boxes[other, 0])
            if shared < 0.45 * max(height, other_height):
                continue
            if following[one] == one and gap < 2 * height:
                following[one] = other
            if max(abs(boxes[other, 0] - top), abs(boxes[other, 2] - bottom)) <= tolerance:
                peers[one] += 1
                peers[other] += 1
    return following, peers


@kernel
def _twins(mask: Bytes, boxes: Integers, perimeters: Floats) -> Integers:
    """For each shape another just like it, or -1."""
    twin = np.full(len(boxes), -1)
    for one in range(len(boxes)):
        rows, columns = boxes[one, 2] - boxes[one, 0] + 1, boxes[one, 3] - boxes[one, 1] + 1
        # Bare strokes and dots look alike in any hand.
        if twin[one] >= 0 or perimeters[one] < 2.6 * max(rows, columns):
            continue
        allowed = perimeters[one] * min(0.2 + 0.011 * max(rows, columns), 0.7)
        tries = 0
        for other in range(len(boxes)):
            extra_rows = boxes[other, 2] - boxes[other, 0] + 1 - rows
            extra_columns = boxes[other, 3] - boxes[other, 1] + 1 - columns
            if other == one or max(abs(extra_rows), abs(extra_columns)) > 1:
                continue
            unlike = 0
            for row in range(min(rows, rows + extra_rows)):
                for column in range(min(columns, columns + extra_columns)):
                    mine = mask[boxes[one, 0] + row, boxes[one, 1] + column]
                    unlike += mine != mask[boxes[other, 0] + row, boxes[other, 1] + column]
            if unlike <= allowed:
                twin[one], twin[other] = other, one
            tries += 1
            if twin[one] >= 0 or tries == 40:
                break
    return twin
