"""From a writer's score to the evidence for or against them. Every ratio is made here.

1. Where the reference is a population, its calibration turns the score into a ratio. That holds
   only for writing like the population's, so the ratio may not exceed the look-alike ratio, plus
   an allowance for known writing that the population plainly represents. Elsewhere the look-alike
   ratio stands alone.
2. Support for a different writer needs comparable writing. Without it, a page counts against a
   writer no more strongly than it counts for the best candidate, since that shows that it can be
   matched at all.
3. A few words that may be the same on both sides, as in a signature, give no ratio.
4. Nor does a likeness to just one of a writer's pages, if that is in another hand than the rest.
   It may have been misfiled, and would lend its likeness to an innocent person.
"""

from dataclasses import dataclass
from functools import partial
from itertools import starmap

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.consistency import odd_pages
from writerid_gui.engine.index import Index
from writerid_gui.engine.questioned import A_LINE, FEW_WORDS, Questioned
from writerid_gui.engine.reference import Reference
from writerid_gui.evidence import wording
from writerid_gui.evidence.comparable import Kinds, illegibility, recorded_difference
from writerid_gui.evidence.findings import Traits
from writerid_gui.evidence.look_alikes import shipped_calibration
from writerid_gui.evidence.ratios import Calibration
from writerid_gui.evidence.trials import shared_amount
from writerid_gui.jobs import Job
from writerid_gui.matching.likeness import Placed, built_in_population, likeness, steadiness
from writerid_gui.matching.whitened import FULL_PAGE
from writerid_gui.notes import NO_NOTE, Note, warnings

A_WORD_OR_TWO = 12
REPEATED = 0.38
"""Known writing that is this like itself, for its length, says the same thing over and over."""
ALLOWANCE_ALIKE = (12, 100), (2.5, 1.2)
"""In log10, for this many questioned letters of the same kind as the known writing."""
ALLOWANCE_APART = 5.0
"""For a questioned page of another kind: even its true writer is then only a little like it."""
LESS_FAMILIAR = (0.04, 0.12)
"""A page this much less familiar than the known writing differs from it in something unnamed."""
UNLIKE_ITSELF = (0.02, 0.2)
"""How often a true writer's page is far less like their known pages than the calibration's were:
where that is the collection's own, and where it is the shipped one.
"""
CHANCE_LEAD = 1.0
"""The log10 ratio that the best of many strangers may reach."""
BEYOND_LOOK_ALIKES = 1.3
"""The least look-alike log10 ratio for it alone to tie two samples together."""
WITH_A_RARE_SCORE = 1.0
"""The same, with its allowance, where the score is also beyond the population's strangers."""
BORROWED = 0.65
"""A collection without second documents has not shown how much its writers vary."""
FULL_REJECTION = 2.5
"""Beyond the lower bound of any calibration."""
STRANGERS_REACH, LOOK_ALIKES_SHARE = 3.0, 0.65
"""A page may be a stranger's below this score or, where no population shows what strangers score,
below this share of the most alike page's.
"""
TESTED_AT_ONCE = 32
NO_EVIDENCE = np.log10(2)


@dataclass(frozen=True, eq=False)
class Claim:
    """That one writer wrote the questioned page."""

    pages: Integers
    """Theirs, the most alike first."""
    score: float
    left_out: Integers
    """Pages of the index that may be this writer's own, and so are no part of the population."""
    in_several_hands: bool = False
    page_scores: tuple[float, ...] = ()
    """Of the two most alike pages."""

    @classmethod
    def of(
        cls, pages: Integers, scores: Floats, score: float, left_out: Integers, mixed: bool = False
    ) -> "Claim":
        """`scores` are the pages' own, on the scale of the writer's `score`."""
        order = np.argsort(-scores, kind="stable")
        return cls(pages[order], score, left_out, mixed, tuple(scores[order[:2]].tolist()))


@dataclass(frozen=True)
class Weight:
    log10_lr: float | None
    bounds: tuple[float, float] | None = None
    note: Note = NO_NOTE
    """What the ratio rests on."""
    withheld: Note = NO_NOTE
    look_alike: float | None = None
    """The look-alike log10 ratio with its allowance, where it was needed."""
    familiar: bool = True
    """Whether the population's strangers show what this writer would score by chance."""

    @property
    def beyond_look_alikes(self) -> bool:
        return self.look_alike is not None and self.look_alike >= WITH_A_RARE_SCORE


