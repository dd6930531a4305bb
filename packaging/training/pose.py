"""Fit the model that judges the size and posture of writing.

Each writer's own size and posture are left free, so the fit is judged only on telling how one
writer's text was changed, whatever the words, the pen and the copy. Pages in a mirror or on their
side stand in for other scripts.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from versions import TYPICAL_SCALE, csafe_versions

from writerid_gui.ink.pose import PoseModel, glimpse
from writerid_gui.ink.posture import measured_posture, reposed
from writerid_gui.ink.strokes import Posture
from writerid_gui.jobs import in_parallel
from writerid_gui.resources import RESOURCES

HIDDEN = 256
EXAMPLES, FOREIGN_EXAMPLES, FOREIGN_WEIGHT = 30, 12, 0.5
SPREADS = (0.1, 0.08, 0.22)
"""Of the slant, the stretch and the log of the size."""
RIDGE = 0.04


def build(data: Path, work: Path) -> None:
    writers = csafe_versions(data, work)
    blank = _random_features(writers, np.random.default_rng(0))
    usual_size = np.median([versions[0].rough_size for versions in writers])

    def examples_of(task):
        number, versions = task
        rng, scale = np.random.default_rng(number), (usual_size / versions[0].rough_size) ** 0.5
        pages = [version.posed(Posture(), TYPICAL_SCALE * scale) for version in versions]
        foreign = [_mirrored(page, diagonally=number % 3 > 0) for page in pages]
        summaries, changes = _examples(pages, EXAMPLES, blank, rng)
        own = summaries, changes + np.array((0, 0, np.log(scale)))
        return own, _examples(foreign, FOREIGN_EXAMPLES, blank, rng)

    own, foreign = zip(*in_parallel(examples_of, enumerate(writers)), strict=True)
    weighted = [(one, 1) for one in own] + [(one, FOREIGN_WEIGHT**0.5) for one in foreign]
    inputs, targets = (
        np.vstack([weight * (one[side] - one[side].mean(axis=0)) for one, weight in weighted])
        for side in (0, 1)
    )
    penalty = RIDGE * np.eye(inputs.shape[1])
    excess = np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ targets)
    # A ridge answers a change with less than that change, so the gain is put back to 1.
    excess = excess @ np.linalg.inv(np.linalg.lstsq(targets, inputs @ excess)[0])
    excess[-1] = np.vstack([changes - seen @ excess for seen, changes in own]).mean(axis=0)
    np.savez_compressed(RESOURCES / "model/pose.npz", **vars(replace(blank, excess=excess)))


def _random_features(writers, rng):
    some = np.vstack([glimpse(one[1].posed(Posture(), TYPICAL_SCALE))[::10] for one in writers])
    variances, axes = np.linalg.eigh(np.cov(some.T))
    directions = (axes[:, -64:] / variances[-64:] ** 0.25) @ rng.normal(size=(64, HIDDEN))
    directions = (directions / (some @ directions).std(axis=0) / 8).astype(np.float32)
    offsets = np.quantile(some @ directions, 0.7, axis=0).astype(np.float32)
    return PoseModel(directions, offsets, np.zeros(0))


def _examples(pages, count, blank, rng):
    """The summaries of parts of one page's versions, and how each was changed."""
    posture, summaries = measured_posture(pages[1]), []
    changes = rng.normal(0, SPREADS, (count, 3))
    for number, (slant, stretch, size) in enumerate(changes):
        page, place = pages[number % len(pages)], rng.random()
        is_excerpt = number // len(pages) % 2
        part = page.excerpt(rng.uniform(12, 40), place) if is_excerpt else _half(page, place)
        changed = reposed(part, posture.then(Posture(slant, stretch)), np.exp(size))
        summaries.append(blank.summary(glimpse(changed)))
    return np.array(summaries), changes


def _half(strokes, place):
    rows = strokes.spine[:, 0]
    top, bottom = np.quantile(rows, [place / 2, place / 2 + 0.5])
    return strokes.only((rows >= top) & (rows <= bottom))


def _mirrored(strokes, diagonally):
    change = np.array([(0, 1), (1, 0)] if diagonally else [(1, 0), (0, -1)], np.float32)
    return replace(strokes, spine=strokes.spine @ change, normals=strokes.normals @ change)
