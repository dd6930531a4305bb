"""From a questioned sample and a writer's pages to the evidence for or against that writer.

Every ratio between two samples of writing is made here, by the one model of
evidence/calibration.py. It rests on the pair and the population, and never on a score or a rank.
The only departures from the model are the reasons for no ratio in `_reason_for_none`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.profiles import MOST_POOLED, ProfiledPages, spread
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence import wording
from writerid_gui.evidence.calibration import (
    PLAINLY_UNFAMILIAR,
    Bounds,
    Calibration,
    Working,
    least_to_stand_out,
    uncovered,
)
from writerid_gui.evidence.findings import Traits
from writerid_gui.evidence.traits import recorded_difference
from writerid_gui.ink.strokes import A_LINE, FEW_WORDS
from writerid_gui.matching.kinds import kind_gaps
from writerid_gui.matching.likeness import Pair, Population, Regressed, usual_self_likeness
from writerid_gui.notes import NO_NOTE, Note, copies, warnings

WORDS_IN_A_NAME = 3
REPEATED = 1.8
"""Known writing that is this many times as like itself as usual says one thing over and over."""
OTHER_KIND = 0.4
"""The `difference` from which two samples are taken to be in other scripts or styles."""
OWN_KIND_LEAD = 0.5
"""How far above `like_a_stranger` a writer's other pages must be, if of the questioned kind."""
MOST_KEPT = 256
NO_ROWS = np.arange(0)

Pages = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Questioned:
    regressed: Regressed
    traits: Traits = field(default_factory=Traits)
    is_a_name: bool = False
    """So few words that it may be a signature, whose flourishes pass for many letters."""
    in_several_hands: bool = False
    left_out: Integers = field(default_factory=NO_ROWS.copy)
    """Rows of the population's fit that are this writing itself."""
    coinciding: float = 0
    """The share of it that lies on known writing, from which anybody could have made it."""

    @classmethod
    def of(cls, sample: Sample, population: Population, in_several_hands: bool) -> "Questioned":
        profile = ProfiledPages.of(sample).profile(np.arange(1), quartered=True)
        (regressed,) = population.regressed([profile])
        return cls(regressed, sample.traits, may_be_a_name(sample), in_several_hands)

    @property
    def letters(self) -> float:
        return self.regressed.profile.letters


@dataclass(frozen=True, eq=False)
class Claim:
    """That one writer wrote the questioned page."""

    pages: Integers
    """Theirs, the most alike first."""
    left_out: Integers = field(default_factory=NO_ROWS.copy)
    """Rows of the population's fit that are known to be theirs."""
    traits: Sequence[Traits] = ()
    in_several_hands: bool = False


Question = tuple[Questioned, Claim]


@dataclass(frozen=True)
class Weight:
    """A ratio with its working, or the reason why there is none."""

    working: Working | None
    withheld: Note = NO_NOTE

    @property
    def log10_lr(self) -> float | None:
        return self.working.log10_lr if self.working else None

    @property
    def bounds(self) -> Bounds | None:
        return self.working.bounds if self.working else None

    def stands_out(self, searched: int) -> bool:
        return (self.log10_lr or 0) >= least_to_stand_out(searched)


