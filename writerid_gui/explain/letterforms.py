"""Pair words and parts of words that two pages share."""

from dataclasses import replace

import numpy as np

from writerid_gui.arrays import Box, Floats
from writerid_gui.explain.explanation import LetterPair
from writerid_gui.explain.finding.recurring import PART_HANDICAP, candidates, same_form
from writerid_gui.explain.finding.search import Match, SearchablePages
from writerid_gui.explain.finding.searchable import Searchable, Span

MOST_PAIRS = 12
LONGEST = 22
"""In frames: about five letters."""
SUPPORT_WEIGHT = 0.02
"""Likeness that is traded for one standard deviation of support for the writer."""


def letter_pairs(
    questioned: Searchable, known: Searchable, places: Floats, weights: Floats
) -> tuple[LetterPair, ...]:
    """The same letters on both pages, first where the `weights` at `places` (in the questioned
    original's pixels) speak for the writer. Pages with little in common give few pairs.
    """
    # A search passes over its own example, so a page that is set beside itself counts as another.
    mine, theirs = SearchablePages([questioned]), SearchablePages([replace(known)])
    examples = [span for span in candidates(mine) if len(span) <= LONGEST]
    found = [(span, match) for span in examples for match in same_form(theirs, span)[:1]]
    if not found:
        return ()
    support = np.array([_within(span.box, places, weights) / len(span) for span, _ in found])
    merits = SUPPORT_WEIGHT * support / max(float(support.std()), 1e-9)
    merits += [match.likeness - (0 if span.is_whole else PART_HANDICAP) for span, match in found]
    pairs: list[tuple[Span, Match]] = []
    for span, match in (found[place] for place in np.argsort(-merits)):
        if not any(span.overlaps(a) or match.span.overlaps(b.span) for a, b in pairs):
            pairs.append((span, match))
    return tuple(
        LetterPair(span.box, match.span.box, round(match.likeness, 3))
        for span, match in pairs[:MOST_PAIRS]
    )


def _within(box: Box, points: Floats, weights: Floats) -> float:
    rows, columns = points.T
    inside = (rows >= box[0]) & (rows < box[2]) & (columns >= box[1]) & (columns < box[3])
    return float(weights[inside].sum())
