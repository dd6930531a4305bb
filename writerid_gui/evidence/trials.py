"""Score a collection's own pages as if each were a new questioned page, kept out of every fit.

Each score is z = (raw - centre) / spread over the other writers, as in a search.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.matching.gallery import Grouping, Standard, Trial
from writerid_gui.matching.sampling import place_in_run

FOLDS = 10

Tick = Callable[[], None]
"""Called between folds, where a caller may cancel."""


@dataclass(frozen=True, eq=False)
class TrialPages:
    scores: Trial
    usual_spread: float | None
    writer_ids: Integers
    documents: Integers
    """For each page. Pages with one number are parts of one document by one writer."""

    @cached_property
    def grouping(self) -> Grouping:
        return Grouping(self.writer_ids)

    @property
    def pages(self) -> int:
        return len(self.writer_ids)


@dataclass(frozen=True, eq=False)
class Trials:
    """One row a query. NaN marks a writer or page that it was not scored against."""

    query: Integers
    writer: Integers
    """The query's true writer, as a column of `scores`."""
    scores: Floats
    page_scores: Floats

    def only(self, rows: Mask | Integers) -> "Trials":
        return Trials(*(part[rows] for part in vars(self).values()))

    @property
    def own(self) -> Mask:
        return np.asarray(np.arange(self.scores.shape[1]) == self.writer[:, None])

    @property
    def own_scores(self) -> Floats:
        return self.scores[np.arange(len(self.writer)), self.writer]

    @property
    def first(self) -> Integers:
        """Each query's first candidate."""
        return np.asarray(np.nanargmax(self.scores, axis=1))


def leave_documents_out(tested: TrialPages, tick: Tick) -> Trials:
    """Every page against all others, but for the rest of its own document."""
    _, first, document = np.unique(tested.documents, return_index=True, return_inverse=True)
    owners = Grouping(tested.writer_ids[first])
    # A writer's documents fall in different folds, so the others stay to be found.
    fold = np.empty(len(first), np.int64)
    fold[owners.order] = place_in_run(owners.starts, len(first))
    fold = ((fold + owners.writer_of) % FOLDS)[document]
    everyone = np.ones(tested.pages, np.bool_)
    return _joined(_score(tested, fold == f, everyone, tick) for f in np.unique(fold))


def leave_writers_out(
    tested: TrialPages, tick: Tick, questioned: Mask | bool = True, known: Mask | bool = True
) -> Trials:
    """Every page as a stranger's. Its writer must leave the fit as well, for a writer in the fit
    explains away their look-alikes' scores.
    """
    fold = tested.grouping.writer_of % FOLDS
    splits = (((fold == f) & questioned, (fold != f) & known) for f in range(FOLDS))
    return _joined(_score(tested, asked, rest, tick) for asked, rest in splits if asked.any())


def split(tested: TrialPages, questioned: Mask, known: Mask, tick: Tick) -> Trials:
    """The scores of the questioned pages against the known ones."""
    return _score(tested, questioned, known, tick)


def one_known_page(writer_ids: Integers, seed: int) -> Mask:
    """A mask of one page by each writer, drawn by the seed."""
    grouping = Grouping(writer_ids)
    known = np.zeros(len(writer_ids), np.bool_)
    known[
        grouping.order[grouping.starts + np.random.default_rng(seed).integers(grouping.counts)]
    ] = True
    return known


def _score(tested: TrialPages, questioned: Mask, searched: Mask, tick: Tick) -> Trials:
    """Questioned pages may be among those searched: each then stands alone, outside the fit."""
    tick()
    grouping, count = tested.grouping, len(tested.grouping.ids)
    pages, settled = np.flatnonzero(searched), ~questioned[searched]
    labels = np.where(settled, grouping.writer_of[pages], count + pages)
    queries, column_of = np.flatnonzero(questioned), Grouping(labels).writer_of
    raw = tested.scores(queries, pages, labels, questioned | ~searched)

    # A writer whose only pages are questioned in this fold is represented by one of them.
    column = np.full(count, -1)
    column[grouping.writer_of[pages[~settled]]] = column_of[~settled]
    column[grouping.writer_of[pages[settled]]] = column_of[settled]
    scores = np.where(column >= 0, raw.writers[:, column], np.nan)
    writer = grouping.writer_of[queries]
    orphans = np.flatnonzero(~np.isin(writer, labels))
    scores[orphans, writer[orphans]] = np.nan
    scores = np.array([Standard.of(row, tested.usual_spread)(row) for row in scores], np.float32)

    page_scores = np.full((len(queries), tested.pages), np.nan, np.float32)
    page_scores[:, pages] = raw.pages
    page_scores[tested.documents[queries, None] == tested.documents] = np.nan
    return Trials(queries, writer, scores, page_scores)


def _joined(folds: Iterator[Trials]) -> Trials:
    return Trials(*map(np.concatenate, zip(*(vars(fold).values() for fold in folds), strict=True)))
