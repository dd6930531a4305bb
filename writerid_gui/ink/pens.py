"""Mend what poor pens do: bridge a skipping pen's gaps, and thin a marker's strokes."""

from functools import reduce

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.compiled import kernel
from writerid_gui.ink.outlines import Edges, smooth_edges, trace
from writerid_gui.ink.paper import with_neighbours

WIDEST_GAP = 4.5
"""In pen widths, from tip to tip."""
FACING = 0.35
"""The least cosine between a tip's direction and the way to the tip opposite."""
CRUMB = 6
"""The longest outline of one, in pen widths."""
TIP_SPAN, WIDEST_TIP = 1.1, 2.0
"""In pen widths: how far along the outline on each side of a tip is judged, and how near those
two places lie.
"""
OPPOSED = -0.4
"""The greatest cosine between the normals at those places."""
FINEST_PEN = 3.0
"""In pixels. A finer pen's gaps are as wide as this one's."""
NOTCH = 0.9
"""The widest that is filled, in pen widths."""
MIDDLE = 0.75
"""Ink at this share of its stroke's greatest depth is never thinned away."""
SUBPIXEL = 3
SOLID = 0.45
"""With this share of the ink surrounded by ink, strokes are about four pixels wide."""
CRUMBLING = 8
"""Breaks of a pixel or two, to a thousand pixels of outline."""
LEAST_JOINED = 16
"""The shortest outline, in pixels, of fragments that make a stroke. Dust makes less."""


def joined_up(mask: Bytes) -> Bytes | None:
    """Fine strokes that crumbled when they were scanned in black and white, a pixel wider on each
    side. None where they are whole.
    """
    middle, *around = with_neighbours(mask)
    if np.count_nonzero(reduce(np.bitwise_and, around, middle)) >= SOLID * np.count_nonzero(middle):
        return None
    wider = np.asarray(cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))))
    outlines = trace(wider)
    outlines = outlines.only(outlines.perimeters >= LEAST_JOINED)
    strokes = outlines.painted(wider)
    breaks = cv2.connectedComponents(mask & strokes)[0] - 1 - outlines.shape_count
    return mask | strokes if 1000 * breaks > CRUMBLING * len(outlines.pixels) else None


def gaps(edges: Edges, pen: float) -> Floats:
    """(n, 2, 2) pairs of strokes' ends that face each other across a little paper."""
    span = max(2, round(TIP_SPAN * pen / edges.step))
    tips, ways = _tips(edges.points, edges.normals, edges.chain_starts(), span, WIDEST_TIP * pen)
    order = np.argsort(tips[:, 0])
    tips, ways = tips[order], ways[order]
    partner = _partners(tips, ways, WIDEST_GAP * max(pen, FINEST_PEN))
    each = np.arange(len(tips))
    mutual = (partner > each) & (partner[partner] == each)
    ends = tips - ways * np.float32(pen / 2)
    return np.stack([ends[mutual], ends[partner[mutual]]], axis=1)


def made_whole(ink: Bytes, pairs: Floats, pen: float, step: float) -> Bytes:
    """Bridge the gaps, then those that the longer strokes now point at; fill the notches; and
    drop the crumbs that join nothing. Two skipping pens would otherwise match each other.
    """
    ink = ink | _bridges(pairs, pen, ink.shape)
    ink |= _bridges(gaps(smooth_edges(trace(ink), ink, step), pen), pen, ink.shape)
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(NOTCH * pen) | 1,) * 2)
    ink = np.asarray(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, nib), np.uint8)
    outlines = trace(ink)
    return outlines.only(outlines.perimeters > CRUMB * pen).painted(ink)


def _bridges(pairs: Floats, pen: float, shape: tuple[int, ...]) -> Bytes:
    drawn = np.zeros(shape, np.uint8)
    lines = np.rint(pairs[..., ::-1] * 2**SUBPIXEL).astype(np.int32)
    cv2.polylines(drawn, list(lines), False, (1,), max(1, round(pen - 1)), shift=SUBPIXEL)
    return drawn


