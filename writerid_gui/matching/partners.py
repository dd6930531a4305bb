"""Among many samples by mostly different writers, find the pairs that stand out for each other.

A pair's score is its partial correlation given all the other samples, -G[i, j] / √(G[i, i] G[j, j])
with the G of whitened.py, in standard deviations above the two samples' other scores.
"""

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.features.levels import Levels
from writerid_gui.matching.whitened import Whitening, background


def partial_correlations(vectors: Floats) -> Floats:
    """NaN on the diagonal."""
    count, rows = len(vectors), background().fitted.followed_by(Levels.of(vectors))
    inverse = Whitening.fit(rows).inverse[-count:, -count:]
    partial = -inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    np.fill_diagonal(partial, np.nan)
    return np.asarray(partial)


def mutual_firsts(correlations: Floats) -> tuple[Integers, Floats]:
    """(pairs, 2) samples that are each other's first choice, and each pair's score."""
    every, first = np.arange(len(correlations)), np.nanargmax(correlations, axis=1)
    others = correlations.copy()
    others[every, first] = np.nan
    scores = (correlations[every, first] - np.nanmean(others, axis=1)) / np.nanstd(others, axis=1)
    one = np.flatnonzero((first[first] == every) & (every < first))
    return np.column_stack([one, first[one]]), (scores[one] + scores[first[one]]) / 2


def sides(vectors: Floats, pairs: Integers) -> Mask:
    """Which side each sample is on of the main way in which the two of a pair differ."""
    one, other = vectors[pairs[:, 0]], vectors[pairs[:, 1]]
    gaps = background().remainder(one - other)
    axis = np.linalg.eigh(gaps @ gaps.T)[1][:, -1] @ gaps
    return np.asarray(vectors @ axis > ((one + other) @ axis).mean() / 2)
