"""Measure camera shake and defocus on the strokes' edges, and undo them.

A straight shake leaves a negative peak in the cepstrum at its own length and direction (Cannon,
1976). Either blur is then inverted by a Wiener filter.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.ink.outlines import Edges

DIRECTIONS = 6
SHARP_EDGE = 3.4
"""In pixels. A good scan's edges rise from paper to ink within this."""
SOFT_EDGE = 0.058
"""As a share of the rough size. A softer edge hides detail."""
TILE, LONGEST_SHAKE, SHORTEST_SHAKE = 256, 40, 5
CLEAR_PEAK = 0.045
FACING, LEAST_SMEAR = 0.9, 0.4
"""Where an edge faces a shake, by this cosine, the ink is at least this share of it across."""
STEADY_POINTS = 3000
"""About a line of writing. With less, the letters themselves leave peaks."""
NOISE = 0.004
"""The Wiener filter's ratio of noise to signal power."""
GREATEST_GAIN = 4
LONGEST_SIDE = 32_000
"""OpenCV cannot sample a longer strip."""
ONE_SIDED = 1.15
"""Edges this much softer one way than another may have been shaken."""
DEFOCUSED = 1.35
"""Times the limit of softness, in even the sharpest direction."""
EDGE_PER_SIGMA = 2.4
FINEST_DETAIL = 0.1
"""In cycles to a pixel. Writing has little that is finer, so noise prevails there."""
MEASURED_POINTS, FEWEST_EACH_WAY, TILES, SMEAR_POINTS = 900, 10, 10, 400


@dataclass(frozen=True, eq=False)
class Blur:
    spread: Floats
    """Over which one point of the page was smeared, centred in a square."""
    length: float
    """In pixels."""
    shaken: bool


def find_blur(darkness: Bytes, edges: Edges, size: float, zoom: int) -> Blur | None:
    """`zoom` is how much the scan has been enlarged."""
    if max(darkness.shape) > LONGEST_SIDE:
        return None
    widths = _edge_widths(darkness, edges)
    sharpest, softest = float(np.nanmin(widths)), float(np.nanmax(widths))
    limit = max(zoom * SHARP_EDGE, SOFT_EDGE * size)
    if softest < limit:
        return None
    shake = _shake(darkness, edges) if softest > ONE_SIDED * sharpest else None
    # An even hand leaves a peak too, but the edges that face a true shake are soft.
    if shake is not None and not widths[_way(shake)] < limit:
        spread = np.zeros((TILE // 2, TILE // 2), np.float32)
        along = np.linspace(-0.5, 0.5, SMEAR_POINTS)[:, None] * shake + TILE // 4
        np.add.at(spread, tuple(np.rint(along).astype(int).T), 1 / len(along))
        return Blur(spread, float(np.hypot(*shake)), shaken=True)
    if sharpest < DEFOCUSED * limit:
        return None
    sigma = sharpest / EDGE_PER_SIGMA
    bell = np.exp(-0.5 * ((np.arange(TILE // 2) - TILE // 4) / sigma) ** 2)
    return Blur(np.outer(bell, bell) / bell.sum() ** 2, EDGE_PER_SIGMA * sigma, shaken=False)


def sharpened(darkness: Bytes, blur: Blur) -> Bytes:
    """The darkness with the blur undone."""
    spectrum = np.fft.rfft2(np.fft.ifftshift(blur.spread))
    rows, columns = np.fft.fftfreq(len(spectrum))[:, None], np.fft.rfftfreq(len(spectrum))
    noise = NOISE * (1 + (rows**2 + columns**2) / FINEST_DETAIL**2)
    inverse = np.fft.fftshift(np.fft.irfft2(spectrum.conj() / (np.abs(spectrum) ** 2 + noise)))
    restored = cv2.filter2D(darkness, -1, inverse[1:, 1:].astype(np.float32))
    # The filter rings, but there was never ink where none was smeared.
    return np.asarray(cv2.min(restored, cv2.convertScaleAbs(darkness, alpha=GREATEST_GAIN)))


def _edge_widths(darkness: Bytes, edges: Edges) -> Floats:
    """The ink's darkness over the slope of its edge, facing each way. NaN where few edges do."""
    every = len(edges.points) // MEASURED_POINTS + 1
    points, normals = edges.points[::every], edges.normals[::every]
    depths = np.tile(np.array([-1, 1, 0], np.float32), (len(points), 1))
    depths[:, 2] = np.minimum(edges.widths[::every] / 2, 4 * edges.step)
    rows, columns = (points[:, axis, None] + normals[:, axis, None] * depths for axis in (0, 1))
    outer, inner, middle = cv2.remap(darkness, columns, rows, cv2.INTER_LINEAR).astype(float).T
    ways, weights = _way(normals), (None, np.maximum(middle, inner), inner - outer)
    counts, peaks, rises = (np.bincount(ways, one, DIRECTIONS) for one in weights)
    enough = counts >= min(FEWEST_EACH_WAY, counts.max())
    return np.where(enough, 2 * peaks / np.maximum(rises, 1), np.nan)


def _way(vectors: Floats) -> Integers:
    angles = np.arctan2(vectors[..., 0], vectors[..., 1])
    return np.asarray(np.rint(angles / np.pi * DIRECTIONS).astype(np.int64) % DIRECTIONS)


def _shake(darkness: Bytes, edges: Edges) -> Floats | None:
    """From one end of the smear to the other."""
    window, power = cv2.createHanningWindow((TILE, TILE), cv2.CV_32F), np.float32(0)
    for row, column in edges.points[:: len(edges.points) // TILES + 1]:
        tile = cv2.getRectSubPix(darkness, (TILE, TILE), (int(column) + 0.5, int(row) + 0.5))
        power = power + np.abs(np.fft.rfft2(tile * window)) ** 2
    cepstrum = np.fft.fftshift(np.fft.irfft2(np.log(power + 1)))
    near = slice(TILE // 2 - LONGEST_SHAKE, TILE // 2 + LONGEST_SHAKE + 1)
    offsets = np.indices((2 * LONGEST_SHAKE + 1,) * 2).reshape(2, -1).T - LONGEST_SHAKE
    depth = -cepstrum[near, near].ravel()
    # The pen's own width leaves a ring, the same in every direction.
    radii = np.rint(np.hypot(*offsets.T)).astype(int)
    depth -= (np.bincount(radii, depth) / np.bincount(radii))[radii]
    depth[radii < SHORTEST_SHAKE] = 0
    if depth.max() < CLEAR_PEAK * max(STEADY_POINTS / len(edges.points), 1) ** 0.5:
        return None
    peak = (np.abs(offsets - offsets[depth.argmax()]).max(axis=1) <= 1) & (depth > depth.max() / 3)
    shake = np.asarray(np.average(offsets[peak], axis=0, weights=depth[peak]))
    return shake if _has_smeared(edges, shake) else None


def _has_smeared(edges: Edges, shake: Floats) -> bool:
    """A printed pattern's period leaves a peak too, but does not spread the strokes that far."""
    length = np.hypot(*shake)
    facing = np.abs(edges.normals @ shake) > FACING * length
    return bool(facing.any() and np.median(edges.widths[facing]) > LEAST_SMEAR * length)
