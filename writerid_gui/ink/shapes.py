"""Sort connected marks by size: specks and letters."""

import numpy as np

from writerid_gui.arrays import Floats, Mask
from writerid_gui.ink.outlines import Edges, Outlines

SHORTEST_OUTLINE = 9
SPECK = 0.3
"""An outline shorter than this share of the rough size is dirt."""
LONGEST_WEIGHED = 1500
"""In pixels of outline."""
NARROWEST_LETTER = 0.25
"""As a share of the rough size."""
SPRAWLING, LARGEST_LETTER = 80.0, 25
"""In pixels, and in pen widths. A mark beyond both is more than one letter."""
MEASURED_POINTS = 1500
CROSSING = 1.5
"""A width this many times the median is of two strokes, or along one."""
LONE = 0.3
"""The quantile of widths that is free of strokes that have run together."""


def rough_size(outlines: Outlines) -> float:
    """The narrower side of a typical mark: about a letter's height, whichever way the page lies."""
    if not outlines.shape_count:
        return 0
    boxes, lengths = outlines.boxes, outlines.perimeters
    sides = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) + 1
    order = np.argsort(sides)
    # Neither a shower of specks nor one sprawling mark may decide.
    weights = np.where(lengths < 3 * SHORTEST_OUTLINE, 0, np.minimum(lengths, LONGEST_WEIGHED))
    weights = weights[order].cumsum()
    return float(sides[order][np.searchsorted(weights, weights[-1] / 2)])


def size_of_letters(outlines: Outlines) -> float:
    """The rough size, but no more than the pen could have written. A signature is one sprawling
    mark, and edges that are smoothed for a letter of that size miss its strokes.
    """
    if (size := rough_size(outlines)) <= SPRAWLING:
        return size
    return min(size, max(SPRAWLING, LARGEST_LETTER * outlines.mean_width))


def dust(outlines: Outlines) -> Mask:
    """Marks too small to have a shape."""
    return outlines.perimeters < SHORTEST_OUTLINE


def specks(outlines: Outlines, size: float) -> Mask:
    """Marks too small to be anything, and small ones with no letter near to be the dot of."""
    boxes, lengths = outlines.boxes, outlines.perimeters
    letter = (lengths > 2 * size) & (
        (boxes[:, 2:] - boxes[:, :2]).min(axis=1) > NARROWEST_LETTER * size
    )
    cells = (boxes / size).astype(np.int64)
    near = np.zeros(cells[:, 2:].max(axis=0) + 1, np.bool_)
    for top, left, bottom, right in cells[letter].tolist():
        near[max(top - 2, 0) : bottom + 3, max(left - 2, 0) : right + 3] = True
    return (lengths < max(SHORTEST_OUTLINE, SPECK * size)) | ~near[cells[:, 0], cells[:, 1]]


def pen_width(edges: Edges) -> float:
    """The usual width of a stroke, in pixels."""
    return usual_width(edges.widths)


def usual_width(widths: Floats) -> float:
    """The mean of those widths that are across a single stroke."""
    some = np.sort(widths[:: len(widths) // MEASURED_POINTS | 1])
    return float(some[some < CROSSING * some[len(some) // 2]].mean())


def broadest_width(edges: Edges) -> float:
    """The usual width of strokes in the direction where it is greatest, as with a broad nib."""
    ways = _by_direction(edges, 4)
    return max(usual_width(some) for some in ways if len(some) >= sum(map(len, ways)) / 8)


def widths_by_direction(edges: Edges) -> Floats:
    """The width of a lone stroke across each of eight directions, from level through upright."""
    usual = pen_width(edges)
    ways = (np.sort(some) for some in _by_direction(edges, 8))
    return np.array([some[int(LONE * len(some))] if len(some) > 9 else usual for some in ways])


def _by_direction(edges: Edges, count: int) -> list[Floats]:
    every = len(edges.widths) // MEASURED_POINTS | 1
    widths, (down, right) = edges.widths[::every], edges.normals[::every].T
    way = np.rint(np.arctan2(down, right) * count / np.pi).astype(np.int64) % count
    return [widths[way == one] for one in range(count)]
