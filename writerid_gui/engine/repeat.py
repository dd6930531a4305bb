"""Tell a result that has been altered from one that another processor has rounded differently.

Rounding in the image filters can move an edge by a pixel, and so every score by a little. What it
cannot do is move a score far, bring in a writer who was not close, or part a figure from the words
and shares that follow from it.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Protocol

from writerid_gui.engine.model import shipped_model
from writerid_gui.engine.scoring import NEAREST_SHAPES
from writerid_gui.engine.search import finding_of
from writerid_gui.evidence import wording
from writerid_gui.evidence.calibration import Working, least_to_stand_out
from writerid_gui.evidence.findings import Candidate, CoincidingPage, Comparison, SearchResult
from writerid_gui.evidence.observations import NOTABLE_DEGREES, NOTABLE_FACTOR
from writerid_gui.evidence.verbal_scale import strength
from writerid_gui.notes import Note

SCORE_SLACK, SCORE_SHARE = 0.2, 0.015
LOG10_SLACK = 0.35
RERANKING_SLACK = 0.6
PARTS_SLACK = 0.002
FEATURE_SLACK, FEATURE_SHARE = 0.1, 0.15
DEGREES_SLACK, FACTOR_SLACK = 2.0, 0.15
EXTRA_CANDIDATES = 10
"""Recompute this many more than were recorded: a near tie may have put one just outside."""


class Ratio(Protocol):
    """A candidate, a comparison, or a pair or link of a series."""

    @property
    def log10_lr(self) -> float | None: ...

    @property
    def working(self) -> Working | None: ...


def differences(recorded: SearchResult | Comparison, again: SearchResult | Comparison) -> list[str]:
    """Each figure that is further from its recomputed value than rounding can explain."""
    found = [
        *_exact("the questioned file's hash", recorded.questioned.sha256, again.questioned.sha256),
        *_exact("the number of writers", recorded.basis.writers, again.basis.writers),
        *_exact("the number of pages", recorded.basis.pages, again.basis.pages),
    ]
    found += coinciding_differences(recorded.coinciding, again.coinciding)
    if isinstance(recorded, SearchResult) and isinstance(again, SearchResult):
        return [*found, *_of_search(recorded, again)]
    assert isinstance(recorded, Comparison) and isinstance(again, Comparison)
    ratio = recorded.log10_lr
    words = None if ratio is None else strength(ratio, recorded.verbal_scale)
    finding = wording.comparison_finding(
        ratio, recorded.log10_lr_bounds, recorded.withheld, recorded.found_by_search
    )
    found += note_differences("the strength", recorded.strength, words)
    found += note_differences("the finding", recorded.finding, finding)
    found += _of_observations("the suspect", recorded.observations, again.observations)
    return [*found, *_of_writer("the suspect", recorded, again)]


def coinciding_differences(
    recorded: Sequence[CoincidingPage], again: Sequence[CoincidingPage]
) -> list[str]:
    """Which pages coincide must agree. Rounding may gain or lose a place on them."""
    then, now = (sorted((one.part, one.page) for one in some) for some in (recorded, again))
    return _exact("the list of pages that coincide", then, now)


def note_differences(name: str, recorded: Note | None, again: Note | None) -> list[str]:
    """How two notes differ, if they do in their codes or values. Their words play no part."""
    agree = recorded.agrees_with(again) if recorded and again else recorded == again
    return [] if agree else [f"{name} is recorded as “{recorded}” and comes out as “{again}”"]


def _of_candidates(
    recorded: Sequence[Candidate], again: Sequence[Candidate], searched: int, whose: str = ""
) -> Iterator[str]:
    now = {candidate.writer_id: candidate for candidate in again}
    for place, candidate in enumerate(recorded, 1):
        who = f"candidate {place}{whose}"
        yield from _exact(f"the rank of {who}", candidate.rank, place)
        in_place = again[min(place, len(again)) - 1]
        found = now.pop(candidate.writer_id, None)
        if found is None or not _scores_agree(found, in_place):
            yield from _exact(who, candidate.writer, in_place.writer)
        if found is not None:
            yield from _exact(f"the name of {who}", candidate.writer, found.writer)
            yield from _of_writer(who, candidate, found)
            yield from _of_chance(who, candidate, found, searched)
            if _is_observed(candidate) == _is_observed(found):
                yield from _of_observations(who, candidate.observations, found.observations)


def _of_search(recorded: SearchResult, again: SearchResult) -> Iterator[str]:
    searched = again.basis.writers
    yield from _of_candidates(recorded.candidates, again.candidates, searched)
    yield from _exact("the number of hands", len(recorded.hands), len(again.hands))
    for number, (hand, now) in enumerate(zip(recorded.hands, again.hands, strict=False), 1):
        # Rounding may give a doubtful word to another hand, which moves that hand's scores.
        if hand.boxes == now.boxes:
            yield from _of_candidates(
                hand.candidates, now.candidates, searched, f" for hand {number}"
            )
        else:
            named = ([c.writer for c in one.candidates if c.stands_out] for one in (hand, now))
            yield from _exact(f"who stands out for hand {number}", *named)
    matched = {one.page_id for one in again.unsolved}
    for one in recorded.unsolved:
        yield from _exact(
            f"the match with unsolved document {one.page_id}", True, one.page_id in matched
        )
    scores = [candidate.score for candidate in recorded.candidates]
    yield from _exact("the order of the scores", scores, sorted(scores, reverse=True))
    standing = [candidate.writer for candidate in recorded.candidates if candidate.stands_out]
    yield from _exact("whether the first candidate stands out", recorded.stands_out, bool(standing))
    if recorded.candidates and not recorded.finding.agrees_with(again.finding):
        first = recorded.candidates[0]
        finding = wording.search_finding(standing, recorded.basis.writers, first.withheld)
        yield from note_differences("the finding", recorded.finding, finding_of(recorded, finding))


def _of_writer(
    who: str, recorded: Candidate | Comparison, again: Candidate | Comparison
) -> Iterator[str]:
    total = sum(recorded.parts.values())
    if not _scores_agree(recorded, again):
        yield from _exact(f"the score of {who}", recorded.score, again.score)
    elif abs(total - recorded.score) > PARTS_SLACK:
        yield from _exact(f"the score of {who}", recorded.score, round(total, 4))
    yield from ratio_differences(who, recorded, again)


def ratio_differences(who: str, recorded: Ratio, again: Ratio) -> Iterator[str]:
    """How a ratio or its working differs from the recomputed one, or is at odds with itself."""
    # A withheld ratio counts as 1, which is where one appears or vanishes.
    if abs((recorded.log10_lr or 0) - (again.log10_lr or 0)) > LOG10_SLACK:
        yield from _exact(f"the log10 ratio of {who}", recorded.log10_lr, again.log10_lr)
    working = recorded.working
    yield from _exact(f"the working for {who}", recorded.log10_lr, working and working.log10_lr)
    if working is None:
        return
    now = again.working or working
    for name, value in vars(working.features).items():
        value_now = getattr(now.features, name)
        if not math.isclose(value, value_now, rel_tol=FEATURE_SHARE, abs_tol=FEATURE_SLACK):
            yield from _exact(f"the measurement {name} for {who}", value, value_now)
    yield from _of_terms(f"for {who}", working, now, LOG10_SLACK)
    try:
        implied = shipped_model().calibration.weigh(working.features)
    except (ValueError, ArithmeticError):
        yield f"the measurements for {who} are impossible"
    else:
        yield from _of_terms(f"that the measurements for {who} give", working, implied, PARTS_SLACK)


def _of_terms(whose: str, recorded: Working, again: Working, slack: float) -> Iterator[str]:
    then, now = (
        one.terms | {"lower bound": one.bounds[0], "upper bound": one.bounds[1]}
        for one in (recorded, again)
    )
    for name in then | now:
        if abs(then.get(name, 0) - now.get(name, 0)) > slack:
            yield from _exact(f"the term {name} {whose}", then.get(name), now.get(name))


def _is_observed(candidate: Candidate) -> bool:
    """A search makes observations on these alone, and rounding can move one in or out."""
    return candidate.rank == 1 or (candidate.log10_lr or 0) > 0


def _of_observations(who: str, recorded: Sequence[Note], again: Sequence[Note]) -> Iterator[str]:
    """Rounding can move one a little, and so gain or lose one that is barely notable."""
    then, now = ({note.code: note for note in notes} for notes in (recorded, again))
    for code in then | now:
        values = [notes[code].values for notes in (then, now) if code in notes]
        if "degrees" in values[0]:
            sizes = [one["degrees"] for one in values]
            least, slack = float(NOTABLE_DEGREES), DEGREES_SLACK
        else:
            sizes = [math.log(max(one.get("times", 0), 0.1)) for one in values]
            least, slack = math.log(NOTABLE_FACTOR), FACTOR_SLACK
        gap = abs(sizes[0] - sizes[1]) if len(sizes) == 2 else abs(abs(sizes[0]) - least)
        if gap > slack:
            yield from note_differences(f"an observation on {who}", then.get(code), now.get(code))


def _of_chance(who: str, recorded: Candidate, again: Candidate, searched: int) -> Iterator[str]:
    expected, now = recorded.expected_by_chance, again.expected_by_chance
    if expected is not None and now is not None and not _logs_agree(expected, now):
        yield from _exact(f"the number expected by chance for {who}", expected, now)
    # Only a writer at the very threshold can cross it by rounding.
    if abs((again.log10_lr or 0) - least_to_stand_out(searched)) > LOG10_SLACK:
        yield from _exact(f"whether {who} stands out", recorded.stands_out, again.stands_out)


def _scores_agree(one: Candidate | Comparison, again: Candidate | Comparison) -> bool:
    reranked = NEAREST_SHAPES in one.parts or NEAREST_SHAPES in again.parts
    slack = SCORE_SLACK + SCORE_SHARE * abs(again.score) + RERANKING_SLACK * reranked
    return abs(one.score - again.score) <= slack


def _logs_agree(one: float, other: float) -> bool:
    return min(one, other) > 0 and abs(math.log10(one / other)) <= 2 * LOG10_SLACK


def _exact(name: str, recorded: object, again: object) -> list[str]:
    return (
        [] if recorded == again else [f"{name} is recorded as {recorded} and comes out as {again}"]
    )
