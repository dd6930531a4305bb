"""Fit the signature bench's six weights and two bounds, and say how well they do.

    python packaging/training DATA WORK signatures

The figures are of each set under constants that were fitted without it, and those constants are
left in WORK.
"""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from signature_pages import SETS, Signer, copied, lifted, on_a_contract, signers_of

from writerid_gui.arrays import Floats, Mask
from writerid_gui.evidence.costs import cllr
from writerid_gui.jobs import in_parallel
from writerid_gui.studies.signatures.known import pattern_without_strays
from writerid_gui.studies.signatures.pattern import SignatureFeatures
from writerid_gui.studies.signatures.ratio import (
    CONSTANTS,
    FEWEST_KNOWN,
    MOST_FITTED,
    SignatureCalibration,
)


@dataclass(frozen=True)
class Trial:
    data_set: str
    signer: str
    condition: str
    genuine: bool
    features: SignatureFeatures


def trials_of(data_set: str, name: str, signer: Signer) -> list[Trial]:
    """Of the questioned ones, a quarter are also copied, and a quarter put on a contract."""
    known = list(filter(None, map(lifted, signer["known"])))
    most, _ = pattern_without_strays(known[:MOST_FITTED])
    fewest, _ = pattern_without_strays(known[:FEWEST_KNOWN])
    trials = []
    for role in ("genuine", "forged"):
        for place, path in enumerate(signer[role]):
            scan = lifted(path)
            held = {
                "eight known": (most, scan),
                "three known": (fewest, scan),
                "copied": (most, place % 4 == 1 and lifted(path, copied)),
                "on a contract": (most, place % 4 == 3 and lifted(path, on_a_contract)),
            }
            for condition, (pattern, one) in held.items():
                if one:
                    features = pattern.features(pattern.hold(one))
                    trials.append(Trial(data_set, name, condition, role == "genuine", features))
    return trials


def fitted(trials: list[Trial]) -> SignatureCalibration:
    """Each set's genuine signatures, and its forgeries, weigh alike."""
    _, kind, counts = np.unique(
        [f"{one.data_set} {one.genuine}" for one in trials], return_inverse=True, return_counts=True
    )
    genuine, features = np.array([one.genuine for one in trials]), [t.features for t in trials]
    signers = len({(one.data_set, one.signer) for one in trials})
    return SignatureCalibration.fit(features, genuine, 1 / counts[kind] / len(counts), signers)


def figures(scores: Floats, ratios: Floats, genuine: Mask) -> str:
    ranked = genuine[np.argsort(-scores)]
    errors = 1 - ranked.cumsum() / ranked.sum(), (~ranked).cumsum() / (~ranked).sum()
    shares = {
        "EER": np.maximum(*errors).min(),
        "fooled": np.mean(ratios[~genuine] >= 1),
        "doubted": np.mean(ratios[genuine] <= -1),
        "decided": (np.mean(ratios[genuine] >= 1) + np.mean(ratios[~genuine] <= -1)) / 2,
    }
    rates = "  ".join(f"{name} {share:.1%}" for name, share in shares.items())
    return f"{rates}  Cllr {cllr(ratios, genuine):.2f}  of {genuine.sum()} and {(~genuine).sum()}"


def save(calibration: SignatureCalibration, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.format(msgspec.json.encode(calibration)) + b"\n")


def build(data: Path, work: Path) -> None:
    signers = [(one, *signer) for one in SETS for signer in signers_of(data / one).items()]
    trials = [t for some in in_parallel(lambda one: trials_of(*one), signers) for t in some]
    save(fitted(trials), CONSTANTS)

    without = {one: fitted([t for t in trials if t.data_set != one]) for one in SETS}
    for name, calibration in without.items():
        save(calibration, work / f"without-{name}.json")
    scores = np.array([without[one.data_set].score(one.features) for one in trials])
    ratios = np.array([without[one.data_set].log10_lr(one.features) for one in trials])
    sets, conditions, genuine = map(
        np.array, zip(*((t.data_set, t.condition, t.genuine) for t in trials), strict=True)
    )
    groups = {one: (sets == one) & (conditions == "eight known") for one in SETS}
    groups |= {f"all, {one}": conditions == one for one in dict.fromkeys(conditions)}
    for name, some in groups.items():
        print(f"{name:18} {figures(scores[some], ratios[some], genuine[some])}")
