"""Everybody in an index, ranked for one questioned page."""

from dataclasses import dataclass, field, replace

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine import close_calls, scoring
from writerid_gui.engine.index import Index
from writerid_gui.engine.scoring import Scored
from writerid_gui.engine.weighing import Questioned, Weight
from writerid_gui.matching.gallery import Gallery, Standard

FIRST_FEW = 5
"""So many are always weighed. A person may have several names, and the finding must not depend on
how many are listed.
"""
MOST_OVERLAID = 24
"""Of one writer's pages."""


@dataclass(frozen=True, eq=False)
class Ranking:
    """Writers are positions in the gallery's grouping."""

    index: Index
    scored: Scored
    questioned: Questioned
    bonuses: Floats
    """Each writer's gain from nearest shapes, where the first are close. It only orders them."""
    _weights: dict[int, Weight] = field(default_factory=dict, init=False)

    @property
    def scores(self) -> Floats:
        return self.scored.standard(self.scored.raw.astype(np.float64))

    def first(self, count: int) -> Integers:
        return np.argsort(-(self.scores + self.bonuses), kind="stable")[:count]

    def weigh(self, writers: Integers) -> list[Weight]:
        index, kept = self.index, self._weights
        if new := [writer for writer in writers.tolist() if writer not in kept]:
            claims = index.claims(np.array(new), self.scored.pages)
            kept.update(zip(new, index.weigher.weigh(self.questioned, claims), strict=True))
        return [kept[writer] for writer in writers.tolist()]

    def possible_sources(self) -> list[int]:
        """The pages that a copy could have been made from, to gain the support that is given.

        The most alike page of all is among them, though it gives none.
        """
        if self.index.reference.source is None:
            return []
        writers, pages = self.first(FIRST_FEW), [int(self.scored.pages.argmax())]
        claims = self.index.claims(writers, self.scored.pages)
        for claim, weight in zip(claims, self.weigh(writers), strict=True):
            if (weight.log10_lr or 0) > 0:
                pages += claim.pages[:MOST_OVERLAID].tolist()
        return list(dict.fromkeys(pages))

    def coinciding(self, share: float) -> "Ranking":
        """The same order, for a page of which this much lies on known writing."""
        return replace(self, questioned=replace(self.questioned, coinciding=share))

    def leader(self) -> Integers:
        """The first candidate if they stand out, as an array of one or none."""
        first, enrolled = self.first(1), self.index.reference.source is not None
        return (
            first if enrolled and self.weigh(first)[0].stands_out(len(self.scores)) else first[:0]
        )

    def as_outsiders(self, gallery: Gallery, maybe_the_same: Integers) -> Scored:
        """The scores of writers who are not enrolled, among the enrolled who are somebody else."""
        # Standard.of passes over the best score, which must be the outsider's even if it is low.
        others = np.append(np.delete(self.scored.raw, maybe_the_same), np.inf)
        standard = Standard.of(others, self.index.gallery.usual_spread)
        return replace(self.scored.against(gallery), standard=standard)


def rank(index: Index, by_strokes: Scored, in_several_hands: bool) -> Ranking:
    """`by_strokes` is the sample's scores by the default method, the right way up."""
    sample, scored = by_strokes.sample, by_strokes
    bonuses: Floats = np.zeros(len(scored.raw))
    if index.gallery is not index.strokes:
        scored = scoring.score(index.gallery, index.reference.method.describer, sample)
    elif index.reference.source:
        bonuses = close_calls.bonuses(index, by_strokes)
    return Ranking(
        index, scored, Questioned.of(sample, index.population, in_several_hands), bonuses
    )
