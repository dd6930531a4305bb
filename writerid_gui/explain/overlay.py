"""Lay one piece of writing over another, and say whether it coincides too exactly."""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np
from scipy.spatial import KDTree
from skimage.morphology import skeletonize

from writerid_gui.arrays import Box, Bytes, Floats, Mask
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.handwriting import Handwriting, mapped
from writerid_gui.matching.copies import Coincidence, coinciding_patches, described
from writerid_gui.matching.sketch import Sketch

LONGEST_SIDE, WIDEST_PEN, SPECK = 1400, 31, 12
"""In pixels. Larger boxes are reduced."""
FAINTEST = 25
FEWEST_POINTS, FITTED_POINTS, JUDGED_POINTS = 30, 350, 1500
COARSE_RADIUS = 13
"""The writing's radius in the pictures that are slid over one another for a first fit."""
ZOOMS = (0.72, 0.85, 1.0, 1.18, 1.39)
TURNS = (-12, -6, 0, 6, 12)
AXIS_TURNS = (-4, 0, 4)
"""From the turn that brings the two long axes together."""
STARTS = 3
REACHES = (0.12, 0.08, 0.06, 0.04, 0.04, 0.03, 0.03, 0.02, 0.02, 0.02)
"""In radii: how far a stroke looks for its partner, in each round of fitting."""
MOST_STRETCH = 0.06
"""A copier or a tilted camera stretches one way more than the other, by up to this much."""
LEAST_LENGTH = 40
"""In pen widths. Anything simpler can coincide by chance."""

_TOO_LITTLE = "The box holds too little handwriting to overlay."

Verdict = Literal["too exact", "separate", "too little"]


