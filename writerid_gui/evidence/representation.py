"""How far a collection holds writing like a given sample's.

The measure is `Placed.unfamiliarity`: near 1 where the collection explains no more of the sample
than the shipped background does. Only for a familiar sample do the collection's own strangers
show what a look-alike would score.
"""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats

FAMILIAR, FOREIGN = 0.82, 0.89
"""Pages from another source than the collection's mostly lie beyond the second."""
SPREADS = (2.0, 3.5)
"""The same two limits for a close-knit collection, in its own standard deviations."""
LEAST_SPREAD = 0.04
QUARTILES_APART = 1.35
"""In standard deviations of a normal distribution."""
NEARLY_ALL = 0.97
OTHER_TEXT = (0.0, 0.03)
"""Collections are often of one set text, and any other text is a little less familiar."""


@dataclass(frozen=True)
class Familiarity:
    own: tuple[float, ...]
    """The unfamiliarity of some of the collection's own pages, in rising order."""

    @classmethod
    def fit(cls, unfamiliarities: Floats) -> "Familiarity":
        return cls(tuple(np.sort(unfamiliarities).round(4).tolist()))

    def of(self, unfamiliarity: float) -> float:
        """1 for writing that the collection plainly represents, falling to 0."""
        low, middle, high = self._quantiles(0.25, 0.5, 0.75)
        spread = max((high - low) / QUARTILES_APART, LEAST_SPREAD)
        limits = np.minimum(middle + spread * np.array(SPREADS), (FAMILIAR, FOREIGN))
        return float(np.interp(unfamiliarity, limits, (1, 0)))

    def foreignness(self, unfamiliarity: float) -> float:
        """From 0 to 1, as writing goes beyond nearly all of the collection's own."""
        beyond = unfamiliarity - self._quantiles(NEARLY_ALL)[0]
        return float(np.interp(beyond, OTHER_TEXT, (0, 1)))

    def share_more_unusual(self, unfamiliarity: float) -> float:
        """Of the collection's own pages."""
        return float(np.mean(np.array(self.own) > unfamiliarity))

    def _quantiles(self, *shares: float) -> Floats:
        return np.asarray(np.interp(shares, np.linspace(0, 1, len(self.own)), self.own))
