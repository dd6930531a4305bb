"""The paper's matcher: the distance between ML-LPQ histograms, to a writer's nearest page."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.features.lpq import CODES
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import (
    Grouping,
    InMemory,
    KnownVectors,
    SavedFit,
    Scores,
    Trial,
    Vectors,
)
from writerid_gui.matching.sampling import fit_sample

BATCH = 256
MOST_AXES = 100
TYPICAL_PAGES = 50

AGREEMENTS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "cosine": lambda a, b: a * b,
    "chi-square": lambda a, b: 2 * (a * b) ** 2 / np.maximum(a * a + b * b, 1e-12),
    "manhattan": lambda a, b: np.minimum(a, b) ** 2,
}
"""Bin by bin, for square-rooted histograms. Each sums to 1 less the distance of its name."""


@dataclass(frozen=True, eq=False)
class Measure:
    distance: str
    level_weights: Floats
    """They sum to 1. A level's blocks share its weight equally."""

    @property
    def levels(self) -> Integers:
        """The level of each bin, from 1."""
        each = np.arange(1, len(self.level_weights) + 1)
        return np.repeat(each, each * each * CODES)

    @property
    def weights(self) -> Floats:
        return (self.level_weights[self.levels - 1] / self.levels**2).astype(np.float32)

    def terms(self, query: Floats, known: Floats) -> Floats:
        return AGREEMENTS[self.distance](query, known) * self.weights

    def between(self, queries: Floats, known: Floats) -> Floats:
        weights = self.weights
        if self.distance == "cosine":
            return (queries * weights) @ known.T
        return np.array([AGREEMENTS[self.distance](query, known) @ weights for query in queries])


@dataclass(frozen=True, eq=False)
class WhitenedMeasure(Measure):
    """The cosine, once the few directions in which all known pages vary most have been shrunk."""

    mean: Floats
    axes: Floats
    shrinking: Floats

    @classmethod
    def fit(cls, plain: Measure, known: Floats) -> "WhitenedMeasure":
        # One or two pages have no mean apart from themselves.
        mean = known.mean(axis=0) * (len(known) > 2)
        centred = (known - mean) * np.sqrt(plain.weights)
        variances, mixes = np.linalg.eigh(centred @ centred.T)
        variances = np.maximum(variances, 1e-9)
        axes = (mixes / np.sqrt(variances)).T[-MOST_AXES:] @ centred
        shrinking = 1 - 1 / np.sqrt(1 + variances[-MOST_AXES:] / variances.mean())
        return cls(plain.distance, plain.level_weights, mean, axes, shrinking)

    def terms(self, query: Floats, known: Floats) -> Floats:
        mine = (query - self.mean) * np.sqrt(self.weights)
        length = max(float(np.linalg.norm(self._shrunk(mine))), 1e-9)
        return mine * self._shrunk(self._whitened(known)) / length

    def between(self, queries: Floats, known: Floats) -> Floats:
        return self._whitened(queries) @ self._whitened(known).T

    def _shrunk(self, vectors: Floats) -> Floats:
        return vectors - (vectors @ self.axes.T * self.shrinking) @ self.axes

    def _whitened(self, vectors: Floats) -> Floats:
        shrunk = self._shrunk((vectors - self.mean) * np.sqrt(self.weights))
        return np.asarray(shrunk / np.maximum(np.linalg.norm(shrunk, axis=1, keepdims=True), 1e-9))


@dataclass(frozen=True, eq=False)
class NearestGallery:
    measure: Measure
    vectors: Vectors
    grouping: Grouping
    typical: Floats
    """A spread of known pages, against which a writer's lead is explained."""
    usual_spread: float | None = None

    def scores(self, queries: Floats, common: Floats | None = None) -> Scores:
        pages = self._between(queries, np.arange(len(self.grouping.order)))
        order, starts = self.grouping.order, self.grouping.starts
        return Scores(pages, np.maximum.reduceat(pages[:, order], starts, axis=1))

    def parts(self, query: Floats, writers: Integers, raw: Floats) -> dict[str, Floats]:
        levels = self.measure.levels
        sums = np.array([np.bincount(levels, one)[1:] for one in self._shares(query, writers)])
        return {f"level {level + 1}": part for level, part in enumerate(sums.T)}

    def shares(self, query: Floats, writer: int) -> Floats:
        return np.asarray(self._shares(query, np.array([writer]))[0])

    def outsider(self, known: KnownVectors, without: Integers) -> "NearestGallery":
        """No one page has a part in the fit that could explain another away."""
        return NearestGallery(self.measure, known.vectors, Grouping(known.writer_ids), self.typical)

    def _shares(self, query: Floats, writers: Integers) -> Floats:
        pages, starts = self.grouping.pages_of(writers)
        scores = np.split(self._between(query[None], pages)[0], starts[1:])
        nearest = pages[starts + np.array([own.argmax() for own in scores], np.int64)]
        usual = self.measure.terms(query, self.typical).mean(axis=0)
        return np.asarray(self.measure.terms(query, self.vectors.take(nearest)) - usual)

    def _between(self, queries: Floats, pages: Integers) -> Floats:
        some = np.split(pages, range(BATCH, len(pages), BATCH))
        return np.hstack([self.measure.between(queries, self.vectors.take(s)) for s in some])


@dataclass(frozen=True, eq=False)
class NearestMatcher:
    measure: Measure
    usual_spread: float | None = None

    def gallery(
        self,
        known: KnownVectors,
        fitted: Integers,
        saved: SavedFit | None = None,
        job: Job | None = None,
    ) -> NearestGallery:
        measure = self.measure
        if measure.distance == "whitened":
            measure = WhitenedMeasure.fit(measure, known.vectors.take(fitted))
        typical = known.vectors.take(fitted[:: len(fitted) // TYPICAL_PAGES + 1])
        return NearestGallery(measure, known.vectors, Grouping(known.writer_ids), typical)

    def trial(self, known: KnownVectors) -> Trial:
        vectors = known.vectors.take(np.arange(len(known.writer_ids)))

        def scores(queries: Integers, pages: Integers, owners: Integers, unfitted: Mask) -> Scores:
            settled = np.flatnonzero(~unfitted[pages])
            fitted = settled[fit_sample(known.writer_ids[pages[settled]])]
            some = KnownVectors(InMemory(vectors[pages]), known.letters(pages).take, owners)
            return self.gallery(some, fitted).scores(vectors[queries])

        return scores
