"""Questioned documents that have no writer yet. They are weighed as suspects are, and never join
the population.
"""

from collections.abc import Sequence

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.index import Index
from writerid_gui.engine.questioned import Questioned
from writerid_gui.engine.ranking import Ranking, stand_out
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.weighing import Claim, weigh
from writerid_gui.evidence.findings import UnsolvedMatch
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import Standard
from writerid_gui.matching.whitened import background

WEIGHED = 30
"""Of the likeliest documents."""
LEAST_SHARED = 0.05
"""A writer and a document that share less of what the background leaves are not weighed."""


def matches(ranking: Ranking, unsolved: Reference, job: Job) -> tuple[UnsolvedMatch, ...]:
    """Those that stand out for a searched page, the likeliest first, other than that very page."""
    index, questioned = ranking.index, ranking.questioned
    query = background().remainder(questioned.placed.profile.vectors[:1])
    shared = unsolved.strokes.products(query, np.arange(len(unsolved.page_ids)))[0]
    likeliest = np.argsort(-shared, kind="stable")[:WEIGHED]
    likeliest = likeliest[shared[likeliest] > LEAST_SHARED]
    itself = unsolved.copies(ranking.scored.sample.sketch(), likeliest.tolist())
    pages = likeliest[~np.isin(likeliest, itself)]
    if not len(pages):
        return ()
    leaders = ranking.leaders()
    left_out = index.gallery.grouping.pages_of(leaders)[0]
    scored = ranking.as_outsiders(
        index.gallery.outsider(unsolved.known(unsolved.rows, pages), left_out), leaders
    )
    scores = scored.standard(scored.raw[np.argsort(np.argsort(unsolved.writer_ids[pages]))])
    claims = [
        Claim(page[None], score, left_out)
        for page, score in zip(pages, scores.tolist(), strict=True)
    ]
    weights = weigh(index, questioned, unsolved, claims, 0, job)
    standing = stand_out(index, scores, weights, len(unsolved.page_ids))
    return tuple(
        _match(unsolved, pages[place], scores[place], weights[place].log10_lr or 0)
        for place in np.argsort(-scores, kind="stable")
        if standing[place]
    )


def written_by(
    index: Index, writer_ids: Sequence[int], unsolved: Reference, job: Job
) -> list[tuple[int, UnsolvedMatch]]:
    """Each of these enrolled writers who stands out for a document, as in a search of it."""
    grouping = index.strokes.grouping
    writers = np.flatnonzero(np.isin(grouping.ids, writer_ids))
    own, starts = grouping.pages_of(writers)
    found = []
    for page in range(len(unsolved.page_ids) * bool(len(writers))):
        job.step("Looking through the unsolved documents", page, len(unsolved.page_ids))
        vector = unsolved.strokes.take(alone := np.array([page]))
        shared = index.reference.strokes.products(background().remainder(vector), own)[0]
        near = writers[np.maximum.reduceat(shared, starts) > LEAST_SHARED]
        if len(near):
            for writer, score, log10_lr in _standing_out(index, unsolved, alone, vector, near, job):
                found.append((int(grouping.ids[writer]), _match(unsolved, page, score, log10_lr)))
    return found


def _standing_out(
    index: Index, unsolved: Reference, page: Integers, vector: Floats, writers: Integers, job: Job
) -> list[tuple[int, float, float]]:
    grouping, raw = index.strokes.grouping, index.strokes.scores(vector)
    standard = Standard.of(raw.writers[0], index.strokes.usual_spread)
    scores = standard(raw.writers[0])
    writers = writers[scores[writers] >= np.sort(scores)[-min(len(scores), 3)]]
    if not len(writers):
        return []
    claims = [
        Claim.of(own, standard(raw.pages[0, own]), float(scores[writer]), own)
        for writer in writers
        for own in [grouping.pages_of(writer[None])[0]]
    ]
    likeliest = grouping.pages_of(np.array([scores.argmax()]))[0]
    questioned = Questioned.of_page(index, unsolved, page, likeliest)
    weights = weigh(index, questioned, index.reference, claims, 0, job)
    standing = stand_out(index, scores[writers], weights, len(scores))
    return [
        (int(writer), float(scores[writer]), weight.log10_lr or 0)
        for writer, weight, stands in zip(writers, weights, standing, strict=True)
        if stands
    ]


def _match(unsolved: Reference, page: int, score: float, log10_lr: float) -> UnsolvedMatch:
    (label,) = unsolved.names(unsolved.writer_ids[[page]])
    return UnsolvedMatch(int(unsolved.page_ids[page]), label, round(float(score), 4), log10_lr)
