"""Fit the signature bench's six weights and two bounds, and say how well they do.

    python packaging/training/signatures.py DATA WORK

In public sets the forgers often had another pen or paper, which alone would give them away. So
every image is first redrawn with a pen, paper and resolution of its own. The figures are of each
set under constants that were fitted without it, and those constants are left in WORK.
"""

import csv
import sys
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2
import msgspec
import numpy as np
from numpy.random import Generator

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.errors import NoHandwritingError
from writerid_gui.evidence.costs import cllr
from writerid_gui.jobs import in_parallel
from writerid_gui.scans import Page, read_page
from writerid_gui.studies.signatures.known import pattern_without_strays
from writerid_gui.studies.signatures.lifting import find_signatures
from writerid_gui.studies.signatures.pattern import SignatureFeatures
from writerid_gui.studies.signatures.ratio import (
    CONSTANTS,
    FEWEST_KNOWN,
    MOST_FITTED,
    SignatureCalibration,
)
from writerid_gui.studies.signatures.signature import LiftedSignature

SETS = ("signatures", "signatures-dutch", "signatures-hindi")
Signer = dict[str, list[Path]]


@dataclass(frozen=True)
class Trial:
    data_set: str
    signer: str
    condition: str
    genuine: bool
    features: SignatureFeatures


def signers_of(folder: Path) -> dict[str, Signer]:
    """Each signer's files by their role."""
    signers: dict[str, Signer] = defaultdict(lambda: defaultdict(list))
    with (folder / "signatures.csv").open(newline="", encoding="utf-8") as rows:
        for row in csv.DictReader(rows):
            signers[row["signer"]][row["role"]].append(folder / row["file"])
    return signers


def cover_of(path: Path, rng: Generator) -> Floats:
    """The ink from 0 to 1 at 300 dpi, as a pen of another breadth and flow would have laid it."""
    page = read_page(path)
    grey = np.atleast_3d(page.pixels).mean(axis=2, dtype=np.float32)
    zoom = 300 / (page.dpi or 300)
    grey = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    depth = np.maximum(np.median(grey) - 10 - grey, 0)
    solid = np.minimum(depth / np.median(depth[depth > depth.max() / 3]), 1)
    bled = cv2.GaussianBlur(np.pad(solid, 30), (0, 0), rng.uniform(0.5, 1.2))
    return np.minimum(bled * rng.uniform(1, 2), 1)


def scanned(cover: Floats, rng: Generator) -> Bytes:
    paper, ink, zoom = rng.uniform(220, 255), rng.uniform(20, 100), rng.uniform(1, 1.4)
    grey = cv2.resize(paper + cover * (ink - paper), None, fx=zoom, fy=zoom)
    return np.clip(grey + 2 * rng.standard_normal(grey.shape, np.float32), 0, 255).astype(np.uint8)


def copied(cover: Floats, rng: Generator) -> Bytes:
    """Black and white, at about 200 dpi."""
    zoom = rng.uniform(0.6, 0.8)
    coarse = cv2.resize(cover, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    toner = coarse + 0.05 * rng.standard_normal(coarse.shape, np.float32)
    return np.where(toner > rng.uniform(0.3, 0.45), 0, 255).astype(np.uint8)


def lifted(path: Path, copy: bool = False) -> LiftedSignature | None:
    rng = np.random.default_rng(zlib.crc32(path.name.encode()))
    pixels = (copied if copy else scanned)(cover_of(path, rng), rng)
    try:
        return max(find_signatures(Page(pixels)), key=lambda one: len(one.path.points))
    except NoHandwritingError:
        return None


def trials_of(data_set: str, name: str, signer: Signer) -> list[Trial]:
    known = list(filter(None, map(lifted, signer["known"])))
    most, _ = pattern_without_strays(known[:MOST_FITTED])
    fewest, _ = pattern_without_strays(known[:FEWEST_KNOWN])
    trials = []
    for role in ("genuine", "forged"):
        for place, path in enumerate(signer[role]):
            scan, copy = lifted(path), lifted(path, copy=True) if place % 2 else None
            held = {
                "eight known": (most, scan),
                "three known": (fewest, scan),
                "copied": (most, copy),
            }
            trials += [
                Trial(
                    data_set,
                    name,
                    condition,
                    role == "genuine",
                    pattern.features(pattern.hold(one)),
                )
                for condition, (pattern, one) in held.items()
                if one
            ]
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


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:3]))
