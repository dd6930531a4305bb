"""Fit likelihood ratios to pairs of known origin, and bound them by what those pairs can show.

The bounds are those of the Netherlands Forensic Institute's `lir` package, after Vergeer, van Es,
de Jongh, Alberink and Stoel, "Numerical likelihood ratios outputted by LR systems are often based
on extrapolation: when to stop extrapolating?", Science and Justice 56 (2016).
"""

import numpy as np

from writerid_gui.arrays import Floats, Mask

WIDEST_BOUND = 9
"""In log10."""
NEWTON_STEPS, CONVERGED = 50, 1e-7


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
