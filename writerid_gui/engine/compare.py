"""Suspects' samples against questioned pages. Nothing is enrolled."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from writerid_gui.arrays import Integers
from writerid_gui.engine import scoring
from writerid_gui.engine.coinciding import Coincidences, coincidences, sketches_of, with_enrolled
from writerid_gui.engine.hands import several_hands
from writerid_gui.engine.index import Index
from writerid_gui.engine.ranking import Ranking, rank
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.samples import Sample
from writerid_gui.engine.scoring import Scored
from writerid_gui.engine.weighing import Claim, Weight
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence import wording
from writerid_gui.evidence.findings import CoincidingPage, Comparison, Traits
from writerid_gui.evidence.observations import observed
from writerid_gui.evidence.verbal_scale import strength
from writerid_gui.jobs import Job
from writerid_gui.matching.copies import is_copy
from writerid_gui.matching.gallery import Gallery
from writerid_gui.notes import Note, applying
from writerid_gui.notes.basis import REPRESENTED
from writerid_gui.notes.copies import WITH_COLLECTION, WITH_THIS_SAMPLE
from writerid_gui.notes.warnings import (
    ANOTHER_STANDS_OUT,
    COPY_OF_EARLIER,
    MIXED_KNOWN,
    OF_KNOWN,
    SEVERAL_HANDS,
    SUSPECT_ENROLLED,
)

COMPARING = "Comparing"
COPY_LIKENESS = 0.25
"""Even a small crop of a page is more like it than this, so the rest need no overlay."""
SAME_READING = 0.99
"""A sample this like an enrolled page is that page, read in the same way."""


@dataclass(frozen=True, eq=False)
class SuspectSamples:
    """One person's samples, as they stand towards an index."""

    given: Sequence[Sample]
    samples: list[Sample]
    """Those that count: no copy of another."""
    warnings: list[Note]
    enrolled_as: Integers
    """The ids of the writers under whom any of them is enrolled."""

    @classmethod
    def of(cls, index: Index, given: Sequence[Sample], job: Job) -> "SuspectSamples":
        if not given:
            raise WriterIdError("A comparison needs at least one known sample.")
        samples: list[Sample] = []
        warnings, enrolled = [], []
        for number, sample in enumerate(given, 1):
            job.step(COMPARING)
            if any(_are_copies(sample, earlier) for earlier in samples):
                warnings.append(OF_KNOWN(number=number, note=COPY_OF_EARLIER()))
                continue
            samples.append(sample)
            notes = [*sample.handwriting.preparation.warnings]
            if several_hands(sample):
                notes.append(MIXED_KNOWN())
            warnings += [OF_KNOWN(number=number, note=note) for note in notes]
            if index.reference.source:
                scored = scoring.score(index.strokes, index.reference.strokes.describer, sample)
                enrolled += scoring.enrolled_copies(index, scored).tolist()
        return cls(given, samples, warnings, np.unique(index.reference.writer_ids[enrolled]))

    def laid_under(self, questioned: Sample) -> Coincidences:
        """Where the questioned writing coincides with those that count."""
        places = map(self.given.index, self.samples)
        return coincidences(sketches_of(questioned), places, lambda one: self.given[one].sketch())


@dataclass(frozen=True, eq=False)
class Pairing:
    ranking: Ranking
    gallery: Gallery
    writer: int
    """The suspect's place in `gallery`."""
    scored: Scored
    weight: Weight
    suspect: SuspectSamples
    warnings: list[Note]
    coinciding: tuple[CoincidingPage, ...]

    @property
    def score(self) -> float:
        return float(self.scored.standard(self.scored.raw.astype(np.float64))[self.writer])

    def comparison(self, found_by_search: bool, verbal_scale: str) -> Comparison:
        index, questioned, weight = self.ranking.index, self.ranking.questioned, self.weight
        writer, score = np.array([self.writer]), np.array([self.score])
        ratio = weight.log10_lr
        bonus = self.ranking.bonuses[writer] * (self.scored is self.ranking.scored)
        representation, sample = index.representation(questioned), self.scored.sample
        manners = [one.manner() for one in self.suspect.samples]
        return Comparison(
            questioned=self.scored.sample.examined,
            known=tuple(sample.examined for sample in self.suspect.given),
            basis=index.basis(),
            score=round(self.score + float(bonus[0]), 4),
            parts=scoring.parts_of(self.gallery, self.scored, writer, score, bonus)[0],
            log10_lr=ratio,
            log10_lr_bounds=weight.bounds,
            strength=None if ratio is None else strength(ratio, verbal_scale),
            found_by_search=found_by_search,
            finding=wording.comparison_finding(
                ratio, weight.bounds, weight.withheld, found_by_search
            ),
            ratio_note=index.ratio_note(),
            warnings=(*self.scored.sample.handwriting.preparation.warnings, *self.warnings),
            verbal_scale=verbal_scale,
            withheld=weight.withheld,
            represented=representation.kind is REPRESENTED,
            representation=representation,
            working=weight.working,
            observations=observed(sample.manner(), sample.letters, manners),
            coinciding=self.coinciding,
        )


