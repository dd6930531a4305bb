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
from writerid_gui.matching.gallery import Standard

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
            Claim(
                own[np.argsort(-self.scored.pages[own], kind="stable")],
                float(scores[writer]),
                shared if len(shared) and writer in self.one_person else own,
            )
            for writer, own in zip(writers, np.split(pages, starts[1:]), strict=True)
        ]

    def weigh(self, claims: list[Claim], job: Job) -> list[Weight]:
        index = self.index
        return (
            weigh(index, self.questioned, index.reference, claims, self.lead, job) if claims else []
        )

    def stand_out(self, scores: Floats, weights: list[Weight]) -> Mask:
        """Beyond the population's strangers, and beyond a look-alike whom the population lacks."""
        writers = len(self.scored.raw)
        if self.index.own:
            beyond_chance = self.index.own.chance.stands_out(scores, writers)
        else:
            beyond_chance = np.array([w.log10_lr or 0 for w in weights]) >= least_log10_lr(writers)
        return np.asarray(beyond_chance & np.array([w.beyond_look_alikes for w in weights]))


def least_log10_lr(writers: int) -> float:
    """With no population of its own, the bar rises with the number of writers searched."""
    return float(BEYOND_LOOK_ALIKES + np.log10(writers) / 2)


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