@dataclass(frozen=True, eq=False)
class _Hearing:
    """A claim, with all that follows from its score and its pages' rows."""

    claim: Claim
    kinds: Kinds
    """Of the most alike page."""
    calibration: Calibration | None
    by_score: float
    """The calibrated score's log10 ratio; infinite where there is no population."""
    note: Note
    apart: float = 0
    """From 0 to 1: how far the two sides cannot be compared."""
    why_apart: Note = NO_NOTE
    withheld: Note = NO_NOTE


def weigh(
    index: Index,
    questioned: Questioned,
    known: Reference,
    claims: list[Claim],
    best_log10_lr: float,
    job: Job,
) -> list[Weight]:
    """`best_log10_lr` is that of the index's first candidate for this page."""
    proven = max(best_log10_lr - CHANCE_LEAD, 0)
    hearings = _hearings(index, questioned, known, claims, proven, job)

    def needs_test(one: _Hearing) -> bool:
        held_back = one.by_score < _floor(proven, _uncalibrated(index, questioned))
        return not one.withheld and (one.by_score > 0 or (held_back and one.apart < 1))

    tested = [one for one in hearings if needs_test(one)]
    weights = {}
    for start in range(0, len(tested), TESTED_AT_ONCE):
        some = tested[start : start + TESTED_AT_ONCE]
        profiles = _profiles(index, known, [one.claim for one in some])
        for one, samples in zip(some, profiles, strict=True):
            weight = _weight(index, questioned, one, samples, proven)
            if (weight.log10_lr or 0) > 0 and _rests_on_a_stray(
                index, questioned, known, one.claim
            ):
                weight = Weight(None, note=weight.note, withheld=warnings.KNOWN_DISAGREE())
            weights[one] = weight
    return [weights.get(one) or _weight(index, questioned, one, None, proven) for one in hearings]


def _rests_on_a_stray(index: Index, questioned: Questioned, known: Reference, claim: Claim) -> bool:
    if len(claim.page_scores) < 2:
        return False
    best, second = claim.page_scores
    has_strangers = index.own and not questioned.is_foreign
    if second >= (STRANGERS_REACH if has_strangers else LOOK_ALIKES_SHARE * best):
        return False
    return bool(len(odd_pages(known, np.sort(claim.pages), claim.pages[:1])))


def _uncalibrated(index: Index, questioned: Questioned) -> float:
    """From 0 to 1: how far the population fails to show what a low score means for this page."""
    borrowed = index.own is not None and index.own.ratios is None
    return max(questioned.foreignness, BORROWED * borrowed)


def _floor(proven: float, apart: float) -> float:
    """The least log10 ratio for writing that is so far from comparable."""
    return -proven - (1 - apart) * FULL_REJECTION


def _hearings(
    index: Index,
    questioned: Questioned,
    known: Reference,
    claims: list[Claim],
    proven: float,
    job: Job,
) -> list[_Hearing]:
    sample, pages = questioned.placed.profile, np.concatenate([claim.pages for claim in claims])
    counts = np.array([len(claim.pages) for claim in claims])
    starts = counts.cumsum() - counts
    letters, quality = known.strokes.letters(pages), known.strokes.quality(pages)
    total, fullest = np.add.reduceat(letters, starts), np.maximum.reduceat(letters, starts)
    same_words = questioned.is_brief & (fullest < A_LINE)
    same_words |= (total < FEW_WORDS * counts) & (fullest < A_LINE) & (sample.letters < A_LINE)
    same_words |= index.own is None and questioned.is_brief

    kinds = Kinds.of(known.strokes, pages)
    by_page = kinds.apart_from(questioned.kinds).max(axis=1)
    other_kind = np.minimum.reduceat(by_page, starts)
    poor = illegibility(np.minimum(np.maximum.reduceat(quality, starts), sample.quality))
    legible = np.add.reduceat(letters * quality, starts)
    amounts = shared_amount(sample.letters * sample.quality, legible)
    scores = np.array([claim.score for claim in claims])

    shipped, own = shipped_calibration(), index.own.ratios if index.own else None
    note = wording.ratio_note(own, bool(index.own), shipped.writers)
    usual, by_score = None, np.full(len(claims), np.inf)
    if index.own:
        usual = own or shipped.of_scores
        usually = UNLIKE_ITSELF[0] if own else UNLIKE_ITSELF[1]
        unlike_itself = usually + (1 - usually) * other_kind**2 * max(1 - proven, 0)
        by_score = usual.log10_lr_if_unlike(scores, amounts, unlike_itself)

    def hearing(place: int, claim: Claim) -> _Hearing:
        heard = partial(_Hearing, claim, kinds.only(starts[place]))
        if same_words[place]:
            return heard(usual, 0, note, withheld=warnings.SAME_WORDS())
        recorded = questioned.traits != Traits()
        if recorded and (
            across := recorded_difference(questioned.traits, known.traits_of(claim.pages))
        ):
            if not (of_both := index.calibration_across(across, job)):
                return heard(usual, 0, note, withheld=wording.recorded_apart(across))
            ratio = float(of_both.log10_lr(scores[place], amounts[place]))
            return heard(of_both, ratio, wording.across_note(of_both, across), 1)
        why = warnings.OTHER_KIND() if other_kind[place] >= poor[place] else warnings.POOR_INK()
        return heard(usual, by_score[place], note, max(other_kind[place], poor[place]), why)

    return list(starmap(hearing, enumerate(claims)))


