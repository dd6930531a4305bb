"""A questioned sample, as it stands towards the population."""

from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.arrays import Integers
from writerid_gui.engine.hands import several_hands
from writerid_gui.engine.index import Index
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence import wording
from writerid_gui.evidence.comparable import Kinds
from writerid_gui.evidence.findings import Traits
from writerid_gui.evidence.ratios import FEWEST_WRITERS
from writerid_gui.features.describers import StrokeDescriber
from writerid_gui.matching.likeness import Placed, Profile
from writerid_gui.matching.rows import PageRows
from writerid_gui.notes import Note
from writerid_gui.notes.basis import NO_OWN_RATES

FEW_WORDS = 25
"""With fewer letters, halves of the writing say little about it."""
A_LINE = 60
WORDS_IN_A_NAME = 3
SHORT = 0.35


@dataclass(frozen=True, eq=False)
class Questioned:
    placed: Placed
    kinds: Kinds
    traits: Traits
    share_more_unusual: float | None = None
    """Of the collection's own pages. None where it is no population, or the text is too short."""
    foreignness: float = 0
    """From 0 to 1: how plainly a collection that is a population lacks such writing."""
    is_short: bool = False
    """Beside the collection's own pages."""
    in_several_hands: bool = False
    is_a_name: bool = False
    """So few words that it may be a signature, whose flourishes pass for many letters."""

    @classmethod
    def of(cls, index: Index, sample: Sample, likeliest_pages: Integers) -> "Questioned":
        """`likeliest_pages` leave the population, lest the writer alone make the page familiar."""
        row = PageRows.of(StrokeDescriber(), sample.row(StrokeDescriber())[None])
        found = cls._of(
            index, sample.profile(), Kinds.of(row, np.arange(1)), sample.traits, likeliest_pages
        )
        is_a_name = sample.letters < A_LINE and len(sample.handwriting.words) <= WORDS_IN_A_NAME
        return replace(found, in_several_hands=bool(several_hands(sample)), is_a_name=is_a_name)

    @classmethod
    def of_page(
        cls, index: Index, pages: Reference, page: Integers, likeliest_pages: Integers
    ) -> "Questioned":
        """`page` is an array of one."""
        kinds, (traits,) = Kinds.of(pages.strokes, page), pages.traits_of(page)
        return cls._of(index, pages.profile(page), kinds, traits, likeliest_pages)

    @classmethod
    def _of(
        cls, index: Index, profile: Profile, kinds: Kinds, traits: Traits, likeliest: Integers
    ) -> "Questioned":
        (placed,) = index.placed([profile])
        if index.own is None:
            return cls(placed, kinds, traits)
        rare = index.rarity(kinds)
        if profile.letters < FEW_WORDS:
            return cls(placed, kinds, traits, foreignness=rare)
        own, unfamiliarity = (
            index.own.familiarity,
            placed.unfamiliarity(index.population(likeliest)),
        )
        share, unusual = own.share_more_unusual(unfamiliarity), own.foreignness(unfamiliarity)
        return cls(
            placed,
            kinds,
            traits,
            share,
            max(unusual, rare),
            profile.letters < SHORT * index.usual_letters,
        )

    @property
    def letters(self) -> float:
        return self.placed.profile.letters

    @property
    def is_brief(self) -> bool:
        return self.is_a_name or self.letters < FEW_WORDS

    @property
    def is_foreign(self) -> bool:
        return self.foreignness > 0.5

    @property
    def _measured(self) -> float | None:
        """None for a line or two among whole pages, whose rates say nothing of so little."""
        return None if self.is_short else self.share_more_unusual

    @property
    def represented(self) -> bool:
        return self._measured is not None and not (self.is_foreign or self.in_several_hands)

    def representation(self, index: Index) -> Note:
        if index.own is None:
            return NO_OWN_RATES(fewest=FEWEST_WRITERS)
        return wording.representation(self._measured, self.is_foreign, self.in_several_hands)
