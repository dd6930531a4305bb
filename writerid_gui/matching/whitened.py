"""The default matcher: each known page becomes a detector for what sets it apart.

With the fitted descriptors as the rows of F, a ridge regression on them leaves of a descriptor x

    M x = x - Fᵀ G F x,    G = (F Fᵀ + λ I)⁻¹.

Each of the descriptor's blocks has a regression of its own, which is as if every fitted page were
there with its three mirror images.

A page k's detector is M k / |M k|: the least-squares exemplar classifier of k against the fitted
pages. In each block that is the same direction whether or not k was itself in the fit, so pages
enrolled since the last fit compete fairly. A writer's detector is the sum of their pages', again of
unit length, so more pages sharpen it without raising strangers' scores.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.features.descriptor import BLOCKS, SHAPE_LENGTH
from writerid_gui.features.levels import Levels
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.gallery import (
    Grouping,
    KnownVectors,
    SavedFit,
    Scores,
    Trial,
    Vectors,
)
from writerid_gui.matching.sampling import fit_sample

RIDGE = 0.025
"""λ, for blocks whose squared length is about a quarter."""
USUAL_SPREAD = 0.016
BATCH = 400
NOTICEABLY = 0.05
"""A detector that turns by less than this angle keeps its length to a few parts in a thousand."""
FULL_PAGE = 60
"""A known page with fewer letters than this counts for less among its writer's pages."""
FITTING = "Adapting to the collection"


@dataclass(frozen=True, eq=False)
class Whitening:
    """Arrays have the blocks as their first axis."""

    fitted: Levels
    """F. Its first rows are the background's."""
    inverse: Floats
    """G, in float64. Little is left of a fitted page, and float32 would lose that to rounding."""
    overlap: Floats
    """Every row's products with the background's."""

    @classmethod
    def fit(cls, background: Levels, pages: Levels | None = None) -> "Whitening":
        rows = background if pages is None else background.followed_by(pages)
        return cls.of_grams(rows, _grams(rows), len(background))

    @classmethod
    def of_grams(cls, rows: Levels, grams: Floats, background: int) -> "Whitening":
        """From F Fᵀ in each block. So many of the first rows are the background's."""
        inverse = np.linalg.inv(grams + RIDGE * np.eye(len(rows)))
        return cls(rows, inverse, grams[..., :background].astype(np.float32))

    def without(self, rows: Integers) -> "Whitening":
        """As if these rows B had never been fitted: G - G[:, B] G[B, B]⁻¹ G[B, :]."""
        if not len(rows):
            return self
        lost = self.inverse[..., rows] @ self.taking_over(rows)
        return Whitening(self.fitted, self.inverse - lost, self.overlap)

    def taking_over(self, rows: Integers) -> Floats:
        """G[B, B]⁻¹ G[B, :]: how the other rows stand in for these."""
        of_rows = self.inverse[:, rows]
        return np.asarray(np.linalg.solve(of_rows[..., rows], of_rows))

    def only(self, rows: Integers) -> "Whitening":
        """Less the rows that `without` has emptied."""
        inverse = self.inverse[:, rows[:, None], rows]
        return Whitening(self.fitted.only(rows), inverse, self.overlap[:, rows])

    def along(self, vectors: Floats) -> Floats:
        """F x, (blocks, vectors, rows). The vectors may lack the block of texture."""
        blocks = (block for block in BLOCKS if block.start < vectors.shape[1])
        return np.array([self.fitted.products(vectors[:, block], block.start) for block in blocks])

    def remainder(self, vectors: Floats) -> Floats:
        """M x for each."""
        return np.asarray(vectors - self.sums(self.along(vectors) @ self.inverse))

    def sums(self, weights: Floats) -> Floats:
        """Fᵀ w, for (blocks, vectors, rows) weights."""
        return np.hstack(list(map(self.fitted.sums, weights, BLOCKS)))


def _grams(rows: Levels) -> Floats:
    """Whole numbers sum exactly. They are not `rows.vectors`, which a search does without."""
    grams = np.empty((len(BLOCKS), len(rows), len(rows)))
    steps = np.outer(rows.steps, rows.steps.astype(np.float64))
    for block, gram in zip(BLOCKS, grams, strict=True):
        part = np.asarray(rows.levels[:, block], np.float32)
        np.multiply(part @ part.T, steps, out=gram)
    return grams


