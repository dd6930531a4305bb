"""Pictures that part two inks of like colour. Each has the page's own shape."""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask, Point
from writerid_gui.errors import WriterIdError

CHANNELS = {
    "red": (None, 0),
    "green": (None, 1),
    "blue": (None, 2),
    "a": (cv2.COLOR_RGB2LAB, 1),
    "b": (cv2.COLOR_RGB2LAB, 2),
}
"""Each with the conversion that gives it, and its place."""
ALONG_A_STROKE = 0.35
"""In letter sizes. Hue is averaged over the ink this near, since one pixel's is mostly noise."""
STRETCHED_SPREAD = 0.17
"""The standard deviation that each minor axis is given, as a share of the main one."""
LEAST_HUE_SPREAD = 0.01
"""Less is a scanner's noise, and is not stretched to look like another ink."""
PICKED = 1.0
"""In letter sizes. A picked ink is the mean of that this near the click."""
LEAST_ANGLE = 0.5
"""In degrees, between two inks' optical densities. Nearer ones cannot be unmixed."""
_INKED = 0.12


def channel(pixels: Bytes, name: str) -> Bytes:
    """One of CHANNELS as a grey picture, with its contrast stretched."""
    conversion, place = CHANNELS[name]
    plane = (pixels if conversion is None else cv2.cvtColor(pixels, conversion))[..., place]
    low, high = np.quantile(plane[::3, ::3], (0.0005, 0.9995))
    levels = np.interp(np.arange(256), (low, max(high, low + 1)), (0, 255)).astype(np.uint8)
    return np.asarray(levels[plane])


def decorrelation_stretch(pixels: Bytes, writing: Mask, letter_size: float) -> Bytes:
    """The page in false colour: the usual ink of the `writing` grey, and any other hue vivid.

    The ink's densities are turned to their principal axes, and the two minor ones are stretched to
    one spread and turned back (Gillespie, Kahle and Walker, 1986).
    """
    density = _density(pixels)
    inked = writing & (density.mean(axis=2) > _INKED)
    if not inked.any():
        raise WriterIdError("There is no ink dark enough to stretch.")
    axes = np.linalg.eigh(density[inked].T @ density[inked])[1].astype(np.float32)
    main = np.maximum(density @ np.abs(axes[:, 2]), 0)
    hue = _ratio_nearby(density @ axes[:, :2], main, letter_size)
    hue -= np.median(hue[inked], axis=0)
    spreads = np.maximum(1.48 * np.median(np.abs(hue[inked]), axis=0), LEAST_HUE_SPREAD)
    tint = (hue * (STRETCHED_SPREAD / spreads).astype(np.float32)) @ axes[:, :2].T
    depth = 1.1 * np.tanh(1.5 * main / np.median(main[inked]))  # never so dark as to hide a hue
    return _light(depth[..., None] * np.maximum(1 + tint, 0))


def deconvolved(pixels: Bytes, kept: Point, removed: Point, letter_size: float) -> Bytes:
    """A grey picture of the ink that lies at `kept`, without the ink that lies at `removed`.

    Each pixel's optical density is taken as a mixture of the two (Ruifrok and Johnston, 2001).
    """
    density = _density(pixels)
    inks = np.array([_ink_near(density, point, PICKED * letter_size) for point in (kept, removed)])
    if inks[0] @ inks[1] / np.linalg.norm(inks, axis=1).prod() > np.cos(np.radians(LEAST_ANGLE)):
        raise WriterIdError("The two picked inks have one hue, so colour cannot part them.")
    amounts = density @ np.linalg.pinv(inks).astype(np.float32)
    both = np.maximum(amounts.sum(axis=2), 0)
    share = _ratio_nearby(amounts[..., :1], both, letter_size)[..., 0].clip(0, 1)
    return _light(share**2 * both)  # squared, or the removed ink’s noise leaves a ghost


def _ink_near(density: Floats, point: Point, reach: float) -> Floats:
    top, left = np.maximum(np.subtract(point, reach), 0).astype(int)
    bottom, right = np.maximum(np.add(point, reach), 0).astype(int)
    near = density[top:bottom, left:right].reshape(-1, 3)
    if not (near.mean(axis=1) > _INKED).any():
        raise WriterIdError("There is no ink at one of the picked places. Pick it on a stroke.")
    return np.asarray(near[near.mean(axis=1) > _INKED / 2].mean(axis=0))


def _density(pixels: Bytes) -> Floats:
    """Each channel's optical density against the paper's, in natural logs."""
    table = np.log(_paper(pixels) / np.arange(1, 257)[:, None]).astype(np.float32)
    return np.asarray(cv2.LUT(pixels, table[:, None]))


def _paper(pixels: Bytes) -> Floats:
    return np.asarray(np.median(pixels[::8, ::8], axis=(0, 1)) + 1)


def _ratio_nearby(parts: Floats, whole: Floats, letter_size: float) -> Floats:
    """The ratio of their sums over the ink near each pixel."""
    inked, reach = (whole > _INKED / 2).astype(np.float32), ALONG_A_STROKE * letter_size
    above, below = (
        np.atleast_3d(cv2.GaussianBlur(one, (0, 0), reach))
        for one in (parts * inked[..., None], whole * inked)
    )
    return np.asarray(above / (below + np.float32(1e-3)))


def _light(density: Floats) -> Bytes:
    return np.asarray(255 * np.exp(-density), np.uint8)
