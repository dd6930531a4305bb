"""Rank one writer's look-alikes of an example."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers, unit
from writerid_gui.explain.finding.elastic import NEVER, best_matches
from writerid_gui.explain.finding.searchable import Searchable, Span

BOUNDARY = 1.2
"""The cost of starting or ending inside a word, when the example is a whole one."""
NEXT_BUT_ONE = 0.7
EXPANSIONS = (3, 6)
"""In each round, up to this many of the best matches are mixed into the example."""
DOUBTFUL_COST, SURE_COST = 0.35, 0.15
"""Between these, a match's weight in that mixture rises from 0 to the example's own."""
ACCEPTED_HERE, ACCEPTED_ELSEWHERE, REJECTED = 1.5, 0.7, 0.35
"""Weights beside the example's own of 1. Those rejected share theirs."""


@dataclass(frozen=True)
class Match:
    span: Span
    likeness: float
    """Up to 1. It orders matches, and is no evidence of who wrote them."""


class SearchablePages:
    """Pages searched as one. The best matches sharpen the search for the rest, so where these are
    one writer's pages, it learns that writer's own way of making the form.
    """

    def __init__(self, pages: Sequence[Searchable]) -> None:
        self.pages = tuple(pages)
        self._starts = np.cumsum([0, *(len(page.spaces) for page in pages)])
        self._shapes = np.vstack([page.shapes for page in pages])
        spaces = np.concatenate([page.spaces for page in pages])
        self._opening, self._closing = (
            BOUNDARY
            * (1 - np.maximum(np.roll(spaces, way), NEXT_BUT_ONE * np.roll(spaces, 2 * way)))
            for way in (1, -1)
        )

    def find(
        self,
        example: Span,
        top: int,
        accepted: Sequence[Span] = (),
        rejected: Sequence[Span] = (),
        *,
        expand: bool = True,
    ) -> list[Match]:
        """The best first, without the example and those already accepted or rejected."""
        judged = [example, *accepted, *rejected]
        wanted = template = self._taught(example, accepted, rejected)
        for count in EXPANSIONS if expand else ():
            _, paths, costs = self._matches(template, example, count, judged)
            trust = np.clip((DOUBTFUL_COST - costs) / (DOUBTFUL_COST - SURE_COST), 0, 1)
            template = unit(wanted + np.tensordot(trust, self._shapes[paths], 1))
        spans, _, costs = self._matches(template, example, top, judged)
        return list(map(Match, spans, (1 - np.sqrt(costs)).tolist()))

    def _taught(self, example: Span, accepted: Sequence[Span], rejected: Sequence[Span]) -> Floats:
        """Rocchio's relevance feedback, frame by frame."""
        total = example.shapes.copy()
        for span in accepted:
            weight = ACCEPTED_HERE if span.page in self.pages else ACCEPTED_ELSEWHERE
            total += weight * _aligned(span, example)
        total = unit(total)
        for span in rejected:
            total -= REJECTED / len(rejected) * _aligned(span, example)
        return unit(total)

    def _matches(
        self, template: Floats, example: Span, most: int, judged: Sequence[Span]
    ) -> tuple[list[Span], Integers, Floats]:
        unlike = template @ self._shapes.T
        # Squared, so that one wrong letter costs more than a slight difference throughout.
        np.square(np.subtract(1, unlike, out=unlike), out=unlike)
        unlike[:, self._starts[1:-1]] = NEVER  # No match runs on to the next page.
        whole = np.float32(example.is_whole)
        room = min(most + len(judged), unlike.shape[1])
        paths, costs = best_matches(unlike, whole * self._opening, whole * self._closing, room)
        spans = [self._span(path) for path in paths]
        kept = [
            place
            for place, span in enumerate(spans)
            if span.has_ink and not any(map(span.overlaps, judged))
        ][:most]
        return [spans[place] for place in kept], paths[kept], costs[kept]

    def _span(self, path: Integers) -> Span:
        """A match that runs over the end of a line keeps to the line that holds its middle."""
        place = int(np.searchsorted(self._starts, path[0], "right")) - 1
        page, frames = self.pages[place], path - self._starts[place]
        frames = frames[page.line_of[frames] == page.line_of[frames[len(frames) // 2]]]
        return Span(page, int(frames[0]), int(frames[-1]) + 1)


def _aligned(span: Span, example: Span) -> Floats:
    """The span's shapes, stretched to lie frame for frame beside the example's."""
    shapes = span.page.shapes[max(span.start - 2, 0) : span.stop + 2]
    free = np.zeros(len(shapes), np.float32)
    paths, _ = best_matches(1 - example.shapes @ shapes.T, free, free, 1)
    evenly = np.linspace(0, len(span) - 1, len(example)).round().astype(np.int64)
    return np.asarray(shapes[paths[0]] if len(paths) else span.shapes[evenly])
