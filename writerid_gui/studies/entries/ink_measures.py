"""What the ink is like at each point of a page's strokes: its hue, its depth and its width."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial import KDTree

from writerid_gui.arrays import Bytes, Floats, Integers, Mask
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.strokes import LETTER_SIZE
from writerid_gui.ink.trail import resized
from writerid_gui.jobs import cores

HALO = 0.1
"""In letter sizes: blur and JPEG spread a stroke's colour this far beyond its edge."""
PAPER_REACH = 2.0
"""In letter sizes: the paper's colour is its mean over a square this wide."""
_COARSE = 4


@dataclass(frozen=True, eq=False)
class InkAtPoints:
    """Each array has a row for every point of the strokes."""

    absorbed: Floats
    """(n, channels): the light that the nearest pixels take from the paper's, summed. Blur moves
    it between pixels, and leaves the sum alone.
    """
    depth: Floats
    """(n,) the share of the light that the middle of the stroke takes."""
    clear: Mask
    """Whether it lies clear of print, ruling and stains, whose colour would mix with the ink's."""
    length: float
    """The pixels of stroke that each point stands for."""


class StrokePixels:
    """Ties the pixels in and around a page's strokes to the strokes' points."""

    def __init__(self, handwriting: Handwriting) -> None:
        shape, self._letter = handwriting.page_shape, handwriting.preparation.letter_size
        side = 2 * max(round(HALO * self._letter), 2) + 1
        brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
        own, every = (
            cv2.dilate(resized(layer.mask.view(np.uint8), shape), brush)
            for layer in (handwriting.analysed, handwriting.stages[0])
        )
        marks = resized(handwriting.stages[0].mask.view(np.uint8), shape)
        points = handwriting.points
        self._bare = (own | every) == 0
        self._pixels = np.nonzero(own)
        places = np.column_stack(self._pixels)
        self._nearest: Integers = KDTree(points).query(places, workers=cores())[1]
        self.middles = tuple(points.round().clip(0, np.subtract(shape, 1)).astype(np.int64).T)
        near_others = cv2.dilate(marks & ~own, brush, iterations=2)
        self._clear = near_others[self.middles] == 0
        self._length = handwriting.strokes.step * self._letter / LETTER_SIZE / 2

    def ink_in(self, pixels: Bytes) -> InkAtPoints:
        """The ink as this image of the page shows it."""
        channels = np.atleast_3d(pixels)
        paper = paper_colour(channels, self._bare, PAPER_REACH * self._letter)

        def absorbed_at(places: tuple[Integers, ...]) -> Floats:
            under = paper[places[0] // _COARSE, places[1] // _COARSE]
            return np.asarray(1 - channels[places] / under)

        count = len(self._clear)
        sums = [np.bincount(self._nearest, one, count) for one in absorbed_at(self._pixels).T]
        depth = absorbed_at(self.middles).mean(axis=1)
        return InkAtPoints(np.column_stack(sums), depth, self._clear, self._length)


def paper_colour(channels: Bytes, bare: Mask, reach: float) -> Floats:
    """The mean of the `bare` pixels around each place, reduced by `_COARSE`."""
    weights = bare[::_COARSE, ::_COARSE, None].astype(np.float32)
    coarse, window = channels[::_COARSE, ::_COARSE], (max(round(reach / _COARSE), 3),) * 2
    overall = np.median(coarse[::4, ::4], axis=(0, 1))
    total, share = (np.atleast_3d(cv2.blur(one, window)) for one in (coarse * weights, weights))
    return np.asarray(np.maximum((total + 0.01 * overall) / (share + 0.01), 1))
