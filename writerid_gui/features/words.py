"""Descriptors of single words, with most of what comes from their spelling taken out."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers, unit
from writerid_gui.features.descriptor import DIMENSIONS, WORDS, Shapes, evened
from writerid_gui.features.symmetry import PARTS, by_symmetry
from writerid_gui.features.vlad import sum_residuals


@dataclass(frozen=True, eq=False)
class WordAxes:
    spelling: Floats
    """The main ways in which one writer's words differ from one another, as orthonormal rows."""
    capitals: Floats
    """The direction in which shapes move when capitals take the place of small letters."""

    @classmethod
    def of(cls, spelling: Floats, capitals: Floats) -> "WordAxes":
        """From axes over shapes, of which only the smallest size is kept."""
        orthonormal = np.linalg.qr(_smallest(spelling).T)[0].T
        return cls(
            np.ascontiguousarray(orthonormal, np.float32), unit(_smallest(capitals[None]))[0]
        )


def shape_vectors(shapes: Shapes, part_of: Integers, parts: int) -> Floats:
    """(parts, WORDS * DIMENSIONS), of unit length. `part_of` gives a part for each of the shapes.

    They are of the smallest size alone. The larger shows more of a word's spelling, and adds
    nothing to the telling of hands.
    """
    pooled, codebook = shapes.pooled[0], shapes.codebook
    words = codebook.vocabularies[0].words
    sums = sum_residuals(pooled.shapes, pooled.nearest, words, part_of, parts)
    by_part = unit(by_symmetry(evened(sums[:, None]), codebook.signs[:1]))
    return np.asarray(by_part.reshape(parts, -1) / np.float32(np.sqrt(PARTS)))


def likeness_of_parts(vectors: Floats, axes: WordAxes) -> Floats:
    """Every product of two, less that along the axes of spelling."""
    spelled = vectors @ axes.spelling.T
    return np.asarray(np.dot(vectors, vectors.T) - spelled @ spelled.T, np.float64)


def _smallest(axes: Floats) -> Floats:
    by_part = axes.reshape(len(axes), PARTS, -1)
    return by_part[:, :, : WORDS * DIMENSIONS // PARTS].reshape(len(axes), -1)
