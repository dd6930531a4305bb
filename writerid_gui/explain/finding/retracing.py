"""Trace the handwriting again, more finely, from the original's greys.

One level of black and white closes small loops and loses the faintest hairlines, which are much of
what tells one letter from another. Bands that are darker than their surroundings keep both.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial import KDTree

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.ink.handwriting import Handwriting, Line, Word, enclosing, mapped
from writerid_gui.ink.outlines import Edges, smooth_edges, trace
from writerid_gui.ink.shapes import pen_width
from writerid_gui.ink.strokes import LETTER_SIZE, STEP, Strokes

BLURS = (0.8, 3.3)
"""Of a stroke and of its surroundings, in the standard frame."""
SHARP, FAINTEST, SOLID = 0.04, 0.12, 0.85
"""As shares of the pen's darkness: ink is darker than its surroundings by the first and than the
paper by the second, or else darker than the paper by the third.
"""
ON_STROKE, NEAR_STROKE = 0.13 * LETTER_SIZE, 0.6 * LETTER_SIZE
RULED = np.sin(np.radians(12))
"""Away from the known strokes, a band this near level or upright may be ruling."""
PLAUSIBLE = (0.8, 1.35)
"""Times the known length of stroke. Any more is the paper's grain, and the tracing is not used."""


@dataclass(frozen=True, eq=False)
class Traced:
    strokes: Strokes
    marks: Integers
    lines: list[Integers]
    words: list[Integers]
    """Each line and word as the indices of its points."""


def traced(handwriting: Handwriting, pixels: Bytes | None) -> Traced:
    """The strokes followed afresh in the page's pixels.

    Each new point joins the mark, word and line of the nearest known one.
    """
    known = handwriting.strokes
    nearest: Integers = np.arange(len(known.spine))
    strokes = known
    finer = None if pixels is None else _retraced(handwriting, pixels)
    if finer and PLAUSIBLE[0] < finer[0].letters / known.letters < PLAUSIBLE[1]:
        strokes, nearest = finer

    def regrouped(parts: Sequence[Line | Word]) -> list[Integers]:
        numbers = _numbered(parts)[nearest]
        order = np.argsort(numbers, kind="stable")
        return np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1)

    marks = known.mark_numbers[nearest]
    return Traced(strokes, marks, regrouped(handwriting.lines), regrouped(handwriting.words))


def _retraced(handwriting: Handwriting, pixels: Bytes) -> tuple[Strokes, Integers] | None:
    known, size = handwriting.points, handwriting.preparation.letter_size
    top, left, bottom, right = enclosing(known, size, handwriting.page_shape)
    grey, zoom = pixels[top:bottom, left:right], LETTER_SIZE / size
    resampling = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    grey = np.asarray(cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=resampling))
    grey = np.minimum.reduce(cv2.split(grey))
    inked = ((known[::8] - (top, left)) * zoom).astype(np.int64).clip(0, np.subtract(grey.shape, 1))
    edges = _edges(grey, inked)
    if not (edges and len(edges.points)):
        return None
    places = (edges.middles(pen_width(edges)) + 0.5) / zoom - 0.5 + (top, left)
    tree = KDTree(known, balanced_tree=False)
    distances, nearest = tree.query(places, distance_upper_bound=NEAR_STROKE / zoom)
    near = np.isfinite(distances)
    spine, normals = _in_frame(handwriting, places[near], edges.normals[near], nearest[near])
    kept = (distances[near] < ON_STROKE / zoom) | (np.abs(normals).min(axis=1) > RULED)
    return Strokes(spine[kept], normals[kept], STEP), nearest[near][kept]


def _edges(grey: Bytes, inked: Integers) -> Edges | None:
    """`inked` are some pixels that are known to lie on strokes."""
    inner, outer = (cv2.GaussianBlur(grey.astype(np.float32), (0, 0), blur) for blur in BLURS)
    paper = cv2.resize(cv2.dilate(outer[::4, ::4], np.ones((7, 7), np.uint8)), grey.shape[::-1])
    darkness = paper - inner
    pen = float(np.median(darkness[tuple(inked.T)]))
    ink = ((outer - inner > SHARP * pen) & (darkness > FAINTEST * pen)) | (darkness > SOLID * pen)
    mask = ink.view(np.uint8)
    return smooth_edges(trace(mask), mask, STEP) if mask.any() else None


def _in_frame(
    handwriting: Handwriting, places: Floats, normals: Floats, nearest: Integers
) -> tuple[Floats, Floats]:
    spine, across = np.empty((2, len(places), 2), np.float32)
    line_of = _numbered(handwriting.lines)[nearest]
    for number in np.unique(line_of):
        own, to_frame = line_of == number, np.linalg.inv(handwriting.lines[number].to_page)
        spine[own] = mapped(places[own], to_frame)
        across[own] = mapped(places[own] + normals[own], to_frame) - spine[own]
    return spine, across / (np.hypot(*across.T)[:, None] + np.float32(1e-9))


def _numbered(parts: Sequence[Line | Word]) -> Integers:
    """Which of them each point is in."""
    numbers = np.empty(sum(len(part.indices) for part in parts), np.int64)
    for number, part in enumerate(parts):
        numbers[part.indices] = number
    return numbers
