"""Rebuild resources/model from pages of the CSAFE Handwriting Database.

    python packaging/train_model.py FOLDER

FOLDER holds labels.csv (file, writer) and the pages, upright and at 300 dpi. One page of each
writer is used. Every step is a seeded closed-form fit or k-means.
"""

import csv
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from scipy.linalg import eigh
from scipy.spatial import KDTree

from writerid_gui.features import descriptor
from writerid_gui.features.texture import redraw
from writerid_gui.features.vlad import Vocabulary
from writerid_gui.ink import pose
from writerid_gui.ink.cleaning import clean
from writerid_gui.ink.letters import Letters
from writerid_gui.ink.normalise import levelling, strokes_of
from writerid_gui.ink.outlines import smooth_edges
from writerid_gui.ink.strokes import STEP, Strokes, half_turned
from writerid_gui.jobs import in_parallel
from writerid_gui.resources import RESOURCES
from writerid_gui.scans import read_page

PENS = ((0, 1.0), (1, 1.0), (2, 1.0), (3, 1.0), (2, 0.5))
"""Pixels added to the strokes' width (CSAFE's pens are all fine), and the scan's reduction."""
PEN_FLOOR = 1.0
"""Noise assumed in every direction, as a share of the mean variance between pens."""
WHITENING = 0.8
BACKGROUND_AXES = 160
HIDDEN = 256
TYPICAL_SCALE = 0.8
"""Brings CSAFE's average writing at 300 dpi to the standard letter size."""


@dataclass
class Version:
    """A page as if written with another pen, or scanned more coarsely."""

    letters: Letters
    to_level: np.ndarray
    """Into one frame for all versions of the page, in its own pixels."""
    pixel: float

    def strokes(self, step=None):
        edges = self.letters.rough_edges
        if step:
            edges = smooth_edges(self.letters.outlines, self.letters.mask, step / self.pixel)
        return replace(strokes_of(edges, self.to_level), step=edges.step * self.pixel)

    @property
    def rough_size(self):
        return self.letters.rough_size * self.pixel


def read_versions(path):
    pixels = read_page(path).pixels
    grey = pixels if pixels.ndim == 2 else pixels[..., 1]
    left, top, width, height = cv2.boundingRect((grey < 160).astype(np.uint8))
    grey = grey[top : top + height // 2 * 2, left : left + width // 2 * 2]
    grey = np.pad(grey, 20, constant_values=255)
    versions, turn = [], None
    for growth, zoom in PENS:
        nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE if growth > 2 else 0, (growth + 1,) * 2)
        scan = cv2.resize(
            cv2.erode(grey, nib), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA
        )
        cleaned = clean(scan)
        to_level, turn = levelling(cleaned, turn)
        pixel = grey.shape[1] / cleaned.letters.mask.shape[1]
        shift = (pixel - 1 - growth % 2) / 2  # an even-sided nib moves the ink half a pixel
        to_page = np.array([(pixel, 0, shift), (0, pixel, shift), (0, 0, 1)])
        versions.append(Version(cleaned.letters, to_level @ to_page, pixel))
    return versions


def band(strokes, start, stop):
    """The writing between two shares of the way down the page."""
    top, bottom = np.quantile(strokes.spine[:, 0], [start, stop])
    kept = (strokes.spine[:, 0] >= top) & (strokes.spine[:, 0] <= bottom)
    return Strokes(strokes.spine[kept], strokes.normals[kept], strokes.step)


def fit_pose(writers, rng):
    """Each writer's own size is left free, so the fit is judged only on telling how much one
    writer's text was enlarged, whatever the words, the pen and the way up.
    """
    some = np.vstack(
        [pose.glimpse(pens[1].strokes().scaled(TYPICAL_SCALE))[::10] for pens in writers]
    )
    variances, axes = np.linalg.eigh(np.cov(some.T))
    whiten = axes[:, -64:] / variances[-64:] ** 0.25
    directions = whiten @ rng.normal(size=(64, HIDDEN))
    directions = (directions / (some @ directions).std(axis=0) / 8).astype(np.float32)
    offsets = np.quantile(some @ directions, 0.7, axis=0).astype(np.float32)
    blank = pose.PoseModel(directions, offsets, np.zeros(0), np.zeros(0))

    def examples(task):
        pens, zooms = task
        usual = (
            TYPICAL_SCALE
            * (np.median([p[0].rough_size for p in writers]) / pens[0].rough_size) ** 0.5
        )
        rows = []
        for index, zoom in enumerate(zooms):
            part = band(pens[index % len(pens)].strokes(), index % 3 / 3, index % 3 / 3 + 1 / 3)
            seen = pose.glimpse(part.scaled(usual * np.exp(zoom)))
            rows.append((blank.summary(seen), blank.summary(half_turned(seen))))
        return np.array(rows), zooms - np.log(TYPICAL_SCALE / usual)

    zooms = rng.uniform(-0.55, 0.55, (len(writers), 15))
    summaries, sizes = map(
        np.array, zip(*in_parallel(examples, zip(writers, zooms, strict=True)), strict=True)
    )
    either_way = summaries.mean(axis=2)
    within = (either_way - either_way.mean(axis=1, keepdims=True)).reshape(zooms.size, -1)
    enlarged = (sizes - sizes.mean(axis=1, keepdims=True)).ravel()
    size = ridge(within, enlarged, 0.003)
    size *= (enlarged @ enlarged) / (within @ size @ enlarged)
    size[-1] = (sizes - either_way @ size).mean()
    difference = (summaries[:, :, 0] - summaries[:, :, 1]).reshape(zooms.size, -1)
    return pose.PoseModel(directions, offsets, size, ridge(difference, np.ones(zooms.size), 0.1))


