"""Many vectors, held as whole numbers and a step for each.

A search passes over them several times, and a byte a number is what keeps that quick.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from writerid_gui.arrays import Floats, Integers
from writerid_gui.compiled import kernel

FEW_VECTORS = 24
"""Up to this many, BLAS spends longer copying the rows than multiplying by them."""

Numbers = NDArray[Any]
"""int8, or float32 for vectors that were never rounded."""
Four = tuple[np.float32, np.float32, np.float32, np.float32]


@dataclass(frozen=True, eq=False)
class Levels:
    levels: Numbers
    """(rows, length)."""
    steps: Floats
    _floats: list[Floats] = field(default_factory=list, init=False, repr=False)

    @classmethod
    def of(cls, vectors: Floats) -> "Levels":
        return cls(vectors, np.ones(len(vectors), np.float32))

    def __len__(self) -> int:
        return len(self.steps)

    def followed_by(self, more: "Levels") -> "Levels":
        return Levels(np.vstack([self.levels, more.levels]), np.append(self.steps, more.steps))

    def only(self, rows: Integers) -> "Levels":
        return Levels(self.levels[rows], self.steps[rows])

    @property
    def vectors(self) -> Floats:
        """Made when first needed. Not cached_property, whose lock all instances share."""
        if not self._floats:
            self._floats.append(self.levels * self.steps[:, None])
        return self._floats[0]

    def products(self, vectors: Floats, start: int = 0) -> Floats:
        """(vectors, rows), in float64. The vectors are of the numbers from `start` on."""
        if self._is_for_kernels(len(vectors)):
            mine = np.require(vectors, np.float32, ["C", "W"])
            return np.asarray(_products(mine, self.levels, start) * self.steps)
        block = self.vectors[:, start : start + vectors.shape[1]]
        return np.asarray(vectors @ block.T, np.float64)

    def sums(self, weights: Floats, block: slice) -> Floats:
        """weights @ rows, for this block of the numbers."""
        if self._is_for_kernels(2 * len(weights)):
            scaled = (weights * self.steps).astype(np.float32)
            return _sums(scaled, self.levels, block.start, block.stop)
        return np.asarray(weights.astype(np.float32) @ self.vectors[:, block])

    def _is_for_kernels(self, vectors: int) -> bool:
        return vectors <= FEW_VECTORS and self.levels.dtype == np.int8


@kernel
def _products(vectors: Floats, levels: Numbers, start: int) -> Floats:
    """Four rows by three vectors at a time, which share their loads and fit in the registers.

    It runs past the last of either by repeating it, and the excess is cut off.
    """
    out = np.empty((len(vectors) + 2, len(levels) + 3))
    for row in range(0, len(levels), 4):
        one, two = _or_last(levels, row)[start:], _or_last(levels, row + 1)[start:]
        three, four = _or_last(levels, row + 2)[start:], _or_last(levels, row + 3)[start:]
        for index in range(0, len(vectors), 3):
            x, y, z = vectors[index], _or_last(vectors, index + 1), _or_last(vectors, index + 2)
            of_x = of_y = of_z = np.float32(0), np.float32(0), np.float32(0), np.float32(0)
            for k in range(len(x)):
                seen = (
                    np.float32(one[k]),
                    np.float32(two[k]),
                    np.float32(three[k]),
                    np.float32(four[k]),
                )
                of_x, of_y, of_z = (
                    _plus(of_x, x[k], seen),
                    _plus(of_y, y[k], seen),
                    _plus(of_z, z[k], seen),
                )
            for ahead, found in enumerate((of_x, of_y, of_z)):
                for below in range(4):
                    out[index + ahead, row + below] = found[below]
    return out[: len(vectors), : len(levels)]


@kernel
def _or_last(rows: Numbers, row: int) -> Numbers:
    return rows[min(row, len(rows) - 1)]  # type: ignore[no-any-return]


@kernel
def _plus(sums: Four, weight: np.float32, values: Four) -> Four:
    (a, b, c, d), (p, q, r, s) = sums, values
    return a + weight * p, b + weight * q, c + weight * r, d + weight * s


@kernel
def _sums(weights: Floats, levels: Numbers, start: int, stop: int) -> Floats:
    out = np.zeros((len(weights), stop - start), np.float32)
    for index in range(len(weights)):
        total = out[index]
        for row in range(len(levels)):
            weight, values = weights[index, row], levels[row, start:stop]
            for k in range(len(total)):
                total[k] += weight * np.float32(values[k])
    return out
