"""Give back its greys to a page that a fax, a copier or a printing press made of black dots."""

from functools import reduce

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats
from writerid_gui.ink.paper import with_neighbours

FEWEST_DOTS, PINHOLES, LONE_DOTS = 30, 0.01, 0.008
"""The shares are of the solid ink and of the bare paper. A dirty copy has far fewer."""
DITHER_BLUR = 0.8
"""In pixels. More would close small loops."""
TILE, TILES = 64, 5
PITCHES = (2.5, 9.0)
"""In pixels, between the dots of a screen."""
SCREEN_SHARE, SCREEN_PEAK = 0.0012, 20.0
"""A screen's frequency holds this share of the contrast, and this many times that of the other
directions.
"""
SCREEN_BLUR = 0.2
"""In pitches. Dots that a stroke's edge cuts leave a ripple."""
SUBSAMPLES = 24
_WINDOW = np.asarray(cv2.createHanningWindow((TILE, TILE), cv2.CV_32F))
_FREQUENCIES: Floats = np.indices((TILE - 1, TILE - 1), np.float64) - (TILE // 2 - 1)
_RADII = np.hypot(*_FREQUENCIES)
_POSSIBLE = (TILE / PITCHES[1] < _RADII) & (TILE / PITCHES[0] > _RADII)
_POSSIBLE &= np.abs(_FREQUENCIES).min(axis=0) > 1  # boxes and type are square too


def without_dots(pixels: Bytes) -> Bytes:
    """The page with its dither or halftone smoothed away, or `pixels` itself if it has none."""
    if (pitch := screen_of(pixels)) is not None:
        greys = cv2.filter2D(pixels, -1, _cell(pitch))
        return np.asarray(cv2.GaussianBlur(greys, (0, 0), SCREEN_BLUR * float(np.hypot(*pitch))))
    if is_dithered(pixels):
        return np.asarray(cv2.GaussianBlur(pixels, (0, 0), DITHER_BLUR))
    return pixels


def is_dithered(pixels: Bytes) -> bool:
    """Whether there are pinholes in the ink, or lone dots all over the paper."""
    middle, *around = with_neighbours(pixels)
    solid, bare = reduce(np.bitwise_or, around) == 0, reduce(np.bitwise_and, around) == 255
    return any(
        np.count_nonzero(ground & (middle == odd)) > FEWEST_DOTS + share * np.count_nonzero(ground)
        for ground, odd, share in ((solid, 255, PINHOLES), (bare, 0, LONE_DOTS))
    )


def screen_of(pixels: Bytes) -> Floats | None:
    """The (row, column) step from one dot to the next, if most of the ink lies on a square screen.
    That shows as two peaks at right angles in the spectrum.
    """
    grey = pixels if pixels.ndim == 2 else pixels[..., 1]
    if min(grey.shape) <= TILE:
        return None
    some = grey[TILE // 2 : -TILE // 2 : 13, TILE // 2 : -TILE // 2 : 13]
    inked = np.flatnonzero(some < int(0.7 * some[::4, ::4].mean()))
    if len(inked) < TILES:
        return None
    chosen = inked[np.linspace(0, len(inked), 2 * TILES + 1)[1::2].astype(np.int64)]
    corners = 13 * np.column_stack(np.divmod(chosen, some.shape[1]))
    tiles = np.array([grey[r : r + TILE, c : c + TILE] for r, c in corners], np.float32)
    tiles -= tiles.mean(axis=(1, 2), keepdims=True)
    spectra = np.array([cv2.dft(tile * _WINDOW, flags=cv2.DFT_COMPLEX_OUTPUT) for tile in tiles])
    powers = spectra[..., 0] ** 2 + spectra[..., 1] ** 2
    powers /= powers.sum(axis=(1, 2), keepdims=True) + 1
    power = np.fft.fftshift(np.sort(powers, axis=0)[TILES // 2])[1:, 1:]
    both = np.minimum(power, np.rot90(power)) * _POSSIBLE
    row, column = map(int, np.unravel_index(both.argmax(), both.shape))
    ring = power[np.abs(_RADII - _RADII[row, column]) < 1]
    if both[row, column] < SCREEN_SHARE or both[row, column] < SCREEN_PEAK * np.median(ring):
        return None
    near = np.s_[row - 1 : row + 2, column - 1 : column + 2]
    peak = np.array([np.average(axis[near], weights=power[near]) for axis in _FREQUENCIES])
    return np.asarray(TILE * peak / (peak @ peak))


def _cell(pitch: Floats) -> Floats:
    """The mean over one cell of a screen, which cancels its dots and blurs as little as may be."""
    reach = int(np.abs(pitch).sum() / 2) + 1
    along, across = (np.indices((SUBSAMPLES,) * 2).reshape(2, -1, 1) + 0.5) / SUBSAMPLES - 0.5
    rows, columns = np.rint(along * pitch + across * pitch[::-1] * (1, -1) + reach).astype(int).T
    cell = np.zeros((2 * reach + 1,) * 2, np.float32)
    np.add.at(cell, (rows, columns), 1 / SUBSAMPLES**2)
    return cell