def _profiles(index: Index, known: Reference, claims: list[Claim]) -> list[list[Placed]]:
    """For each writer all their pages as one sample, then the most alike page by itself: the
    others may be in another script or pen.
    """
    subsets = [
        [claim.pages, claim.pages[:1]]
        if len(claim.pages) > 1 and known.strokes.letters(claim.pages[:1])[0] >= FULL_PAGE
        else [claim.pages]
        for claim in claims
    ]
    flat = iter(index.placed([known.profile(pages) for some in subsets for pages in some]))
    return [[next(flat) for _ in some] for some in subsets]


def _weight(
    index: Index,
    questioned: Questioned,
    hearing: _Hearing,
    samples: list[Placed] | None,
    proven: float,
) -> Weight:
    if hearing.withheld or (samples and repeats_itself(samples[0], questioned.letters)):
        withheld = hearing.withheld or warnings.SAME_WORDS()
        return Weight(None, note=hearing.note, withheld=withheld, familiar=False)
    ratio, look_alike, familiar = hearing.by_score, None, 1.0
    for_the_page = _floor(proven, _uncalibrated(index, questioned))
    if samples:
        look_alike, familiar = _look_alike(index, questioned, hearing, samples)
        for_the_page = min(for_the_page, look_alike)  # which holds for foreign writing too
        if ratio > 0:
            ratio = float(np.clip(look_alike, -ratio, ratio))
    # Where the collection has calibrated this very difference, it is no obstacle.
    for_the_pair = _floor(proven, hearing.apart * bool(hearing.why_apart))
    floor = max(for_the_page, for_the_pair)
    if ratio < 0 and (questioned.in_several_hands or hearing.claim.in_several_hands):
        return Weight(None, note=hearing.note, withheld=warnings.SEVERAL_HANDS())
    if ratio < floor and floor > -NO_EVIDENCE:
        why = hearing.why_apart if floor == for_the_pair else warnings.FOREIGN()
        return Weight(None, note=hearing.note, withheld=why)
    bounds = (hearing.calibration or shipped_calibration()).bounds
    ratio = round(float(np.clip(max(ratio, floor), *bounds)), 3) + 0.0
    return Weight(ratio, bounds, hearing.note, look_alike=look_alike, familiar=familiar > 0)


def repeats_itself(known: Placed, questioned_letters: float) -> bool:
    """Whether the known writing may be a short questioned text over and over again."""
    if questioned_letters >= A_LINE:
        return False
    return bool(known.own(built_in_population()) > REPEATED * steadiness(known.profile.letters))


def _look_alike(
    index: Index, questioned: Questioned, hearing: _Hearing, samples: list[Placed]
) -> tuple[float, float]:
    """The log10 ratio with its allowance, and how familiar the known writing is, from 0 to 1."""
    population, familiar, apart = index.population(hearing.claim.left_out), 0.0, 0.0
    if index.own:
        known, unfamiliarity = samples[0].profile, samples[0].unfamiliarity(population)
        familiar = index.own.familiarity.of(unfamiliarity) * float(1 - illegibility(known.quality))
        familiar *= 1 - index.rarity(hearing.kinds)
        less_familiar = questioned.placed.unfamiliarity(population) - unfamiliarity
        apart = max(
            hearing.apart, np.interp(less_familiar, LESS_FAMILIAR, (0, questioned.foreignness))
        )
    if questioned.letters < A_WORD_OR_TWO:
        return familiar * ALLOWANCE_APART, familiar
    # A foreign page that is not apart from the known writing shares something rare with it.
    alike = np.interp(questioned.letters, *ALLOWANCE_ALIKE) * (1 - questioned.foreignness)
    allowance = familiar * float(alike + (ALLOWANCE_APART - alike) * apart**2)
    likenesses = (likeness(questioned.placed, sample, population) for sample in samples)
    look_alike = max(shipped_calibration().log10_lr(one, allowance) for one in likenesses)
    if questioned.is_brief:  # only natural writing is calibrated for so few
        look_alike = float(np.clip(look_alike, 0, familiar * ALLOWANCE_APART))
    return look_alike, familiar