def page_gains(
    along: Floats,
    solved: Floats,
    squares: Callable[[Floats, Integers], Floats],
    letters: Floats,
    starts: Integers,
) -> Floats:
    """For whole writers' pages, (n, 2): what scales each one's remainder to unit length, and
    what scales it to its part in the writer's detector.

    `squares(weights, starts)` is x·x for each run of the pages' weighted sum. No remainder need
    be formed, since |M x|² = x·x - (F x + λ G F x)·G F x.
    """

    def reciprocal_lengths(of_runs: Floats, mine: Floats, regressed: Floats) -> Floats:
        explained = np.vecdot(mine, regressed) + RIDGE * np.vecdot(regressed, regressed)
        return np.asarray(np.maximum(of_runs - explained.sum(axis=0), 1e-6) ** -0.5, np.float32)

    count = len(letters)
    alone = reciprocal_lengths(squares(np.ones(count, np.float32), np.arange(count)), along, solved)
    weights = alone * np.sqrt(np.minimum(letters / FULL_PAGE, 1), dtype=np.float32)
    summed = (_summed_runs(one, weights, starts) for one in (along, solved))
    together = reciprocal_lengths(squares(weights, starts), *summed)
    return np.column_stack([alone, weights * np.repeat(together, np.diff(starts, append=count))])


def _summed_runs(rows: Floats, weights: Floats, starts: Integers) -> Floats:
    """The weighted sum of each run along the last axis but one."""
    ends = np.append(starts[1:], len(weights))
    runs = zip(starts.tolist(), ends.tolist(), strict=True)
    return np.stack([weights[start:end] @ rows[..., start:end, :] for start, end in runs], axis=-2)


def writers_scores(
    products: Floats, gains: Floats, grouping: Grouping, common: Floats | None
) -> Scores:
    """The scores, from the products of each query's remainder with each page."""

    def by_writer(of_pages: Floats) -> Floats:
        return np.add.reduceat(of_pages[..., grouping.order], grouping.starts, axis=-1)

    # Any page scores a little for being handwriting like the rest. Over many pages that would add
    # up, so it is counted once for every writer.
    writers, times_counted = by_writer(products * gains[:, 1]), by_writer(gains[:, 1] / gains[:, 0])
    if common is None:
        common = np.median(writers / times_counted, axis=1, keepdims=True)
    return Scores(products * gains[:, 0], writers - (times_counted - 1) * common, common)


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
        return SavedFit(self.whitening.inverse, self.whitening.overlap, self.gains)

    def scores(self, queries: Floats, common: Floats | None = None) -> Scores:
        every_page = np.arange(len(self.gains))
        products = self.vectors.products(self.whitening.remainder(queries), every_page)
        return writers_scores(products, self.gains, self.grouping, common)

    def parts(self, query: Floats, writers: Integers, raw: Floats) -> dict[str, Floats]:
        tail, fitted = query[None, SHAPE_LENGTH:], self.whitening.fitted
        solved = fitted.products(tail, SHAPE_LENGTH) @ self.whitening.inverse[-1]
        remainder = np.zeros_like(query[None])
        remainder[:, SHAPE_LENGTH:] = tail - fitted.sums(solved, BLOCKS[-1])
        pages, starts = self.grouping.pages_of(writers)
        products = self.vectors.products(remainder, pages)[0] * self.gains[pages, 1]
        texture = np.add.reduceat(products, starts)
        return {"stroke shapes": raw - texture, "texture (ML-LPQ)": texture}

    def shares(self, query: Floats, writer: int) -> Floats:
        pages, _ = self.grouping.pages_of(np.array([writer]))
        summed = self.gains[pages, 1] @ self.vectors.take(pages)
        return np.asarray(query * self.whitening.remainder(summed[None])[0])

    def fitted_rows(self, pages: Integers) -> Integers:
        """The rows of the whitening that are these pages."""
        first = len(self.whitening.fitted) - len(self.fitted_pages)
        is_asked = np.zeros(len(self.gains), np.bool_)
        is_asked[pages] = True
        return first + np.flatnonzero(is_asked[self.fitted_pages])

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
            diagonal = whitening.inverse[:, rows, rows, None]
            lost = whitening.sums(whitening.inverse[:, rows] / np.sqrt(diagonal))
            turns = np.linalg.norm(self.vectors.products(lost, every_page), axis=0)
            changed |= turns * self.gains[:, 0] > NOTICEABLY
            kept = np.delete(np.arange(len(whitening.fitted)), rows)
            whitening = whitening.without(rows).only(kept)
        stale = np.isin(self.grouping.writer_of, self.grouping.writer_of[changed])
        gains = np.delete(np.where(stale[:, None], np.nan, self.gains), pages, axis=0)
        fitted = np.flatnonzero(np.delete(np.isin(every_page, self.fitted_pages), pages))
        return _gallery(whitening, rest, fitted, gains, job)


