"""Find letterforms that two pages share."""

import numpy as np

from writerid_gui.arrays import Box, Floats
from writerid_gui.explain.explanation import LetterPair
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.strokes import DIRECTIONS, LETTER_SIZE, Strokes

CELLS = (7.0, 12.0)
MOST_PAIRS = 12
HALF_BOX = 1.35 * LETTER_SIZE


def letter_pairs(
    questioned: Handwriting, known: Handwriting, places: Floats, weights: Floats
) -> tuple[LetterPair, ...]:
    """Pairs that are alike and have some structure, where the `weights` at `places` (in the
    questioned page's standard frame) speak for the writer.
    """
    mine, my_forms, structure = _forms(questioned.strokes, 1200)
    theirs, their_forms, _ = _forms(known.strokes, 4000)
    usual = (my_forms.mean(axis=0) + their_forms.mean(axis=0)) / 2
    alike = _unit(my_forms - usual) @ _unit(their_forms - usual).T
    match, similarity = alike.argmax(axis=1), alike.max(axis=1)
    support = _nearby_sum(mine, places, weights)
    merit = similarity + 0.5 * structure + 0.04 * support / max(float(support.std()), 1e-9)

    pairs: list[LetterPair] = []
    while len(pairs) < MOST_PAIRS and np.isfinite(merit[best := int(merit.argmax())]):
        here, there = mine[best], theirs[match[best]]
        # Both boxes move alike, to put the ink in the middle.
        shift = mine[np.abs(mine - here).max(axis=1) < HALF_BOX].mean(axis=0) - here
        pairs.append(
            LetterPair(
                _box(questioned, here + shift),
                _box(known, there + shift),
                round(float(similarity[best]), 3),
            )
        )
        for points, middle in ((mine, here), (theirs[match], there)):
            merit[np.abs(points - middle).max(axis=1) < 1.5 * HALF_BOX] = -np.inf
    return tuple(pairs)


def _forms(strokes: Strokes, most: int) -> tuple[Floats, Floats, Floats]:
    """Places, the shapes around them, and how far each is from a lone straight stroke (0 to 1)."""
    at = strokes.spread(most)
    forms = np.hstack([strokes.neighbourhoods(at, cell) for cell in CELLS])
    directions = (forms**2).reshape(len(at), -1, DIRECTIONS).sum(axis=1) / len(CELLS)
    variety = 1 / np.maximum((directions**2).sum(axis=1), 1 / DIRECTIONS) / DIRECTIONS
    return strokes.spine[at], forms, variety


def _nearby_sum(points: Floats, places: Floats, weights: Floats) -> Floats:
    origin = np.minimum(places.min(axis=0), points.min(axis=0))
    cells, wanted = (((p - origin) // HALF_BOX).astype(np.int64) for p in (places, points))
    width = max(cells[:, 1].max(), wanted[:, 1].max()) + 1
    sums = np.bincount(cells @ (width, 1), weights, (wanted[:, 0].max() + 1) * width)
    return np.asarray(sums[wanted @ (width, 1)], np.float64)


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9))


def _box(handwriting: Handwriting, middle: Floats) -> Box:
    return handwriting.box_on_page(
        middle + HALF_BOX * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])
    )
