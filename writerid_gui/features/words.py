"""Descriptors of single words, with most of what comes from their spelling taken out."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.features.descriptor import Shapes
from writerid_gui.features.levels import Levels
from writerid_gui.features.vlad import sum_residuals


@dataclass(frozen=True, eq=False)
class WordAxes:
    spelling: Levels
    """The main ways in which one writer's words differ from one another."""
    capitals: Floats
    """The direction in which shapes move when capitals take the place of small letters."""


def shape_vectors(shapes: Shapes, part_of: Integers, parts: int) -> Floats:
    """(parts, SHAPE_LENGTH). `part_of` gives a part for each of the shapes."""
    sized = zip(shapes.pooled, shapes.codebook.vocabularies, strict=True)
    sums = [sum_residuals(one.shapes, one.nearest, of.words, part_of, parts) for one, of in sized]
    return shapes.vectors(np.stack(sums, axis=1))


def likeness_of_parts(vectors: Floats, axes: WordAxes) -> Floats:
    """Every product of two, less that along the axes of spelling."""
    spelled = axes.spelling.products(vectors)
    return np.asarray(np.dot(vectors, vectors.T) - spelled @ spelled.T, np.float64)
