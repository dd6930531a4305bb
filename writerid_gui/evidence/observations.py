"""How the questioned writing differs from the known in ways that no ratio takes account of."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from writerid_gui.notes import Note, observations

FEWEST_LETTERS = 20
"""In fewer, the slant and the width are mostly those of the letters that happen to be there."""
NOTABLE_DEGREES, NOTABLE_FACTOR = 12, 1.3
"""One writer's undisguised pages seldom differ by more."""


@dataclass(frozen=True)
class Manner:
    """A page's posture (ink/strokes.py), and the size of its letters."""

    slant: float
    stretch: float
    millimetres: float | None


def observed(questioned: Manner, letters: float, known: Sequence[Manner]) -> tuple[Note, ...]:
    """Each way in which the page is notably unlike every one of the known pages."""
    if letters < FEWEST_LETTERS or not known:
        return ()
    found = []
    leans = [math.degrees(math.atan(questioned.slant) - math.atan(one.slant)) for one in known]
    if _all_beyond(leans, NOTABLE_DEGREES):
        found.append(observations.LEANS(degrees=round(median(leans))))
    widths = [2 * (questioned.stretch - one.stretch) for one in known]
    if factor := _notable_factor(widths):
        found.append(observations.WIDTH(times=factor))
    if questioned.millimetres:
        sized = (one.millimetres for one in known if one.millimetres)
        if factor := _notable_factor([math.log(questioned.millimetres / size) for size in sized]):
            found.append(observations.SIZE(times=factor))
    return tuple(found)


def _all_beyond(differences: list[float], least: float) -> bool:
    """And all one way, since a page that lies between two exemplars is within their range."""
    return min(differences) >= least or max(differences) <= -least


def _notable_factor(logs: list[float]) -> float | None:
    if not logs or not _all_beyond(logs, math.log(NOTABLE_FACTOR)):
        return None
    return round(math.exp(median(logs)), 1)
