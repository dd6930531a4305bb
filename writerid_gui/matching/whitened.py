"""The default matcher: each known page becomes a detector for what sets it apart.

A page's detector is what remains of it after a ridge regression on the fitted pages, scaled to
unit length. That is the same direction whether or not the page was itself in the fit, so pages
enrolled since the last fit compete fairly. A writer's detector is the sum of their pages',
again of unit length, so more pages sharpen it without raising strangers' scores.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from writerid_gui.arrays import Floats, Integers
from writerid_gui.features.descriptor import SHAPE_LENGTH
from writerid_gui.matching.gallery import Each, Grouping, Known, Memo, Scores, Vectors

RIDGE = 0.1
USUAL_SPREAD = 0.018
BATCH = 400
FULL_PAGE = 60
"""A known page with fewer letters than this counts for less among its writer's pages."""


@dataclass(frozen=True, eq=False)
class Whitening:
    fitted: Floats
    inverse: Floats

    @classmethod
    def fit(cls, vectors: Floats) -> "Whitening":
        gram = (vectors @ vectors.T).astype(np.float64)
        return cls(vectors, np.linalg.inv(gram + RIDGE * np.eye(len(gram))).astype(np.float32))

    def remainder(self, vectors: Floats) -> Floats:
        # Unlike @, np.dot releases the GIL when the result is small.
        solved = np.dot(np.dot(vectors, self.fitted.T), self.inverse)
        return np.asarray(vectors - np.dot(solved, self.fitted))

    def gains(self, vectors: Floats, letters: Floats, starts: Integers) -> Floats:
        """For whole writers' pages, (n, 2): what scales each one's remainder to unit length, and
        what scales it to its part in the writer's detector.
        """
        products = vectors @ self.fitted.T
        solved = products @ self.inverse
        alone = _reciprocal_lengths(vectors, products, solved)
        weights = alone * np.sqrt(np.minimum(letters / FULL_PAGE, 1), dtype=np.float32)
        bounds = np.append(starts, len(vectors))
        summing = csr_array((weights, np.arange(len(vectors)), bounds))
        together = _reciprocal_lengths(summing @ vectors, summing @ products, summing @ solved)
        return np.column_stack([alone, weights * np.repeat(together, np.diff(bounds))])


def _reciprocal_lengths(vectors: Floats, products: Floats, solved: Floats) -> Floats:
    """Of the remainders, without forming them."""
    squared = np.vecdot(vectors, vectors) - np.vecdot(products + RIDGE * solved, solved)
    return np.asarray(1 / np.sqrt(np.maximum(squared, 1e-6)), np.float32)


def batches(grouping: Grouping, writers: Integers) -> Iterator[tuple[Integers, Integers]]:
    """`Grouping.pages_of`, a few hundred pages at a time."""
    batch = (grouping.counts[writers].cumsum() - 1) // BATCH
    for some in np.split(writers, np.flatnonzero(np.diff(batch)) + 1):
        if len(some):
            yield grouping.pages_of(some)


@dataclass(frozen=True, eq=False)
class WhitenedGallery:
    whitening: Whitening
    vectors: Vectors
    grouping: Grouping
    gains: Floats
    usual_spread: float | None = USUAL_SPREAD

    @classmethod
    def of(
        cls, whitening: Whitening, known: Known, gains: Floats | None = None, each: Each = map
    ) -> "WhitenedGallery":
        """Earlier `gains` are kept, but for writers who have a NaN among theirs."""
        grouping = Grouping(known.writer_ids)
        filled = np.full((len(known.writer_ids), 2), np.nan, np.float32) if gains is None else gains

        def fill(batch: tuple[Integers, Integers]) -> None:
            pages, starts = batch
            filled[pages] = whitening.gains(known.vectors.take(pages), known.letters(pages), starts)

        stale = np.unique(grouping.writer_of[np.isnan(filled[:, 0])])
        deque(each(fill, list(batches(grouping, stale))), maxlen=0)
        return cls(whitening, known.vectors, grouping, filled)

    @property
    def memo(self) -> Memo:
        return Memo(self.whitening.inverse, self.gains)

    def scores(self, queries: Floats, common: Floats | None = None) -> Scores:
        every_page = np.arange(len(self.gains))
        products = self.vectors.products(self.whitening.remainder(queries), every_page)
        writers = self._by_writer(products * self.gains[:, 1])
        # Any page scores a little for being handwriting like the rest. Over many pages that
        # would add up, so it is counted once for every writer.
        if common is None:
            common = np.median(writers / self._heft, axis=1, keepdims=True)
        return Scores(products * self.gains[:, 0], writers - (self._heft - 1) * common, common)

    @cached_property
    def _heft(self) -> Floats:
        """How much a score that all of a writer's pages share is multiplied."""
        return self._by_writer(self.gains[:, 1] / self.gains[:, 0])

    def _by_writer(self, of_pages: Floats) -> Floats:
        return np.add.reduceat(of_pages[..., self.grouping.order], self.grouping.starts, axis=-1)

    def parts(self, query: Floats, writers: Integers, raw: Floats) -> dict[str, Floats]:
        tail, fitted = query[SHAPE_LENGTH:], self.whitening.fitted
        remainder = np.dot(-(fitted[:, SHAPE_LENGTH:] @ tail) @ self.whitening.inverse, fitted)
        remainder[SHAPE_LENGTH:] += tail
        pages, starts = self.grouping.pages_of(writers)
        products = self.vectors.products(remainder[None], pages)[0] * self.gains[pages, 1]
        texture = np.add.reduceat(products, starts)
        return {"stroke shapes": raw - texture, "texture (ML-LPQ)": texture}

    def shares(self, query: Floats, writer: int) -> Floats:
        pages, _ = self.grouping.pages_of(np.array([writer]))
        return query * self.whitening.remainder(self.gains[pages, 1] @ self.vectors.take(pages))

    def outsider(self, known: Known) -> "WhitenedGallery":
        return self.of(self.whitening, known)
