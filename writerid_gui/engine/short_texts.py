"""Put the first candidates for a short text in a better order. Ratios take no account of it."""

import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.engine.index import Index
from writerid_gui.engine.questioned import A_LINE
from writerid_gui.engine.scoring import Scored
from writerid_gui.matching.nearest_shapes import merits, shapes_of

RERANKED, FEWEST_RERANKED = 24, 8
WEIGHT = 1.5
CLEAR_LEADS = (3.0, 4.0)
"""A first candidate this far ahead needs no second opinion."""
KNOWN_PAGES, KNOWN_SHAPES = 6, 4500
"""For each candidate."""


def bonuses(index: Index, by_strokes: Scored) -> Floats:
    """What each writer's score gains. It fades in at every edge, lest rounding make it jump."""
    scores, sample = by_strokes.standard(by_strokes.raw), by_strokes.sample
    gained = np.zeros(len(scores))
    if sample.letters >= A_LINE or len(scores) < FEWEST_RERANKED:
        return gained
    order = np.argsort(-scores, kind="stable")
    first = order[:RERANKED]
    weight = WEIGHT * np.interp(scores[first[0]] - scores[first[1]], CLEAR_LEADS, (1, 0))
    weight *= np.interp(sample.letters, (0.9 * A_LINE, A_LINE), (1, 0))
    if not weight:
        return gained
    pages, starts = index.strokes.grouping.pages_of(first)
    candidates = []
    for own in np.split(pages, starts[1:]):
        some = own[:: -(-len(own) // KNOWN_PAGES)]
        outlines = map(index.reference.outline, some)
        candidates.append(
            np.vstack([shapes_of(one, KNOWN_SHAPES // len(some)) for one in outlines])
        )
    gained[first] = weight * np.maximum(merits(sample.handwriting.strokes, candidates), 0)
    if len(order) > RERANKED:
        gained[first] *= np.minimum((scores[first] - scores[order[RERANKED]]) / 0.2, 1)
    return gained
