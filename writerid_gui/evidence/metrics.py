"""The paper's measures, in percent. NaN scores are pairs that were not compared.

The first three are Table I's in Meraoumia, Korichi, Chlaoua and Bendjenna, "Can Handwriting Style
Help Strengthen the Person Identity?". With h(N) of a query's N nearest pages by its own writer, and
R such pages in all, each is the mean over queries of

    soft = [h(N) > 0],    hard = [h(N) = N],    retrieval = h(N) / N,
    average precision = Σ h(N) / N over the places N of those pages, divided by R.

Intervals are percentiles of a bootstrap that draws writers, since one writer's pages err together.
"""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.evidence.validation import Distributions, ErrorCurve, Interval

TOP, HARD_TOP = 10, 4
CURVE_POINTS, TURNING_POINTS, HISTOGRAM_BINS = 400, 100, 60
RESAMPLES = 300
OUTSIDE_INTERVAL = 0.05
_ROUNDING = 1e-3


@dataclass(frozen=True, eq=False)
class Retrieval:
    soft: tuple[float, ...]
    hard: tuple[float, ...]
    retrieval: tuple[float, ...]
    average_precisions: Floats


def retrieval(scores: Floats, same: Mask) -> Retrieval:
    """Rows are queries and columns pages. Every query needs a page of its own writer.

    Hard top-N counts only the queries that have N such pages, for the rest could never pass.
    """
    same = same & ~np.isnan(scores)
    order = np.lexsort((same, -np.nan_to_num(scores, nan=-np.inf)))  # a tie counts against
    hits = np.take_along_axis(same, order, axis=1)
    hits = np.pad(hits, ((0, 0), (0, max(0, TOP - hits.shape[1]))))
    found, places, relevant = hits.cumsum(axis=1), np.arange(1, hits.shape[1] + 1), hits.sum(axis=1)
    hard = range(1, min(HARD_TOP, relevant.max()) + 1)
    return Retrieval(
        soft=percent((found[:, :TOP] > 0).mean(axis=0)),
        hard=percent(np.array([(found[relevant >= n, n - 1] == n).mean() for n in hard])),
        retrieval=percent((found / places)[:, :TOP].mean(axis=0)),
        average_precisions=100 * (hits * found / places).sum(axis=1) / relevant,
    )


def error_curve(same: Floats, different: Floats) -> ErrorCurve:
    """A score at or above the threshold is accepted."""
    thresholds = np.unique(np.concatenate([same, different]))
    thresholds = np.append(thresholds, thresholds[-1] + 0.01)
    far, frr = share_above(different, thresholds), 1 - share_above(same, thresholds)
    worse = np.maximum(far, frr)
    equal = int(np.median(np.flatnonzero(worse == worse.min())))
    # Even steps suit a plot by threshold; the same-writer scores are where an ROC turns.
    wanted = np.linspace(thresholds[0], thresholds[-1], CURVE_POINTS)
    turns = np.sort(same)[np.unique(np.geomspace(1, len(same), TURNING_POINTS).astype(int) - 1)]
    shown = np.union1d(
        np.searchsorted(thresholds, np.append(wanted[:-1], turns)), [equal, len(far) - 1]
    )
    return ErrorCurve(
        tuple(thresholds[shown].tolist()),
        percent(far[shown]),
        percent(frr[shown]),
        float(100 * worse[equal]),
        float(thresholds[equal]),
    )


def share_above(values: Floats, thresholds: Floats) -> Floats:
    """For each threshold, the share of the values that reach it."""
    return np.asarray(1 - np.searchsorted(np.sort(values), thresholds) / len(values))


def distributions(same: Floats, different: Floats) -> Distributions:
    """Histograms of the two kinds of score, over the same bins."""
    edges = np.histogram_bin_edges(np.concatenate([same, different]), HISTOGRAM_BINS)
    ours, theirs = (percent(np.histogram(s, edges)[0] / len(s)) for s in (same, different))
    return Distributions(tuple(edges.tolist()), ours, theirs)


def resampling_weights(writers: Integers) -> Floats:
    """(RESAMPLES, queries): how often each query counts when writers are drawn with replacement."""
    _, writer = np.unique(writers, return_inverse=True)
    count = writer.max() + 1
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    weights = draws[:, writer]
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def interval(resampled: Floats, writers: int) -> Interval:
    """Resampling sees no risk in a run without errors. There it reaches to the rate p at which
    so many writers would just escape one: (1 - p)^writers = OUTSIDE_INTERVAL.
    """
    low, high = np.percentile(resampled, [50 * OUTSIDE_INTERVAL, 100 - 50 * OUTSIDE_INTERVAL])
    unseen = 100 * (1 - OUTSIDE_INTERVAL ** (1 / writers))
    if low > 100 - _ROUNDING:
        low = min(low, 100 - unseen)
    if high < _ROUNDING:
        high = max(high, unseen)
    return float(low), float(high)


def percent(shares: Floats) -> tuple[float, ...]:
    """Shares as plain percentages, ready to be stored."""
    return tuple((100 * shares.astype(np.float64)).tolist())
