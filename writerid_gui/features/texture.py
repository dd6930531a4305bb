"""Multi-level LPQ (Meraoumia, Korichi, Chlaoua and Bendjenna) of the normalised writing."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.features.lpq import lpq_codes
from writerid_gui.ink.strokes import Strokes, corner

ZOOM = 0.5
"""Of the standard frame. Windows are given in these pixels, in which a small letter is 12 high."""
MARGIN = 8


@dataclass(frozen=True, eq=False)
class Canvas:
    """The strokes drawn again with one pen, white on black."""

    image: Bytes
    origin: Floats
    """Where the first pixel lies in the standard frame."""

    def in_frame(self, pixels: Floats | Integers) -> Floats:
        return np.asarray(pixels / ZOOM + self.origin, np.float32)

    def codes(self, window: int) -> Bytes:
        """Each pixel's LPQ code."""
        return lpq_codes(np.pad(self.image, window // 2), window)


def redraw(strokes: Strokes) -> Canvas:
    """The strokes as an image, which no longer shows the pen that made them."""
    origin = corner(strokes.spine) - np.float32(MARGIN / ZOOM)
    # Drawn at twice the size and reduced, so that curves are smooth.
    pixels = ((strokes.spine - origin) * np.float32(2 * ZOOM) + 1).astype(np.int32)
    rows, columns = (pixels[:, axis].max() // 2 + MARGIN for axis in (0, 1))
    drawing = np.zeros((2 * rows, 2 * columns), np.uint8)
    drawing[pixels[:, 0], pixels[:, 1]] = 255
    pen = cv2.dilate(drawing, np.ones((3, 3), np.uint8))
    image = cv2.resize(pen, (int(columns), int(rows)), interpolation=cv2.INTER_AREA)
    return Canvas(np.asarray(image), origin)
