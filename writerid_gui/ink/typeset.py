"""Signs of machine print, in any script or typeface, for the finder to weigh.

Printed letters recur exactly, stand exactly in line and are square to it. Neat handwriting does
each now and then, but not all along a line. The finder's weights were learned with these constants.
"""

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.compiled import kernel

SMALLEST_LETTER = 4
IN_LINE, IN_LINE_PER_ROW = 0.55, 0.02
"""In pixels: how far two letters' tops and bottoms may differ, and more for each of their rows."""
NEIGHBOURS_WITHIN = 8
"""In letter heights."""
TWINS = 4
"""A word that was copied and pasted has one twin. A printed letter has many."""
MOST_TRIES = 200
SQUARE, NEARLY_SQUARE = 0.07, 0.45
"""Sines of an edge's angle to the line, or to the upright."""
BAND, STRETCH, BANDS_AROUND = 0.6, 40, 8
"""In steps: the depth and the length of the bands in which edges line up."""


def signs_of_type(points: Floats, normals: Floats, shapes: Integers, boxes: Floats) -> Floats:
    """(marks, 4): how unlike each mark is to its nearest, second and fourth twin, on a log scale,
    and how many neighbours stand exactly in line with it. All is measured on the level page.
    """
    signs = np.zeros((len(boxes), 4), np.float32)
    letters = np.flatnonzero(boxes[:, 2] - boxes[:, 0] >= SMALLEST_LETTER)
    letters = letters[np.argsort(boxes[letters, 1], kind="stable")]
    signs[letters, 3] = np.minimum(_peers(boxes[letters]), 4) / 2
    forms = _forms(points, normals, shapes, len(boxes))
    order = np.argsort(forms[:, 0], kind="stable")
    signs[order, :3] = 0.8 * np.log(_twin_distances(forms[order])[:, [0, 1, 3]] + 2e-4) + 3
    return signs


def squareness(points: Floats, normals: Floats, starts: Integers) -> Floats:
    """(pieces, 6): for level edges and then upright ones, the share of each piece that is exactly
    so, and how much other edge lies in the same band: in all, and beside the bands around it.
    `points` are in steps, from (0, 0).
    """
    upright = _in_bands(points[:, ::-1].copy(), normals[:, ::-1].copy(), starts)
    return np.hstack([_in_bands(points, normals, starts), upright])


@kernel
def _in_bands(points: Floats, normals: Floats, starts: Integers) -> Floats:
    rows = columns = 0
    for at in range(len(points)):
        rows = max(rows, int(points[at, 0] / BAND))
        columns = max(columns, int(points[at, 1] / STRETCH))
    counts = np.zeros((2, columns + 3, rows + 2 * BANDS_AROUND + 1), np.uint8)
    for at in range(len(points)):
        if abs(normals[at, 1]) < NEARLY_SQUARE:
            band, stretch = int(points[at, 0] / BAND) + BANDS_AROUND, int(points[at, 1] / STRETCH)
            counts[int(normals[at, 0] > 0), stretch + 1, band] += 1
    out = np.zeros((len(starts) - 1, 3), np.float32)
    for piece in range(len(out)):
        squarest, length = starts[piece], starts[piece + 1] - starts[piece]
        for at in range(starts[piece], starts[piece + 1]):
            out[piece, 0] += 3 * max(1 - abs(normals[at, 1]) / (2 * SQUARE), 0) / length
            if abs(normals[at, 1]) < abs(normals[squarest, 1]):
                squarest = at
        if abs(normals[squarest, 1]) >= NEARLY_SQUARE:
            continue
        band, stretch = int(points[squarest, 0] / BAND), int(points[squarest, 1] / STRETCH)
        near = around = 0.0
        for column in range(stretch, stretch + 3):
            bands = counts[int(normals[squarest, 0] > 0), column, band:]
            for offset in range(2 * BANDS_AROUND + 1):
                around += bands[offset]
            near += bands[BANDS_AROUND - 1] + bands[BANDS_AROUND] + bands[BANDS_AROUND + 1]
        out[piece, 1], out[piece, 2] = np.log(near) / 2, 4 * near / (around + 8)
    return out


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
def _forms(points: Floats, normals: Floats, shapes: Integers, count: int) -> Floats:
    """(marks, 40): each one's width and height, and its edges' directions in a soft 3 x 3 grid.
    Both come from moments, so that a shift by part of a pixel changes next to nothing.
    """
    sums = np.zeros((count, 5))
    for at, shape in enumerate(shapes):
        sums[shape, 4] += 1
        for axis in range(2):
            sums[shape, axis] += points[at, axis]
            sums[shape, axis + 2] += np.float64(points[at, axis]) ** 2
    forms = np.zeros((count, 40), np.float32)
    for shape in range(count):
        for axis in range(2):
            sums[shape, axis] /= max(sums[shape, 4], 1)
            spread = sums[shape, axis + 2] / max(sums[shape, 4], 1) - sums[shape, axis] ** 2
            sums[shape, axis + 2] = np.sqrt(max(spread, 0) + 1)
            forms[shape, 1 - axis] = np.log(sums[shape, axis + 2])
    for at, shape in enumerate(shapes):
        y = min(max((points[at, 0] - sums[shape, 0]) / sums[shape, 2] / 1.2 + 1, 0), 1.999)
        x = min(max((points[at, 1] - sums[shape, 1]) / sums[shape, 3] / 1.2 + 1, 0), 1.999)
        down, right = normals[at, 0], normals[at, 1]
        for row in range(int(y), int(y) + 2):
            for column in range(int(x), int(x) + 2):
                weight = 2 * (1 - abs(y - row)) * (1 - abs(x - column)) / sums[shape, 4]
                cell = 4 + 4 * (3 * row + column)
                forms[shape, cell] += weight * down
                forms[shape, cell + 1] += weight * right
                forms[shape, cell + 2] += weight * (down * down - right * right)
                forms[shape, cell + 3] += weight * 2 * down * right
    return forms


@kernel
def _twin_distances(forms: Floats) -> Floats:
    """For forms sorted by width, the squared distances to the TWINS nearest, up to 1."""
    nearest = np.ones((len(forms), TWINS), np.float32)
    for one in range(len(forms)):
        for other in range(one + 1, min(one + MOST_TRIES, len(forms))):
            apart = np.float32(0)
            for column in range(forms.shape[1]):
                apart += (forms[one, column] - forms[other, column]) ** 2
            for this in (one, other):
                if apart < nearest[this, TWINS - 1]:
                    rank = TWINS - 1
                    while rank and apart < nearest[this, rank - 1]:
                        nearest[this, rank], rank = nearest[this, rank - 1], rank - 1
                    nearest[this, rank] = apart
    return nearest
