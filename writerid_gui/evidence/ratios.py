"""Score-based likelihood ratios: calibration, bounds and cost.

With z a score and a = ln(amount of writing / USUAL_AMOUNT),

    log10 LR = w · (1, z, a, z a),

fitted by logistic regression with both kinds of pair weighing alike. The bounds and the cost are
those of the Netherlands Forensic Institute's `lir` package, after:

- Vergeer, van Es, de Jongh, Alberink and Stoel, "Numerical likelihood ratios outputted by LR
  systems are often based on extrapolation: when to stop extrapolating?", Science and Justice 56
  (2016).
- Brümmer and du Preez, "Application-independent evaluation of speaker detection", Computer Speech
  and Language 20 (2006).
"""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.evidence.trials import Trials

FEWEST_WRITERS = 15
"""With two documents each. Fewer cannot show how much one writer varies."""
PENALTY = 0.003
"""Keeps the slope finite where every same-writer score beats every other."""
MOST_DIFFERENT = 60_000
"""Of the strangers' scores, a sample of this many is fitted."""
USUAL_AMOUNT, A_FEW_WORDS = 50.0, 11.0
"""Amounts of writing, as `trials.shared_amount` gives them."""
TRUSTED_AMOUNTS = 0.9
"""The quantile of the fitted amounts beyond which more writing counts for no more."""
WIDEST_BOUND = 9
"""In log10."""
NEWTON_STEPS, CONVERGED = 50, 1e-7


@dataclass(frozen=True)
class Calibration:
    """Logistic regression on the score and the log of the amount of writing."""

    weights: tuple[float, ...]
    amounts: tuple[float, float]
    """The range that was seen, outside which nothing is extrapolated."""
    bounds: tuple[float, float]
    writers: int
    """Those with same-writer scores."""

    @classmethod
    def fit(cls, same: Trials, strangers: Trials) -> "Calibration":
        scores, amounts, labels = labelled(same, strangers)
        inputs = _inputs(scores, amounts)
        weights = logistic(inputs, labels, _balance(labels), PENALTY)
        low, high = elub(inputs @ weights, labels)
        # Scores that share a writer are not independent, so writers are what is counted.
        writers, population = same_writers(same), len(np.unique(strangers.writer))
        bounds = (
            max(low, -np.log10(writers)),
            min(high, np.log10(population * (population - 1) / 2)),
        )
        return cls(
            tuple(weights.tolist()),
            (float(amounts.min()), float(np.quantile(amounts, TRUSTED_AMOUNTS))),
            (round(float(bounds[0]), 2), round(float(bounds[1]), 2)),
            writers,
        )

    def log10_lr(self, scores: Floats, amounts: Floats) -> Floats:
        """With less writing than was ever fitted, it fades to 0 in proportion."""
        least, most = self.amounts
        ratio = _inputs(scores, np.clip(amounts, least, most)) @ np.array(self.weights)
        return np.asarray(np.clip(ratio, *self.bounds) * np.minimum(amounts / least, 1))

    def log10_lr_if_unlike(self, scores: Floats, amounts: Floats, chance: Floats) -> Floats:
        """Allowing that with this `chance` the writer is on another day, pen or script, and then
        shows no more of themselves than in a few words: LR = (1 - c) LR(amount) + c LR(few).
        """
        usual, faint = (
            self.log10_lr(scores, one) for one in (amounts, np.minimum(amounts, A_FEW_WORDS))
        )
        mixed = np.log10((1 - chance) * 10**usual + chance * 10**faint)
        return np.asarray(np.clip(mixed.round(6), *self.bounds))


def _inputs(scores: Floats, amounts: Floats) -> Floats:
    amount = np.log(amounts / USUAL_AMOUNT)
    return np.stack(np.broadcast_arrays(1.0, scores, amount, scores * amount), axis=-1)


def same_writers(same: Trials) -> int:
    return len(np.unique(same.writer[~np.isnan(same.own_scores)]))


