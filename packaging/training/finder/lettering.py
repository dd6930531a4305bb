"""Handwriting placed character by character, or word by word: in a form's fields, or as a note."""

from typing import NamedTuple

import cv2
import numpy as np

from .drawing import as_layer, paste, pick, spread, traced, zoomed

REAL_CAPITAL = 46
"""The height of a capital on the real pages, in pixels."""


class Run(NamedTuple):
    baseline: float
    left: float
    right: float
    cell: float = 0
    """The width of a comb's boxes, which hold one character each."""


def cuttings(page):
    """A real page's single characters, and its words."""
    ink = (page > 90).view(np.uint8)

    def cut(reach, fits):
        joined = cv2.dilate(ink, np.ones((3, reach), np.uint8))
        _, labels, facts, _ = cv2.connectedComponentsWithStats(joined)
        return [
            page[top : top + rows, left : left + columns]
            * (labels[top : top + rows, left : left + columns] == label)
            for label, (left, top, columns, rows, _) in enumerate(facts)
            if label and fits(rows, columns)
        ][:80]

    characters = cut(3, lambda rows, columns: 24 < rows < 80 and 10 < columns < 1.2 * rows)
    return characters, cut(21, lambda rows, columns: 24 < rows < 110 and 60 < columns < 400)


def passage(rng, sources, shape, height):
    """Lines of separate characters or, now and then, columns of them."""
    pitch = height * rng.uniform(1.5, 3.2)
    baselines = np.arange(1.5 * height, max(shape[0] - height / 2, 1.6 * height), pitch)
    runs = [Run(row, height / 2, shape[1] * rng.uniform(0.7, 1) - height / 2) for row in baselines]
    if rng.random() < 0.08:
        baselines = np.arange(1.5 * height, max(shape[0], 1.6 * height), 1.4 * height)
        runs = [Run(row, 0, shape[1], pitch) for row in baselines]
    return along(rng, sources, shape, runs, height, real=0.08)


def along(rng, sources, shape, runs, height, real=0.35):
    """One writer's entries with capitals of this height, and the width of their strokes."""
    if rng.random() < real:
        return _pasted(rng, pick(rng, sources.cuttings), shape, runs, height)
    invented, from_fonts = sources.alphabets
    loose = rng.random() < 0.45
    return lettered(rng, pick(rng, invented if loose else from_fonts), shape, runs, height, loose)


def _places(rng, runs, widths, height, spaced):
    """Rows of (which of these widths, its middle column, its baseline)."""
    gap, places = height * rng.uniform(0.03, 0.5), []
    sway = height * spread(rng, 0.015, 0.12)
    for run in runs:
        left, slope = run.left, rng.normal(0, 0.1 * sway / height) * (not run.cell)
        count = int(3 * (run.right - run.left) / height) + 1
        draws = (
            rng.integers(len(widths), size=count),
            rng.random(count),
            rng.normal(0, sway, (count, 2)),
        )
        for which, chance, (down, across) in zip(*draws, strict=True):
            room = run.cell or widths[which] + gap
            if left + room > run.right + 1 and left > run.left:
                break
            if not run.cell or chance > 0.08:
                row = run.baseline + down + slope * (left - run.left)
                places.append((which, left + room / 2 + across, row))
            left += room + (0.7 * height if chance < spaced and not run.cell else 0)
    return np.array(places).reshape(-1, 3)


def _pasted(rng, cut, shape, runs, height):
    sheet, zoom = np.zeros(shape, np.uint8), height / REAL_CAPITAL
    for patches, in_combs in zip(cut, (True, False), strict=True):
        zooms = [height / len(patch) if in_combs else zoom for patch in patches]
        widths = [patch.shape[1] * z for patch, z in zip(patches, zooms, strict=True)]
        chosen = [run for run in runs if bool(run.cell) == in_combs]
        for which, middle, baseline in _places(rng, chosen, widths, height, 1):
            sides = zooms[int(which)] * np.exp(rng.normal(0, 0.1, 2))
            patch = zoomed(patches[int(which)], *sides)
            paste(sheet, patch, baseline - (height + len(patch)) / 2, middle - patch.shape[1] / 2)
    return np.clip(as_layer(sheet) * max(1, 0.6 / zoom), 0, 1), max(3 * zoom, 1.3)


def lettered(rng, alphabet, shape, runs, height, loose=False):
    """Each character is bent in its own way. If `loose`, each stroke also misses its place."""
    stretch, slant = spread(rng, 0.7, 1.3), rng.normal(0.08, 0.16)
    widths = np.array([max(stroke[:, 0].max() for stroke in glyph) for glyph in alphabet])
    places = _places(rng, runs, (widths * stretch + 0.1) * height, height, pick(rng, (0.2, 0.3)))
    if not len(places):
        return np.zeros(shape, np.float32), 1.5
    which = places[:, 0].astype(int)
    strokes = [stroke for index in which for stroke in alphabet[index]]
    lengths = [len(stroke) for stroke in strokes]
    glyph = np.repeat(np.repeat(range(len(which)), [len(alphabet[i]) for i in which]), lengths)
    x, y = (
        np.vstack(strokes) - np.column_stack([widths[which] / 2, np.full(len(which), -0.5)])[glyph]
    ).T
    unrest = rng.uniform(0.35, 1.4)
    phases = rng.uniform(0, 6, (4, len(which)))[:, glyph]
    waves = np.sin(np.array([4 * x, 4 * y, 7 * (x + y), 7 * (x - y)]) + phases)
    terms = np.vstack([0.09 * x, 0.09 * y, 0.16 * x * y, 0.03 * waves[:2], 0.011 * waves[2:]])
    bends = unrest * rng.standard_normal((len(which), 2, len(terms)))[glyph]
    points = np.column_stack([x, y]) + np.einsum("nat,tn->na", bends, terms)
    if loose:
        points += np.repeat(rng.normal(0, 0.035 * unrest, (len(strokes), 2)), lengths, axis=0)
    points[:, 0] = stretch * points[:, 0] - slant * points[:, 1]
    points = height * (points - (0, 0.5)) + places[glyph, 1:]
    width = max(height / 16, 1.5)
    fine = 3 if height < 20 else 1  # so that small characters have smooth, even strokes
    paths = np.split(fine * points, np.cumsum(lengths)[:-1])
    width *= rng.uniform(0.8, 1.4) if fine > 1 else 1
    return zoomed(traced((fine * shape[0], fine * shape[1]), paths, fine * width), 1 / fine), width
