"""The hands on one item: the software's, the examiner's corrections, and each as an item."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from writerid_gui.arrays import Box
from writerid_gui.casework.case import Case
from writerid_gui.casework.items import with_passage
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.outcomes import outcome_of
from writerid_gui.casework.pages import CasePage, HandCorrection
from writerid_gui.casework.study import Bench, Study, Summary
from writerid_gui.engine.methods import DEFAULT_METHOD, method_version
from writerid_gui.engine.repeat import differences, note_differences
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Basis, Comparison, HandSearch
from writerid_gui.evidence.wording import comparison_finding, passage_finding
from writerid_gui.ink.preparation import Region
from writerid_gui.notes import Note
from writerid_gui.phrases import counted, listed

UNSURE = 0.75
"""A word that the software is less sure of than this is shown as doubtful."""
_CELLS_TO_A_WORD = 12
"""Of the grid on which a hand's outline is traced, along a word's height."""


@dataclass(frozen=True)
class AttributedWord:
    box: Box
    hand: int
    """From 0, the hand with the most writing."""
    sureness: float | None
    """From 0 to 1; None where the examiner has decided."""


@dataclass(frozen=True)
class HandsRun(Study):
    kind = "hands"

    source: CasePage
    words: tuple[AttributedWord, ...]
    rests_on: tuple[tuple[str, ...], ...]
    """For each hand, what sets it apart: shapes, colour or pen."""
    finding: Note
    method_version: str

    def questioned_pages(self) -> tuple[CasePage, ...]:
        return (self.source,)

    def is_withdrawn(self) -> bool:
        return self.method_version != method_version(DEFAULT_METHOD)

    def bears_on(self, case: Case, opinion: Opinion) -> bool:
        return self.examined_both(case, opinion)

    def summary(self, case: Case) -> Summary:
        return Summary("Count of hands", counted(len(self.rests_on), "hand"))

    def reviewed(self) -> object:
        return (self.source, self.finding) if len(self.rests_on) > 1 else None  # one is unreported

    def differences(self, bench: Bench) -> list[str]:
        then, now = len(self.rests_on), len(bench.hands(self.source).rests_on)
        if then == now:
            return []
        return [f"the number of hands is recorded as {then} and comes out as {now}"]


@dataclass(frozen=True)
class PassageRun(Study):
    """A suspected insertion, against the rest of its page."""

    kind = "passages"

    source: CasePage
    region: Region
    result: Comparison

    def questioned_pages(self) -> tuple[CasePage, ...]:
        return (self.source,)

    def weighed_against(self) -> Basis:
        return self.result.basis

    def question(self) -> Hashable:
        return self.source, self.region

    def bears_on(self, case: Case, opinion: Opinion) -> bool:
        return self.examined_both(case, opinion)

    def summary(self, case: Case) -> Summary:
        row, column = self.region.corners[0]
        tried = f"The passage at {column:.0f}, {row:.0f} against the rest"
        return Summary(tried, outcome_of(self.result))

    def reviewed(self) -> object:
        return self.question(), self.result.finding

    def differences(self, bench: Bench) -> list[str]:
        result = self.result
        again = bench.passage(self.source, self.region, result.basis)
        figures = result.log10_lr, result.log10_lr_bounds, result.withheld
        altered = note_differences("the finding", result.finding, passage_finding(*figures))
        ordinary = replace(result, finding=comparison_finding(*figures, False))
        return [*differences(ordinary, again), *altered]


def current_hands(case: Case, item_id: str) -> HandsRun | None:
    """The latest count of hands on the item as it is now adjusted, by today's method."""
    source = case.item(item_id).source
    runs = reversed(case.all_of(HandsRun))
    return next((run for run in runs if run.source == source and not run.is_withdrawn()), None)


def current_passages(case: Case, item_id: str) -> list[PassageRun]:
    """The item's passages that have been weighed against the rest of it."""
    source = case.item(item_id).source
    return [run for run in case.standing(PassageRun) if run.source == source]


def words_of(case: Case, item_id: str) -> list[AttributedWord]:
    """The item's words by hand, with the examiner's corrections, the later over the earlier."""
    run = current_hands(case, item_id)
    words = list(run.words) if run else []
    for one in case.hand_corrections:
        if one.item_id == item_id:
            words = [
                AttributedWord(word.box, one.hand, None)
                if any(lies_in(word, b) for b in one.boxes)
                else word
                for word in words
            ]
    return words


def hands_in(words: Sequence[AttributedWord]) -> list[int]:
    """The numbers of the hands that wrote these words."""
    return sorted({word.hand for word in words})


def lies_in(word: AttributedWord, box: Box) -> bool:
    """Whether the word's middle is in the box."""
    row, column = (word.box[0] + word.box[2]) / 2, (word.box[1] + word.box[3]) / 2
    return box[0] <= row < box[2] and box[1] <= column < box[3]


