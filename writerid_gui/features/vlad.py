"""Pool local stroke shapes by how they depart from a vocabulary (VLAD; Jégou et al., 2010)."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.compiled import kernel
from writerid_gui.features.symmetry import PARTS, dimensions_by_part

NEAREST = 3
"""Each shape counts towards this many words, so that a small change never moves it wholly."""
LATER_WEIGHT = 0.6
_FARTHEST = 2**31 - 1
_AT_ONCE = 500
"""So many shapes, and their products with the words, fit in the processor's cache."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    projection: Floats
    """(128, d): keeps what varies between shapes and drops what varies between pens."""
    offset: Floats
    words: Floats
    """(k, d): a quarter of them, and then their images in each mirror."""
    signs: Floats
    """(PARTS, d): what each mirror does to each dimension of a shape."""
    _by_part: tuple[Integers, Floats] = field(init=False, repr=False)
    """Each part's dimensions, and the first quarter of the words in those."""

    def __post_init__(self) -> None:
        dimensions, is_own = dimensions_by_part(self.signs)
        originals = self.words[: len(self.words) // PARTS, dimensions] * is_own
        object.__setattr__(self, "_by_part", (dimensions, originals.swapaxes(0, 1).copy()))

    def project(self, neighbourhoods: Floats) -> Floats:
        shapes = neighbourhoods @ self.projection
        shapes -= self.offset
        return shapes

    def nearest(self, shapes: Floats) -> Integers:
        """(n, NEAREST) words, the closest first."""
        dimensions, originals = self._by_part
        halved_norms = np.vecdot(originals, originals).sum(axis=0) / 2
        return _best(originals @ cv2.transpose(shapes)[dimensions], halved_norms)


@dataclass(frozen=True, eq=False)
class Pooled:
    shapes: Floats
    nearest: Integers
    by_part: Floats
    """(parts, k, d) unit residuals, summed for each word within each part of the writing."""

    @property
    def sums(self) -> Floats:
        return np.asarray(self.by_part.sum(axis=0))

    def upside_down(self, vocabulary: Vocabulary) -> "Pooled":
        """Seen in both mirrors, which reverses the order of the words' four blocks."""
        signs, words = vocabulary.signs[-1], np.arange(len(vocabulary.words))
        image_of = words.reshape(PARTS, -1)[::-1].ravel()
        return Pooled(
            self.shapes * signs, image_of[self.nearest], self.by_part[:, image_of] * signs
        )


def pool(neighbourhoods: Floats, vocabulary: Vocabulary, part_of: Integers, parts: int) -> Pooled:
    """The neighbourhoods as shapes, with their nearest words and their sums by part."""
    shapes = np.empty((len(neighbourhoods), len(vocabulary.offset)), np.float32)
    nearest = np.empty((len(shapes), NEAREST), np.int64)
    for first in range(0, len(shapes), _AT_ONCE):
        some = slice(first, first + _AT_ONCE)
        shapes[some] = vocabulary.project(neighbourhoods[some])
        nearest[some] = vocabulary.nearest(shapes[some])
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
    """From (PARTS, k / PARTS, shapes) products in each part's dimensions alone, whose sums and
    differences are the products with a word's four images.

    Each distance carries its word's number in its low bits, so plain minima find both, for many
    shapes at once.
    """
    _, originals, count = products.shape
    first = np.full(count, _FARTHEST, np.int32)
    second, third = first.copy(), first.copy()
    for word in range(PARTS * originals):
        mirror, original = divmod(word, originals)
        sideways, upside_down = np.float32(1 - mirror % 2 * 2), np.float32(1 - mirror // 2 * 2)
        a, b = products[0, original], products[1, original]
        c, d = products[2, original], products[3, original]
        halved = halved_norms[original]
        for index in range(count):
            product = (
                a[index] + sideways * b[index] + upside_down * (c[index] + sideways * d[index])
            )
            distance = np.int32((halved - product) * np.float32(65536))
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
    """(parts, k, d) sums of the unit vectors from each word to the shapes near it."""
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
