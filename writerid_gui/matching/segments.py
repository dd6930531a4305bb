"""Part a sequence of words into hands, from the likeness of every word to every other.

Two sets of words are told apart by the squared distance between their means, estimated from pairs
of different words only, so that it is 0 for one hand however few the words (the unbiased maximum
mean discrepancy; Gretton et al., 2012):

    D = mean K(A, A) + mean K(B, B) - 2 mean K(A, B).

K is scaled so that D is what two long texts would show. A split must be large, since one hand
drifts down a page, and far beyond chance, since many are tried.
"""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.features.words import WordAxes, likeness_of_parts
from writerid_gui.ink.strokes import A_LINE
from writerid_gui.matching.kinds import steadiness

CLIPPED = 2.5
"""In standard deviations. The same word twice is far more alike than any two hands make words."""
LEAST_DISTANCE = 0.065
DOUBT = 3.0
"""The standard errors by which a distance must exceed that."""
LOPSIDED, EVEN = 3.0, 0.03
"""A few words may be like one another by their spelling. That counts only this many times as much
as their being unlike the rest, and a little more.
"""
USUAL_CAPITALS, CAPITALS_COST = 0.02, 14.0
"""A few words in capitals are likely a name or a heading. Any lead along the capitals' axis beyond
the usual comes off D, at this rate.
"""
LEAST_LETTERS = 9
SWITCH = 4.0
"""The cost, in log likelihood, of a change of hand between two words."""
SHARPNESS = 80.0
"""Turns a word's nearness to a hand into a log likelihood."""
ON_TRIAL = 0.05
"""A split that falls short by less is kept until the end, since one side may hold two hands."""
MOST_HANDS = 6
MOST_STARTS = 120
SETTLING_ROUNDS = 4


@dataclass(frozen=True, eq=False)
class WordLikeness:
    weighted: Floats
    """K[i, j] times the two words' weights, 0 on the diagonal."""
    weights: Floats
    """How steadily each word shows its writer."""
    letters: Floats
    capitals: Floats
    """How far each word lies towards capitals, times its weight."""
    noise: float
    """Of one product of two words' descriptors."""

    @classmethod
    def of(cls, vectors: Floats, letters: Floats, axes: WordAxes) -> "WordLikeness":
        weights = steadiness(letters)
        capitals = vectors @ axes.capitals * np.sqrt(weights)
        if len(letters) < 2:
            return cls(np.zeros((1, 1)), weights, letters, capitals, 1)
        products = likeness_of_parts(vectors, axes)
        roots = np.sqrt(np.outer(weights, weights))
        pairs = ~np.eye(len(letters), dtype=np.bool_)
        departures = products - roots * (products * roots)[pairs].sum() / (roots**2)[pairs].sum()
        noise = max(1.48 * float(np.median(np.abs(departures[pairs]))), 0.005)
        clipped = np.clip(departures, -CLIPPED * noise, CLIPPED * noise)
        return cls(clipped * roots * pairs, weights, letters, capitals, noise)

    def only(self, places: Integers) -> "WordLikeness":
        weighted = self.weighted[np.ix_(places, places)]
        return WordLikeness(
            weighted, self.weights[places], self.letters[places], self.capitals[places], self.noise
        )

    def widest_distance(self) -> float:
        """Of any run against the rest, or across the main way in which they differ."""
        count = len(self.letters)
        centred = self.weighted - self.weighted.mean(axis=0)
        main = np.linalg.eigh(centred - centred.mean(axis=1, keepdims=True))[1][:, -1] > 0
        sides = np.vstack([_runs(count), main])
        return float(self._distances(sides, 1 - sides)[0].max())

    def margins(self, one: Floats, other: Floats) -> Floats:
        """For sets of words as rows of 0 and 1: D less its doubt and the least that counts."""
        distances, errors = self._distances(one, other)
        return distances - DOUBT * errors - LEAST_DISTANCE

    def _distances(self, one: Floats, other: Floats) -> tuple[Floats, Floats]:
        """D and its standard error. D is -inf where a side has too little writing."""
        towards_one, towards_other = one @ self.weighted, other @ self.weighted
        masses = [side @ self.weights for side in (one, other)]
        within = [
            np.maximum(m**2 - side @ self.weights**2, 1e-9)
            for m, side in zip(masses, (one, other), strict=True)
        ]
        across = np.maximum(masses[0] * masses[1], 1e-9)
        between = np.vecdot(towards_one, other) / across
        leads = np.array([np.vecdot(towards_one, one), np.vecdot(towards_other, other)]) / within
        of_smaller, of_larger = np.where(masses[0] < masses[1], leads, leads[::-1]) - between
        fewest = np.minimum(one @ self.letters, other @ self.letters)
        towards_capitals = np.array([one, other]) @ self.capitals / np.maximum(masses, 1e-9)
        lead = (towards_capitals[0] - towards_capitals[1]) * np.sign(masses[1] - masses[0])
        of_a_few = np.minimum(of_smaller, LOPSIDED * np.maximum(of_larger, 0) + EVEN)
        of_a_few -= CAPITALS_COST * np.maximum(lead - USUAL_CAPITALS, 0)
        distance = of_larger + np.where(fewest < A_LINE, of_a_few, of_smaller)
        error = self.noise * np.sqrt(2 / within[0] + 2 / within[1] + 4 / across)
        enough = (fewest >= LEAST_LETTERS) & (np.minimum(one.sum(axis=1), other.sum(axis=1)) > 1)
        return np.where(enough, distance, -np.inf), error

    def margin(self, one: Mask, other: Mask) -> float:
        return float(self.margins(one[None].astype(np.float64), other[None].astype(np.float64))[0])

    def fits(self, hand_of: Integers, hands: int) -> Floats:
        """(words, hands) log likelihoods, each word judged by the others alone."""
        members = np.eye(hands)[hand_of].T
        towards, own = members @ self.weighted, members * self.weights
        masses = own.sum(axis=1, keepdims=True)
        within = np.vecdot(towards, members)[:, None] - 2 * towards * members
        pairs = (masses - own) ** 2 - ((own**2).sum(axis=1, keepdims=True) - own**2)
        with_hand = towards / np.maximum(masses - own, 1e-9) / self.weights
        nearness = with_hand - within / np.maximum(pairs, 0.05) / 2
        return np.asarray((nearness * self.weights * SHARPNESS).T)