def labelled(same: Trials, strangers: Trials) -> tuple[Floats, Floats, Mask]:
    """Scores, their amounts of writing, and whether each is of the same writer."""
    own = same.own & ~np.isnan(same.scores)
    others: Integers = np.flatnonzero(~np.isnan(strangers.scores))
    if len(others) > MOST_DIFFERENT:
        others = np.random.default_rng(0).choice(others, MOST_DIFFERENT, replace=False)
    scores = np.concatenate([same.scores[own], strangers.scores.ravel()[others]])
    amounts = np.concatenate([same.amounts[own], strangers.amounts.ravel()[others]])
    return scores.astype(np.float64), amounts.astype(np.float64), np.arange(len(scores)) < own.sum()


def _balance(same: Mask) -> Floats:
    return np.asarray(np.where(same, 0.5 / same.sum(), 0.5 / (~same).sum()))


def logistic(inputs: Floats, same: Mask, balance: Floats, ridge: float) -> Floats:
    """Weights for log10 odds, by Newton's method. The first input is the constant.

    The odds are a likelihood ratio where `balance` sums to a half over each kind of pair.
    """
    weights = np.zeros(inputs.shape[1])
    penalty = np.diag([1e-8] + [ridge] * (len(weights) - 1))
    for _ in range(NEWTON_STEPS):
        chance = (1 + np.tanh(inputs @ weights / 2)) / 2
        curvature = (inputs.T * (balance * chance * (1 - chance))) @ inputs + penalty
        step = np.linalg.solve(
            curvature, inputs.T @ (balance * (chance - same)) + penalty @ weights
        )
        weights -= step
        if np.abs(step).max() < CONVERGED:
            break
    return np.asarray(weights / np.log(10))


def cllr(log10_lrs: Floats, same: Mask) -> float:
    """The log-likelihood-ratio cost: 0 is perfect, 1 is useless.

    Cllr = ½ mean over one writer of log2(1 + 1/LR) + ½ mean over two writers of log2(1 + LR).
    """
    bits = np.where(same, -log10_lrs, log10_lrs) * np.log2(10)
    return float(np.logaddexp2(0, bits) @ _balance(same))


def cllr_min(log10_lrs: Floats, same: Mask) -> float:
    """The cost that is left after the best order-preserving recalibration."""
    from scipy.optimize import isotonic_regression  # slow to import, and no search needs it

    _, tied = np.unique(log10_lrs, return_inverse=True)
    weight = np.bincount(tied, _balance(same))
    chance = isotonic_regression(
        np.bincount(tied, _balance(same) * same) / weight, weights=weight
    ).x
    chance = np.clip(chance[tied], 1e-300, 1 - 1e-16)
    return cllr(np.log10(chance) - np.log10(1 - chance), same)


def elub(log10_lrs: Floats, same: Mask) -> tuple[float, float]:
    """Empirical lower and upper bounds: how far from 1 the ratios still lead to better decisions
    than no evidence, with one misleading ratio of each kind added. At a threshold t they do while

        P(LR ≤ t | one writer) + t P(LR > t | two writers) ≤ min(t, 1).
    """
    hundredths = np.arange(
        np.floor(100 * max(log10_lrs.min(), -WIDEST_BOUND)),
        np.ceil(100 * min(log10_lrs.max(), WIDEST_BOUND)) + 1,
    )
    thresholds = hundredths / 100
    ours, theirs = np.sort(log10_lrs[same]), np.sort(log10_lrs[~same])
    missed = (np.searchsorted(ours, thresholds, "right") + 1) / (len(ours) + 1)
    accepted = (len(theirs) - np.searchsorted(theirs, thresholds, "right") + 1) / (len(theirs) + 1)
    harmful = missed + 10**thresholds * accepted > np.minimum(10**thresholds, 1)
    low = (thresholds[harmful & (thresholds <= 0)] + 0.01).max(initial=thresholds[0])
    high = (thresholds[harmful & (thresholds >= 0)] - 0.01).min(initial=thresholds[-1])
    return min(float(low), 0.0), max(float(high), 0.0)
