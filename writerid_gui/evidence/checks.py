"""Test the evidence on writers that it was not calibrated on, and look for faulty labels."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from writerid_gui.evidence import ratios
from writerid_gui.evidence.chance import FALSE_ALARM_RATE, Chance
from writerid_gui.evidence.metrics import interval, percent, resampling_weights, share_above
from writerid_gui.evidence.ratios import Calibration
from writerid_gui.evidence.trials import Trials
from writerid_gui.evidence.validation import Interval, OpenSet, RatioCheck

GROUPS = 5
"""Of writers. Each is tested on what the others calibrate."""
CLEAR_LEAD = 3.0
"""In score: how far another writer must lead for a page's label to be doubted."""
TIPPETT_POINTS, TIPPETT_MARGIN = 200, 0.2


def open_set(same: Trials, strangers: Trials) -> tuple[OpenSet, dict[str, Interval]]:
    """The rates, and an interval for each by its name. Both trials hold whole pages only."""
    writers = same.scores.shape[1]
    alarms, found, wrong, of_absent, of_present = [], [], [], [], []
    for group in range(GROUPS):
        model = Chance.fit(_without(strangers, group).scores)
        absent, present = (
            trials.only(trials.writer % GROUPS == group) for trials in (strangers, same)
        )
        # Each fold lacks a tenth of the writers, so its strangers meet that many fewer.
        searched = round(float((~np.isnan(strangers.scores)).sum(axis=1).mean()))
        alarms.append(model.stands_out(np.nanmax(absent.scores, axis=1), searched))
        named = model.stands_out(np.nanmax(present.scores, axis=1), writers)
        right = np.nanargmax(present.scores, axis=1) == present.writer
        found.append(named & right)
        wrong.append(named & ~right)
        of_absent.append(absent.writer)
        of_present.append(present.writer)
    outcomes = {
        "false_alarm": (np.concatenate(alarms), np.concatenate(of_absent)),
        "missed": (~np.concatenate(found), np.concatenate(of_present)),
        "wrong_name": (np.concatenate(wrong), np.concatenate(of_present)),
    }
    rates = {name: 100 * float(errs.mean()) for name, (errs, _) in outcomes.items()}
    intervals = {
        name: interval(resampling_weights(by) @ (100.0 * errs), len(np.unique(by)))
        for name, (errs, by) in outcomes.items()
    }
    return OpenSet(100 * FALSE_ALARM_RATE, **rates), intervals


def ratio_check(same: Trials, strangers: Trials, pages: int) -> RatioCheck | None:
    """Excerpts help to calibrate, as in a search; only the first `pages` queries are scored."""
    if ratios.same_writers(same) < ratios.FEWEST_WRITERS:
        return None
    values, labels = [], []
    for group in range(GROUPS):
        others = _without(same, group)
        if not ratios.same_writers(others):
            return None
        model = Calibration.fit(others, _without(strangers, group))
        tested = (
            t.only((t.writer % GROUPS == group) & (t.query < pages)) for t in (same, strangers)
        )
        scores, amounts, is_same = ratios.labelled(*tested)
        values.append(model.log10_lr(scores, amounts))
        labels.append(is_same)
    log10_lrs, is_same = np.concatenate(values), np.concatenate(labels)
    steps = np.linspace(
        log10_lrs.min() - TIPPETT_MARGIN, log10_lrs.max() + TIPPETT_MARGIN, TIPPETT_POINTS
    )
    return RatioCheck(
        cllr=ratios.cllr(log10_lrs, is_same),
        cllr_min=ratios.cllr_min(log10_lrs, is_same),
        bounds=Calibration.fit(same, strangers).bounds,
        log10_lrs=tuple(steps.tolist()),
        same_writer_above=percent(share_above(log10_lrs[is_same], steps)),
        different_writer_above=percent(share_above(log10_lrs[~is_same], steps)),
    )


def _without(trials: Trials, group: int) -> Trials:
    """With one group of writers gone, both as queries and as candidates."""
    rest = trials.only(trials.writer % GROUPS != group)
    gone = np.arange(rest.scores.shape[1]) % GROUPS == group
    return replace(rest, scores=np.where(gone, np.nan, rest.scores))


def mislabelled(same: Trials, model: Chance) -> Iterator[tuple[int, int, float, float]]:
    """Each doubtful query, the writer that it resembles, and its own and that writer's score."""
    best, top, own = (
        np.nanargmax(same.scores, axis=1),
        np.nanmax(same.scores, axis=1),
        same.own_scores,
    )
    doubtful = model.stands_out(top, same.scores.shape[1]) & (top > own + CLEAR_LEAD)
    doubtful &= ~model.stands_out(own, same.scores.shape[1])
    for row in np.flatnonzero(doubtful):
        yield int(same.query[row]), int(best[row]), float(own[row]), float(top[row])
