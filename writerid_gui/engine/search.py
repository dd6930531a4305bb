"""Rank a reference's writers against a questioned page."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from writerid_gui.arrays import Integers
from writerid_gui.engine import scoring
from writerid_gui.engine.hands import several_hands
from writerid_gui.engine.index import Index
from writerid_gui.engine.ranking import Ranking, rank
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.samples import Sample, part_of
from writerid_gui.engine.scoring import Scored
from writerid_gui.engine.unsolved import matches
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence import wording
from writerid_gui.evidence.calibration import least_to_stand_out
from writerid_gui.evidence.findings import (
    Candidate,
    EnrolledCopy,
    HandSearch,
    SearchResult,
    UnsolvedMatch,
)
from writerid_gui.evidence.observations import observed
from writerid_gui.jobs import Job
from writerid_gui.notes import Note, together
from writerid_gui.notes.basis import REPRESENTED
from writerid_gui.notes.findings import UNSOLVED_MATCH

WEIGHING = "Weighing the candidates"
WEIGHED_AT_ONCE = 32
FEWEST_WEIGHED = 5
"""A person may have several names, and the finding must not depend on how many are listed."""
OBSERVED_PAGES = 6

Indexes = Callable[[frozenset[int]], Index]
"""Gives the index as if the pages with these ids had never been enrolled."""


def search(indexes: Indexes, sample: Sample, top: int, job: Job) -> SearchResult:
    if top < 1:
        raise WriterIdError(f"top must be at least 1, not {top}.")
    index, ways, copies = without_copies(indexes, sample)
    ranking = rank(index, scoring.upright(ways))
    result = replace(result_of(ranking, top, job), enrolled_copies=copies)
    sample = ranking.scored.sample
    hands = tuple(_of_hand(index, sample, words, top, job) for words in several_hands(sample))
    result = replace(result, hands=hands)
    return replace(result, finding=finding_of(result, result.finding))


def _of_hand(index: Index, sample: Sample, words: list[int], top: int, job: Job) -> HandSearch:
    part, every_word = part_of(sample, words, resized=True), sample.handwriting.words
    found = result_of(rank(index, scoring.upright(scoring.ways_up(index, part))), top, job)
    boxes = tuple(every_word[place].box for place in words)
    return HandSearch(
        boxes, round(part.letters), found.candidates, bool(found.stands_out), found.finding
    )


def with_unsolved(
    result: SearchResult, by_default_method: Indexes, sample: Sample, unsolved: Reference
) -> SearchResult:
    """The unsolved file has the default descriptors alone, whatever method gave the result."""
    index, ways, _ = without_copies(by_default_method, sample)
    if not (found := matches(rank(index, scoring.upright(ways)), unsolved)):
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
    index, sample, searched = ranking.index, ranking.scored.sample, len(ranking.scores)
    representation = index.representation(ranking.questioned)
    represented = representation.kind is REPRESENTED
    candidates = _candidates(ranking, ranking.first(max(top, FEWEST_WEIGHED)), represented, job)
    false_alarms = index.weigher.calibration.expected_by_chance(
        least_to_stand_out(searched), searched
    )
    standing_out = [one.writer for one in candidates if one.stands_out]
    return SearchResult(
        questioned=sample.examined,
        basis=index.basis(),
        candidates=candidates[:top],
        stands_out=candidates[0].stands_out,
        false_alarm_rate=_as_claimed(min(false_alarms, 1)) if represented else None,
        finding=wording.search_finding(standing_out, searched, candidates[0].withheld),
        ratio_note=index.ratio_note(),
        enrolled_copies=(),
        warnings=(*sample.handwriting.preparation.warnings, *index.reference.warnings),
        represented=represented,
        representation=representation,
    )


def _candidates(
    ranking: Ranking, writers: Integers, represented: bool, job: Job
) -> tuple[Candidate, ...]:
    index, scored, searched = ranking.index, ranking.scored, len(ranking.scores)
    reference, scores, bonuses = index.reference, ranking.scores[writers], ranking.bonuses[writers]
    claims, weights = index.claims(writers, scored.pages), []
    for start in range(0, len(claims), WEIGHED_AT_ONCE):
        if start:
            job.step(WEIGHING, start, len(claims))
        weights += index.weigher.weigh(ranking.questioned, claims[start : start + WEIGHED_AT_ONCE])
    writer_ids = index.gallery.grouping.ids[writers]
    names = reference.names(writer_ids)
    parts = scoring.parts_of(index.gallery, scored, writers, scores, bonuses)

    def candidate(place: int) -> Candidate:
        weight, pages, expected = weights[place], claims[place].pages, None
        if represented and weight.log10_lr is not None:
            by_chance = index.weigher.calibration.expected_by_chance(weight.log10_lr, searched)
            expected = _as_claimed(by_chance)
        # Of a writer whose hand it does not resemble, a difference of slant says nothing.
        alike = pages[:OBSERVED_PAGES] if place == 0 or (weight.log10_lr or 0) > 0 else pages[:0]
        manners = list(map(reference.manner, alike))
        return Candidate(
            rank=place + 1,
            writer=names[place],
            writer_id=int(writer_ids[place]),
            score=round(float(scores[place] + bonuses[place]), 4),
            parts=parts[place],
            expected_by_chance=expected,
            log10_lr=weight.log10_lr,
            page_ids=tuple(reference.page_ids[pages].tolist()),
            stands_out=weights[0].stands_out(searched) and weight.stands_out(searched),
            log10_lr_bounds=weight.bounds,
            withheld=weight.withheld,
            working=weight.working,
            observations=observed(scored.sample.manner(), scored.sample.letters, manners),
        )

    return tuple(map(candidate, range(len(writers))))


def _as_claimed(by_chance: float) -> float:
    return float(f"{max(by_chance, wording.LEAST_CHANCE):.2g}")
