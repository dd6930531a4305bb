"""Tell from the shapes of the strokes which way up writing stands, in any script.

The lines' direction leaves two ways open, and misleads where a script runs in columns. A small
network, taught in fifteen scripts and to abstain on unknown ones, scores all four ways.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.ink.finder import weights_in
from writerid_gui.ink.letters import EDGE_PER_LETTER
from writerid_gui.ink.strokes import CELLS, DIRECTIONS, Strokes
from writerid_gui.resources import RESOURCES

WEIGHTS = RESOURCES / "finder" / "way_up.npz"
GLANCE_CELLS = (0.2, 0.5)
"""In rough sizes."""
POINTS, MOST_EDGE_POINTS = 300, 6000
HALF_TRUSTED = 25
"""The scores of this many letters count for half."""
SIDEWAYS, SURE = 0.8, 1.3
"""The leads in score that turn a page whose lines run down it, and that settle which way is up.
One bar serves both ways, so a hand whose known page might stay upside down is also tried both ways.
"""


def way_up(strokes: Strokes, rough_size: float, as_scanned: int) -> tuple[int, bool]:
    """The anticlockwise quarter turns that stand level writing upright, and whether that is sure.
    `as_scanned` turns bring it nearest to how it lay, where it stays unless the evidence is clear.
    """
    scores = scores_of(strokes, rough_size, range(4) if as_scanned % 2 else (0, 2))
    better = 2 * int(scores[2] > scores[0])
    lead = scores[better] - scores[as_scanned]
    quarters = better if lead > (SIDEWAYS if as_scanned % 2 else SURE) else as_scanned
    return quarters, bool(scores[quarters] - scores[(quarters + 2) % 4] > SURE)


def scores_of(strokes: Strokes, rough_size: float, ways: Sequence[int]) -> dict[int, float]:
    """How well the writing stands after each of these numbers of anticlockwise quarter turns, as
    log probabilities but for a constant.
    """
    weights = weights_in(WEIGHTS)
    hidden = _turned_weights(tuple(ways)) @ glance(strokes, rough_size).T
    hidden = np.maximum(hidden + weights["bias"][:, None], 0).mean(axis=2)
    letters = len(strokes.spine) * strokes.step / (EDGE_PER_LETTER * rough_size)
    scores = hidden @ weights["score"] * letters / (letters + HALF_TRUSTED)
    return dict(zip(ways, scores.tolist(), strict=True))


@cache
def _turned_weights(ways: tuple[int, ...]) -> Floats:
    """(ways, hidden, 256). Turning the weights back is turning the page."""
    return quarter_turned(weights_in(WEIGHTS)["hidden"].T, [-way for way in ways])


def glance(strokes: Strokes, rough_size: float) -> Floats:
    """(points, 256) neighbourhoods, from the middle of the writing if there is much."""
    if (excess := len(strokes.spine) - MOST_EDGE_POINTS) > 0:
        strokes = strokes.only(np.arange(MOST_EDGE_POINTS) + excess // 2)
    strokes = strokes.scaled(30 / rough_size)
    return strokes.neighbourhoods(strokes.spread(POINTS), *(30 * cell for cell in GLANCE_CELLS))


def quarter_turned(neighbourhoods: Floats, ways: Sequence[int] = range(4)) -> Floats:
    """(ways, ...) the same neighbourhoods after each number of anticlockwise quarter turns."""
    cells = neighbourhoods.reshape(len(neighbourhoods), -1, CELLS, CELLS, DIRECTIONS)
    turned = [np.roll(np.rot90(cells, n, (2, 3)), -n * DIRECTIONS // 4, axis=4) for n in ways]
    return np.reshape(turned, (len(ways), *neighbourhoods.shape))