def hands_of(words: WordLikeness) -> Integers:
    """A number from 0 for each word."""
    apart: Integers = np.zeros(len(words.letters), np.int64)
    hand_of = apart
    for hands in range(1, MOST_HANDS):
        splits = [_best_split(words, hand_of == hand) for hand in range(hands)]
        margin, part = max(splits, key=lambda split: split[0])
        if margin < -ON_TRIAL:
            break
        hand_of = np.where(part, hands, hand_of)
        # Neither a split on trial nor the settling may undo a hand that is clearly apart.
        apart = max(merged(words, hand_of), apart, key=np.max)
    return max(merged(words, _settled(words, apart)), apart, key=np.max)


def merged(words: WordLikeness, hand_of: Integers) -> Integers:
    """With any two hands that are not clearly apart made one, the nearest first."""
    while True:
        hand_of = np.unique(hand_of, return_inverse=True)[1]
        pairs = zip(*np.triu_indices(hand_of.max() + 1, 1), strict=True)
        margins = {(a, b): words.margin(hand_of == a, hand_of == b) for a, b in pairs}
        if not margins or min(margins.values()) >= 0:
            return hand_of
        kept, gone = min(margins, key=margins.__getitem__)
        hand_of = np.where(hand_of == gone, kept, hand_of)


def _best_split(words: WordLikeness, among: Mask) -> tuple[float, Mask]:
    """Start from the run of words that is furthest from the rest, and let it gather its like."""
    places = np.flatnonzero(among)
    if len(places) < 4:
        return -np.inf, among
    some = words.only(places)
    runs = _runs(len(places))
    seed = runs[some.margins(runs, 1 - runs).argmax()].astype(np.int64)
    candidates = seed > 0, _settled(some, seed) > 0
    margin, inside = max(((some.margin(one, ~one), one) for one in candidates), key=lambda c: c[0])
    part = np.zeros_like(among)
    part[places[inside]] = True
    return margin, part


def _runs(count: int) -> Floats:
    """Runs of neighbours of many lengths, as rows of 0 and 1."""
    lengths = np.unique(np.geomspace(2, count - 2, 14).round())
    starts = np.arange(0, count, count // MOST_STARTS + 1)
    ahead = np.arange(count) - starts[:, None, None]
    return np.asarray((ahead >= 0) & (ahead < lengths[:, None]), np.float64).reshape(-1, count)


def sureness(words: WordLikeness, hand_of: Integers) -> Floats:
    """Each word's chance of being in the hand that it was given."""
    fits = words.fits(hand_of, int(hand_of.max()) + 1)
    return chances(fits)[np.arange(len(hand_of)), hand_of]


def _settled(words: WordLikeness, hand_of: Integers) -> Integers:
    hands = int(hand_of.max()) + 1
    for _ in range(SETTLING_ROUNDS if hands > 1 else 0):
        hand_of = chances(words.fits(hand_of, hands)).argmax(axis=1)
    return hand_of


def chances(fits: Floats) -> Floats:
    """Each word's chance of each hand, where neighbours tend to agree (forward-backward)."""
    hands = fits.shape[1]
    staying = np.where(np.eye(hands), 1, np.exp(-SWITCH))
    seen = np.exp(np.maximum(fits - fits.max(axis=1, keepdims=True), -2 * SWITCH))
    before, after = np.ones_like(seen), np.ones_like(seen)
    for place in range(1, len(seen)):
        forward = (before[place - 1] * seen[place - 1]) @ staying
        backward = (after[-place] * seen[-place]) @ staying
        before[place], after[-place - 1] = forward / forward.sum(), backward / backward.sum()
    joint = before * seen * after
    return np.asarray(joint / joint.sum(axis=1, keepdims=True))
