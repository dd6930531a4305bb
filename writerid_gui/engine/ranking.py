"""Everybody in an index, ranked for one questioned page."""

from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine import close_calls, scoring
from writerid_gui.engine.index import Index
from writerid_gui.engine.scoring import Scored
from writerid_gui.engine.weighing import Questioned, Weight
from writerid_gui.matching.gallery import Gallery, Standard


@dataclass(frozen=True, eq=False)
class Ranking:
    """Writers are positions in the gallery's grouping."""

    index: Index
    scored: Scored
    questioned: Questioned
    bonuses: Floats
    """Each writer's gain from nearest shapes, where the first are close. It only orders them."""

    @property
    def scores(self) -> Floats:
        return self.scored.standard(self.scored.raw.astype(np.float64))

    def first(self, count: int) -> Integers:
        return np.argsort(-(self.scores + self.bonuses), kind="stable")[:count]

    def weigh(self, writers: Integers) -> list[Weight]:
        index = self.index
        return index.weigher.weigh(self.questioned, index.claims(writers, self.scored.pages))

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


def rank(index: Index, by_strokes: Scored) -> Ranking:
    """`by_strokes` is the sample's scores by the default method, the right way up."""
    sample, scored = by_strokes.sample, by_strokes
    bonuses: Floats = np.zeros(len(scored.raw))
    if index.gallery is not index.strokes:
        scored = scoring.score(index.gallery, index.reference.method.describer, sample)
    elif index.reference.source:
        bonuses = close_calls.bonuses(index, by_strokes)
    return Ranking(index, scored, Questioned.of(sample, index.population), bonuses)
