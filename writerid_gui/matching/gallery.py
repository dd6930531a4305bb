"""What every matching method offers, and the scale on which all their scores are given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.features.levels import Levels
from writerid_gui.jobs import Job

PRIOR_WRITERS = 6
"""The usual spread of scores counts as this many writers, which steadies a tiny collection."""


class Vectors(Protocol):
    """Known pages' descriptors, however they are held."""

    def take(self, pages: Integers) -> Floats: ...

    def levels(self, pages: Integers) -> Levels:
        """The same vectors as `take` gives."""

    def products(self, queries: Floats, pages: Integers) -> Floats:
        """(queries, pages)."""


@dataclass(frozen=True, eq=False)
class InMemory:
    vectors: Floats

    def take(self, pages: Integers) -> Floats:
        return self.vectors[pages]

    def levels(self, pages: Integers) -> Levels:
        return Levels.of(self.vectors[pages])

    def products(self, queries: Floats, pages: Integers) -> Floats:
        return (queries @ self.vectors.T)[:, pages]


@dataclass(frozen=True, eq=False)
class KnownVectors:
    """Known pages, in order of enrolment."""

    vectors: Vectors
    letters: Callable[[Integers], Floats]
    """The amount of writing on some pages; on demand, so that opening reads no descriptors."""
    writer_ids: Integers


@dataclass(frozen=True, eq=False)
class SavedFit:
    """What is worth storing of a gallery, so that it opens at once and grows cheaply."""

    inverse: Floats
    overlap: Floats
    gains: Floats
    """A row for each page."""


class Grouping:
    """Which pages belong to which writer. Pages and writers are both positions from 0."""

    def __init__(self, writer_ids: Integers) -> None:
        self.ids, self.writer_of, self.counts = np.unique(
            writer_ids, return_inverse=True, return_counts=True
        )
        self.order = np.argsort(self.writer_of, kind="stable")
        self.starts = self.counts.cumsum() - self.counts

    @cached_property
    def everyone(self) -> Integers:
        return np.arange(len(self.ids))

    def pages_of(self, writers: Integers) -> tuple[Integers, Integers]:
        """These writers' pages in turn, and where in that list each writer starts."""
        counts = self.counts[writers]
        starts = counts.cumsum() - counts
        places = np.arange(counts.sum()) + np.repeat(self.starts[writers] - starts, counts)
        return self.order[places], starts


@dataclass(frozen=True, eq=False)
class Scores:
    """Raw similarities, one row a query."""

    pages: Floats
    writers: Floats
    common: Floats | None = None
    """What any page scores, where the method allows for that."""


class Gallery(Protocol):
    """Known pages, ready to be searched."""

    @property
    def grouping(self) -> Grouping: ...

    @property
    def usual_spread(self) -> float | None:
        """Of unrelated writers' raw scores, where the method centres them on 0."""

    def scores(self, queries: Floats, common: Floats | None = None) -> Scores:
        """An outsider's gallery is given the `common` that the enrolled writers showed."""

    def parts(self, query: Floats, writers: Integers, raw: Floats) -> dict[str, Floats]:
        """Named terms of these writers' `raw` scores."""

    def shares(self, query: Floats, writer: int) -> Floats:
        """What each number of the query adds to the writer's lead over the others."""

    def outsider(self, known: KnownVectors, without: Integers) -> "Gallery":
        """One more writer, scored on the same footing, with no regard to the pages `without`."""


Trial = Callable[[Integers, Integers, Integers, Mask], Scores]
"""Scores some pages against others that have these owners, with the masked ones out of the fit."""


class Matcher(Protocol):
    @property
    def usual_spread(self) -> float | None:
        """As for its galleries."""

    def gallery(
        self,
        known: KnownVectors,
        fitted: Integers,
        saved: SavedFit | None = None,
        job: Job | None = None,
    ) -> Gallery:
        """Only the `fitted` pages may shape the fit."""

    def trial(self, known: KnownVectors) -> Trial:
        """A quick way to score these pages among themselves, over many folds."""


@dataclass(frozen=True)
class Standard:
    """Turns one query's raw scores into standard deviations above the other writers."""

    centre: float
    spread: float

    @classmethod
    def of(cls, raw: Floats, usual_spread: float | None) -> "Standard":
        """The best score is left out: it may be the true writer's. NaNs are absent writers."""
        present = raw[~np.isnan(raw)].astype(np.float64)
        others = np.delete(present, present.argmax()) if len(present) else present
        if usual_spread is None:
            if len(others) < 2:
                return cls(float(others.sum()), 0.01)
            return cls(float(others.mean()), max(float(others.std(ddof=1)), 1e-4))
        count = len(others) + PRIOR_WRITERS
        centre = others.sum() / count
        squares = ((others - centre) ** 2).sum() + PRIOR_WRITERS * usual_spread**2
        return cls(float(centre), float(np.sqrt(squares / count)))

    def __call__(self, raw: Floats) -> Floats:
        return (raw - self.centre) / self.spread
