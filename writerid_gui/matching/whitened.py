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
from writerid_gui.features.descriptor import SHAPE_LENGTH
from writerid_gui.features.levels import Levels
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.gallery import Grouping, KnownVectors, SavedFit, Scores, Vectors
from writerid_gui.resources import learned

RIDGE = 0.1
"""λ, for descriptors of unit length."""
USUAL_SPREAD = 0.018
BATCH = 400
NOTICEABLY = 0.05
"""A detector that turns by less than this angle keeps its length to a few parts in a thousand."""
FULL_PAGE = 60
"""A known page with fewer letters than this counts for less among its writer's pages."""
FITTING = "Adapting to the collection"


@dataclass(frozen=True, eq=False)
class Whitening:
    fitted: Levels
    """F."""
    inverse: Floats
    """G, in float64. Little is left of a fitted page, and float32 would lose that to rounding."""

    @classmethod
    def fit(cls, rows: Levels) -> "Whitening":
        # Whole numbers sum exactly. They are not `rows.vectors`, which a search does without.
        levels = np.asarray(rows.levels, np.float32)
        gram = (levels @ levels.T) * np.outer(rows.steps, rows.steps.astype(np.float64))
        return cls(rows, np.linalg.inv(gram + RIDGE * np.eye(len(gram))))

    def without(self, rows: Integers) -> "Whitening":
        """As if these rows B had never been fitted: G - G[:, B] G[B, B]⁻¹ G[B, :]."""
        if not len(rows):
            return self
        of_rows = self.inverse[rows]
        lost = np.dot(of_rows.T, np.linalg.solve(of_rows[:, rows], of_rows))
        return Whitening(self.fitted, self.inverse - lost)

    def along(self, vectors: Floats) -> Floats:
        """F x for each."""
        return self.fitted.products(vectors)

    def remainder(self, vectors: Floats) -> Floats:
        """M x for each."""
        return np.asarray(vectors - self.fitted.sums(np.dot(self.along(vectors), self.inverse)))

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
        solved = fitted.products(tail[None], SHAPE_LENGTH) @ self.whitening.inverse
        remainder = -fitted.sums(solved)[0]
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

    def without(self, pages: Integers, rest: KnownVectors, job: Job) -> "WhitenedGallery":
        """The gallery of the `rest`, by taking these pages out of the fit instead of fitting anew.

        Without the row b, a page k's M k gains u (u·k) / G[b, b], where u = Fᵀ G[:, b].
        """
        whitening, rows = self.whitening, self.fitted_rows(pages)
        changed = np.isin(every_page := np.arange(len(self.gains)), pages)
        if len(rows):
            lost = whitening.fitted.sums(whitening.inverse[rows])
            lost *= (np.linalg.norm(lost, axis=1) / whitening.inverse[rows, rows])[:, None]
            turns = np.linalg.norm(self.vectors.products(lost, every_page), axis=0)
            changed |= turns * self.gains[:, 0] > NOTICEABLY
            kept = np.delete(np.arange(len(whitening.fitted)), rows)
            inverse = whitening.without(rows).inverse[np.ix_(kept, kept)]
            whitening = Whitening(whitening.fitted.only(kept), inverse)
        stale = np.isin(self.grouping.writer_of, self.grouping.writer_of[changed])
        gains = np.delete(np.where(stale[:, None], np.nan, self.gains), pages, axis=0)
        fitted = np.flatnonzero(np.delete(np.isin(every_page, self.fitted_pages), pages))
        return _gallery(whitening, rest, fitted, gains, job)


@cache
def background_rows() -> Levels:
    """The main ways in which writers vary. They join every fit, even one of three pages."""
    arrays = learned("background")
    return Levels(arrays["levels"], arrays["steps"].ravel())


@cache
def background() -> Whitening:
    return Whitening.fit(background_rows())


@dataclass(frozen=True, eq=False)
class WhitenedMatcher:
    background: Levels = field(default_factory=background_rows)

    def gallery(
        self,
        known: KnownVectors,
        fitted: Integers,
        saved: SavedFit | None = None,
        job: Job | None = None,
    ) -> WhitenedGallery:
        rows = self.background.followed_by(known.vectors.levels(fitted))
        whitening = Whitening(rows, saved.fit) if saved else Whitening.fit(rows)
        return _gallery(whitening, known, fitted, saved.pages if saved else None, job or Job())

    def condensed(self, vectors: Floats) -> tuple["WhitenedMatcher", Floats]:
        """Scores depend only on inner products, which a Cholesky factor's rows preserve."""
        together = np.vstack([self.background.vectors, vectors])
        gram = (together @ together.T).astype(np.float64)
        gram[np.diag_indices_from(gram)] += 1e-4  # copies would make it singular
        short = np.linalg.cholesky(gram).astype(np.float32)
        shipped, rest = np.split(short, [len(self.background)])
        return WhitenedMatcher(Levels.of(shipped)), rest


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
    if len(stale) == 1:  # over before a pool could start, or anybody read of it
        fill(stale[0])
    elif stale:
        for done, _ in enumerate(in_parallel(fill, stale)):
            job.step(FITTING, done, len(stale))
    return WhitenedGallery(whitening, known.vectors, grouping, filled, fitted)
