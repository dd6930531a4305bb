"""Measure the pieces of synthetic documents as the product does, and label them."""

import numpy as np

from writerid_gui.ink import shapes
from writerid_gui.ink.finder import survey
from writerid_gui.ink.network import HANDWRITING, KINDS
from writerid_gui.ink.outlines import trace
from writerid_gui.ink.paper import find_marks
from writerid_gui.ink.ruling import without_ruling
from writerid_gui.ink.screens import without_dots
from writerid_gui.ink.tones import grey_of

from .drawing import spread
from .scenes import document

MOST_PIECES = 3000
LEAST_FOUND = 0.12
"""Writing of which less shows has crumbled to dust, and would teach that dust is writing."""
SECOND_LOOKS = 0.25
"""The share of documents that are seen at the size of their handwriting, not of all their marks."""


def examples(seed, sources, count, sort=None, channel=None):
    rngs = (np.random.default_rng((seed, number)) for number in range(count))
    drawn = (example(rng, *document(rng, sources, sort, channel)) for rng in rngs)
    return [one for one in drawn if one]


def example(rng, pixels, kinds):
    pixels = without_dots(pixels)
    marks = find_marks(grey_of(pixels))
    if len(found := marks.mask[kinds == HANDWRITING]) and found.mean() < LEAST_FOUND:
        return None
    mask, _ = without_ruling(marks.mask, marks.darkness)
    outlines = trace(mask)
    outlines = sized = outlines.only(~shapes.dust(outlines))
    if rng.random() < SECOND_LOOKS and outlines.shape_count:
        written = kinds[tuple(outlines.pixels.T)] == HANDWRITING
        votes = np.bincount(np.repeat(outlines.shapes, outlines.lengths), written - 0.5)
        sized = outlines.only(votes > 0) if (votes > 0).any() else outlines
    size = shapes.rough_size(sized) * spread(rng, 0.8, 1.25)
    if (surveyed := survey(pixels, marks, mask, outlines, size)) is None:
        return None
    pieces, edges = surveyed.pieces, surveyed.edges
    places = np.clip(np.rint(edges.middles(2 * edges.step)), 0, np.array(kinds.shape) - 1)
    found = kinds[tuple(places.astype(int).T)]
    counts = np.add.reduceat(np.eye(len(KINDS), dtype=np.uint8)[found], pieces.starts[:-1])
    kept = _part(rng, places[pieces.starts[:-1]], counts[:, HANDWRITING])
    return {
        "measures": pieces.measures(kept).astype(np.float16),
        "inks": pieces.inks[kept],
        "groups": {name: group.astype(np.int16) for name, group in pieces.groups_of(kept).items()},
        "counts": counts[kept].astype(np.uint8),
    }


def _part(rng, places, written):
    """Up to MOST_PIECES that lie together, around some handwriting if there is any."""
    middle = places[rng.choice(len(places), p=(written + 0.01) / (written + 0.01).sum())]
    return np.sort(np.argsort(np.abs((places - middle) * (1.5, 1)).max(axis=1))[:MOST_PIECES])