@dataclass(frozen=True, eq=False)
class Tracing:
    """The centre lines of the strokes in a box. Places are row + column * 1j."""

    points: np.ndarray
    directions: np.ndarray
    length: float
    pen: float
    sketches: tuple[Sketch, ...]
    """Of the ink, enlarged, and then as a search has it if the page could be read."""

    @property
    def centre(self) -> complex:
        return complex(self.points.mean())

    @property
    def radius(self) -> float:
        return float(self.points.std())

    def some(self, most: int) -> slice:
        return slice(None, None, -(-len(self.points) // most))


@dataclass(frozen=True, eq=False)
class Alignment:
    matrix: Floats
    """(2, 3): from the upper page's (row, column, 1) to the lower page's (row, column)."""
    coincidence: Coincidence | None
    """With the upper one as the questioned."""
    verdict: Verdict

    @property
    def zoom(self) -> float:
        return float(np.sqrt(abs(np.linalg.det(self.matrix[:, :2]))))


def tracing(pixels: Bytes, box: Box, handwriting: Handwriting | None) -> Tracing:
    """With the page's `handwriting`, print and ruling are left out, since two forms share them."""
    top, left, bottom, right = box
    crop = pixels[top:bottom, left:right]
    every = -(-max(crop.shape[:2]) // LONGEST_SIDE)
    if min(crop.shape[:2]) < 4 * every:
        raise NoHandwritingError(_TOO_LITTLE)
    size = crop.shape[1] // every, crop.shape[0] // every
    dark = darkness(np.asarray(cv2.resize(crop, size, interpolation=cv2.INTER_AREA)))
    dark = np.asarray(cv2.GaussianBlur(dark, (0, 0), 0.8))
    ink = dark > max(0.85 * cv2.threshold(dark, 0, 1, cv2.THRESH_OTSU)[0], FAINTEST)
    ink = _without_specks(ink)
    rows, columns = np.nonzero(skeletonize(ink))  # type: ignore[no-untyped-call]
    pen = float(ink.sum()) / max(len(rows), 1)
    turns = _gradient_turns(dark, max(pen / 2, 1.5))[rows, columns]
    points = (np.c_[rows, columns] + 0.5) * crop.shape[:2] / dark.shape - 0.5 + (top, left)
    kept = np.ones(len(points), bool)
    if handwriting and len(points):
        reach = every * pen + handwriting.preparation.letter_size / 10
        kept = np.isfinite(KDTree(handwriting.points).query(points, distance_upper_bound=reach)[0])
    if kept.sum() < FEWEST_POINTS:
        raise NoHandwritingError(_TOO_LITTLE)
    directions = 1j * np.exp(1j * turns[kept])
    away = np.ones(ink.shape, np.uint8)
    away[rows[kept], columns[kept]] = 0
    ink &= cv2.distanceTransform(away, cv2.DIST_L2, 3) < pen + 1
    down, across = np.divide(crop.shape[:2], ink.shape)
    to_page = np.array(
        [(down, 0, top + down / 2 - 0.5), (0, across, left + across / 2 - 0.5), (0, 0, 1)]
    )
    sketches = (Sketch.of_ink(ink, to_page), *_as_searched(handwriting, box))
    return Tracing(
        points[kept] @ (1, 1j), directions, every * float(kept.sum()), every * pen, sketches
    )


def _as_searched(handwriting: Handwriting | None, box: Box) -> list[Sketch]:
    if handwriting is None:
        return []
    points = handwriting.points
    inside = np.flatnonzero(((points >= box[:2]) & (points < box[2:])).all(axis=1))
    if len(inside) < FEWEST_POINTS:
        return []
    return [Sketch.of(replace(handwriting, strokes=handwriting.strokes.only(inside)))]


def darkness(pixels: Bytes) -> Bytes:
    """0 on paper, however it is lit or tinted, and up to 255 on ink."""
    grey = pixels.min(axis=2) if pixels.ndim == 3 else pixels
    brush = np.ones((WIDEST_PEN, WIDEST_PEN), np.uint8)
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, brush)
    return np.asarray(255 - cv2.divide(grey, cv2.blur(paper, brush.shape), scale=255), np.uint8)


def _gradient_turns(dark: Bytes, reach: float) -> Floats:
    """The prevailing direction across the strokes, from the structure tensor."""
    down, across = (cv2.Sobel(dark, cv2.CV_32F, *order) for order in ((0, 1), (1, 0)))
    doubled = (2 * down * across, down**2 - across**2)
    return np.asarray(np.arctan2(*(cv2.GaussianBlur(part, (0, 0), reach) for part in doubled)) / 2)


def _without_specks(ink: Mask) -> Mask:
    _, marks, figures, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    return np.asarray(ink & (figures[:, cv2.CC_STAT_AREA] > SPECK)[marks])


def align(lower: Tracing, upper: Tracing, turn: float = 0) -> Alignment:
    """Returns the fit of a copy if there is one, and otherwise the best that can be had.

    `turn` brings the upper one about as upright as the lower.
    """
    for below, above in zip(lower.sketches, upper.sketches, strict=False):
        if patches := coinciding_patches(above, below, thorough=True):
            matrix = patches[0].between_pages(above, below)
            simple = min(one.length / one.pen for one in (lower, upper)) < LEAST_LENGTH
            found = described(patches, above, below)
            return Alignment(
                _affine_near(matrix, upper), found, "too little" if simple else "too exact"
            )
    return Alignment(_best_fit(lower, upper, turn), None, "separate")


def _affine_near(homography: Floats, upper: Tracing) -> Floats:
    """A photographed page has a perspective, which a box of it barely shows."""
    around = _as_pairs(upper.centre + upper.radius * np.array([1, 1j, -1 - 1j]))
    return np.linalg.solve(np.c_[around, np.ones(3)], mapped(around, homography)).T


def _best_fit(lower: Tracing, upper: Tracing, turn: float) -> Floats:
    """Iterative closest points (Besl and McKay, 1992), from the best few coarse fits."""
    tree = KDTree(_as_pairs(lower.points))
    long_axes = [np.angle(np.mean((one.points - one.centre) ** 2)) / 2 for one in (lower, upper)]
    along = (float(np.degrees(long_axes[0] - long_axes[1])) - turn + 90) % 180 - 90
    turns = [turn + by for by in TURNS] + [turn + along + by for by in AXIS_TURNS]
    fits = [_refined(fit, lower, upper, tree) for fit in _coarse_fits(lower, upper, turns)]
    spin, skew, shift = min(fits, key=lambda fit: _distance(fit, lower, upper, tree))
    return _as_pairs(np.array([spin + skew, 1j * (spin - skew), shift])).T


_Fit = tuple[complex, complex, complex]
"""z goes to a z + b conj(z) + c, where b is the stretch."""


def _moved(fit: _Fit, points: np.ndarray) -> np.ndarray:
    return np.asarray(fit[0] * points + fit[1] * points.conj() + fit[2])


def _coarse_fits(lower: Tracing, upper: Tracing, turns: list[float]) -> list[_Fit]:
    """Slide blurred pictures over one another, at several sizes and turns."""
    side, unit = 8 * COARSE_RADIUS - 8, COARSE_RADIUS / lower.radius

    def spectrum(points: np.ndarray) -> Floats:
        cells = np.rint(_as_pairs(points)).astype(np.int64) % side
        counts = np.bincount(cells @ (side, 1), minlength=side**2).reshape(side, side)
        return np.asarray(cv2.dft(np.sqrt(counts / len(points)).astype(np.float32)))

    fixed = spectrum((lower.points - lower.centre) * unit)
    centred = (upper.points - upper.centre)[upper.some(JUDGED_POINTS)]
    scored = []
    for zoom in ZOOMS:
        for turn in turns:
            factor = zoom * lower.radius / upper.radius * np.exp(1j * np.radians(turn))
            product = cv2.mulSpectrums(fixed, spectrum(centred * factor * unit), 0, conjB=True)
            agreement = np.fft.fftshift(cv2.idft(product, flags=cv2.DFT_REAL_OUTPUT))
            _, best, _, (column, row) = cv2.minMaxLoc(cv2.GaussianBlur(agreement, (3, 3), 0))
            shift = complex(row - side // 2, column - side // 2) / unit
            scored.append((best, (factor, 0j, lower.centre + shift - factor * upper.centre)))
    return [fit for _, fit in sorted(scored, key=lambda one: -one[0])[:STARTS]]


def _refined(fit: _Fit, lower: Tracing, upper: Tracing, tree: KDTree) -> _Fit:
    """Each round closes the distances across the lower strokes, letting points slide along them."""
    some = upper.some(FITTED_POINTS)
    points, directions = upper.points[some] - upper.centre, upper.directions[some]
    now = np.array([fit[0], fit[1], _moved(fit, np.array(upper.centre))])
    terms = np.c_[points, points.conj(), np.ones(len(points))]
    stiffness = 0.003 * (np.abs(terms) ** 2).sum(axis=0).repeat(2)
    for reach in REACHES:
        moved = terms @ now
        distances, nearest = tree.query(_as_pairs(moved))
        across = 1j * lower.directions[nearest]
        parallel = (directions * np.exp(1j * np.angle(now[0])) * across.conj()).imag ** 2
        weights = parallel**2 / (1 + (distances / (reach * lower.radius)) ** 2) ** 2
        slopes = _as_pairs(terms.conj() * across[:, None]).reshape(len(points), -1)
        misses = ((lower.points[nearest] - moved) * across.conj()).real
        normal = (slopes.T * weights) @ slopes + np.diag(stiffness)
        now += np.linalg.solve(normal, slopes.T @ (weights * misses)).reshape(3, 2) @ (1, 1j)
        now[1] *= min(1, MOST_STRETCH / 2 * abs(now[0]) / max(abs(now[1]), 1e-12))
    return now[0], now[1], now[2] - now[0] * upper.centre - now[1] * upper.centre.conjugate()


def _distance(fit: _Fit, lower: Tracing, upper: Tracing, tree: KDTree) -> float:
    """From the strokes of each to the nearest of the other's."""
    moved = _as_pairs(_moved(fit, upper.points))
    there = tree.query(moved[upper.some(JUDGED_POINTS)])[0]
    back = KDTree(moved).query(_as_pairs(lower.points[lower.some(JUDGED_POINTS)]))[0]
    return sum(float(np.minimum(one, REACHES[0] * lower.radius).mean()) for one in (there, back))


def _as_pairs(points: np.ndarray) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)
