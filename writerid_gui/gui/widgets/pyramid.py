"""Images at halving sizes, built in a worker so that painting touches few pixels."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.gui.widgets.theme import AGAINST, FOR, translucent

_SMALLEST = 256


@dataclass(frozen=True, eq=False)
class Pyramid:
    levels: tuple[Bytes, ...]
    colours: tuple[int, ...] = ()
    """For an overlay, the ARGB colour of each of the 256 values."""

    @classmethod
    def of(cls, pixels: Bytes, colours: tuple[int, ...] = ()) -> "Pyramid":
        levels = [np.ascontiguousarray(pixels)]
        while max(levels[-1].shape[:2]) > _SMALLEST and min(levels[-1].shape[:2]) > 1:
            levels.append(halved(levels[-1]))
        return cls(tuple(levels), colours)

    @property
    def nbytes(self) -> int:
        return sum(level.nbytes for level in self.levels)

    @cached_property
    def paper(self) -> tuple[int, int, int]:
        """The usual colour along the page's edges."""
        small = np.atleast_3d(self.levels[-1])
        edges = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])
        red, green, blue = np.broadcast_to(np.median(edges, axis=0), 3).astype(int).tolist()
        return red, green, blue

    def image(self, width: float) -> QImage:
        """The smallest level at least `width` wide. It borrows this pyramid's memory."""
        halvings = math.floor(math.log2(self.levels[0].shape[1] / max(width, 1)))
        image = borrow(self.levels[min(max(halvings, 0), len(self.levels) - 1)], bool(self.colours))
        if self.colours:
            image.setColorTable(self.colours)
        return image


def halved(pixels: Bytes) -> Bytes:
    half = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(half, np.uint8)


def borrow(pixels: Bytes, indexed: bool = False) -> QImage:
    """A view of contiguous pixels, valid only while they live."""
    single = QImage.Format.Format_Indexed8 if indexed else QImage.Format.Format_Grayscale8
    kind = QImage.Format.Format_RGB888 if pixels.ndim == 3 else single
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], kind)


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # PySide's stub asks for bytes
    return bytes(buffer.data().data())


def mask_overlay(mask: Mask, colour: str, *, spread: int = 0) -> Pyramid:
    """`spread` thickens the mask by that many pixels, so that lone pixels can be seen."""
    pixels = mask.astype(np.uint8) * np.uint8(255)
    if spread:
        brush = np.ones((2 * spread + 1,) * 2, np.uint8)
        pixels = np.asarray(cv2.dilate(pixels, brush), np.uint8)
    # Thin strokes average out when reduced; the steep ramp keeps them coloured.
    ramp = tuple(translucent(colour, min(255, 2 * value)).rgba() for value in range(256))
    return Pyramid.of(pixels, ramp)


def heat_overlay(heat: Floats) -> Pyramid:
    """Blue where `heat` is positive and orange where it is negative."""
    ramp = []
    for value in range(256):
        shade = QColor(FOR if value > 128 else AGAINST)
        shade.setAlphaF(min(1.0, abs(value - 128) / 56))
        ramp.append(shade.rgba())
    pixels = cv2.convertScaleAbs(np.asarray(heat, np.float32), alpha=127, beta=128)
    return Pyramid.of(np.asarray(pixels, np.uint8), tuple(ramp))
