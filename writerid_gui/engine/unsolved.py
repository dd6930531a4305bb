"""Questioned documents that have no writer yet. They are weighed as suspects are, and never join
the population.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.coinciding import coincidences, sketches_of
from writerid_gui.engine.index import Index
from writerid_gui.engine.ranking import MOST_OVERLAID, Ranking
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.weighing import Claim
from writerid_gui.evidence.findings import UnsolvedMatch
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import Standard

WEIGHED = 30
"""Of the likeliest documents."""
FIRST_WRITERS = 3
LEAST_SHARED = 0.03
"""A writer and a document that share less of what the background leaves are not weighed."""


def matches(ranking: Ranking, unsolved: Reference) -> tuple[UnsolvedMatch, ...]:
    """Those that stand out for a searched page, the likeliest first, but none that it coincides
    with, as it does with that very page.
    """
    index, searched = ranking.index, len(unsolved.page_ids)
    shared = _shared(index, ranking.scored.query[None], unsolved, np.arange(searched))
    likeliest = np.argsort(-shared, kind="stable")[:WEIGHED]
    pages = likeliest[shared[likeliest] > LEAST_SHARED]
    claims = [Claim(page, traits=unsolved.recorded_traits(page)) for page in pages[:, None]]
    weights = index.weigher_of(unsolved).weigh(ranking.questioned, claims)
    found = [
        _match(unsolved, page, _score(ranking, unsolved, page), weight.log10_lr or 0)
        for page, weight in zip(pages.tolist(), weights, strict=True)
        if weight.stands_out(searched)
        and not coincidences(sketches_of(ranking.scored.sample), [page], unsolved.sketch)
    ]
    return tuple(sorted(found, key=lambda match: -match.score))


def written_by(
    index: Index, writer_ids: Sequence[int], unsolved: Reference, job: Job
) -> list[tuple[int, UnsolvedMatch]]:
    """Each of these enrolled writers who stands out for a document, as in a search of it."""
    grouping, documents = index.strokes.grouping, index.weigher_of(unsolved)
    writers = np.flatnonzero(np.isin(grouping.ids, writer_ids))
    if not len(writers):
        return []
    own, found = grouping.pages_of(writers)[0], []
    for page in range(len(unsolved.page_ids)):
        job.step("Looking through the unsolved documents", page, len(unsolved.page_ids))
        vector = unsolved.strokes.take(alone := np.array([page]))
        if _shared(index, vector, index.reference, own).max() <= LEAST_SHARED:
            continue
        raw = index.strokes.scores(vector)
        scores = Standard.of(raw.writers[0], index.strokes.usual_spread)(raw.writers[0])
        near = np.intersect1d(writers, np.argsort(-scores, kind="stable")[:FIRST_WRITERS])
        if not len(near):
            continue
        questioned = replace(documents.questioned([alone])[0], traits=unsolved.traits_of(alone)[0])
        claims = index.claims(near, raw.pages[0])
        weights = index.weigher.weigh(questioned, claims)
        for writer, claim, one in zip(near, claims, weights, strict=True):
            known = claim.pages[:MOST_OVERLAID].tolist()
            if one.stands_out(len(scores)) and not _is_made_from(unsolved, page, index, known):
                match = _match(unsolved, page, scores[writer], one.log10_lr or 0)
                found.append((int(grouping.ids[writer]), match))
    return found


def _is_made_from(unsolved: Reference, page: int, index: Index, known: list[int]) -> bool:
    return bool(coincidences([unsolved.sketch(page)], known, index.reference.sketch))


def _shared(index: Index, vector: Floats, reference: Reference, pages: Integers) -> Floats:
    peculiar = index.population.background.remainder(vector)
    return np.asarray(reference.strokes.products(peculiar, pages)[0])


def _score(ranking: Ranking, unsolved: Reference, page: int) -> float:
    """Among the enrolled writers, less one who stands out and so may have written both."""
    index, leader = ranking.index, ranking.leader()
    known = unsolved.known(unsolved.rows, np.array([page]))
    gallery = index.gallery.outsider(known, index.gallery.grouping.pages_of(leader)[0])
    return ranking.as_outsiders(gallery, leader).best


def _match(unsolved: Reference, page: int, score: float, log10_lr: float) -> UnsolvedMatch:
    (label,) = unsolved.names(unsolved.writer_ids[[page]])
    return UnsolvedMatch(int(unsolved.page_ids[page]), label, round(float(score), 4), log10_lr)
