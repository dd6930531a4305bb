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

import numpy as np

from writerid_gui.arrays import Floats, unit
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
    def pooled(cls, wholes: Floats, halves: Floats, letters: Floats, quality: Floats) -> "Profile":
        """One writer's pages as one sample. `halves` is (pages, 2, length).

        Alternate pages make a second pair of halves, which shows a text that every page repeats.
        """
        weights = np.sqrt(letters, dtype=np.float32)
        parts = [weights @ wholes, weights @ halves[:, 0], weights @ halves[:, 1]]
        if len(wholes) > 1:
            parts += [weights[first::2] @ wholes[first::2] for first in (0, 1)]
        return cls(
            unit(np.array(parts)), float(letters.sum()), float(quality.mean()), len(parts) // 2
        )

    @property
    def regions(self) -> slice:
        return slice(1 + 2 * self.halvings, None)


@dataclass(frozen=True, eq=False)
class Placed:
    """A profile with F x for each of its vectors, which serves every subset of that fit."""

    profile: Profile
    along: Floats

    def products(self, other: "Placed", whitening: Whitening) -> Floats:
        mine, theirs = (one.along[:, : len(whitening.inverse)] for one in (self, other))
        plain = np.dot(self.profile.vectors, other.profile.vectors.T)
        return np.asarray(plain - np.dot(mine, np.dot(whitening.inverse, theirs.T)))

    def step_up(self, halving: int = 0) -> float:
        one, other = self.profile.vectors[1 + 2 * halving : 3 + 2 * halving]
        return 2 / (1 + max(float(one @ other), 0))

    def own(self, whitening: Whitening) -> float:
        """The larger of the halvings', which is the more cautious."""
        products, letters = self.products(self, whitening), self.profile.letters
        measured = max(
            float(products[1 + 2 * one, 2 + 2 * one]) * self.step_up(one)
            for one in range(self.profile.halvings)
        )
        return max(measured, 0.01 * float(steadiness(letters)))

    def unfamiliarity(self, whitening: Whitening) -> float:
        """Of what the background leaves unexplained, the share that the population leaves too."""
        return min(self.own(whitening) / self.own(background()), 1.0)


def placed(profiles: list[Profile], whitening: Whitening) -> list[Placed]:
    """In one pass over the fit, which is what costs."""
    if not profiles:
        return []
    along = whitening.along(np.vstack([profile.vectors for profile in profiles]))
    ends = np.cumsum([len(profile.vectors) for profile in profiles])
    return list(map(Placed, profiles, np.split(along, ends[:-1])))


@dataclass(frozen=True)
class Likeness:
    rho: float
    rho_everywhere: float
    """Less, where some region of the questioned page shares far less than the whole does."""
    novelty: float
    """The log of how much more of both samples is unexplained than is usual."""
    amount: float
    """Letters, as in `trials.shared_amount`."""
    quality: float
    """Of the poorer sample."""


def likeness(questioned: Placed, known: Placed, whitening: Whitening) -> Likeness:
    both, products = (questioned, known), questioned.products(known, whitening)
    shared = products[1:3, 1:3].mean() * np.sqrt(questioned.step_up() * known.step_up())
    weakest = products[questioned.profile.regions, 0].min(initial=np.inf)
    shortfall = products[0, 0] - weakest * np.sqrt(questioned.step_up()) - UNEVENNESS

    letters = np.maximum([one.profile.letters for one in both], 1)
    measured, steady = np.array([one.own(whitening) for one in both]), steadiness(letters)
    # What a very long text of this kind would leave unexplained, judged from both samples.
    at_length = (letters @ (measured / steady) + PRIOR_LETTERS * USUAL_OWN) / (
        letters.sum() + PRIOR_LETTERS
    )
    expected = max(at_length, USUAL_OWN / 2) * steady
    trust = letters / (letters + PRIOR_LETTERS)
    scale = np.sqrt(np.maximum(trust * measured + (1 - trust) * expected, expected / 2).prod())
    return Likeness(
        rho=float(shared / scale),
        rho_everywhere=float((shared - max(shortfall, 0)) / scale),
        novelty=float(np.log(max(at_length / USUAL_OWN, 0.5))),
        amount=float(1 / (1 / letters).sum()),
        quality=min(one.profile.quality for one in both),
    )
