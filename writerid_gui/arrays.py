"""Array types and helpers that every layer uses. Images are always indexed (row, column)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]

Point = tuple[float, float]
"""(row, column)."""

Box = tuple[int, int, int, int]
"""(top, left, bottom, right), the last two exclusive."""


def unit(vectors: Floats) -> Floats:
    """Along the last axis, as float32. A vector of zeros stays so."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)
