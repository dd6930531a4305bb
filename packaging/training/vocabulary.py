"""Fit the vocabularies of stroke shapes. Each is the same in any mirror (features/symmetry.py)."""

from pathlib import Path

import numpy as np
from scipy.linalg import eigh
from scipy.spatial import KDTree
from versions import csafe_versions

from writerid_gui.features import descriptor
from writerid_gui.features.symmetry import MIRRORS, PARTS
from writerid_gui.features.texture import redraw
from writerid_gui.ink.pose import judge_pose, shipped_pose_model
from writerid_gui.ink.posture import reposed
from writerid_gui.ink.strokes import NEIGHBOURHOOD, Posture, mirrored
from writerid_gui.jobs import in_parallel
from writerid_gui.resources import RESOURCES

SHAPES_OF_A_WRITER = 500
BLEMISH_SHARE = 0.25
"""Of the nuisance. The rest is a change of pen."""
POSE_ERROR = 0.04
FLOOR = 1.0
"""Noise assumed in every direction, as a share of the nuisance's mean variance."""
WHITENING = 0.8
ROUNDS = 15
ORDERS = [mirrored(np.arange(NEIGHBOURHOOD)[None], *mirror)[0] for mirror in MIRRORS]
"""How each mirror reorders a neighbourhood's numbers."""


def build(data: Path, work: Path) -> None:
    writers = csafe_versions(data, work)
    seen = list(in_parallel(lambda task: _seen(*task), enumerate(writers)))
    shapes, textures = zip(*seen, strict=True)
    by_size = np.concatenate(shapes, axis=2)
    fitted = [_fitted(*one, np.random.default_rng(0)) for one in by_size]
    projections, offsets, words, signs = (np.float32(one) for one in zip(*fitted, strict=True))
    np.savez_compressed(
        RESOURCES / "model/descriptor.npz",
        projections=projections,
        offsets=offsets,
        words=words,
        signs=signs,
        usual_texture=np.mean(textures, axis=0),
    )


def _seen(number, versions):
    """(sizes, 3, shapes, 128): the same places in a usual pen, a fine one and under a blemish.
    And the texture of one version.
    """
    rng, fine, usual = np.random.default_rng(number), *versions[:2]
    pose = judge_pose(usual.strokes, usual.rough_size, shipped_pose_model())
    one = usual.posed(pose.posture, pose.scale)
    at = one.spread(SHAPES_OF_A_WRITER)
    views = [(one, at)]
    for version in (fine, versions[rng.integers(2, len(versions))]):
        slant, stretch, size = rng.normal(0, POSE_ERROR, 3)
        other = reposed(version.posed(pose.posture, pose.scale), Posture(slant, stretch), 1 + size)
        rows, columns = one.edges()[at].T * (1 + size)
        moved = np.column_stack(
            [rows * np.exp(stretch), (columns + slant * rows) / np.exp(stretch)]
        )
        views.append((other, KDTree(other.edges(), balanced_tree=False).query(moved)[1]))
    shapes = [[some.neighbourhoods(at, cell) for some, at in views] for cell in descriptor.CELLS]
    canvas = redraw(versions[number % 2].posed(Posture(), pose.scale))
    return np.array(shapes), descriptor.texture(tuple(map(canvas.codes, descriptor.WINDOWS)))


def _fitted(shapes, in_another_pen, blemished, rng):
    """Keep the directions in which shapes differ most, against how much a pen or a copy moves one
    and the same shape; then cluster.
    """
    mean = np.mean([shapes.mean(axis=0)[order] for order in ORDERS], axis=0)
    total = _in_any_mirror(shapes - mean)
    nuisance = (1 - BLEMISH_SHARE) * _in_any_mirror(shapes - in_another_pen)
    nuisance += BLEMISH_SHARE * _in_any_mirror(shapes - blemished)
    floor = FLOOR * np.trace(nuisance) / NEIGHBOURHOOD * np.eye(NEIGHBOURHOOD)
    ratios, axes = eigh(total, nuisance + floor)
    most = slice(-descriptor.DIMENSIONS, None)
    projection = axes[:, most] / ratios[most] ** (WHITENING / 2)
    projection /= np.sqrt(np.trace(projection.T @ total @ projection))
    signs = np.sign([np.vecdot(projection.T, projection[order].T) for order in ORDERS])
    projected = np.float32((shapes - mean) @ projection)
    return projection, mean @ projection, _words(projected, np.float32(signs), rng), signs


def _in_any_mirror(departures):
    covariance = np.float64(departures.T @ departures) / len(departures)
    return np.mean([covariance[np.ix_(order, order)] for order in ORDERS], axis=0)


def _words(shapes, signs, rng):
    """By k-means, with each word tied to its three mirror images."""
    count = descriptor.WORDS // PARTS
    originals = shapes[rng.choice(len(shapes), count, replace=False)]
    for _ in range(ROUNDS):
        words = np.vstack(signs[:, None] * originals)
        nearest = (shapes @ words.T - (words**2).sum(axis=1) / 2).argmax(axis=1)
        mirror, word = np.divmod(nearest, count)
        unmirrored = shapes * signs[mirror]
        originals = np.array([unmirrored[word == one].mean(axis=0) for one in range(count)])
    return np.vstack(signs[:, None] * originals)
