"""What a ruler or a protractor reads."""

import cmath
import math

from writerid_gui.casework.chart import Reading
from writerid_gui.scans.page import MM_PER_INCH


def reading_text(reading: Reading, dpi: float | None, rotation: float) -> str:
    """A reading's length or angle in words.

    `dpi` is None unless it is trusted. A ruler's angle is from the line of writing.
    """
    ends = [complex(column, -row) for row, column in reading.points]
    if len(ends) == 4:
        return f"{abs(math.degrees(_between(*ends))):.1f}°"
    pixels, angle = cmath.polar(ends[1] - ends[0])
    length = f"{pixels / dpi * MM_PER_INCH:.1f} mm" if dpi else f"{pixels:.0f} px"
    return f"{length} at {round(math.degrees(angle) + rotation) % 180}°"


def _between(*ends: complex) -> float:
    """Each arm points away from the ends that lie nearest together, whichever way it was drawn."""
    arms = [(a, b) for a in (ends[:2], ends[1::-1]) for b in (ends[2:], ends[:1:-1])]
    first, second = min(arms, key=lambda pair: abs(pair[0][0] - pair[1][0]))
    return cmath.phase((first[1] - first[0]) * (second[1] - second[0]).conjugate())