def excess_ink(ink: Bytes, pen: float, excess: Floats) -> Bytes:
    """What a broad pen laid beyond a fine one, given the `excess` width of its strokes in each
    direction: their sides, but never the whole of a thinner stroke.
    """
    angles = np.arange(len(excess)) * np.pi / len(excess)
    reach = int(excess.max() / 2) + 1
    down, right = np.indices((2 * reach + 1,) * 2)[..., None] - reach
    along = np.abs(down * np.sin(angles) + right * np.cos(angles))
    nib = (along <= excess.clip(min=0) / 2 + 0.3).all(axis=2).astype(np.uint8)
    core = cv2.erode(ink, nib)
    depth = cv2.distanceTransform(ink, cv2.DIST_L2, 3)
    deepest = cv2.dilate(depth, np.ones((2 * round(pen / 3) + 1,) * 2, np.uint8))
    thinner = (depth >= MIDDLE * deepest) & (cv2.dilate(core, nib) == 0)
    return np.asarray(ink & ~core & ~thinner)


@kernel
def _tips(
    points: Floats, normals: Floats, chain_starts: Integers, span: int, widest: float
) -> tuple[Floats, Floats]:
    """Where the outline doubles back on itself around ink, and the way that the stroke ran."""
    tips, ways = np.empty_like(points), np.empty_like(points)
    sharpness = np.zeros(len(points), np.float32)
    count = 0
    for chain in range(len(chain_starts) - 1):
        first, length = chain_starts[chain], chain_starts[chain + 1] - chain_starts[chain]
        reach = min(span, length // 4)
        for at in range(first, first + length if reach else first):
            back = at - reach + (length if at - reach < first else 0)
            ahead = at + reach - (length if at + reach >= first + length else 0)
            apart = np.hypot(points[ahead, 0] - points[back, 0], points[ahead, 1] - points[back, 1])
            opposed = normals[back, 0] * normals[ahead, 0] + normals[back, 1] * normals[ahead, 1]
            if opposed < OPPOSED and apart < widest:
                for axis in range(2):
                    out = points[at, axis] - (points[back, axis] + points[ahead, axis]) / 2
                    sharpness[at] -= out * normals[at, axis]
        for at in range(first, first + length):
            if sharpness[at] <= 0:
                continue
            best = True
            for offset in range(-reach, reach + 1):
                best &= sharpness[first + (at - first + offset) % length] <= sharpness[at]
            if best:
                far = min(reach + 1, length // 4)
                back, ahead = (
                    first + (at - first - far) % length,
                    first + (at - first + far) % length,
                )
                for axis in range(2):
                    tips[count, axis] = points[at, axis]
                    ways[count, axis] = (
                        2 * points[at, axis] - points[back, axis] - points[ahead, axis]
                    )
                norm = np.hypot(ways[count, 0], ways[count, 1]) + 1e-6
                ways[count, 0], ways[count, 1] = ways[count, 0] / norm, ways[count, 1] / norm
                count += 1
    return tips[:count], ways[:count]


@kernel
def _partners(tips: Floats, ways: Floats, widest: float) -> Integers:
    """For tips sorted by row, the one that best continues each, or itself."""
    partner, least = np.arange(len(tips)), np.full(len(tips), widest)
    for one in range(len(tips)):
        for other in range(one + 1, len(tips)):
            down, right = tips[other, 0] - tips[one, 0], tips[other, 1] - tips[one, 1]
            if down > widest:
                break
            apart = np.sqrt(down * down + right * right) + 1e-6
            towards = (down * ways[one, 0] + right * ways[one, 1]) / apart
            back = -(down * ways[other, 0] + right * ways[other, 1]) / apart
            if min(towards, back) > FACING:
                cost = apart * 2 / (towards + back)
                for this, that in ((one, other), (other, one)):
                    if cost < least[this]:
                        partner[this], least[this] = that, cost
    return partner
