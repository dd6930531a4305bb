"""The same real writing in other postures, pens and copies, with each version's true place."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from blemishes import BLEMISHES

from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.cleaning import clean
from writerid_gui.ink.normalise import strokes_of
from writerid_gui.ink.outlines import smooth_edges
from writerid_gui.ink.strokes import STEP, Strokes
from writerid_gui.scans import read_page

TYPICAL_SCALE = 0.8
"""Brings CSAFE's average writing at 300 dpi to the standard letter size."""
ROWS = 620
"""Of a page: five or six lines."""
BLEMISHED_VERSIONS = 4


@dataclass(frozen=True)
class Version:
    blemish: str
    """Empty for a clean one."""
    strokes: Strokes
    """As they lie on the changed page, in its pixels."""
    to_original: np.ndarray
    """The linear map, on (row, column), that undoes the change of posture."""
    shift: np.ndarray
    """To be added after that map."""
    rough_size: float


def versions_of(path, number):
    """The top of a page as it is and in a usual pen, then in a few blemishes, taken in turn."""
    rng, pixels = np.random.default_rng(number), read_page(path).pixels
    grey = pixels if pixels.ndim == 2 else pixels[..., 1]
    left, top, width, height = cv2.boundingRect((grey < 160).astype(np.uint8))
    fine = np.pad(grey[top : top + min(height, ROWS), left : left + width], 30, constant_values=255)
    usual = cv2.erode(fine, np.ones((3, 3), np.uint8))  # CSAFE's pens are all fine
    first, names = BLEMISHED_VERSIONS * number, list(BLEMISHES)
    blemishes = [names[(first + step) % len(names)] for step in range(BLEMISHED_VERSIONS)]
    found = [_version(fine, "", 0, 1, rng), _version(usual, "", 0, 1, rng)]
    found += [
        _version(usual, name, rng.normal(0, 0.25), np.exp(rng.normal(0, 0.15)), rng)
        for name in blemishes
    ]
    return [version for version in found if version]


def _version(page, blemish, slant, width, rng):
    rows, columns = page.shape
    change = np.array([(1.0, 0), (-slant, width)])
    offset = np.array([0, max(slant, 0) * rows])
    size = round(columns * width + abs(slant) * rows), rows
    as_xy = np.column_stack([change[::-1, ::-1], offset[::-1]])
    changed = cv2.warpAffine(page, as_xy, size, borderValue=255)
    try:
        letters = clean(BLEMISHES[blemish](changed, rng) if blemish else changed).letters
    except NoHandwritingError:
        return None
    pixel = changed.shape[1] / letters.mask.shape[1]
    edges = smooth_edges(letters.outlines, letters.mask, STEP / TYPICAL_SCALE / pixel)
    to_page = np.array([(pixel, 0, (pixel - 1) / 2), (0, pixel, (pixel - 1) / 2), (0, 0, 1)])
    strokes = replace(strokes_of(edges, to_page), step=edges.step * pixel)
    back = np.linalg.inv(change)
    return Version(blemish, strokes, back, -back @ offset, letters.rough_size * pixel)
