"""A questioned sample, as it stands towards the population."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Integers
from writerid_gui.engine.index import Index
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence import wording
from writerid_gui.evidence.comparable import Kinds
from writerid_gui.features.describers import StrokeDescriber
from writerid_gui.matching.likeness import Placed, placed
from writerid_gui.matching.rows import PageRows

FEW_WORDS = 25
"""With fewer letters, halves of the writing say little about it."""
OF_ITS_KIND = (0.1, 0.3)
"""Writing is foreign to the extent that so few of the collection's pages are of its kind."""


@dataclass(frozen=True, eq=False)
class Questioned:
    sample: Sample
    placed: Placed
    kinds: Kinds
    share_more_unusual: float | None = None
    """Of the collection's own pages. None where it is no population, or the text is too short."""
    foreignness: float = 0
    """From 0 to 1: how plainly a collection that is a population lacks such writing."""

    @classmethod
    def of(cls, index: Index, sample: Sample, likeliest_pages: Integers) -> "Questioned":
        """`likeliest_pages` leave the population, lest the writer alone make the page familiar."""
        (profile,) = placed([sample.profile()], index.population)
        row = PageRows.of(StrokeDescriber(), sample.row(StrokeDescriber())[None])
        kinds = Kinds.of(row, np.arange(1))
        if index.own is None:
            return cls(sample, profile, kinds)
        alike = 1 - index.usual_kinds.apart_from(kinds).max(axis=1).mean()
        foreignness = float(np.interp(alike, OF_ITS_KIND, (1, 0)))
        if sample.letters < FEW_WORDS:
            return cls(sample, profile, kinds, None, foreignness)
        familiarity = index.own.familiarity
        unfamiliarity = profile.unfamiliarity(index.strokes.whitening_without(likeliest_pages))
        foreignness = max(foreignness, familiarity.foreignness(unfamiliarity))
        return cls(
            sample, profile, kinds, familiarity.share_more_unusual(unfamiliarity), foreignness
        )

    @property
    def is_foreign(self) -> bool:
        return self.foreignness > 0.5

    @property
    def represented(self) -> bool:
        return self.share_more_unusual is not None and not self.is_foreign

    def representation(self, index: Index) -> str:
        if index.own is None:
            return wording.NO_OWN_RATES
        return wording.representation(self.share_more_unusual, self.is_foreign)
