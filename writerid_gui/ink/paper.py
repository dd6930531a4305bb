"""Tell marks from paper, whatever the light, the tint and the darkness of the pen."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats
from writerid_gui.compiled import kernel

COARSE = 4
"""Paper brightness and pen darkness vary slowly, so they are estimated at this reduction."""
WIDEST_STROKE = 9
"""In coarse pixels. Anything wider in both directions is background."""
EDGE_LEVEL = 0.42
"""A stroke's edge lies at this share of the darkest ink nearby."""
FAINTEST = 22
"""Marks that darken the paper by less than this (of 255) are show-through or grain."""
FAINT = 0.5
NOISE_MARGIN = 5.0
GRAIN_MARGIN = 5.0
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
    unevenness: float
    """How much darker the dimmest part of the paper is than the brightest, from 0 to 1."""


def is_dithered(pixels: Bytes) -> bool:
    """Greys made of black dots, as from a fax or a copier's photo mode, leave pinholes in ink."""
    above, row, below = (pixels[first : len(pixels) - 2 + first : 16] for first in range(3))
    hemmed = ((above | below)[:, 1:-1] | row[:, :-2] | row[:, 2:]) == 0
    return bool((row[:, 1:-1][hemmed] == 255).sum() > 30 + 0.01 * hemmed.sum())


def find_marks(grey: Bytes) -> Marks:
    """Divide by the paper's brightness, then cut each stroke at a share of its own darkness."""
    rows, columns = grey.shape
    whole = grey[: rows - rows % COARSE, : columns - columns % COARSE]  # far quicker to reduce
    size = (columns // COARSE, rows // COARSE)
    small = np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_AREA))
    if _is_negative(small):
        grey, small = ~grey, ~small
    paper = _paper_brightness(small)
    darkness = np.asarray(cv2.divide(grey, cv2.resize(paper, (columns, rows)), scale=255))
    np.invert(darkness, out=darkness)
    level, noise = _grain(darkness)
    if noise > 2.5:
        darkness = np.asarray(cv2.GaussianBlur(darkness, (3, 3), 0.7))
        level, noise = _grain(darkness)

    maxima = _block_maxima(darkness)
    peaks = np.asarray(cv2.dilate(maxima, _SQUARE))
    floor = _local_floor(maxima, level + max(FAINTEST, NOISE_MARGIN * noise))
    marked = peaks[::2, ::2][peaks[::2, ::2] > floor[::2, ::2]]
    strongest = float(np.percentile(marked[:: len(marked) // 5000 + 1], 75)) if len(marked) else 0
    edge = np.maximum(level + EDGE_LEVEL * (np.arange(256) - level), level + 2.5 * noise)
    edge[: int(0.12 * strongest)] = 255
    thresholds = np.asarray(cv2.LUT(peaks, np.minimum(edge, 255).astype(np.uint8)))
    thresholds |= cv2.compare(peaks, floor, cv2.CMP_LE)
    dim, bright = np.percentile(paper[::8, ::8], [5, 95])
    unevenness = float(1 - dim / max(bright, 1))
    return Marks(_above(darkness, thresholds), darkness, peaks, paper, unevenness)


def faint_marks(peaks: Bytes, places: Floats, shape: tuple[int, ...]) -> Bytes | None:
    """Where marks are much fainter than the writing, and apart from it: the edges of stains and
    show-through. `places` lie along all the marks, in an image of this shape. None if few are.
    """
    cells = np.clip(places * peaks.shape / shape, 0, np.array(peaks.shape) - 1).astype(np.int64)
    rows, columns = cells.T
    writing = np.percentile(peaks[rows, columns], 70)
    # A pen's own hairlines are faint too, but lie beside its full strokes.
    if (np.asarray(cv2.dilate(peaks, _SQUARE))[rows, columns] < FAINT * writing).mean() < 0.02:
        return None
    faint = peaks < FAINT * writing
    return np.asarray(
        cv2.resize(faint.view(np.uint8), shape[::-1], interpolation=cv2.INTER_NEAREST)
    )


def _local_floor(maxima: Bytes, least: float) -> Bytes:
    """How dark a mark must be to rise above the grain, which is worse in shade or on a stain."""
    between_marks = np.ascontiguousarray(cv2.erode(maxima, _SQUARE)[::4, ::4])
    grain = cv2.dilate(
        cv2.medianBlur(cv2.medianBlur(between_marks, 5), 5), np.ones((7, 7), np.uint8)
    )
    floor = np.clip(GRAIN_MARGIN * np.asarray(grain, np.float32), least, max(least, 130))
    return np.asarray(cv2.resize(np.minimum(floor, 255).astype(np.uint8), maxima.shape[::-1]))


def _is_negative(small: Bytes) -> bool:
    """Light writing on a dark ground, as from microfilm: its fine marks are the bright ones."""
    if small[::8, ::8].mean() > 128:
        return False
    detail = small.astype(np.float32) - cv2.medianBlur(small, 11)
    return bool(np.square(detail[detail > 0]).sum() > 4 * np.square(detail[detail < 0]).sum())


def _paper_brightness(small: Bytes) -> Bytes:
    # The median keeps the closing from riding on the peaks of sensor noise.
    closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((WIDEST_STROKE,) * 2, np.uint8))
    return np.asarray(np.maximum(cv2.medianBlur(closed, 3), 1), np.uint8)


def _grain(darkness: Bytes) -> tuple[float, float]:
    """The bare paper's level and standard deviation. Most of any page is paper."""
    counts = np.bincount(darkness[::5, ::7].ravel(), minlength=256).cumsum()
    quarter, half, upper = np.searchsorted(counts, counts[-1] * np.array([0.25, 0.5, 0.65]))
    return float(half), float(max((half - quarter) / 0.674, min(upper - half, 3) / 0.385 / 2))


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
        for column in range(len(strip)):
            block = column // COARSE
            maxima[block_row, block] = max(maxima[block_row, block], strip[column])
    return maxima


@kernel
def _above(image: Bytes, coarse_thresholds: Bytes) -> Bytes:
    rows, columns = image.shape
    mask = np.empty((rows, columns), np.uint8)
    strip = np.empty(columns, np.uint8)
    for row in range(rows):
        if row % COARSE == 0:
            for column in range(columns):
                strip[column] = coarse_thresholds[row // COARSE, column // COARSE]
        for column in range(columns):
            mask[row, column] = image[row, column] > strip[column]
    return mask
