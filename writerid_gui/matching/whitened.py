"""The default matcher: each known page becomes a detector for what sets it apart.

With the fitted descriptors as the rows of F, a ridge regression on them leaves of a descriptor x

    M x = x - Fᵀ G F x,    G = (F Fᵀ + λ I)⁻¹.

A page k's detector is M k / |M k|: the least-squares exemplar classifier of k against the fitted
pages. That is the same direction whether or not k was itself in the fit, so pages enrolled since
the last fit compete fairly. A writer's detector is the sum of their pages', again of unit length,
so more pages sharpen it without raising strangers' scores.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.compiled import kernel
from writerid_gui.features.descriptor import SHAPE_LENGTH
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.gallery import Grouping, KnownVectors, SavedFit, Scores, Vectors
from writerid_gui.resources import learned

RIDGE = 0.1
"""λ, for descriptors of unit length."""
USUAL_SPREAD = 0.018
BATCH = 400
FEW_VECTORS = 10
"""Up to this many, BLAS spends longer copying the fit than multiplying by it."""
FULL_PAGE = 60
"""A known page with fewer letters than this counts for less among its writer's pages."""
FITTING = "Adapting to the collection"


@dataclass(frozen=True, eq=False)
class Whitening:
    fitted: Floats
    """F."""
    inverse: Floats
    """G, in float64. Little is left of a fitted page, and float32 would lose that to rounding."""

    @classmethod
    def fit(cls, vectors: Floats) -> "Whitening":
        gram = (vectors @ vectors.T).astype(np.float64)
        return cls(vectors, np.linalg.inv(gram + RIDGE * np.eye(len(gram))))

    def without(self, rows: Integers) -> "Whitening":
        """As if these rows B had never been fitted: G - G[:, B] G[B, B]⁻¹ G[B, :]."""
        if not len(rows):
            return self
        of_rows = self.inverse[rows]
        lost = np.dot(of_rows.T, np.linalg.solve(of_rows[:, rows], of_rows))
        return Whitening(self.fitted, self.inverse - lost)

    def along(self, vectors: Floats) -> Floats:
        """F x for each."""
        if len(vectors) <= FEW_VECTORS:
            mine, fitted = (np.require(x, np.float32, ["C", "W"]) for x in (vectors, self.fitted))
            return _few_products(mine, fitted)
        # Unlike @, np.dot releases the GIL when the result is small.
        return np.asarray(np.dot(vectors, self.fitted.T), np.float64)

    def remainder(self, vectors: Floats) -> Floats:
        """M x for each."""
        solved = np.dot(self.along(vectors), self.inverse).astype(np.float32)
        return np.asarray(vectors - np.dot(solved, self.fitted))

    def gains(self, vectors: Floats, letters: Floats, starts: Integers) -> Floats:
        """For whole writers' pages, (n, 2): what scales each one's remainder to unit length, and
        what scales it to its part in the writer's detector.
        """
        products = self.along(vectors)
        solved = products @ self.inverse
        alone = _reciprocal_lengths(vectors, products, solved)
        weights = alone * np.sqrt(np.minimum(letters / FULL_PAGE, 1), dtype=np.float32)
        counts = np.diff(starts, append=len(vectors))
        summed = (
            np.add.reduceat(x * weights[:, None], starts) for x in (vectors, products, solved)
        )
        together = _reciprocal_lengths(*summed)
        return np.column_stack([alone, weights * np.repeat(together, counts)])


@kernel
def _few_products(vectors: Floats, fitted: Floats) -> Floats:
    """vectors @ fitted.T, four fitted rows at a time so that each is read from memory once."""
    out, last = np.empty((len(vectors), len(fitted))), len(fitted) - 1
    for first in range(0, len(fitted), 4):
        rows = first, min(first + 1, last), min(first + 2, last), min(first + 3, last)
        one, two, three, four = fitted[rows[0]], fitted[rows[1]], fitted[rows[2]], fitted[rows[3]]
        for index in range(len(vectors)):
            vector = vectors[index]
            a = b = c = d = np.float32(0)
            for k in range(len(vector)):
                a += vector[k] * one[k]
                b += vector[k] * two[k]
                c += vector[k] * three[k]
                d += vector[k] * four[k]
            sums = out[index]
            sums[rows[0]], sums[rows[1]], sums[rows[2]], sums[rows[3]] = a, b, c, d
    return out


