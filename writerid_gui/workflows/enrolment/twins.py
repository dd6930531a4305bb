"""One sheet enrolled under two writers: as a rescan, a photograph, a crop or a lossy copy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Integers
from writerid_gui.features.packing import glance
from writerid_gui.jobs import Job
from writerid_gui.matching.copies import LIKENESS, is_copy
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage
from writerid_gui.workflows.population import Population

CHECKING = "Looking for pages enrolled twice"
_AT_ONCE = 1024


@dataclass(frozen=True)
class Twins:
    """Two enrolled pages of different writers whose strokes lie on one another."""

    page: KnownPage
    other: KnownPage

    def __str__(self) -> str:
        return (
            f"{_named(self.page)} shows the same writing as {_named(self.other)}. "
            "Check who wrote it, and withdraw the wrong one."
        )


def find_twins(
    collection: Collection, population: Population, page_ids: Sequence[int], job: Job
) -> list[Twins]:
    """Each pair that these pages are part of, once."""
    asked = np.flatnonzero(np.isin(population.page_ids, page_ids))
    pairs = set()
    for start in range(0, len(asked), _AT_ONCE):
        job.step(CHECKING, start, len(asked))
        for page, other in _likely_pairs(population, asked[start : start + _AT_ONCE]):
            if is_copy(population.sketch(collection, page), population.sketch(collection, other)):
                pairs.add((max(page, other), min(page, other)))
    return [
        Twins(*(collection.page(int(population.page_ids[page])) for page in pair))
        for pair in sorted(pairs)
    ]


def _likely_pairs(population: Population, asked: Integers) -> Integers:
    """Each page with the nearest of another writer's, where that is near enough to be a copy."""
    rows, row_of, writers = population.stored.rows, population.stored.row_of, population.writer_ids
    mine = glance(rows, row_of[asked])
    best, nearest = np.full(len(asked), LIKENESS), np.full(len(asked), -1)
    for start in range(0, len(writers), _AT_ONCE):
        block = slice(start, start + _AT_ONCE)
        likeness = mine @ glance(rows, row_of[block]).T
        likeness[writers[asked, None] == writers[block]] = 0
        most = likeness.max(axis=1)
        nearest = np.where(most > best, start + likeness.argmax(axis=1), nearest)
        best = np.maximum(best, most)
    return np.column_stack([asked, nearest])[nearest >= 0]


def _named(page: KnownPage) -> str:
    return f"{page.label} (id {page.id}, under {page.writer})"