@dataclass(eq=False)
class Comparer:
    """One questioned page, ready to be set against any number of suspects."""

    index: Index
    ways: list[Scored]
    job: Job
    _rankings: dict[Scored, Ranking] = field(default_factory=dict)

    @classmethod
    def of(cls, index: Index, questioned: Sample, job: Job) -> "Comparer":
        return cls(index, scoring.ways_up(index, questioned), job)

    def against(self, suspect: SuspectSamples) -> Pairing:
        self.job.step(COMPARING)
        index, nobody = self.index, np.arange(0)
        samples = Reference.of_samples(suspect.samples, index.reference.method)
        facing = None
        if len(self.ways) > 1:
            facing = index.strokes.outsider(samples.known(samples.strokes), nobody)
        way = scoring.upright(self.ways, facing)
        ranking, found = self._ranking(way), suspect.laid_under(way.sample)
        in_collection = ranking.questioned.coinciding
        if found.share > in_collection:
            ranking = ranking.coinciding(found.share)
        enrolled = np.flatnonzero(np.isin(index.gallery.grouping.ids, suspect.enrolled_as))
        notes = {
            SEVERAL_HANDS(): ranking.questioned.in_several_hands,
            WITH_COLLECTION(): in_collection and not found,
            SUSPECT_ENROLLED(): len(enrolled) and index.is_population,
            ANOTHER_STANDS_OUT(): len(np.setdiff1d(ranking.leader(), enrolled)),
        }
        numbers = sorted({one.page + 1 for one in found.pages})
        warnings = [OF_KNOWN(number=number, note=WITH_THIS_SAMPLE()) for number in numbers]
        warnings += [*suspect.warnings, *applying(notes)]
        mixed = all(map(several_hands, suspect.samples))
        if len(enrolled) == 1 and not mixed and _are_all_their_pages(index, samples, enrolled):
            weighed = index.gallery, int(enrolled[0]), ranking.scored, ranking.weigh(enrolled)[0]
        else:
            weighed = self._as_outsider(ranking, samples, enrolled, mixed)
        return Pairing(ranking, *weighed, suspect, warnings, found.pages)

    def _ranking(self, way: Scored) -> Ranking:
        """A page that was made from an enrolled one would frame its writer under any name."""
        if way not in self._rankings:
            ranking = rank(self.index, way, bool(several_hands(self.ways[0].sample)))
            if sources := ranking.possible_sources():
                found = with_enrolled(way.sample, self.index.reference, sources)
                ranking = ranking.coinciding(found.share) if found else ranking
            self._rankings[way] = ranking
        return self._rankings[way]

    def _as_outsider(
        self, ranking: Ranking, samples: Reference, enrolled: Integers, mixed: bool
    ) -> tuple[Gallery, int, Scored, Weight]:
        index, grouping = self.index, self.index.gallery.grouping
        # The suspect may be enrolled with other pages, which would explain these away.
        maybe_the_suspect = np.union1d(enrolled, grouping.writer_of[index.pages_near(samples)])
        theirs = grouping.pages_of(maybe_the_suspect)[0]
        gallery = index.gallery.outsider(samples.known(samples.rows), theirs)
        scored = ranking.as_outsiders(gallery, maybe_the_suspect)
        pages = np.argsort(-scored.pages, kind="stable")
        left_out = index.rows_of(grouping.pages_of(enrolled)[0])
        claim = Claim(pages, left_out, samples.traits_of(pages), mixed)
        (weight,) = index.weigher_of(samples).weigh(ranking.questioned, [claim])
        return gallery, 0, scored, weight


def _are_copies(one: Sample, other: Sample) -> bool:
    likeness = one.described().vector @ other.described().vector
    return bool(likeness > COPY_LIKENESS) and is_copy(one.sketch(), other.sketch())


def _are_all_their_pages(index: Index, samples: Reference, writer: Integers) -> bool:
    """Then the comparison is the search's own, and gives the very same ratio."""
    pages = index.gallery.grouping.pages_of(writer)[0]
    if len(pages) != len(samples.page_ids):
        return False
    likeness = index.reference.strokes.products(samples.strokes.take(samples.page_ids), pages)
    traits = index.reference.traits_of(pages[likeness.argmax(axis=1)])
    agreeing = all(
        given in (enrolled, Traits())
        for given, enrolled in zip(samples.traits_of(samples.page_ids), traits, strict=True)
    )
    return agreeing and bool((likeness.max(axis=0) > SAME_READING).all())