def _reciprocal_lengths(vectors: Floats, products: Floats, solved: Floats) -> Floats:
    """Of the remainders, without forming them: |M x|² = x·x - (F x + λ G F x)·G F x."""
    lengths = np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64)
    squared = lengths - np.vecdot(products + RIDGE * solved, solved)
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
    fitted_pages: Integers
    """The pages that are the last rows of the whitening, in rising order."""
    usual_spread: float | None = USUAL_SPREAD

    @property
    def saved_fit(self) -> SavedFit:
        return SavedFit(self.whitening.inverse, self.gains)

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
        solved = (fitted[:, SHAPE_LENGTH:] @ tail) @ self.whitening.inverse
        remainder = -np.dot(solved.astype(np.float32), fitted)
        remainder[SHAPE_LENGTH:] += tail
        pages, starts = self.grouping.pages_of(writers)
        products = self.vectors.products(remainder[None], pages)[0] * self.gains[pages, 1]
        texture = np.add.reduceat(products, starts)
        return {"stroke shapes": raw - texture, "texture (ML-LPQ)": texture}

    def shares(self, query: Floats, writer: int) -> Floats:
        pages, _ = self.grouping.pages_of(np.array([writer]))
        return query * self.whitening.remainder(self.gains[pages, 1] @ self.vectors.take(pages))

    def fitted_rows(self, pages: Integers) -> Integers:
        """The rows of the whitening that are these pages."""
        first = len(self.whitening.fitted) - len(self.fitted_pages)
        return first + np.flatnonzero(np.isin(self.fitted_pages, pages))

    def outsider(self, known: KnownVectors, without: Integers) -> "WhitenedGallery":
        whitening = self.whitening.without(self.fitted_rows(without))
        return _gallery(whitening, known, np.arange(0), None, Job())


@cache
def background() -> Whitening:
    """The main ways in which writers vary. They join every fit, even one of three pages."""
    arrays = learned("background")
    return Whitening.fit(arrays["levels"] * arrays["steps"])


@dataclass(frozen=True, eq=False)
class WhitenedMatcher:
    background: Floats = field(default_factory=lambda: background().fitted)

    def gallery(
        self,
        known: KnownVectors,
        fitted: Integers,
        saved: SavedFit | None = None,
        job: Job | None = None,
    ) -> WhitenedGallery:
        vectors = np.vstack([self.background, known.vectors.take(fitted)])
        whitening = Whitening(vectors, saved.fit) if saved else Whitening.fit(vectors)
        return _gallery(whitening, known, fitted, saved.pages if saved else None, job or Job())

    def condensed(self, vectors: Floats) -> tuple["WhitenedMatcher", Floats]:
        """Scores depend only on inner products, which a Cholesky factor's rows preserve."""
        together = np.vstack([self.background, vectors])
        gram = (together @ together.T).astype(np.float64)
        gram[np.diag_indices_from(gram)] += 1e-4  # copies would make it singular
        short = np.linalg.cholesky(gram).astype(np.float32)
        return WhitenedMatcher(short[: len(self.background)]), short[len(self.background) :]


def _gallery(
    whitening: Whitening, known: KnownVectors, fitted: Integers, gains: Floats | None, job: Job
) -> WhitenedGallery:
    """Earlier `gains` are kept, but for writers who have a NaN among theirs."""
    grouping = Grouping(known.writer_ids)
    filled = np.full((len(known.writer_ids), 2), np.nan, np.float32) if gains is None else gains

    def fill(batch: tuple[Integers, Integers]) -> None:
        pages, starts = batch
        filled[pages] = whitening.gains(known.vectors.take(pages), known.letters(pages), starts)

    stale = list(batches(grouping, np.unique(grouping.writer_of[np.isnan(filled[:, 0])])))
    for done, _ in enumerate(in_parallel(fill, stale) if len(stale) > 1 else map(fill, stale)):
        job.step(FITTING, done, len(stale))
    return WhitenedGallery(whitening, known.vectors, grouping, filled, fitted)