@dataclass(frozen=True, eq=False)
class Weigher:
    """Known pages in a population, ready for any questioned writing."""

    known: ProfiledPages
    population: Population
    calibration: Calibration
    _regressed: dict[Pages, Regressed] = field(default_factory=dict)
    _kinds: dict[Pages, Floats] = field(default_factory=dict)

    def weigh(self, questioned: Questioned, claims: Sequence[Claim]) -> list[Weight]:
        """The weight of each claim."""
        return self.weigh_all([(questioned, claim) for claim in claims])

    def weigh_all(self, questions: Sequence[Question]) -> list[Weight]:
        """The weight of each claim to its own questioned writing. One pass for many is quicker."""
        workings = self.workings(questions)
        on_strays = self._resting_on_strays(questions, workings)
        weights = []
        for place, (question, working) in enumerate(zip(questions, workings, strict=True)):
            reason = _reason_for_none(*question, working, place in on_strays)
            weights.append(Weight(None, reason) if reason else Weight(working))
        return weights

    def workings(self, questions: Sequence[Question]) -> list[Working | None]:
        """The model's ratio for each claim, taking its pages to be in one hand. None where the two
        sides may be the same few words.
        """
        compared = [self._of_like_kind(questioned, claim.pages) for questioned, claim in questions]
        known = self.prepared(compared)
        return [
            None if self._may_be_the_same_words(questioned, pages, regressed) else working
            for (questioned, _), pages, regressed, working in zip(
                questions, compared, known, self._by_the_model(questions, known), strict=True
            )
        ]

    def questioned(self, groups: Sequence[Integers] | Integers) -> list[Questioned]:
        """Each group of its own pages as questioned writing."""
        profiles = [self.known.profile(pages, quartered=True) for pages in groups]
        regressed = self.population.regressed(profiles)
        return [Questioned(one, is_a_name=one.profile.letters < FEW_WORDS / 2) for one in regressed]

    def prepared(self, groups: Sequence[Pages]) -> list[Regressed]:
        """Each group of pages as known writing. The latest are kept for the next search."""
        kept = self._regressed
        ready = {pages: kept.pop(pages, None) for pages in dict.fromkeys(groups)}
        new = [pages for pages, regressed in ready.items() if regressed is None]
        profiles = [self.known.profile(np.array(pages)) for pages in new]
        made = dict(zip(new, self.population.regressed(profiles), strict=True))
        every = {pages: regressed or made[pages] for pages, regressed in ready.items()}
        kept.update(every)
        for least_lately in list(kept)[:-MOST_KEPT]:
            kept.pop(least_lately, None)
        if len(self._kinds) > MOST_KEPT:
            self._kinds.clear()
        return [every[pages] for pages in groups]

    def _by_the_model(
        self, questions: Sequence[Question], known: Sequence[Regressed]
    ) -> list[Working]:
        pairs = [
            Pair(questioned.regressed, theirs, np.append(questioned.left_out, claim.left_out))
            for (questioned, claim), theirs in zip(questions, known, strict=True)
        ]
        return list(map(self.calibration.weigh, self.population.features(pairs)))

    def _may_be_the_same_words(
        self, questioned: Questioned, pages: Pages, known: Regressed
    ) -> bool:
        """Those can be alike by imitation, or merely by their spelling."""
        if questioned.letters >= A_LINE:
            return False
        letters = self.known.rows.letters(np.array(pages))
        if letters.max() < (A_LINE if questioned.is_a_name else FEW_WORDS):
            return True
        # Pooled, the varied pages of a steady hand grow as like themselves as a repeated word.
        return _repeats(known) and _repeats(self.prepared([(pages[letters.argmax()],)])[0])

    def _resting_on_strays(
        self, questions: Sequence[Question], workings: Sequence[Working | None]
    ) -> set[int]:
        """The places of those whose support goes with their most alike page. A misfiled page by
        the true writer would lend its likeness to an innocent person.
        """
        supported = {
            place: working
            for place, working in enumerate(workings)
            if working and working.log10_lr > 0 and len(questions[place][1].pages) > 1
        }
        asked = [questions[place] for place in supported]
        rests = self.prepared([self._of_like_kind(one, claim.pages[1:]) for one, claim in asked])
        return {
            place
            for place, of_the_rest in zip(supported, self._by_the_model(asked, rests), strict=True)
            if of_the_rest.unbounded
            < min(_least_of_own(of_the_rest), supported[place].unbounded - 1)
        }

    def _of_like_kind(self, questioned: Questioned, pages: Integers) -> Pages:
        """Those of the questioned writing's kind, or else those that are about the nearest."""
        some = spread(pages, 2 * MOST_POOLED)
        if len(some) > 1:
            letters, key = self.known.rows.letters(some), tuple(some.tolist())
            if (kinds := self._kinds.get(key)) is None:
                kinds = self.population.kinds.places(self.known.shapes(some), letters)
                self._kinds[key] = kinds
            gaps = kind_gaps(questioned.regressed.kind, questioned.letters, kinds, letters)
            some = some[gaps <= 2 * gaps.min()]
        return tuple(some.tolist())


def _reason_for_none(
    questioned: Questioned, claim: Claim, working: Working | None, rests_on_a_stray: bool
) -> Note:
    if questioned.coinciding:
        return copies.COINCIDES(percent=wording.percent_of(questioned.coinciding))
    if working is None:
        return warnings.SAME_WORDS()
    if working.log10_lr > 0:
        return warnings.KNOWN_DISAGREE() if rests_on_a_stray else NO_NOTE
    # Little likeness counts against a writer only where their own would have had more.
    if questioned.in_several_hands or claim.in_several_hands:
        return warnings.SEVERAL_HANDS()
    if questioned.is_a_name:
        return warnings.MAY_BE_A_SIGNATURE()
    if across := recorded_difference(questioned.traits, list(claim.traits)):
        return wording.recorded_apart(across)
    return NO_NOTE


def _least_of_own(working: Working) -> float:
    """The log10 ratio that a writer's other pages reach, though less if of another kind."""
    lead = OWN_KIND_LEAD * max(1 - working.features.difference / OTHER_KIND, 0)
    return like_a_stranger(working) + working.terms["collection"] + lead


def _repeats(known: Regressed) -> bool:
    return known.self_likeness_alone > REPEATED * usual_self_likeness(known.profile.letters)


def may_be_a_name(sample: Sample) -> bool:
    """Whether it is so few words that it may be a signature."""
    return sample.letters < A_LINE and len(sample.handwriting.words) <= WORDS_IN_A_NAME


def like_a_stranger(working: Working) -> float:
    """The log10 ratio below which a page is taken for another hand's. It is a tenth, but rises
    to 1 and beyond in an unfamiliar kind of writing, where everybody seems a little alike.
    """
    return -1 + 1.5 * min(uncovered(working.features) / PLAINLY_UNFAMILIAR, 1)
