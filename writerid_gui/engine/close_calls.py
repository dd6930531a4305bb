"""Put the first candidates in a better order where they are close. No ratio rests on this."""

from dataclasses import replace

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.index import Index, pages_by_writer
from writerid_gui.engine.profiles import spread
from writerid_gui.engine.samples import Sample
from writerid_gui.engine.scoring import Scored
from writerid_gui.evidence.observations import observed
from writerid_gui.ink.strokes import A_LINE
from writerid_gui.matching.nearest_shapes import merits

RERANKED, FEWEST_RERANKED = 16, 8
CLEAR_LEADS = (2.5, 3.5)
"""A first candidate this far ahead needs no second opinion."""
LEADS_IN_DISGUISE = (0.5, 1.5)
"""The same, if they lead despite another slant or width, which matching holds against them."""
ENOUGH_LETTERS = (170, 260)
"""A text with this many legible ones needs none either, since pooling judges it better."""
KNOWN_PAGES = 6
"""For each candidate."""


def bonuses(index: Index, by_strokes: Scored) -> Floats:
    """What each writer's score gains. It fades in at every edge, lest rounding make it jump."""
    scores, sample = by_strokes.standard(by_strokes.raw), by_strokes.sample
    gained = np.zeros(len(scores))
    if len(scores) < FEWEST_RERANKED:
        return gained
    order = np.argsort(-scores, kind="stable")
    first = order[:RERANKED]
    lead = scores[first[0]] - scores[first[1]]
    need = np.interp(sample.letters * sample.quality, ENOUGH_LETTERS, (1, 0))
    if not need or lead >= CLEAR_LEADS[1]:
        return gained
    pages = [spread(own, KNOWN_PAGES) for own in pages_by_writer(index.strokes.grouping, first)]
    leads = LEADS_IN_DISGUISE if _may_be_disguised(index, sample, pages[0]) else CLEAR_LEADS
    if not (weight := need * np.interp(lead, leads, (1, 0))):
        return gained
    candidates = [list(map(index.reference.outline, own)) for own in pages]
    larger_shapes = sample.model.describer.codebook.vocabularies[-1]
    found = merits(sample.handwriting.strokes, candidates, larger_shapes)
    gained[first] = weight * np.maximum(found, 0)
    if len(order) > RERANKED:
        gained[first] *= np.minimum((scores[first] - scores[order[RERANKED]]) / 0.2, 1)
    return gained


def _may_be_disguised(index: Index, sample: Sample, pages: Integers) -> bool:
    """Whether it is a line or more, in another slant or width than these known pages."""
    if sample.letters < A_LINE:
        return False
    posture = replace(sample.manner(), millimetres=None)
    return bool(observed(posture, sample.letters, list(map(index.reference.manner, pages))))
