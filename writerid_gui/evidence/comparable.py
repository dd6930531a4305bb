"""Whether two samples are the same kind of writing, judged from the ink and from what is recorded.

A true writer's capitals, or their other script, can be as unlike their usual hand as a stranger's
writing is. Each shipped axis is the direction in which a descriptor moves when one font writes
another script or capitals in place of small Latin letters. With the two samples at a ≥ b along it,

    clarity = min((a - b) / least, 2 a / least, 2 (a - b) / a),

where `least` is what noise or a real hand could give. So the gap must be real, the further sample
must be of that kind, and the nearer one must be less than half as much so.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.evidence.findings import Traits
from writerid_gui.matching.likeness import steadiness
from writerid_gui.matching.rows import PageRows
from writerid_gui.resources import learned

AXIS_NOISE = 0.014
"""The standard deviation along any axis among pages of one script."""
NOISE_MARGIN = 2.0
LEAST_SHARE = 0.13
"""Of the fonts' own move along an axis. Real hands move a sixth to a half as far."""
CLARITY = (0.75, 1.15)
LEGIBLE = (0.5, 0.7)
"""Over this range of quality the ink comes to show how its writer differs from others. Like
CLARITY it is a range and no threshold, so that rounding cannot make a ratio jump.
"""

Difference = tuple[tuple[str, str, frozenset[str]], ...]
"""For each recorded trait that differs: its name, the questioned value and the known ones."""


@dataclass(frozen=True, eq=False)
class KindAxes:
    axes: Floats
    reach: Floats
    """How far the fonts move along each."""


@cache
def kind_axes() -> KindAxes:
    arrays = learned("kinds")
    return KindAxes(arrays["levels"] * arrays["steps"], arrays["reach"])


@dataclass(frozen=True, eq=False)
class Kinds:
    """Where some pages lie along the axes, as if each were a long text."""

    places: Floats
    """(pages, axes)."""
    noise: Floats
    """(pages, 1)."""

    @classmethod
    def of(cls, rows: PageRows, pages: Integers) -> "Kinds":
        faded = np.sqrt(steadiness(np.maximum(rows.letters(pages), 1)))[:, None]
        return cls(rows.products(kind_axes().axes, pages).T / faded, AXIS_NOISE / faded)

    def only(self, page: int) -> "Kinds":
        return Kinds(self.places[page : page + 1], self.noise[page : page + 1])

    def apart_from(self, questioned: "Kinds") -> Floats:
        """(pages, axes), from 0 to 1: how clearly one side is of that kind and the other is not."""
        more = np.maximum(self.places, questioned.places)
        gap = more - np.minimum(self.places, questioned.places)
        noise = NOISE_MARGIN * np.hypot(self.noise, questioned.noise)
        least = np.maximum(noise, LEAST_SHARE * kind_axes().reach)
        clarity = np.minimum(np.minimum(gap, 2 * more) / least, 2 * gap / np.maximum(more, 1e-6))
        return np.asarray(np.interp(clarity, CLARITY, (0, 1)))


def illegibility(quality: Floats | float) -> Floats:
    """From 0 to 1."""
    return np.asarray(np.interp(quality, LEGIBLE, (1, 0)))


def recorded_difference(questioned: Traits, known: list[Traits]) -> Difference:
    """A trait differs only where it is recorded on both sides and no known page shares it."""
    found = []
    for trait in ("script", "style"):
        mine = same_spelling(getattr(questioned, trait))
        theirs = frozenset(same_spelling(getattr(traits, trait)) for traits in known) - {""}
        if mine and theirs and mine not in theirs:
            found.append((trait, mine, theirs))
    return tuple(found)


def same_spelling(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()
