"""Separate red, violet and green stamps and corrections from blue or black writing."""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats

APART = 0.17
"""Two inks differ by at least this in hue; one ink's variation stays well inside it."""
LARGEST_SHARE = 0.6
"""Beyond this share of the ink, the coloured ink may well be the writing."""


def coloured_marks(colour: Bytes, mask: Bytes) -> Bytes | None:
    """The marks in a second, stamp-like colour; None where there is only one ink."""
    paper = np.median(colour[::16, ::16].reshape(-1, 3), axis=0).astype(np.float32) + 1
    rows, columns = np.nonzero(mask[::3, ::3])
    hues = _hue(colour[3 * rows, 3 * columns], paper)
    vivid = np.abs(hues) > APART
    if not len(hues) or not 0.02 < vivid.mean() < LARGEST_SHARE:
        return None
    writing, stamp = np.median(hues[~vivid]), np.median(hues[vivid])
    if abs(stamp - writing) < APART:
        return None
    rows, columns = np.nonzero(mask)
    hues = _hue(colour[rows, columns], paper)
    foreign = np.zeros_like(mask)
    foreign[rows, columns] = np.abs(hues - stamp) < np.abs(hues - writing)
    return np.asarray(cv2.medianBlur(cv2.dilate(foreign, np.ones((2, 2), np.uint8)), 3)) & mask


def _hue(pixels: Bytes, paper: Floats) -> Floats:
    """Above 0 for red and violet, below for green, and near 0 for blue, black and shade."""
    red, green, blue = np.maximum(1 - pixels / paper, 0.02).T
    return np.asarray((green - np.minimum(red, np.maximum(green, blue))) / (red + green + blue))
