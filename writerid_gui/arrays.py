"""Names for the array types in use. Images are always indexed (row, column)."""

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
