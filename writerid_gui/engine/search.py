"""Rank a reference's writers against a questioned page."""

from dataclasses import replace

from writerid_gui.arrays import Box, Integers
from writerid_gui.engine import scoring
from writerid_gui.engine.coinciding import with_enrolled
from writerid_gui.engine.hands import several_hands
from writerid_gui.engine.index import Index
from writerid_gui.engine.ranking import FIRST_FEW, Ranking, rank
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.samples import Sample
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
OBSERVED_PAGES = 6


def search(index: Index, sample: Sample, top: int, job: Job) -> SearchResult:
    """The `top` likeliest writers of the page, and of each of its hands, with their ratios."""
    if top < 1:
        raise WriterIdError(f"top must be at least 1, not {top}.")
    ranking = _ranked(index, sample)
    is_turned = ranking.scored.sample is not sample
    hands = [
        (hand.boxes, _ranked(index, hand.sample.upside_down() if is_turned else hand.sample))
        for hand in several_hands(sample)
    ]
    result = _with_hands(ranking, hands, top, job)
    rankings = ranking, *(of_hand for _, of_hand in hands)
    sources = dict.fromkeys(page for one in rankings for page in one.possible_sources())
    if found := with_enrolled(ranking.scored.sample, index.reference, sources):
        hands = [(boxes, of_hand.coinciding(found.share)) for boxes, of_hand in hands]
        whole = (one for one in found.pages if one.is_whole)
        result = replace(
            _with_hands(ranking.coinciding(found.share), hands, top, job),
            coinciding=found.pages,
            enrolled_copies=tuple(EnrolledCopy(c.page, c.writer_id or 0, c.writer) for c in whole),
        )
    return replace(result, finding=finding_of(result, result.finding))


def _ranked(index: Index, sample: Sample) -> Ranking:
    return rank(index, scoring.upright(scoring.ways_up(index, sample)), bool(several_hands(sample)))


def _with_hands(
    whole: Ranking, hands: list[tuple[tuple[Box, ...], Ranking]], top: int, job: Job
) -> SearchResult:
    def of_hand(boxes: tuple[Box, ...], ranking: Ranking) -> HandSearch:
        found, letters = result_of(ranking, top, job), round(ranking.scored.sample.letters)
        return HandSearch(boxes, letters, found.candidates, bool(found.stands_out), found.finding)

    return replace(result_of(whole, top, job), hands=tuple(of_hand(*hand) for hand in hands))


def with_unsolved(
    result: SearchResult, by_default_method: Index, sample: Sample, unsolved: Reference
) -> SearchResult:
    """The unsolved file has the default descriptors alone, whatever method gave the result."""
    if result.coinciding or not (found := matches(_ranked(by_default_method, sample), unsolved)):
        return result
    said = _unsolved_finding(found)
    return replace(result, unsolved=found, finding=together(result.finding, said))


def finding_of(result: SearchResult, of_the_whole: Note) -> Note:
    """With what was found for each hand, and among the unsolved documents."""
    if result.coinciding:
        return wording.too_alike_finding(result.candidates[0].withheld, result.coinciding)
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


def result_of(ranking: Ranking, top: int, job: Job) -> SearchResult:
    """The ranking's first `top` writers weighed, with the finding."""
    index, sample, searched = ranking.index, ranking.scored.sample, len(ranking.scores)
    representation = index.representation(ranking.questioned)
    represented = representation.kind is REPRESENTED
    candidates = _candidates(ranking, ranking.first(max(top, FIRST_FEW)), represented, job)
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
        weights += ranking.weigh(writers[start : start + WEIGHED_AT_ONCE])
    writer_ids = index.gallery.grouping.ids[writers]
    names = reference.names(writer_ids)
    parts = scoring.parts_of(index.gallery, scored, writers, scores, bonuses)

    def candidate(place: int) -> Candidate:
        weight, pages, expected = weights[place], claims[place].pages, None
        if represented and weight.log10_lr and weight.log10_lr > 0:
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
