"""Which of a pile of questioned pages belong together."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.engine.grouping import link_without_copies, pages_in
from writerid_gui.engine.hands import several_hands
from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.engine.profiles import ProfiledPages
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Basis, CoincidingPage, Comparison, Link
from writerid_gui.jobs import Job
from writerid_gui.matching.rows import PageRows
from writerid_gui.matching.sketch import Sketch
from writerid_gui.notes import Note
from writerid_gui.notes.basis import SERIES
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.compare import compare_all
from writerid_gui.workflows.index import index_of

MOST_PAGES = 10_000
MOST_IN_A_MATRIX = 40


@dataclass(frozen=True, eq=False)
class Series:
    groups: tuple[int | None, ...]
    """For each page its group, from 1 in order of first pages; None if it stands alone."""
    links: tuple[Link, ...]
    """Each joining that made the groups. Pages are places from 0."""
    log10_lrs: Floats | None
    """As `compare` gives each row's page against each column's; NaN for no evidence. None for more
    than MOST_IN_A_MATRIX pages, or where it was not asked for.
    """
    bounds: tuple[float, float]
    """The widest of the links' own."""
    basis: Basis
    note: Note
    mixed: frozenset[int]
    """The pages that seem to hold several hands. Each was grouped by the one that wrote most."""
    coinciding: tuple[CoincidingPage, ...]
    """Pairs of pages, `part` and `page`, that are too alike. They are in no group."""


def check_size(pages: int) -> None:
    """Raises if a pile of that many is too large to group."""
    if pages > MOST_PAGES:
        raise WriterIdError(
            f"At most {MOST_PAGES:,} pages can be grouped at once. Divide the pile."
        )


def main_hand(sample: Sample) -> Sample:
    """The hand that wrote most of the page, so that a clerk's note links no two pages."""
    return hands[0].sample if (hands := several_hands(sample)) else sample


def group(
    collection: Collection | None,
    samples: Iterable[Sample],
    *,
    matrix: bool = True,
    job: Job | None = None,
) -> Series:
    """The pages sorted by writer. Few samples are kept, so a pile may come from a generator."""
    job = job or Job()
    check_size(len(samples) if isinstance(samples, Sized) else 0)
    rows, parts, sketches, mixed = [], [], [], []
    kept: list[Sample] = []
    for count, sample in enumerate(samples, 1):
        check_size(count)
        job.step("Reading the pages", count, 0)
        hand = main_hand(sample)
        rows.append(hand.row(hand.model.describer))
        parts.append(hand.quarters())
        sketches.append(sample.sketch().to_bytes(with_stems=False))
        mixed.append(hand is not sample)
        kept = [*kept, sample] if matrix and count <= MOST_IN_A_MATRIX else []
    if not rows:
        raise WriterIdError("There are no pages to group.")
    index = index_of(collection, DEFAULT_METHOD, None, job)
    pile = PageRows.of(index.reference.method.describer, np.array(rows))
    groups, links, coinciding = link_without_copies(
        ProfiledPages(pile, parts.__getitem__),
        lambda page: Sketch.from_bytes(sketches[page]),
        index,
        job,
    )
    linked = (pages for pages in groups if len(pages) > 1)
    numbers = {page: number for number, pages in enumerate(linked, 1) for page in pages}
    log10_lrs = None
    if kept:
        cells = compare_all(collection, kept, [[one] for one in kept], journal=False, job=job)
        ratios = [[c.log10_lr if isinstance(c, Comparison) else None for c in row] for row in cells]
        log10_lrs = np.array(ratios, np.float64)
        aside = list(pages_in(coinciding))
        log10_lrs[aside] = log10_lrs[:, aside] = np.nan
    bounds = max((one.bounds for one in links), key=lambda b: b[1], default=(0, 0))
    return Series(
        tuple(map(numbers.get, range(len(rows)))),
        tuple(links),
        log10_lrs,
        bounds,
        index.basis(),
        SERIES(),
        frozenset(np.flatnonzero(mixed).tolist()),
        tuple(coinciding),
    )
