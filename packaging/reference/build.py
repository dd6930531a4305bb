"""Rebuild the built-in reference and the axes of scripts and spelling. Needs npm, for the fonts.

    python packaging/reference/build.py FOLDER

FOLDER holds labels.csv (file, writer) and pages of the CSAFE Handwriting Database. Run it after
packaging/train_model.py, and after any change that alters a descriptor.
"""

import csv
import sys
import tempfile
from pathlib import Path

import numpy as np
import scripts

from writerid_gui import api
from writerid_gui.arrays import unit
from writerid_gui.engine.hands import word_vectors
from writerid_gui.engine.methods import method_named
from writerid_gui.features.descriptor import describe, shipped_model
from writerid_gui.features.levels import Levels
from writerid_gui.features.packing import unpack
from writerid_gui.ink.normalise import strokes_of
from writerid_gui.ink.outlines import smooth_edges, trace
from writerid_gui.ink.pose import judge_pose, shipped_pose_model
from writerid_gui.ink.shapes import rough_size
from writerid_gui.ink.strokes import STEP
from writerid_gui.jobs import in_parallel
from writerid_gui.matching.whitened import Whitening, background
from writerid_gui.resources import RESOURCES

SLANTS = (0, 0.3)
LEVELS = 31
SPELLING_AXES = 15
"""Further ones take out more of the writer than of the spelling."""
WORDS_OF_A_PAGE = 45
SUBSPACE = 240
"""Far more axes are iterated than kept, so that those kept settle in two rounds."""


def measured(file):
    """A page's row by each method, and how its words depart from their mean."""
    sample = api.prepare(api.read_page(file), api.Adjustments(rotation=0))
    rows = [sample.row(method_named(name).describer) for name in ("strokes", "ml-lpq")]
    vectors, letters = word_vectors(sample)
    vectors = vectors[letters > 1.5]
    return *rows, (vectors - vectors.mean(axis=0))[:WORDS_OF_A_PAGE]


def first_pages(folder):
    with (folder / "labels.csv").open(newline="", encoding="utf-8") as labels:
        rows = sorted(csv.DictReader(labels), key=lambda row: row["file"], reverse=True)
    return sorted({row["writer"]: folder / row["file"] for row in rows}.values())


def principal_axes(rows, count):
    """By subspace iteration from a seeded start."""
    axes = np.random.default_rng(0).standard_normal((rows.shape[1], SUBSPACE), np.float32)
    for _ in range(2):
        axes = np.linalg.qr(rows.T @ (rows @ axes))[0]
    return np.linalg.svd(rows @ axes, full_matrices=False)[2][:count] @ axes.T


def save_axes(name, axes, **more):
    steps = np.abs(axes).max(axis=1, keepdims=True) / LEVELS
    levels = np.rint(axes / steps).astype(np.int8)
    np.savez(RESOURCES / "model" / f"{name}.npz", levels=levels, steps=steps, **more)


def font_vector(page):
    """Traced directly, since the finder would rightly take some of these pages for print."""
    mask = (page < 150).astype(np.uint8)
    outlines = trace(mask)
    size = rough_size(outlines)
    rough = strokes_of(smooth_edges(outlines, mask, size / 14), np.eye(3))
    scale = judge_pose(rough, size, shipped_pose_model()).scale
    strokes = strokes_of(smooth_edges(outlines, mask, STEP / scale), np.eye(3)).scaled(scale)
    return describe(strokes, shipped_model()).vector


def kind_axes(real_hands, fonts_folder):
    """Each kind's mean move from the same font's small Latin letters, less all the ways in which
    Latin hands and fonts differ among themselves.
    """
    rng, latin, moves = np.random.default_rng(0), [], {}
    for kinds, names in scripts.FONTS.items():
        for name, slant in ((name, slant) for name in names.split() for slant in SLANTS):
            vectors = {
                kind: font_vector(
                    scripts.page(scripts.font_file(name, kind, fonts_folder), kind, slant, rng)
                )
                for kind in kinds.split()
            }
            latin.append(vectors.pop("Latin"))
            for kind, vector in vectors.items():
                moves.setdefault(kind, []).append(vector - latin[-1])
    means = np.array([np.mean(move, axis=0) for move in moves.values()])
    usual = background().fitted.followed_by(Levels.of(np.vstack([real_hands, latin])))
    axes = unit(Whitening.fit(usual).remainder(means))
    return list(moves), axes, np.vecdot(axes, means)


def main(csafe, fonts_folder):
    strokes, ml_lpq, words = zip(*in_parallel(measured, first_pages(csafe)), strict=True)
    np.savez_compressed(RESOURCES / "model/built-in.npz", strokes=strokes, ml_lpq=ml_lpq)
    save_axes("spelling", principal_axes(np.vstack(words), SPELLING_AXES))
    hands = unpack(np.array(strokes), np.arange(len(strokes)))
    names, axes, reach = kind_axes(hands, fonts_folder)
    save_axes("kinds", axes, names=names, reach=reach)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
