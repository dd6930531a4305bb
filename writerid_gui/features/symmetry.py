"""Part a descriptor by what a mirror does to it.

Tremor, jitter, JPEG blocks and halftone look the same in a mirror, and handwriting does not. The
vocabulary holds each word with its three mirror images, so mirroring a page only exchanges four
blocks of its sums. Their sums and differences (a Hadamard transform) are four parts: the first is
the same in any mirror and takes up such blemishes, and each other changes sign in two of the three.
"""

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask

MIRRORS = ((False, False), (True, False), (False, True), (True, True))
"""Sideways, and upside down."""
PARTS = len(MIRRORS)
_HADAMARD = np.array([(1, 1, 1, 1), (1, -1, 1, -1), (1, 1, -1, -1), (1, -1, -1, 1)], np.float32) / 2


def by_symmetry(sums: Floats, signs: Floats) -> Floats:
    """(..., PARTS, n) from (..., sizes, words, d). `signs` is (sizes, PARTS, d)."""
    *samples, sizes, _, dimensions = sums.shape
    unmirrored = sums.reshape(*samples, sizes, PARTS, -1, dimensions) * signs[:, :, None]
    parts = _HADAMARD @ unmirrored.reshape(*samples, sizes, PARTS, -1)
    return np.asarray(parts.swapaxes(-3, -2).reshape(*samples, PARTS, -1))


def dimensions_by_part(signs: Floats) -> tuple[Integers, Mask]:
    """From (PARTS, d) signs: the dimensions that mirrors change as they do each part, in rows of
    one length, and which of those are more than padding.
    """
    is_own = _HADAMARD @ signs > 1
    dimensions = np.argsort(~is_own, axis=1, kind="stable")[:, : is_own.sum(axis=1).max()]
    return dimensions, np.take_along_axis(is_own, dimensions, axis=1)


def by_word(parts: Floats, signs: Floats) -> Floats:
    """The inverse of `by_symmetry`, for one sample."""
    sizes, _, dimensions = signs.shape
    unmirrored = _HADAMARD @ parts.reshape(PARTS, sizes, -1).swapaxes(0, 1)
    sums = unmirrored.reshape(sizes, PARTS, -1, dimensions) * signs[:, :, None]
    return np.asarray(sums.reshape(sizes, -1, dimensions))