def ridge(inputs, targets, penalty):
    return np.linalg.solve(
        inputs.T @ inputs + penalty * np.eye(inputs.shape[1]), inputs.T @ targets
    )


def fit_vocabulary(writers, cell, rng):
    """Keep the directions in which shapes differ most, against how much a change of pen moves
    one and the same shape; then cluster.
    """
    shapes, changes = [], []
    for pens in writers:
        one, other = (pens[index] for index in rng.choice(len(pens), 2, replace=False))
        at = one.spread(700)
        shapes.append(one.neighbourhoods(at, cell))
        changes.append(shapes[-1] - other.neighbourhoods(same_places(one, at, other), cell))
    shapes, changes = np.vstack(shapes), np.vstack(changes)
    total, nuisance = np.cov(shapes.T), np.cov(changes.T)
    floor = PEN_FLOOR * np.trace(nuisance) / len(nuisance) * np.eye(len(nuisance))
    ratios, axes = eigh(total, nuisance + floor)
    kept = slice(-descriptor.DIMENSIONS, None)
    projection = axes[:, kept] / ratios[kept] ** (WHITENING / 2)
    projection /= np.sqrt((shapes @ projection).var(axis=0).sum())
    projected = (shapes @ projection).astype(np.float32)
    offset = projected.mean(axis=0)
    cv2.setRNGSeed(int(rng.integers(1000)))
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 15, 0)
    words = cv2.kmeans(projected - offset, descriptor.WORDS, None, stop, 1, cv2.KMEANS_PP_CENTERS)[
        2
    ]
    return Vocabulary(projection.astype(np.float32), offset, words)


def same_places(one, at, other):
    return KDTree(other.edges(), balanced_tree=False).query(one.edges()[at])[1]


def fit_descriptor(writers, rng):
    vocabularies = tuple(fit_vocabulary(writers, cell, rng) for cell in descriptor.CELLS)
    canvases = (redraw(pens[index % len(pens)]) for index, pens in enumerate(writers))
    textures = [descriptor.texture(tuple(map(c.codes, descriptor.WINDOWS))) for c in canvases]
    return descriptor.Model(vocabularies, np.mean(textures, axis=0))


def standardised(pens, pose_model):
    scale = pose.judge_pose(pens[1].strokes(), pens[1].rough_size, pose_model).scale
    return [version.strokes(STEP / scale).scaled(scale) for version in pens]


def restyled(strokes, slant, stretch, upside_down):
    change = np.array([(np.exp(stretch), 0), (slant, np.exp(-stretch))], np.float32)
    change *= -1 if upside_down else 1
    normals = strokes.normals @ np.linalg.inv(change)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return Strokes(strokes.spine @ change.T, normals, strokes.step)


def fit_background(writers, model, rng):
    """The principal axes of many hands, which look-alike writers share. Slanting and stretching
    add styles that CSAFE lacks, and pages upside down stand in for an unfamiliar script.
    """
    styles = [
        (pens[(index + copy) % len(pens)], rng.normal(0, 0.25), rng.normal(0, 0.12), copy >= 6)
        for copy in range(8)
        for index, pens in enumerate(writers)
    ]
    described = in_parallel(lambda style: descriptor.describe(restyled(*style), model), styles)
    vectors = np.array([description.vector for description in described])
    return np.linalg.eigh(vectors @ vectors.T)[1][:, -BACKGROUND_AXES:].T @ vectors


def save(pose_model, model, background):
    steps = np.abs(background).max(axis=1, keepdims=True) / 63
    folder = RESOURCES / "model"
    np.savez_compressed(folder / "pose.npz", **vars(pose_model))
    np.savez_compressed(
        folder / "descriptor.npz",
        projections=[v.projection for v in model.vocabularies],
        offsets=[v.offset for v in model.vocabularies],
        words=[v.words for v in model.vocabularies],
        usual_texture=model.usual_texture,
    )
    np.savez(  # uncompressed, since every command reads it
        folder / "background.npz", levels=np.rint(background / steps).astype(np.int8), steps=steps
    )


def first_pages(folder):
    with (folder / "labels.csv").open(newline="", encoding="utf-8") as labels:
        rows = sorted(csv.DictReader(labels), key=lambda row: row["file"], reverse=True)
    return sorted({row["writer"]: folder / row["file"] for row in rows}.values())


def main():
    rng = np.random.default_rng(0)
    writers = list(in_parallel(read_versions, first_pages(Path(sys.argv[1]))))
    pose_model = fit_pose(writers, rng)
    writers = [standardised(pens, pose_model) for pens in writers]
    model = fit_descriptor(writers, rng)
    save(pose_model, model, fit_background(writers, model, rng))


if __name__ == "__main__":
    main()
