"""Pages as the ratios see them: their shapes, whole and in quarters."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, unit
from writerid_gui.engine.samples import Sample
from writerid_gui.features.descriptor import SHAPE_LENGTH
from writerid_gui.features.packing import unpack
from writerid_gui.features.quarters import QUARTERS
from writerid_gui.matching.likeness import Profile
from writerid_gui.matching.rows import PageRows

MOST_POOLED = 12
"""Further pages of one writer add nothing to their profile."""


@dataclass(frozen=True, eq=False)
class ProfiledPages:
    """In their stored form, so that a page weighs the same questioned as enrolled."""

    rows: PageRows
    quarters: Callable[[int], Bytes]
    """Gives a page's `Sample.quarters`."""

    @classmethod
    def of(cls, sample: Sample) -> "ProfiledPages":
        describer = sample.model.describer
        return cls(PageRows.of(describer, sample.row(describer)[None]), lambda _: sample.quarters())

    def profile(self, pages: Integers, quartered: bool = False) -> Profile:
        """These pages of one writer as one sample. The questioned side needs its quarters."""
        pages = spread(pages, MOST_POOLED)
        packed = np.vstack(list(map(self.quarters, pages.tolist())))
        quarters = unpack(packed, np.arange(len(packed))).reshape(len(pages), QUARTERS, -1)
        vectors = np.hstack([self.shapes(pages)[:, None], quarters])
        return Profile.pooled(
            vectors, self.rows.letters(pages), self.rows.quality(pages), quartered
        )

    def shapes(self, pages: Integers) -> Floats:
        return unit(self.rows.take(pages)[:, :SHAPE_LENGTH])


def spread(pages: Integers, most: int) -> Integers:
    """Up to `most` of these, evenly in order of enrolment."""
    return np.sort(pages)[:: -(-len(pages) // most)]
