"""Fit the calibration: its weights, its bounds, and how often strangers reach a ratio.

Bounds and rates come from ratios whose weights never saw the pair's family. For each family,
WORK/without-FAMILY holds resources that were made without it, to run trials on.
"""

import shutil
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from data_sets import kept
from pairs import SETTINGS, Pair, pairs_in
from reference import OTHER_SETS, background_without, save_axes

from writerid_gui.engine.manifest import digest_of
from writerid_gui.engine.model import shipped_model
from writerid_gui.evidence.calibration import AMOUNTS, Calibration, degrees_of_kinds, inputs
from writerid_gui.evidence.costs import cllr
from writerid_gui.evidence.fitting import logistic
from writerid_gui.resources import RESOURCES

PRIOR_ODDS = 0.1
"""Of one writer against two, in the fit. A low one has it attend to the most alike strangers."""
RIDGE = 1e-7
MARGIN = 2
"""At an upper bound, misleading ratios must be this many times rarer than the ratio allows. So
too at the lower one for poor ink and unlike samples, which come in more forms than any data hold.
"""
SHOWN = ("alone", "own", "foreign")
THRESHOLDS = np.arange(0, 6, 0.05)


@dataclass(frozen=True)
class Table:
    """The pairs that get a ratio, as columns."""

    inputs: np.ndarray
    same: np.ndarray
    weights: np.ndarray
    families: np.ndarray
    cells: dict[str, np.ndarray]
    """For each kind, (amounts, pairs): which pairs its bounds rest on."""
    in_own_collection: np.ndarray

    @classmethod
    def of(cls, pairs: list[Pair]) -> "Table":
        pairs = [pair for pair in pairs if pair.features]

        def column(of_pair):
            return np.array(list(map(of_pair, pairs)))

        cases = column(lambda pair: f"{pair.group} {pair.setting} {pair.same}")
        _, case_of, counts = np.unique(cases, return_inverse=True, return_counts=True)
        amounts = column(lambda pair: pair.features.amount)
        nearest = np.abs(np.log(amounts) - np.log(AMOUNTS)[:, None]).argmin(axis=0)
        degrees = [degrees_of_kinds(pair.features) for pair in pairs]
        kinds = {kind: np.array([one[kind] > 0.5 for one in degrees]) for kind in degrees[0]}
        kinds = {"usual": ~np.any(list(kinds.values()), axis=0), **kinds}
        at_amounts = nearest == np.arange(len(AMOUNTS))[:, None]
        return cls(
            column(lambda pair: inputs(pair.features)),
            column(lambda pair: pair.same),
            column(lambda pair: pair.weight) / counts[case_of],
            column(lambda pair: pair.family),
            {kind: at_amounts & are for kind, are in kinds.items()},
            column(lambda pair: pair.setting == "own") & kinds["usual"],
        )

    def weights_on(self, some):
        same, weights = self.same[some], self.weights[some]
        balance = weights / np.where(same, weights[same].sum() / PRIOR_ODDS, weights[~same].sum())
        fitted = logistic(self.inputs[some], same, balance, RIDGE)
        fitted[0] -= np.log10(PRIOR_ODDS)
        return fitted


def build(data: Path, work: Path) -> None:
    version = f"{shipped_model().ink_version}-{digest_of(RESOURCES, 'reference')}"
    pairs, writers = kept(work / f"pairs-{version}.pickle", lambda: pairs_in(data, work))
    table = Table.of(pairs)
    families = sorted({pair.family for pair in pairs})
    shipped = fitted(table, families, writers)
    _save(shipped, RESOURCES)
    without = {one: fitted(table, sorted(set(families) - {one}), writers) for one in families}
    for family, calibration in without.items():
        folder = shutil.copytree(RESOURCES, work / f"without-{family}", dirs_exist_ok=True)
        _save(calibration, folder)
        if family in OTHER_SETS:
            save_axes(folder / "model/background.npz", background_without(family, data, work))
    print_rates([pair for pair in pairs if pair.setting in SHOWN], without)


