"""Descriptors of single words, with most of what comes from their spelling taken out."""

from functools import cache

import numpy as np

from writerid_gui.arrays import Floats, Integers, unit
from writerid_gui.features.descriptor import SHAPE_LENGTH, Description, evened
from writerid_gui.features.levels import Levels
from writerid_gui.features.vlad import sum_residuals
from writerid_gui.resources import learned


@cache
def spelling_axes() -> Levels:
    """The main ways in which one writer's words differ from one another."""
    arrays = learned("spelling")
    return Levels(arrays["levels"], arrays["steps"].ravel())


@cache
def capitals_axis() -> Floats:
    """The direction in which shapes move when capitals take the place of small letters."""
    arrays = learned("kinds")
    row = arrays["names"].tolist().index("capitals")
    return np.asarray(arrays["levels"][row, :SHAPE_LENGTH] * arrays["steps"][row], np.float32)


def shape_vectors(description: Description, part_of: Integers, parts: int) -> Floats:
    """(parts, SHAPE_LENGTH). `part_of` gives a part for each of the description's points."""
    sized = zip(description.pooled, description.model.vocabularies, strict=True)
    sums = (sum_residuals(one.shapes, one.nearest, of.words, part_of, parts) for one, of in sized)
    return unit(np.hstack([np.array(list(map(evened, by_part))) for by_part in sums]))


def likeness_of_parts(vectors: Floats) -> Floats:
    """Every product of two, less that along the axes of spelling."""
    spelled = spelling_axes().products(vectors)
    return np.asarray(np.dot(vectors, vectors.T) - spelled @ spelled.T, np.float64)
