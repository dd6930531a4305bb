"""Separate red, violet and green stamps and corrections from blue or black writing."""

from collections.abc import Callable

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats

APART = 0.17
"""Two inks differ by at least this in hue; one ink's variation stays well inside it."""
LARGEST_SHARE = 0.6
"""Beyond this share of the ink, the coloured ink may well be the writing."""


def coloured_marks(colour: Bytes, places: Floats, mask: Callable[[], Bytes]) -> Bytes | None:
    """The marks in a second, stamp-like colour; None where the ink at `places` is all alike."""
    paper = np.median(colour[::32, ::32].reshape(-1, 3), axis=0).astype(np.float32) + 1
    rows, columns = np.clip(np.rint(places), 0, np.array(colour.shape[:2]) - 1).astype(np.int64).T
    hues = _hue(colour[rows, columns], paper)
    vivid = np.abs(hues) > APART
    if not 0.02 < vivid.mean() < LARGEST_SHARE:
        return None
    writing, stamp = np.median(hues[~vivid]), np.median(hues[vivid])
    if abs(stamp - writing) < APART:
        return None
    marks = mask()
    rows, columns = np.nonzero(marks)
    hues = _hue(colour[rows, columns], paper)
    foreign = np.zeros_like(marks)
    foreign[rows, columns] = np.abs(hues - stamp) < np.abs(hues - writing)
    return np.asarray(cv2.medianBlur(cv2.dilate(foreign, np.ones((2, 2), np.uint8)), 3) & marks)


def _hue(pixels: Bytes, paper: Floats) -> Floats:
    """Above 0 for red and violet, below for green, and near 0 for blue, black and shade."""
    red, green, blue = np.maximum(1 - pixels / paper, 0.02).T
    return np.asarray((green - np.minimum(red, np.maximum(green, blue))) / (red + green + blue))
