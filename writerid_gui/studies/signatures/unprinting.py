"""Part a signature from the print and stamps that it touches."""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.studies.signatures.pen_path import follow

OTHER_HUE = 0.06
"""Between the shares of light that two inks absorb in each channel."""
RARER_INK = 0.15
"""The share of the print nearby that a stamp's ink must make up."""
IN_PRINT = 0.8
"""A stroke with more of its length in a row of print is a letter of it."""


def without_print(
    ink: Bytes, pixels: Bytes, darkness: Bytes, printed: Mask, strips: Mask, pen: float
) -> Bytes:
    """The ink less what has the hue of the `printed` marks or, failing that, less the strokes
    that stay within the `strips` of print.
    """
    if pixels.ndim == 3 and printed.any() and (clear := (ink > 0) & ~strips).any():
        hues = _hues(pixels, darkness)
        own, of_print = np.median(hues[clear], axis=0), hues[printed]
        usual = np.median(of_print, axis=0)
        oddness = np.linalg.norm(of_print - usual, axis=1)
        rarer = np.median(of_print[oddness >= np.quantile(oddness, 1 - RARER_INK)], axis=0)
        others = [one for one in (usual, rarer) if np.linalg.norm(own - one) > OTHER_HUE]
        # Where both inks lie, the pen's hue shows only in part.
        mine = [(hues - one) @ (own - one) > np.sum((own - one) ** 2) / 3 for one in others]
        nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(pen) + 1,) * 2)
        ink = ink & cv2.morphologyEx(ink & np.all([ink > 0, *mine], axis=0), cv2.MORPH_CLOSE, nib)
        if np.linalg.norm(own - usual) > OTHER_HUE:
            return ink
    if not ink[strips].any() or (path := follow(ink, darkness)) is None:
        return ink
    places = np.rint(path.points).astype(np.int32).clip(0, np.array(ink.shape) - 1)
    lines = (places[stroke] for stroke in path.strokes)
    crossing = [line[:, ::-1] for line in lines if strips[*line.T].mean() < IN_PRINT]
    followed = cv2.polylines(np.zeros_like(ink), crossing, False, (1,), round(path.pen))
    return np.asarray(ink & (followed | ~strips), np.uint8)


def _hues(pixels: Bytes, darkness: Bytes) -> Floats:
    """Each channel's share of the light that the ink absorbs."""
    paper = np.median(pixels[darkness <= np.median(darkness)], axis=0) + 1
    absorbed = np.asarray(cv2.blur(np.abs(1 - pixels / paper.astype(np.float32)), (3, 3))) + 0.01
    return np.asarray(absorbed / absorbed.sum(axis=2, keepdims=True))
