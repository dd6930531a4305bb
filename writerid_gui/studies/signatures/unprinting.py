"""Part a signature from the print and stamps that it touches."""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.studies.signatures.pen_path import follow

OTHER_HUE = 0.06
"""Between the shares of light that two inks absorb in each channel."""
RARER_INK = 0.15
"""The share of the print nearby that a stamp's ink must make up."""
SHARP_BEND, BEND_REACH = np.cos(np.radians(30)), 3
"""A stroke that turns by more, within so many pixels either way, has run into a printed letter."""
SHORTEST_SIDE, CORNER_REACH = 10, 3
"""In pen widths."""
SIDE_STRAY, EDGE_STRAY = 0.55, 0.35
"""In pixels, from a straight line. With no corner to vouch for it, a line must be straighter."""
OUTERMOST, FULL_HEIGHT = 0.12, 0.85
"""Shares of the ink's width, and of its height."""


def without_print(
    ink: Bytes, pixels: Bytes, darkness: Bytes, printed: Mask, strips: Mask, pen: float
) -> Bytes:
    """The ink less what has the hue of the `printed` marks or, failing that, less the strokes
    that stay within the `strips` of print.
    """
    if pixels.ndim == 3 and printed.any() and (clear := (ink > 0) & ~strips).any():
        hues = _hues(pixels, darkness)
        own, of_print = np.median(hues[clear], axis=0), hues[printed]
        usual = np.median(of_print, axis=0)
        oddness = np.linalg.norm(of_print - usual, axis=1)
        rarer = np.median(of_print[oddness >= np.quantile(oddness, 1 - RARER_INK)], axis=0)
        others = [one for one in (usual, rarer) if np.linalg.norm(own - one) > OTHER_HUE]
        # Where both inks lie, the pen's hue shows only in part.
        mine = [(hues - one) @ (own - one) > np.sum((own - one) ** 2) / 3 for one in others]
        nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(pen) + 1,) * 2)
        ink = ink & cv2.morphologyEx(ink & np.all([ink > 0, *mine], axis=0), cv2.MORPH_CLOSE, nib)
        if np.linalg.norm(own - usual) > OTHER_HUE:
            return ink
    if not ink[strips].any() or (path := follow(ink, darkness)) is None:
        return ink
    places = np.rint(path.points).astype(np.int32).clip(0, np.array(ink.shape) - 1)
    in_print, ways = strips[*places.T], path.directions(2.0)
    crossing = [
        places[stroke][_own_stretch(in_print[stroke], ways[stroke]), ::-1].copy()
        for stroke in path.strokes
        if not in_print[stroke].all()
    ]
    followed = cv2.polylines(np.zeros_like(ink), crossing, False, (1,), round(path.pen))
    return np.asarray(ink & (followed | ~strips), np.uint8)


def _own_stretch(in_print: Mask, directions: Floats) -> slice:
    """Of a stroke: from where it leaves the print to where it last enters it, and on at either
    end for as far as it runs smoothly.
    """
    around = np.pad(directions, ((BEND_REACH, BEND_REACH), (0, 0)), "edge")
    turns = np.vecdot(around[2 * BEND_REACH :], around[: -2 * BEND_REACH])
    bends, clear = np.flatnonzero(turns < SHARP_BEND), np.flatnonzero(~in_print)
    first = bends[bends < clear[0]].max(initial=0)
    return slice(first, bends[bends > clear[-1]].min(initial=len(turns)) + 1)


def without_box_sides(ink: Bytes, corners: Floats, pen: float) -> Bytes:
    """The ink less the upright lines at either end of it that are too short to pass for ruling.

    Each is ruler-straight, and either meets one of the printed lines' `corners` or is as tall as
    all the ink, as the edge of a crop is.
    """
    left, _, width, height = cv2.boundingRect(ink)
    tall = np.ones((round(SHORTEST_SIDE * pen) | 1, 1), np.uint8)
    wider = cv2.dilate(ink, np.ones((1, 3), np.uint8))
    _, runs, stats, _ = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(wider, cv2.MORPH_OPEN, tall) & ink
    )
    for run, (x, y, across, down, _) in enumerate(stats[1:], 1):
        inset = min(x - left, left + width - x - across)
        tips = np.array([(y, x + across / 2), (y + down, x + across / 2)])
        cornered = (np.abs(tips[:, None] - corners).max(axis=2) < CORNER_REACH * pen).any()
        is_edge = inset < pen and down > FULL_HEIGHT * height
        if not ((cornered and inset < OUTERMOST * width) or is_edge):
            continue
        rows, columns = np.nonzero(runs == run)
        counts = np.bincount(rows, minlength=len(ink))
        own = np.flatnonzero(counts)
        middles = np.bincount(rows, columns)[own] / counts[own]
        straight = np.polyval(np.polyfit(own, middles, 1), np.arange(len(ink)))
        if np.quantile(np.abs(middles - straight[own]), 0.8) < (
            SIDE_STRAY if cornered else EDGE_STRAY
        ):
            aside = np.abs(np.arange(ink.shape[1]) - straight[:, None])
            side = (aside < np.median(counts[own]) / 2 + 1.5) & (counts > 0)[:, None]
            rest = ink & ~side
            bridge = np.ones((1, 2 * round(np.median(counts[own])) + 5), np.uint8)
            ink = ink & cv2.morphologyEx(rest, cv2.MORPH_CLOSE, bridge)
    return ink


def _hues(pixels: Bytes, darkness: Bytes) -> Floats:
    """Each channel's share of the light that the ink absorbs."""
    paper = np.median(pixels[darkness <= np.median(darkness)], axis=0) + 1
    absorbed = np.asarray(cv2.blur(np.abs(1 - pixels / paper.astype(np.float32)), (3, 3))) + 0.01
    return np.asarray(absorbed / absorbed.sum(axis=2, keepdims=True))
