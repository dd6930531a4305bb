"""Sort connected marks by size: specks, blots and letters."""

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.compiled import kernel
from writerid_gui.ink.outlines import Edges, Outlines

SHORTEST_OUTLINE = 9
SPECK = 0.3
"""An outline shorter than this share of the rough size is dirt."""
BLOT = 3.0
"""A mark this many pen widths thick all over was not drawn by the pen."""


@kernel
def boxes_of(points: Floats, shapes: Integers, count: int) -> Floats:
    """Each shape's least and greatest coordinates, as (top, left, bottom, right)."""
    boxes = np.full((count, 4), 1e9, np.float32)
    boxes[:, 2:] = -1e9
    for index in range(len(points)):
        for axis in range(2):
            boxes[shapes[index], axis] = min(boxes[shapes[index], axis], points[index, axis])
            boxes[shapes[index], axis + 2] = max(
                boxes[shapes[index], axis + 2], points[index, axis]
            )
    return boxes


def pixel_boxes(outlines: Outlines) -> Floats:
    points = outlines.pixels.astype(np.float32)
    return boxes_of(points, outlines.shape_of_pixels(), outlines.shape_count)


def perimeters(outlines: Outlines) -> Floats:
    return np.bincount(outlines.shapes, outlines.lengths).astype(np.float64)


def rough_size(outlines: Outlines) -> float:
    """The narrower side of a typical mark: about a letter's height, whichever way the page lies."""
    boxes, lengths = pixel_boxes(outlines), perimeters(outlines)
    sides = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) + 1
    order = np.argsort(sides)
    # Neither a shower of specks nor one sprawling mark may decide.
    weights = (np.minimum(lengths, 1500) * (lengths >= 3 * SHORTEST_OUTLINE))[order].cumsum()
    return float(sides[order][np.searchsorted(weights, weights[-1] / 2)])


def specks(outlines: Outlines, size: float) -> Mask:
    return perimeters(outlines) < max(SHORTEST_OUTLINE, SPECK * size)


def pen_width(edges: Edges) -> float:
    widths = edges.widths[::3]
    return float(widths[widths < 1.5 * np.median(widths)].mean())


def blots(edges: Edges, count: int) -> Mask:
    thick = np.bincount(edges.shapes, edges.widths > BLOT * pen_width(edges), count)
    return thick > 0.8 * np.bincount(edges.shapes, minlength=count)
