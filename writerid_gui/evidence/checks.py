"""Error rates and costs, from what searches of a collection's own pages print."""

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.evidence.costs import cllr, cllr_min
from writerid_gui.evidence.metrics import interval, percent, resampling_weights, share_above
from writerid_gui.evidence.validation import Interval, OpenSet, RatioCheck

TIPPETT_POINTS, TIPPETT_MARGIN = 200, 0.2


def open_set(
    stated: float, writers: Integers, alarms: Mask, named: Mask, right: Mask
) -> tuple[OpenSet, dict[str, Interval]]:
    """The rates, and an interval for each by its name.

    For each page by these writers: somebody stands out with its writer absent (`alarms`), and
    with them present (`named`), when they do or do not come first (`right`).
    """
    errors = {"false_alarm": alarms, "missed": ~(named & right), "wrong_name": named & ~right}
    rates = {name: 100 * float(errs.mean()) for name, errs in errors.items()}
    weights, count = resampling_weights(writers), len(np.unique(writers))
    intervals = {name: interval(weights @ (100.0 * errs), count) for name, errs in errors.items()}
    return OpenSet(100 * stated, **rates), intervals


def ratio_check(same: Floats, different: Floats, bounds: Interval) -> RatioCheck:
    """From log10 ratios of true writers and of others. A withheld one counts as 0."""
    log10_lrs = np.concatenate([same, different])
    is_same = np.arange(len(log10_lrs)) < len(same)
    steps = np.linspace(
        log10_lrs.min() - TIPPETT_MARGIN, log10_lrs.max() + TIPPETT_MARGIN, TIPPETT_POINTS
    )
    return RatioCheck(
        cllr=cllr(log10_lrs, is_same),
        cllr_min=cllr_min(log10_lrs, is_same),
        bounds=bounds,
        log10_lrs=tuple(steps.tolist()),
        same_writer_above=percent(share_above(same, steps)),
        different_writer_above=percent(share_above(different, steps)),
    )