def searched_hands(case: Case, item_id: str) -> tuple[HandSearch, ...]:
    """The hands of the item's search; none once the examiner has moved words between them."""
    run = case.current_search(item_id)
    corrected = any(one.item_id == item_id for one in case.hand_corrections)
    return run.result.hands if run and not (corrected or run.is_withdrawn()) else ()


def search_of(
    words: Sequence[AttributedWord], hand: int, searched: Sequence[HandSearch]
) -> HandSearch | None:
    """The search of just this hand's words, if it was large enough to have one."""
    own = tuple(word.box for word in words if word.hand == hand)
    return next((one for one in searched if one.boxes == own), None)


def give_words(case: Case, item_id: str, words: Sequence[AttributedWord], hand: int) -> Case:
    """The case with these words given to that hand by the examiner."""
    if not (moved := [word for word in words if word.hand != hand]):
        return case
    # Small boxes about the middles, so that a neighbour whose box overlaps is not taken too.
    middles = (
        ((top + bottom) // 2, (left + right) // 2)
        for top, left, bottom, right in (w.box for w in moved)
    )
    correction = HandCorrection(
        item_id, tuple((r - 2, c - 2, r + 3, c + 3) for r, c in middles), hand
    )
    return replace(case, hand_corrections=(*case.hand_corrections, correction)).noting(
        f"{item_id}: the hand of {counted(len(moved), 'word')}",
        ", ".join(f"hand {one + 1}" for one in hands_in(moved)),
        f"hand {hand + 1}",
    )


def drop_corrections(case: Case, item_id: str) -> Case:
    """The case with the item's hands as the software found them."""
    rest = tuple(one for one in case.hand_corrections if one.item_id != item_id)
    return replace(case, hand_corrections=rest).noting(
        f"{item_id}: hands as the software found them"
    )


def hands_as_items(case: Case, item_id: str) -> Case:
    """The case with each hand as a passage, unless it is one already."""
    words = words_of(case, item_id)
    if len(hands := hands_in(words)) < 2:
        raise WriterIdError(f"{item_id} is in one hand, and so is an item already.")
    for hand in hands:
        regions = outline(words, hand)
        if not any(
            item.source.adjustments.regions[: len(regions)] == regions for item in case.items
        ):
            case = with_passage(case, item_id, *regions)
            added = case.item(case.used_ids[-1])
            case = case.with_item(replace(added, description=f"Hand {hand + 1} of {item_id}"))
    return case


def outline(words: Sequence[AttributedWord], hand: int) -> tuple[Region, ...]:
    """A few regions that hold this hand's words and leave out the others'."""
    boxes, own = np.array([word.box for word in words]), np.array([w.hand == hand for w in words])
    cell = max(float(np.median(boxes[:, 2] - boxes[:, 0])) / _CELLS_TO_A_WORD, 1)
    cells = np.rint(boxes / cell).astype(int)
    mine, theirs = np.zeros((2, *(cells[:, 2:].max(axis=0) + _CELLS_TO_A_WORD)), np.uint8)
    for (top, left, bottom, right), is_own in zip(cells, own, strict=True):
        (mine if is_own else theirs)[top : bottom + 1, left : right + 1] = 1
    reach = np.ones((_CELLS_TO_A_WORD, 2 * _CELLS_TO_A_WORD), np.uint8)
    # Where two hands' boxes overlap, the ink goes to neither.
    area = np.where(theirs, 0, cv2.dilate(mine, reach)).astype(np.uint8)
    contours, nesting = cv2.findContours(area, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    regions = [
        Region(
            tuple((round(y * cell, 1), round(x * cell, 1)) for x, y in points[:, 0].tolist()),
            bool(links[3] < 0),
        )
        for points, links in zip(contours, nesting[0] if contours else (), strict=True)
        if len(points) > 2
    ]
    if not any(region.include for region in regions):
        raise WriterIdError(
            f"Hand {hand + 1} lies wholly among other writing. Mark it as a passage."
        )
    return tuple(sorted(regions, key=lambda region: not region.include))


def describe_hand(all_words: Sequence[AttributedWord], run: HandsRun | None, hand: int) -> str:
    """A hand's words counted, and what sets it apart."""
    words = [word for word in all_words if word.hand == hand]
    decided = sum(word.sureness is None for word in words)
    doubtful = sum(word.sureness is not None and word.sureness < UNSURE for word in words)
    parts = [counted(len(words), "word")]
    if doubtful:
        parts.append(f"{doubtful} doubtful")
    if decided:
        parts.append(f"{decided} given to it by the examiner")
    grounds = run.rests_on[hand] if run and hand < len(run.rests_on) else ()
    apart = f" Set apart by its {listed(grounds)}." if grounds else ""
    return f"{', '.join(parts)}.{apart}"
