"""The examiner's test: is the questioned writing as like the known as each is like itself?

Every product below is x·M y, with the M of whitened.py, so it counts only what the population
leaves unexplained. With q₁, q₂ and k₁, k₂ the descriptors of each sample's halves,

    own(q) = s(q) q₁·M q₂,    s(q) = 2 / (1 + q₁·q₂),
    shared = √(s(q) s(k)) mean(qᵢ·M kⱼ),    rho = shared / √(own(q) own(k)).

The factor s steps the halves' agreement up to that of whole samples (Spearman and Brown), and rho
is the correlation corrected for attenuation. Whatever two pages merely share, such as a script or
a blur, is in all three terms. One writer stays near 1, and two writers stay well below it.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from writerid_gui.arrays import Floats, Integers, unit
from writerid_gui.matching.whitened import Whitening, background

USUAL_OWN = 0.19
"""own() of a long text in a familiar kind of hand, against the background alone."""
HALF_STEADY_LETTERS = 16
"""A text this short holds half as much of its writer as a very long one."""
PRIOR_LETTERS = 10
"""The expected own() counts as this much writing, which steadies that of a short text."""
UNEVENNESS = 0.03
"""How far by chance the weakest region of a page falls short of the whole, in `shared`."""


def steadiness(letters: Floats | float) -> Floats:
    """The share of a very long text's own() that this many letters hold."""
    return np.asarray(letters / (letters + np.float64(HALF_STEADY_LETTERS)))


@dataclass(frozen=True, eq=False)
class Profile:
    """A sample of writing, whole and in parts."""

    vectors: Floats
    """The whole; then `halvings` pairs of halves; then any regions."""
    letters: float
    quality: float
    halvings: int = 1

    @classmethod
    def pooled(cls, pages: Floats, letters: Floats, quality: Floats) -> "Profile":
        """One writer's pages as one sample. `pages` holds each one's whole, halves and regions.

        Alternate pages make a second pair of halves, which shows a text that every page repeats.
        """
        vectors, weights = pages[0], np.sqrt(letters, dtype=np.float32)
        if len(pages) > 1:
            together = np.tensordot(weights, pages, 1)
            alternate = [weights[first::2] @ pages[first::2, 0] for first in (0, 1)]
            vectors = unit(np.vstack([together[:3], *alternate, together[3:]]))
        return cls(vectors, float(letters.sum()), float(quality.mean()), min(len(pages), 2))

    @property
    def regions(self) -> slice:
        return slice(1 + 2 * self.halvings, None)


@dataclass(frozen=True, eq=False)
class Population:
    """A fit, less some rows B. That gives back (G F x)[B]·G[B, B]⁻¹ (G F y)[B] to x·M y."""

    whitening: Whitening
    left_out: Integers
    restoring: Floats

    @classmethod
    def of(cls, whitening: Whitening, left_out: Integers | None = None) -> "Population":
        rows = np.arange(0) if left_out is None else left_out
        return cls(whitening, rows, np.linalg.inv(whitening.inverse[np.ix_(rows, rows)]))


@cache
def built_in_population() -> Population:
    return Population.of(background())


@dataclass(frozen=True, eq=False)
class Placed:
    """A profile's vectors x against a fit, whose first rows are always the background."""

    profile: Profile
    along: Floats
    """F x."""
    solved: Floats
    """G F x."""
    among_itself: Floats
    """x·y."""

    def products(self, other: "Placed", population: Population) -> Floats:
        """With the other's whole and halves. The population is of this fit, or the built-in one."""
        theirs = slice(other.profile.regions.start)
        plain = self.among_itself[:, theirs]
        if other is not self:
            plain = np.dot(self.profile.vectors, other.profile.vectors[theirs].T)
        rows, inverse = population.left_out, population.whitening.inverse
        along, solved = self.along[:, : len(inverse)], other.solved[theirs]
        if len(inverse) < solved.shape[1]:
            solved = other.along[theirs, : len(inverse)] @ inverse
        restored = self.solved[:, rows] @ population.restoring @ solved[:, rows].T
        return np.asarray(plain - along @ solved.T + restored)

    def step_up(self, halving: int = 0) -> float:
        return 2 / (1 + max(float(self.among_itself[1 + 2 * halving, 2 + 2 * halving]), 0))

    def own(self, population: Population) -> float:
        """The larger of the halvings', which is the more cautious."""
        products, letters = self.products(self, population), self.profile.letters
        measured = max(
            float(products[1 + 2 * one, 2 + 2 * one]) * self.step_up(one)
            for one in range(self.profile.halvings)
        )
        return max(measured, 0.01 * float(steadiness(letters)))

    def unfamiliarity(self, population: Population) -> float:
        """Of what the background leaves unexplained, the share that the population leaves too."""
        return min(self.own(population) / self.own(built_in_population()), 1.0)


def placed(profiles: list[Profile], whitening: Whitening) -> list[Placed]:
    """In one pass over the fit, which is what costs."""
    if not profiles:
        return []
    along = whitening.along(np.vstack([profile.vectors for profile in profiles]))
    cuts = np.cumsum([len(profile.vectors) for profile in profiles])[:-1]
    solved = np.split(np.dot(along, whitening.inverse), cuts)
    plain = (np.dot(profile.vectors, profile.vectors.T) for profile in profiles)
    return list(map(Placed, profiles, np.split(along, cuts), solved, plain))


@dataclass(frozen=True)
class Likeness:
    rho: float
    rho_everywhere: float
    """Less, where some region of the questioned page shares far less than the whole does."""
    novelty: float
    """The log of how much more than usual is left unexplained of both samples."""
    amount: float
    """Letters, as in `trials.shared_amount`."""
    quality: float
    """Of the poorer sample."""


def likeness(
    questioned: Placed, known: Placed, population: Population, novel_to: Population | None = None
) -> Likeness:
    """Novelty is judged against the background, unless `novel_to` is given."""
    both, products = (questioned, known), questioned.products(known, population)
    shared = products[1:3, 1:3].mean() * np.sqrt(questioned.step_up() * known.step_up())
    weakest = products[questioned.profile.regions, 0].min(initial=np.inf)
    shortfall = products[0, 0] - weakest * np.sqrt(questioned.step_up()) - UNEVENNESS

    letters = np.maximum([one.profile.letters for one in both], 1)
    measured = np.array([one.own(population) for one in both])
    expected = _at_length(measured, letters) * steadiness(letters)
    novel_to = novel_to or built_in_population()
    unexplained = _at_length(np.array([one.own(novel_to) for one in both]), letters)
    trust = letters / (letters + PRIOR_LETTERS)
    scale = np.sqrt(np.maximum(trust * measured + (1 - trust) * expected, expected / 2).prod())
    return Likeness(
        rho=float(shared / scale),
        rho_everywhere=float((shared - max(shortfall, 0)) / scale),
        novelty=float(np.log(unexplained / USUAL_OWN)),
        amount=float(1 / (1 / letters).sum()),
        quality=min(one.profile.quality for one in both),
    )


def _at_length(own: Floats, letters: Floats) -> float:
    """What own() would be for a very long text of this kind, judged from both samples."""
    total = letters @ (own / steadiness(letters)) + PRIOR_LETTERS * USUAL_OWN
    return max(float(total / (letters.sum() + PRIOR_LETTERS)), USUAL_OWN / 2)
