"""Lay one piece of writing over another, and say how closely their strokes coincide."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from scipy.spatial import KDTree
from skimage.morphology import skeletonize

from writerid_gui.arrays import Box, Bytes, Floats, Mask
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.handwriting import Handwriting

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
TOLERANCE = 0.02
"""In radii, but never more than the pen's width."""
SAME_WAY = np.cos(np.radians(25))
TOO_EXACT = 0.75
"""The share of the strokes that coincide."""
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
    coincidence: float
    """The share of the strokes that lie on one another and run the same way."""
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
    return Tracing(points[kept] @ (1, 1j), directions, every * float(kept.sum()), every * pen)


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
    """Iterative closest points (Besl and McKay, 1992), from the best few coarse fits.

    `turn` brings the upper one about as upright as the lower. An upside-down fit is taken only
    for a copy, since different writing fits as well either way up.
    """
    tree = KDTree(_as_pairs(lower.points))

    def best(turns: list[float]) -> tuple[float, _Fit]:
        fits = [_refined(fit, lower, upper, tree) for fit in _coarse_fits(lower, upper, turns)]
        return max(((_coincidence(fit, lower, upper), fit) for fit in fits), key=lambda one: one[0])

    long_axes = [np.angle(np.mean((one.points - one.centre) ** 2)) / 2 for one in (lower, upper)]
    along = [float(np.degrees(long_axes[0] - long_axes[1])) + half for half in (0, 180)]
    along.sort(key=lambda angle: abs((angle - turn + 180) % 360 - 180))
    usual = best([*(turn + by for by in TURNS), *(along[0] + by for by in AXIS_TURNS)])
    inverted = best([along[1] + by for by in AXIS_TURNS])
    share, (spin, skew, shift) = inverted if inverted[0] > max(usual[0], TOO_EXACT) else usual
    columns = np.array([spin + skew, 1j * (spin - skew), shift])
    verdict: Verdict = "too exact" if share >= TOO_EXACT else "separate"
    if min(one.length / one.pen for one in (lower, upper)) < LEAST_LENGTH and share >= TOO_EXACT:
        verdict = "too little"
    return Alignment(_as_pairs(columns).T, share, verdict)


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


def _coincidence(fit: _Fit, lower: Tracing, upper: Tracing) -> float:
    """Mostly that of the better covered of the two, as a copy may have lost or gained strokes."""
    tolerance = max(min(TOLERANCE * lower.radius, lower.pen), 1.0)
    turned = upper.directions * np.exp(1j * np.angle(fit[0]))
    both = (lower.points, lower.directions), (_moved(fit, upper.points), turned)
    shares = []
    for one, (mine, my_ways), (theirs, their_ways) in zip(
        (lower, upper), both, both[::-1], strict=True
    ):
        some = one.some(JUDGED_POINTS)
        distances, nearest = KDTree(_as_pairs(theirs)).query(
            _as_pairs(mine[some]), 4, distance_upper_bound=tolerance
        )
        ways = their_ways[np.minimum(nearest, len(theirs) - 1)]
        parallel = np.abs((ways * my_ways[some, None].conj()).real) > SAME_WAY
        shares.append(float((np.isfinite(distances) & parallel).any(axis=1).mean()))
    return 0.75 * max(shares) + 0.25 * min(shares)


def _as_pairs(points: np.ndarray) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)
