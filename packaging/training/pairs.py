"""Pairs of known origin, measured by the product's own weigher in each setting that a user has."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from kinds_of_writing import Group, groups_in
from reference import OTHER_SETS, background_without

from writerid_gui.engine.model import shipped_model
from writerid_gui.engine.profiles import ProfiledPages
from writerid_gui.engine.weighing import Claim, Weigher
from writerid_gui.evidence.calibration import AMOUNTS, TERM_OF_INPUT, Calibration
from writerid_gui.jobs import in_parallel
from writerid_gui.matching.likeness import PairFeatures
from writerid_gui.matching.rows import PageRows
from writerid_gui.matching.whitened import Whitening

SETTINGS = {"alone": 1.0, "own": 1.0, "foreign": 0.5, "large": 0.25, "few": 0.25}
"""Each one's weight. There is no collection; the group is the collection; the collection is of
other, English writers; a large one is; or it has a few of the group among those.
"""
STRANGERS = {"alone": 18, "own": 18, "foreign": 8, "large": 4, "few": 4}
FEW = 5
ENGLISH = ("english", "iam", "ruled", "cvl-six")
_NO_BOUNDS = dict.fromkeys(("usual", "unfamiliar", "different", "poor"), ((0, 0),) * len(AMOUNTS))
UNFITTED = Calibration((0,) * len(TERM_OF_INPUT), _NO_BOUNDS, (0, 0), 0)


@dataclass(frozen=True)
class Pair:
    group: str
    family: str
    setting: str
    weight: float
    same: bool
    features: PairFeatures | None
    """None where the two sides may be the same few words, and so get no ratio."""
    is_a_name: bool


def pairs_in(data: Path, work: Path) -> tuple[list[Pair], int]:
    """And the number of their writers. No background has seen the family that it serves."""
    groups, model = groups_in(data, work), shipped_model()
    backgrounds = {one: background_without(one, data, work) for one in OTHER_SETS}

    def of_group(name):
        background = backgrounds.get(groups[name].family, model.matcher.background)
        return [pair for setting in SETTINGS for pair in _pairs(name, groups, setting, background)]

    writers = {(group.family, writer) for group in groups.values() for writer in group.known}
    return [pair for some in in_parallel(of_group, groups) for pair in some], len(writers)


def _pairs(name, groups, setting, background):
    group, model = groups[name], shipped_model()
    known, owners = _listed(group.known)
    enrolled = {"own": len(known), "few": int(np.searchsorted(owners, FEW))}.get(setting, 0)
    fitted = known[:enrolled] + _others(group, groups, setting)
    rows = _profiled(fitted).rows.levels(np.arange(len(fitted))) if fitted else None
    population = replace(model.population, whitening=Whitening.fit(background, rows))
    weigher = Weigher(_profiled(known), population, UNFITTED)

    def claim(writer):
        pages = np.flatnonzero(owners == writer)
        return Claim(pages, population.first_page + pages[pages < enrolled])

    writers = list(group.known)
    asked, askers = _listed({writer: group.questioned.get(writer, []) for writer in writers})
    profiled = replace(weigher, known=_profiled(asked))
    for place, questioned in enumerate(profiled.questioned(np.arange(len(asked))[:, None])):
        is_a_name = asked[place].is_a_name
        count = min(1 + STRANGERS[setting], len(writers))
        claims = [claim((askers[place] + step) % len(writers)) for step in range(count)]
        questioned = replace(questioned, is_a_name=is_a_name)
        workings = weigher.workings([(questioned, one) for one in claims])
        for step, working in enumerate(workings):
            features, weight = working and working.features, group.weight * SETTINGS[setting]
            yield Pair(name, group.family, setting, weight, step == 0, features, is_a_name)


def _others(group: Group, groups, setting):
    """Pages in English by writers of other families."""
    if setting in ("alone", "own"):
        return []
    sets = [groups[name] for name in ENGLISH if groups[name].family != group.family]
    if setting != "large":
        return [page for side in (sets[0].known, sets[0].questioned) for page in _listed(side)[0]][
            :120
        ]
    return [
        page for one in sets for side in (one.known, one.questioned) for page in _listed(side)[0]
    ]


def _listed(writers):
    """Their samples in one list, and each one's writer by number."""
    counts = list(map(len, writers.values()))
    return [one for some in writers.values() for one in some], np.repeat(range(len(counts)), counts)


def _profiled(samples):
    rows = PageRows.of(shipped_model().describer, np.array([one.row for one in samples]))
    return ProfiledPages(rows, lambda page: samples[page].quarters)