@dataclass(frozen=True, eq=False)
class WhitenedMatcher:
    background: Levels
    """The main ways in which writing varies. They join every fit, even one of three pages."""
    usual_spread: float | None = USUAL_SPREAD

    def gallery(
        self,
        known: KnownVectors,
        fitted: Integers,
        saved: SavedFit | None = None,
        job: Job | None = None,
    ) -> WhitenedGallery:
        pages = known.vectors.levels(fitted)
        if saved:
            whitening = Whitening(self.background.followed_by(pages), saved.inverse, saved.overlap)
        else:
            whitening = Whitening.fit(self.background, pages)
        return _gallery(whitening, known, fitted, saved.gains if saved else None, job or Job())

    def trial(self, known: KnownVectors) -> Trial:
        """One fit serves every fold, since all scores follow from the pages' inner products."""
        fitted, every_page = fit_sample(known.writer_ids), np.arange(len(known.writer_ids))
        first, letters = len(self.background), known.letters(every_page)
        rows = self.background.followed_by(known.vectors.levels(every_page))
        grams, in_fit = _grams(rows), np.append(np.arange(first), first + fitted)
        gram = grams[:, first:, first:].sum(axis=0).astype(np.float32)
        grams = grams.take(in_fit, axis=2)
        whitening = Whitening.of_grams(rows.only(in_fit), grams.take(in_fit, axis=1), first)
        exactly = grams[:, first:]
        along, solved = (one.astype(np.float32) for one in (exactly, exactly @ whitening.inverse))

        def scores(queries: Integers, pages: Integers, owners: Integers, unfitted: Mask) -> Scores:
            rows = first + np.flatnonzero(unfitted[fitted])
            refitted = solved - solved[..., rows] @ whitening.taking_over(rows).astype(np.float32)
            grouping = Grouping(owners)
            in_turn, gains = pages[grouping.order], np.empty((len(pages), 2), np.float32)
            squares = partial(_squares_from_gram, gram[np.ix_(in_turn, in_turn)])
            gains[grouping.order] = page_gains(
                along[:, in_turn], refitted[:, in_turn], squares, letters[in_turn], grouping.starts
            )
            explained = (refitted[:, queries] @ along.swapaxes(1, 2)).sum(axis=0)
            return writers_scores((gram[queries] - explained)[:, pages], gains, grouping, None)

        return scores


def _squares_from_gram(gram: Floats, weights: Floats, starts: Integers) -> Floats:
    if len(starts) == len(gram):
        return np.asarray(gram.diagonal() * weights**2)
    return _summed_runs(_summed_runs(gram, weights, starts).T, weights, starts).diagonal()


def _squares(vectors: Floats, weights: Floats, starts: Integers) -> Floats:
    sums = _summed_runs(vectors, weights, starts)
    return np.asarray(np.einsum("ij,ij->i", sums, sums, dtype=np.float64))


def _gallery(
    whitening: Whitening, known: KnownVectors, fitted: Integers, gains: Floats | None, job: Job
) -> WhitenedGallery:
    """Earlier `gains` are kept, but for writers who have a NaN among theirs."""
    grouping = Grouping(known.writer_ids)
    filled = np.full((len(known.writer_ids), 2), np.nan, np.float32) if gains is None else gains

    def fill(batch: tuple[Integers, Integers]) -> None:
        pages, starts = batch
        vectors = known.vectors.take(pages)
        along, squares = whitening.along(vectors), partial(_squares, vectors)
        solved = along @ whitening.inverse
        filled[pages] = page_gains(along, solved, squares, known.letters(pages), starts)

    stale = list(batches(grouping, np.unique(grouping.writer_of[np.isnan(filled[:, 0])])))
    if len(stale) == 1:  # over before a pool could start, or anybody read of it
        fill(stale[0])
    elif stale:
        for done, _ in enumerate(in_parallel(fill, stale)):
            job.step(FITTING, done, len(stale))
    return WhitenedGallery(whitening, known.vectors, grouping, filled, fitted)
