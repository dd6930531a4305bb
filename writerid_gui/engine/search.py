"""Rank a reference's writers against a questioned page."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from writerid_gui.engine import scoring
from writerid_gui.engine.hands import several_hands
from writerid_gui.engine.index import Index
from writerid_gui.engine.ranking import Ranking, rank, stand_out
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.samples import Sample, part_of
from writerid_gui.engine.scoring import Scored
from writerid_gui.engine.unsolved import matches
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence import wording
from writerid_gui.evidence.chance import FALSE_ALARM_RATE
from writerid_gui.evidence.findings import (
    Candidate,
    EnrolledCopy,
    HandSearch,
    SearchResult,
    UnsolvedMatch,
)
from writerid_gui.jobs import Job
from writerid_gui.notes import Note, together
from writerid_gui.notes.findings import UNSOLVED_MATCH

Indexes = Callable[[frozenset[int]], Index]
"""Gives the index as if the pages with these ids had never been enrolled."""


def search(indexes: Indexes, sample: Sample, top: int, job: Job) -> SearchResult:
    if top < 1:
        raise WriterIdError(f"top must be at least 1, not {top}.")
    index, ways, copies = without_copies(indexes, sample)
    ranking = rank(index, scoring.upright(ways), job)
    result = replace(result_of(ranking, top, job), enrolled_copies=copies)
    sample = ranking.scored.sample
    hands = tuple(_of_hand(index, sample, words, top, job) for words in several_hands(sample))
    result = replace(result, hands=hands)
    return replace(result, finding=finding_of(result, result.finding))


def _of_hand(index: Index, sample: Sample, words: list[int], top: int, job: Job) -> HandSearch:
    part, every_word = part_of(sample, words, resized=True), sample.handwriting.words
    found = result_of(rank(index, scoring.upright(scoring.ways_up(index, part)), job), top, job)
    boxes = tuple(every_word[place].box for place in words)
    return HandSearch(
        boxes, round(part.letters), found.candidates, bool(found.stands_out), found.finding
    )


def with_unsolved(
    result: SearchResult, by_default_method: Indexes, sample: Sample, unsolved: Reference, job: Job
) -> SearchResult:
    """The unsolved file has the default descriptors alone, whatever method gave the result."""
    index, ways, _ = without_copies(by_default_method, sample)
    if not (found := matches(rank(index, scoring.upright(ways), job), unsolved, job)):
        return result
    said = _unsolved_finding(found)
    return replace(result, unsolved=found, finding=together(result.finding, said))


def finding_of(result: SearchResult, of_the_whole: Note) -> Note:
    """With what was found for each hand, and among the unsolved documents."""
    said = [of_the_whole]
    if result.hands:
        each = [[one.writer for one in hand.candidates if one.stands_out] for hand in result.hands]
        whole = [one.writer for one in result.candidates if one.stands_out]
        said = [wording.several_hands_finding(each, whole, result.basis.writers)]
    if result.unsolved:
        said.append(_unsolved_finding(result.unsolved))
    return together(*said)


def _unsolved_finding(found: tuple[UnsolvedMatch, ...]) -> Note:
    return UNSOLVED_MATCH(
        labels=tuple(one.label for one in found), page_ids=tuple(one.page_id for one in found)
    )


def without_copies(
    indexes: Indexes, sample: Sample
) -> tuple[Index, list[Scored], tuple[EnrolledCopy, ...]]:
    """An index that has never seen the sample, its scores there, and the pages that had to go."""
    index = indexes(frozenset())
    ways, reference = scoring.ways_up(index, sample), index.reference
    upright = scoring.upright(ways)
    members = [scoring.upright(scoring.ways_up(index, one)) for one in sample.members] or [upright]
    pages = np.concatenate([scoring.enrolled_copies(index, one) for one in members])
    if not len(pages):
        return index, ways, ()
    page_ids, writer_ids = reference.page_ids[pages].tolist(), reference.writer_ids[pages]
    copies = map(EnrolledCopy, page_ids, writer_ids.tolist(), reference.names(writer_ids))
    index = indexes(frozenset(page_ids))
    describer = reference.strokes.describer
    return index, [scoring.score(index.strokes, describer, upright.sample)], tuple(copies)


def result_of(ranking: Ranking, top: int, job: Job) -> SearchResult:
    index, scored, questioned = ranking.index, ranking.scored, ranking.questioned
    reference, writers = index.reference, len(scored.raw)
    # All the names of one person are weighed, so that the finding does not depend on `top`.
    best = np.argsort(-(ranking.scores + ranking.bonuses), kind="stable")[
        : max(top, len(ranking.one_person))
    ]
    claims, scores = ranking.claims(best), ranking.scores[best]
    weights = [ranking.best, *ranking.weigh(claims[1:], job)]
    standing = stand_out(index, scores, weights, writers)
    standing[1:] &= standing[0] & np.isin(best[1:], ranking.one_person)
    writer_ids = index.gallery.grouping.ids[best]
    names, parts = (
        reference.names(writer_ids),
        scoring.parts_of(index.gallery, scored, best, scores, ranking.bonuses[best]),
    )
    expected = None
    if index.own and not questioned.is_foreign:
        expected = np.maximum(index.own.chance.expected(scores, writers), FALSE_ALARM_RATE)
    candidates = tuple(
        Candidate(
            rank=place + 1,
            writer=names[place],
            writer_id=int(writer_ids[place]),
            score=round(float(scores[place] + ranking.bonuses[best[place]]), 4),
            parts=parts[place],
            expected_by_chance=float(f"{expected[place]:.4g}")
            if expected is not None and (weight.familiar or standing[place])
            else None,
            log10_lr=weight.log10_lr,
            page_ids=tuple(reference.page_ids[claim.pages].tolist()),
            stands_out=bool(standing[place]),
            log10_lr_bounds=weight.bounds,
            withheld=weight.withheld,
        )
        for place, (claim, weight) in enumerate(zip(claims, weights, strict=True))
    )
    return SearchResult(
        questioned=scored.sample.examined,
        basis=index.basis(),
        candidates=candidates[:top],
        stands_out=candidates[0].stands_out,
        false_alarm_rate=FALSE_ALARM_RATE if questioned.represented else None,
        finding=wording.search_finding(
            [one.writer for one in candidates if one.stands_out], writers, weights[0].withheld
        ),
        ratio_note=together(*(weight.note for weight in weights[:top])),
        enrolled_copies=(),
        warnings=(*scored.sample.handwriting.preparation.warnings, *reference.warnings),
        represented=questioned.represented,
        representation=questioned.representation(index),
    )
