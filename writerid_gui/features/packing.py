"""Descriptors as rows of bytes: three float32s, then four bits a number."""

import numpy as np
from numpy.typing import NDArray

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.compiled import is_cached, kernel

HEADER = 12
"""The amount of writing, its quality, and the scale of the numbers."""
_SCALE = 8
GLANCE = 512
"""The bytes of a row that `glance` reads."""
LEVELS = 7
QUERY_LEVELS = 8000
"""The most for which a descriptor's sum of products cannot overflow 32 bits."""
RANGE = 2.4
"""Standard deviations that the levels span on each side."""


def with_header(letters: float, quality: float, scale: float, body: Bytes) -> Bytes:
    """The row that holds this body."""
    return np.concatenate([np.array([letters, quality, scale], "<f4").view(np.uint8), body])


def letters_and_quality(rows: Bytes, which: Integers) -> Floats:
    """(2, len(which))."""
    return np.ascontiguousarray(rows[which, :_SCALE]).view("<f4").T


def pack(vector: Floats, letters: float = 0, quality: float = 1) -> Bytes:
    """The vector's row. Its direction is kept, and not its length."""
    step = RANGE * max(float(np.sqrt(np.mean(vector**2))), 1e-12) / LEVELS
    levels = np.clip(np.rint(vector / step), -LEVELS, LEVELS)
    low, high = (levels + 8).astype(np.uint8).reshape(2, -1)
    scale = 1 / max(float(np.linalg.norm(levels)), 1)
    return with_header(letters, quality, scale, low | high << 4)


def unpack(rows: Bytes, which: Integers) -> Floats:
    """(len(which), length) vectors of unit length."""
    levels, steps = unpack_levels(rows, which)
    return levels * steps[:, None]


def unpack_levels(rows: Bytes, which: Integers) -> tuple[NDArray[np.int8], Floats]:
    """The whole numbers of each, and the step that gives them unit length."""
    steps = np.ascontiguousarray(rows[which, _SCALE:HEADER]).view("<f4")[:, 0]
    return _unpack(_frozen(rows), np.array(which, np.int64)), steps


def glance(rows: Bytes, which: Integers) -> Floats:
    """Short vectors of unit length, whose cosines are near those of the whole descriptors."""
    short = unpack(rows[which, : HEADER + GLANCE], np.arange(len(which)))
    short /= np.sqrt(np.einsum("ij,ij->i", short, short))[:, None] + 1e-12
    return short


def products(rows: Bytes, which: Integers, vector: Floats) -> Floats:
    """As `unpack(rows, which) @ vector`, without unpacking."""
    # Whole numbers multiply twice as fast, and give the same sum on every processor.
    step = max(float(np.abs(vector).max()), 1e-20) / QUERY_LEVELS
    levels = np.rint(vector / step).astype(np.int16)
    sums = _products(_frozen(rows), np.array(which, np.int64), levels, 8 * int(levels.sum()))
    return sums * np.float32(step)


def is_compiled() -> bool:
    """A search needs this module's kernel last, so with it all the others are compiled."""
    return is_cached(_products)


def _frozen(rows: Bytes) -> Bytes:
    """One array type for the kernels, so that they are compiled once."""
    view = np.ascontiguousarray(rows).view()
    view.flags.writeable = False
    return view


@kernel
def _unpack(rows: Bytes, which: Integers) -> NDArray[np.int8]:
    half = rows.shape[1] - HEADER
    levels = np.empty((len(which), 2 * half), np.int8)
    for index in range(len(which)):
        body, low, high = rows[which[index], HEADER:], levels[index, :half], levels[index, half:]
        for k in range(half):
            low[k] = np.int8(body[k] & np.uint8(15)) - np.int8(8)
            high[k] = np.int8(body[k] >> np.uint8(4)) - np.int8(8)
    return levels


@kernel
def _products(rows: Bytes, which: Integers, vector: Integers, centre: int) -> Floats:
    half = rows.shape[1] - HEADER
    low, high = vector[:half], vector[half:]
    out = np.empty(len(which), np.float32)
    for index in range(len(which)):
        body, total = rows[which[index], HEADER:], np.int32(0)
        for k in range(half):
            of_low = np.int32(low[k]) * np.int32(body[k] & np.uint8(15))
            total = np.int32(total + of_low + np.int32(high[k]) * np.int32(body[k] >> np.uint8(4)))
        out[index] = (total - centre) * rows[which[index], _SCALE:HEADER].view(np.float32)[0]
    return out
