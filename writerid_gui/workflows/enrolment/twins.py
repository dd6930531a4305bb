"""Labels that the ink contradicts: one sheet under two writers, or two hands under one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Integers
from writerid_gui.engine.consistency import agreement
from writerid_gui.engine.methods import DEFAULT_METHOD, method_named
from writerid_gui.engine.reference import Reference
from writerid_gui.features.packing import glance
from writerid_gui.jobs import Job
from writerid_gui.matching.copies import LIKENESS, is_copy
from writerid_gui.matching.gallery import Grouping
from writerid_gui.matching.rows import PageRows
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage
from writerid_gui.workflows.references import CachedPages, measurable_rows

CHECKING = "Looking for pages enrolled twice"
_AT_ONCE = 1024
_MOST_COPIES = 20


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
    collection: Collection, reference: Reference, page_ids: Sequence[int], job: Job
) -> list[Twins]:
    """Each pair that these pages are part of, once: rescans, photographs, crops or lossy copies."""
    asked = np.flatnonzero(np.isin(reference.page_ids, page_ids))
    pairs = set()
    for page, other in _likely_pairs(reference.strokes, asked, reference.writer_ids, 1, job):
        if is_copy(reference.sketch(page), reference.sketch(other)):
            pairs.add((max(page, other), min(page, other)))
    return [
        Twins(*(collection.page(int(reference.page_ids[page])) for page in pair))
        for pair in sorted(pairs)
    ]


def copies_among(
    collection: Collection, page_ids: Sequence[int], other_ids: Sequence[int], job: Job
) -> list[Twins]:
    """Each of `page_ids` with each of `other_ids` that shows its writing, withdrawn or not."""
    method = method_named(DEFAULT_METHOD)
    ids, rows = measurable_rows(
        collection, method, np.union1d(page_ids, other_ids).astype(np.int64), job
    )
    mine, source = np.isin(ids, page_ids), CachedPages(collection, method.describer.version)
    pairs = ids[_likely_pairs(rows, np.flatnonzero(mine), mine.astype(np.int64), _MOST_COPIES, job)]
    return [
        Twins(collection.page(page), collection.page(other))
        for page, other in pairs.tolist()
        if is_copy(source.sketch(page), source.sketch(other))
    ]


def stray_pages(
    collection: Collection, reference: Reference, page_ids: Sequence[int], job: Job
) -> list[KnownPage]:
    """Those of these pages that are plainly in another hand than the rest of their writer's."""
    asked, grouping = (
        np.flatnonzero(np.isin(reference.page_ids, page_ids)),
        Grouping(reference.writer_ids),
    )
    writers = np.unique(grouping.writer_of[asked])
    strays: list[int] = []
    for done, writer in enumerate(writers := writers[grouping.counts[writers] > 1]):
        job.step("Checking each writer's pages against one another", done, len(writers))
        strays += agreement(reference, grouping.pages_of(writer[None])[0], asked).odd
    return [collection.page(int(page_id)) for page_id in reference.page_ids[strays]]


def _likely_pairs(
    rows: PageRows, asked: Integers, owners: Integers, most: int, job: Job
) -> Integers:
    """Each page with its `most` nearest of other owners', where near enough to be a copy."""
    found = [np.zeros((0, 2), np.int64)]
    for first in range(0, len(asked), _AT_ONCE):
        job.step(CHECKING, first, len(asked))
        some = asked[first : first + _AT_ONCE]
        mine, near = glance(rows.rows, rows.row_of[some]), []
        for start in range(0, len(owners), _AT_ONCE):
            block = slice(start, start + _AT_ONCE)
            likeness = mine @ glance(rows.rows, rows.row_of[block]).T
            likeness[owners[some, None] == owners[block]] = 0
            own, other = np.nonzero(likeness > LIKENESS)
            near.append(np.column_stack([some[own], start + other, likeness[own, other]]))
        pairs = np.vstack(near)
        pairs = pairs[np.lexsort((-pairs[:, 2], pairs[:, 0]))][:, :2].astype(np.int64)
        found.append(
            pairs[np.arange(len(pairs)) - np.searchsorted(pairs[:, 0], pairs[:, 0]) < most]
        )
    return np.vstack(found)


def _named(page: KnownPage) -> str:
    return f"{page.label} (id {page.id}, under {page.writer})"
