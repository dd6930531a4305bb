"""Tell marks from paper, whatever the light, the tint and the darkness of the pen."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.compiled import kernel

COARSE = 4
"""Paper brightness and pen darkness vary slowly, so they are estimated at this reduction."""
WIDEST_STROKE = 9
"""In coarse pixels. Anything wider in both directions is background."""
EDGE_LEVEL = 0.42
"""A stroke's edge lies at this share of the darkest ink nearby."""
FAINTEST = 22
"""Marks that darken the paper by less than this (of 255) are show-through or grain."""
NOISE_MARGIN = 5.0
GRAIN_MARGIN = 5.0
TEXTURED = 12.0
"""No paper's grain has so great a standard deviation."""
TILE = 64
"""In pixels: the squares among which smooth paper is sought."""
NOISY, DENOISING = 2.5, 0.7
"""Grain with this standard deviation is smoothed over this many pixels."""
EDGE_MARGIN = 2.5
"""An edge lies at least this many of the grain's standard deviations above the paper."""
USUAL_PEN_PERCENTILE, GHOST = 75, 0.12
"""A mark with less than this share of the usual pen's darkness is show-through."""
HIGHEST_FLOOR = 130
FLOOR_RANGE, EDGE_RANGE = (2.5, 6.0), 1.6
"""The factors by which the examiner's threshold can lower and raise the floor, and move an edge."""
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Marks:
    mask: Bytes
    """1 on every mark."""
    darkness: Bytes
    """From 0 for bare paper to 255 for black."""
    peaks: Bytes
    """The darkest ink nearby, reduced by COARSE."""
    paper: Bytes
    """The brightness of the bare paper, reduced by COARSE."""
    grain: tuple[float, float]
    """The bare paper's darkness, and its standard deviation."""
    two_toned: bool
    """The scan was black and white, with no greys."""
    unevenness: float
    """How much darker the dimmest part of the paper is than the brightest, from 0 to 1."""


def with_neighbours(image: Bytes) -> tuple[Bytes, ...]:
    """The pixels of some rows, and then those above, below and beside each."""
    apart = max(16, len(image) // 150)
    above, row, below = (image[first : len(image) - 2 + first : apart] for first in range(3))
    return row[:, 1:-1], above[:, 1:-1], below[:, 1:-1], row[:, :-2], row[:, 2:]


def find_marks(grey: Bytes, threshold: float = 0.0) -> Marks:
    """Divide by the paper's brightness, then cut each stroke at a share of its own darkness.
    `threshold` runs from -1, which takes the faintest marks, to 1, which takes only the darkest.
    """
    rows, columns = grey.shape
    whole = grey[: rows - rows % COARSE, : columns - columns % COARSE]  # far quicker to reduce
    size = (columns // COARSE, rows // COARSE)
    small = np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_AREA))
    paper = _paper_brightness(small)
    darkness = np.invert(grey, order="C")
    if paper.min() < 255:
        _divide_out(darkness, np.asarray(cv2.resize(paper, (columns, len(paper)))))
    level, noise = grain_of(darkness)
    if noise > NOISY:
        darkness = np.asarray(cv2.GaussianBlur(darkness, (3, 3), DENOISING))
        level, noise = grain_of(darkness)

    maxima = _block_maxima(darkness)
    peaks = np.asarray(cv2.dilate(maxima, _SQUARE))
    floor = _local_floor(maxima, level + max(FAINTEST, NOISE_MARGIN * noise))
    if threshold:
        floor = np.asarray(
            cv2.convertScaleAbs(floor, alpha=FLOOR_RANGE[threshold > 0] ** threshold)
        )
    marked = peaks[::2, ::2][peaks[::2, ::2] > floor[::2, ::2]]
    some = marked[:: len(marked) // 5000 + 1]
    strongest = percentile(some, USUAL_PEN_PERCENTILE)
    share = EDGE_LEVEL * EDGE_RANGE**threshold
    edge = np.maximum(level + share * (np.arange(256) - level), level + EDGE_MARGIN * noise)
    edge[: int(GHOST * strongest * min(1, 1 + threshold))] = 255
    thresholds = np.asarray(cv2.LUT(peaks, np.minimum(edge, 255).astype(np.uint8)))
    thresholds |= cv2.compare(peaks, floor, cv2.CMP_LE)
    dim, bright = (percentile(paper[::8, ::8], percent) for percent in (5, 95))
    unevenness = float(1 - dim / max(bright, 1))
    two_toned = not cv2.countNonZero(cv2.inRange(grey[::7], 1, 254))
    mask = _above(darkness, thresholds)
    return Marks(mask, darkness, peaks, paper, (level, noise), two_toned, unevenness)


def percentile(levels: Bytes, percent: float) -> int:
    """Of grey levels, by counting them. 0 if there are none."""
    counts = np.bincount(levels.ravel(), minlength=1).cumsum()
    return int(counts.searchsorted(counts[-1] * percent / 100))


def _local_floor(maxima: Bytes, least: float) -> Bytes:
    """How dark a mark must be to rise above the grain, which is worse in shade or on a stain."""
    between_marks = np.ascontiguousarray(cv2.erode(maxima, _SQUARE)[::4, ::4])
    grain = cv2.dilate(
        cv2.medianBlur(cv2.medianBlur(between_marks, 5), 5), np.ones((7, 7), np.uint8)
    )
    floor = np.clip(GRAIN_MARGIN * np.asarray(grain, np.float32), least, max(least, HIGHEST_FLOOR))
    return np.asarray(cv2.resize(np.minimum(floor, 255).astype(np.uint8), maxima.shape[::-1]))


def _paper_brightness(small: Bytes) -> Bytes:
    # The median keeps the closing from riding on the peaks of sensor noise.
    closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((WIDEST_STROKE,) * 2, np.uint8))
    return np.asarray(np.maximum(cv2.medianBlur(closed, 3), 1), np.uint8)


