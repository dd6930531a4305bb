"""Pool local stroke shapes by how they depart from a vocabulary (VLAD; Jégou et al., 2010)."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.compiled import kernel

NEAREST = 3
"""Each shape counts towards this many words, so that a small change never moves it wholly."""
LATER_WEIGHT = 0.6
_FARTHEST = 2**31 - 1


@dataclass(frozen=True, eq=False)
class Vocabulary:
    projection: Floats
    """(128, d): keeps what varies between shapes and drops what varies between pens."""
    offset: Floats
    words: Floats
    """(k, d)."""

    def project(self, neighbourhoods: Floats) -> Floats:
        shapes = neighbourhoods @ self.projection
        shapes -= self.offset
        return shapes

    def nearest(self, shapes: Floats) -> Integers:
        """(n, NEAREST) words, the closest first."""
        return _best(self.words @ shapes.T, (self.words**2).sum(axis=1) / 2)


@dataclass(frozen=True, eq=False)
class Pooled:
    shapes: Floats
    nearest: Integers
    by_part: Floats
    """(parts, k, d) unit residuals, summed for each word within each part of the writing."""

    @property
    def sums(self) -> Floats:
        return np.asarray(self.by_part.sum(axis=0))


def pool(neighbourhoods: Floats, vocabulary: Vocabulary, part_of: Integers, parts: int) -> Pooled:
    shapes = vocabulary.project(neighbourhoods)
    nearest = vocabulary.nearest(shapes)
    return Pooled(shapes, nearest, sum_residuals(shapes, nearest, vocabulary.words, part_of, parts))


def share_out(pooled: Pooled, vocabulary: Vocabulary, shares: Floats) -> Floats:
    """Pass each sum's share of a score back to the shapes that made the sum."""
    # A sum that nearly cancels would hand out huge amounts of both signs.
    sums = pooled.sums
    worth = shares.reshape(sums.shape) * sums / (sums**2 + 0.003)
    weights = np.zeros(len(pooled.shapes), np.float32)
    for place, words in enumerate(pooled.nearest.T):
        residuals = pooled.shapes - vocabulary.words[words]
        along = (residuals * worth[words]).sum(axis=1) / np.linalg.norm(residuals, axis=1)
        weights += along * (LATER_WEIGHT if place else 1)
    return weights


@kernel
def _best(products: Floats, halved_norms: Floats) -> Integers:
    """From (words, shapes) products. Each distance carries its word's number in its low bits, so
    plain minima find both, for many shapes at once.
    """
    count = products.shape[1]
    first = np.full(count, _FARTHEST, np.int32)
    second, third = first.copy(), first.copy()
    for word in range(len(products)):
        row, halved = products[word], halved_norms[word]
        for index in range(count):
            distance = np.int32((halved - row[index]) * np.float32(65536))
            key = np.int32(distance * np.int32(1024) + np.int32(word))
            third[index] = min(third[index], max(second[index], key))
            second[index] = min(second[index], max(first[index], key))
            first[index] = min(first[index], key)
    best = np.empty((count, NEAREST), np.int64)
    for index in range(count):
        for place, keys in enumerate((first, second, third)):
            best[index, place] = keys[index] & 1023
    return best


@kernel
def sum_residuals(
    shapes: Floats, nearest: Integers, words: Floats, part_of: Integers, parts: int
) -> Floats:
    by_part = np.zeros((parts, words.shape[0], words.shape[1]), np.float32)
    for index in range(len(shapes)):
        shape, sums = shapes[index], by_part[part_of[index]]
        for place in range(NEAREST):
            word, total = words[nearest[index, place]], sums[nearest[index, place]]
            squared = np.float32(1e-9)
            for d in range(len(shape)):
                squared += (shape[d] - word[d]) ** 2
            weight = np.float32(LATER_WEIGHT if place else 1) / np.sqrt(squared)
            for d in range(len(shape)):
                total[d] += weight * (shape[d] - word[d])
    return by_part