def fitted(table: Table, families: list[str], writers: int) -> Calibration:
    """On these families alone."""
    used, unseen = np.isin(table.families, families), np.zeros(len(table.same))
    for family in families:
        own = table.families == family
        unseen[own] = table.inputs[own] @ table.weights_on(used & ~own)
    bounds = {
        kind: _widening([_bounds(table, unseen, used & cell, kind) for cell in cells])
        for kind, cells in table.cells.items()
    }
    chance = _chance(unseen[used & table.in_own_collection & ~table.same])
    return Calibration(tuple(table.weights_on(used).round(3).tolist()), bounds, chance, writers)


def _bounds(table, ratios, some, kind):
    """The upper one must hold in every family, since a user's page is of one kind, not of all."""
    ratios, same, families = ratios[some], table.same[some], table.families[some]
    if same.all() or not same.any():
        return 0, 0
    # The same pair comes up in every setting, so that many misleading ones are added.
    supports = _worth(ratios, same, len(SETTINGS)) >= MARGIN
    for own in (families == family for family in np.unique(families[same])):
        supports &= _worth(ratios[own], same[own], -len(SETTINGS)) >= MARGIN
    margin = MARGIN if kind in ("poor", "different") else 1
    opposes = _worth(-ratios, ~same, len(SETTINGS)) >= margin
    return -THRESHOLDS[opposes].max(initial=0), THRESHOLDS[supports].max(initial=0)


def _worth(ratios, rightly, added):
    """At each threshold: what reaching it is truly worth, as a multiple of that threshold."""
    reaching = ratios[:, None] >= THRESHOLDS
    misleading = (reaching[~rightly].sum(axis=0) + added) / max((~rightly).sum(), 1)
    return (
        np.where(misleading > 0, reaching[rightly].mean(axis=0), np.inf)
        / np.maximum(misleading, 1e-9)
        / 10**THRESHOLDS
    )


def _widening(bounds):
    """More writing is never bounded more tightly than less."""
    sizes = np.maximum.accumulate(np.abs(bounds), axis=0).round(2).tolist()
    return tuple((-low + 0.0, high) for low, high in sizes)


def _chance(of_strangers):
    thresholds = np.linspace(0, 1.5, 7)
    shares = [(np.sum(of_strangers >= one) + 1) / len(of_strangers) for one in thresholds]
    slope, level = np.polyfit(thresholds, np.log10(shares), 1)
    return round(float(level), 2), round(float(-slope), 2)


def _save(calibration, folder):
    text = msgspec.json.format(msgspec.json.encode(calibration)) + b"\n"
    (folder / "model/calibration.json").write_bytes(text)


def printed(pair: Pair, calibration: Calibration) -> float:
    """The log10 ratio, or 0 where none is given."""
    ratio = calibration.weigh(pair.features).log10_lr if pair.features else 0
    return max(ratio, 0) if pair.is_a_name else ratio


def print_rates(pairs, without):
    """In percent: strangers at 10 and at 100 or more, true writers at 10 and at 1/10, and Cllr."""
    found = {}
    for pair in pairs:
        ratio = printed(pair, without[pair.family])
        found.setdefault(pair.group, {}).setdefault(pair.setting, []).append((ratio, pair.same))
    print(f"{'':28}", *(f"{setting:>30}" for setting in SHOWN))
    for group, settings in found.items():
        cells = []
        for some in settings.values():
            ratios, same = map(np.array, zip(*some, strict=True))
            rates = ratios[~same] >= 1, ratios[~same] >= 2, ratios[same] >= 1, ratios[same] <= -1
            figures = "".join(f"{100 * hits.mean():6.1f}" for hits in rates)
            cells.append(f"{figures}{cllr(ratios, same):6.2f}")
        print(f"{group:28}", *cells)
