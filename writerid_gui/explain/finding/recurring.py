"""Propose the forms worth charting: those that recur in the questioned and the known writing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.explain.finding.search import Match, SearchablePages
from writerid_gui.explain.finding.searchable import Span
from writerid_gui.jobs import Job

SHORTEST_WORD, LONGEST_WORD = 6, 45
PART = 8
"""In frames: a part of a word is about two letters."""
MOST_TRIED = 160
SAME_FORM = 0.52
"""The likeness above which two spans are usually the same letters, whoever wrote them."""
SAME_HAND = 0.64
"""The same, where the example is in the hand that is searched."""
MUTUAL = 0.41
NEAR_THE_BEST = 0.13
"""Further instances in one hand must be within this of its best."""
PART_HANDICAP = 0.17
"""Parts of words match by chance more easily, and say less."""
INSTANCES = 3
SURENESS = ((MUTUAL, SAME_FORM, 0.6), (0.15, 0.6, 1.0))
"""Likenesses, and how far a match at each can be counted on."""


@dataclass(frozen=True)
class Recurring:
    questioned: tuple[Span, ...]
    known: tuple[tuple[Span, ...], ...]
    """For each writer. It is empty where they do not seem to use the form."""
    merit: float

    @property
    def spans(self) -> list[Span]:
        return [span for cell in (self.questioned, *self.known) for span in cell]


def recurring_forms(
    questioned: SearchablePages,
    known: Sequence[SearchablePages],
    most: int,
    taken: Sequence[Span],
    job: Job,
) -> list[Recurring]:
    """Forms that recur in the writing. None overlaps another, or one of those `taken`.

    A form earns its place by how many instances each hand has of it. How alike the hands make it
    counts only up to being recognised, so differences come up as readily as likenesses.
    """
    examples = candidates(questioned)
    found = []
    for done, example in enumerate(examples):
        job.step("Looking for forms that recur", done, len(examples))
        cells = [same_form(pages, example, questioned) for pages in known]
        if any(cells):
            again = same_form(questioned, example)[: INSTANCES - 1]
            spans = [tuple(match.span for match in cell) for cell in (again, *cells)]
            merit = _merit(example, again, cells)
            found.append(Recurring((example, *spans[0]), tuple(spans[1:]), merit))
    chosen, used = list[Recurring](), list(taken)
    for form in sorted(found, key=lambda form: -form.merit):
        if len(chosen) < most and not any(a.overlaps(b) for a in form.spans for b in used):
            chosen.append(form)
            used += form.spans
    return chosen


def candidates(pages: SearchablePages) -> list[Span]:
    """Words, then the starts and ends of long ones, spread over the pages."""
    words = [word for page in pages.pages for word in page.words() if len(word) >= SHORTEST_WORD]
    parts = [
        Span(word.page, start, start + PART)
        for word in words
        if len(word) >= PART + 4
        for start in (word.start, word.stop - PART)
    ]
    whole = _spread([word for word in words if len(word) <= LONGEST_WORD], 3 * MOST_TRIED // 4)
    return whole + _spread([part for part in parts if part.has_ink], MOST_TRIED - len(whole))


def same_form(
    pages: SearchablePages, example: Span, home: SearchablePages | None = None
) -> list[Match]:
    """The few matches that are probably the same letters.

    A hand that makes a word very differently gives a low likeness. Its best match still counts if,
    looked for in turn among the example's `home` pages, it finds the example first.
    """
    matches = pages.find(example, INSTANCES, expand=False)
    for best in matches[:1]:
        if home and example.is_whole and best.span.is_whole and MUTUAL <= best.likeness < SAME_FORM:
            back = home.find(best.span, 1, expand=False)
            if back and back[0].span.overlaps(example):
                return [best]
    return probable(matches, example, example.page in pages.pages)


def probable(matches: list[Match], example: Span, same_hand: bool = False) -> list[Match]:
    """Of one writer's matches, those that are alike enough, and nearly as alike as their best."""
    least = max(SAME_FORM + (0 if example.is_whole else PART_HANDICAP), SAME_HAND * same_hand)
    least = max([least, *(best.likeness - NEAR_THE_BEST for best in matches[:1])])
    return [m for m in matches if m.likeness >= least and m.span.is_whole >= example.is_whole]


def _merit(example: Span, again: list[Match], cells: list[list[Match]]) -> float:
    handicap = 0 if example.is_whole else PART_HANDICAP

    def recognised(cell: list[Match]) -> float:
        sureness = [np.interp(match.likeness - handicap, *SURENESS) for match in cell]
        return float(np.dot(sureness, 0.4 ** np.arange(len(cell))))

    shown = np.mean([recognised(cell) for cell in cells]) + 0.4 * recognised(again)
    return float(shown * min(len(example), 2 * PART) ** 0.5 * (1 - 2 * handicap))


def _spread(spans: list[Span], most: int) -> list[Span]:
    places = np.linspace(0, len(spans), min(most, len(spans)), endpoint=False)
    return [spans[int(place)] for place in places]
