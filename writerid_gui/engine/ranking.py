"""Everybody in an index, ranked and weighed for one questioned page."""

from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.engine import aliases, scoring, short_texts
from writerid_gui.engine.index import Index
from writerid_gui.engine.questioned import FEW_WORDS, Questioned
from writerid_gui.engine.scoring import Scored
from writerid_gui.engine.weighing import BEYOND_LOOK_ALIKES, Claim, Weight, weigh
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import Gallery, Standard

_UNWEIGHED = Weight(None)


@dataclass(frozen=True, eq=False)
class Ranking:
    """Writers are positions in the gallery's grouping."""

    index: Index
    scored: Scored
    questioned: Questioned
    one_person: Integers
    """Several writers who all match the page, or none."""
    bonuses: Floats
    """For a short text, each writer's gain from nearest shapes. It orders, and is no evidence."""
    best: Weight = _UNWEIGHED
    """The first candidate's."""

    @property
    def scores(self) -> Floats:
        return self.scored.standard(self.scored.raw.astype(np.float64))

    @property
    def first(self) -> Integers:
        """The first candidate, as an array of one."""
        return np.array([(self.scores + self.bonuses).argmax()])

    @property
    def lead(self) -> float:
        """The first candidate's log10 ratio, where the reference is a population."""
        return (self.best.log10_lr or 0) * bool(self.index.own)

    def claims(self, writers: Integers) -> list[Claim]:
        grouping, scores = self.index.gallery.grouping, self.scores
        pages, starts = grouping.pages_of(writers)
        shared = grouping.pages_of(self.one_person)[0]
        return [
            Claim.of(
                *(own, self.scored.standard(self.scored.pages[own]), float(scores[writer])),
                shared if len(shared) and writer in self.one_person else own,
            )
            for writer, own in zip(writers, np.split(pages, starts[1:]), strict=True)
        ]

    def weigh(self, claims: list[Claim], job: Job) -> list[Weight]:
        index = self.index
        return (
            weigh(index, self.questioned, index.reference, claims, self.lead, job) if claims else []
        )

    def leaders(self) -> Integers:
        """Those who stand out."""
        leads = stand_out(self.index, self.scores[self.first], [self.best], len(self.scores))[0]
        return np.union1d(self.first, self.one_person) if leads else self.first[:0]

    def as_outsiders(self, gallery: Gallery, maybe_the_same: Integers) -> Scored:
        """The scores of writers who are not enrolled, among the enrolled who are somebody else."""
        # Standard.of passes over the best score, which must be the outsider's even if it is low.
        others = np.append(np.delete(self.scored.raw, maybe_the_same), np.inf)
        standard = Standard.of(others, self.index.gallery.usual_spread)
        return replace(self.scored.against(gallery), standard=standard)


def stand_out(index: Index, scores: Floats, weights: list[Weight], searched: int) -> Mask:
    """Beyond the population's strangers, and beyond a look-alike whom the population lacks.

    With no population, the bar for the ratio rises with the number of writers searched.
    """
    if index.own:
        beyond_chance = index.own.chance.stands_out(
            scores, max(searched, len(index.strokes.grouping.ids))
        )
    else:
        least = BEYOND_LOOK_ALIKES + np.log10(searched) / 2
        beyond_chance = np.array([weight.log10_lr or 0 for weight in weights]) >= least
    return np.asarray(beyond_chance & np.array([weight.beyond_look_alikes for weight in weights]))


def rank(index: Index, by_strokes: Scored, job: Job) -> Ranking:
    """`by_strokes` is the sample's scores by the default method, the right way up."""
    sample, scored, grouping = by_strokes.sample, by_strokes, index.gallery.grouping
    if index.gallery is not index.strokes:
        scored = scoring.score(index.gallery, index.reference.method.describer, sample)
    likeliest = np.argsort(-by_strokes.raw, kind="stable")[: aliases.CONSIDERED]
    questioned = Questioned.of(index, sample, grouping.pages_of(likeliest[:1])[0])
    if index.reference.source is None:
        return Ranking(index, scored, questioned, likeliest[:0], np.zeros(len(scored.raw)))
    one_person: Integers = likeliest[:0]
    if sample.letters >= FEW_WORDS:
        one_person = aliases.matching_writers(index, questioned.placed, likeliest)
    bonuses: Floats = np.zeros(len(scored.raw))
    if scored is by_strokes and not len(one_person):
        bonuses = short_texts.bonuses(index, by_strokes)
    ranking = Ranking(index, _rescored(index, scored, one_person), questioned, one_person, bonuses)
    (best,) = ranking.weigh(ranking.claims(ranking.first), job)
    return replace(ranking, best=best)


def _rescored(index: Index, scored: Scored, one_person: Integers) -> Scored:
    """Each of the person's names as if the others had never been enrolled."""
    if not len(one_person):
        return scored
    reference, raw = index.reference, scored.raw.copy()
    pages, starts = index.gallery.grouping.pages_of(one_person)
    for writer, own in zip(one_person, np.split(pages, starts[1:]), strict=True):
        alone = index.gallery.outsider(
            reference.known(reference.rows, own), np.setdiff1d(pages, own)
        )
        raw[writer] = scored.against(alone).raw[0]
    others = np.append(np.delete(raw, one_person), raw[one_person].max())
    return replace(scored, raw=raw, standard=Standard.of(others, index.gallery.usual_spread))