def grain_of(darkness: Bytes) -> tuple[float, float]:
    """The bare paper's level and standard deviation. Most of any page is paper."""
    level, noise = _spread(darkness[::5, ::7])
    if noise < TEXTURED or min(darkness.shape) < 8 * TILE:
        return level, noise
    # Unless it is a note on a large rough desk: then the paper is the smoothest part.
    rows, columns = np.array(darkness.shape) // TILE
    some = darkness[: rows * TILE : 8, : columns * TILE : 8].reshape(rows, TILE // 8, columns, -1)
    tiles = some.swapaxes(1, 2).reshape(rows * columns, -1)
    return _spread(tiles[np.argsort(np.median(tiles, axis=1))[: len(tiles) // 16]])


def _spread(samples: Bytes) -> tuple[float, float]:
    """A normal's quartile is 0.674 standard deviations from its median, and its 65th percentile
    0.385. The second serves where white paper is clipped.
    """
    counts = np.bincount(samples.ravel(), minlength=256).cumsum()
    quarter, half, upper = np.searchsorted(counts, counts[-1] * np.array([0.25, 0.5, 0.65]))
    return float(half), float(max((half - quarter) / 0.674, min(upper - half, 3) / 0.385 / 2))


@kernel
def _divide_out(darkness: Bytes, paper: Bytes) -> None:
    """Makes darkness relative to the paper, whose rows are still coarse."""
    white = np.float32(255)
    for row in range(len(darkness)):
        place = max((row + 0.5) * len(paper) / len(darkness) - 0.5, 0.0)
        above, below = paper[int(place)], paper[min(int(place) + 1, len(paper) - 1)]
        line, share = darkness[row], np.float32(place - int(place))
        for column in range(len(line)):
            bare = above[column] + share * (np.float32(below[column]) - np.float32(above[column]))
            light = min(white * (white - line[column]) / bare, white)
            line[column] = np.int32(np.float32(255.5) - light)


@kernel
def _block_maxima(image: Bytes) -> Bytes:
    rows, columns = image.shape
    maxima = np.zeros((-(-rows // COARSE), -(-columns // COARSE)), np.uint8)
    strip = np.zeros(maxima.shape[1] * COARSE, np.uint8)
    for block_row in range(maxima.shape[0]):
        strip[:] = 0
        for row in range(block_row * COARSE, min(rows, (block_row + 1) * COARSE)):
            for column in range(columns):
                strip[column] = max(strip[column], image[row, column])
        for block in range(maxima.shape[1]):
            darkest = strip[block * COARSE]
            for within in range(1, COARSE):
                darkest = max(darkest, strip[block * COARSE + within])
            maxima[block_row, block] = darkest
    return maxima


@kernel
def _above(image: Bytes, coarse_thresholds: Bytes) -> Bytes:
    mask = np.empty(image.shape, np.uint8)
    strip = np.empty(coarse_thresholds.shape[1] * COARSE, np.uint8)
    for row in range(len(image)):
        for block in range(0 if row % COARSE else coarse_thresholds.shape[1]):
            for within in range(COARSE):
                strip[block * COARSE + within] = coarse_thresholds[row // COARSE, block]
        for column in range(image.shape[1]):
            mask[row, column] = image[row, column] > strip[column]
    return mask
