"""Find the sheet among scanner borders or on a desk, and undo a photograph's perspective."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats
from writerid_gui.ink.paper import COARSE, percentile

SHARP_STEP = 1.22
"""Brightness changes by more than this across a sheet's edge, and by less across a shadow."""
BLACK = 0.2
"""Background below this share of the paper's brightness is a border or a hole, not shade."""
STEP_NOISE, PAPER_PERCENTILE = 4, 95
MARGIN = (7, 7)
"""In coarse pixels. What is off the paper is grown by this."""
NEARLY_ALL, SMALLEST_SHEET = 0.85, 0.1
"""Shares of the picture."""
CORNER_TOLERANCE, FOUR_SIDED = 0.02, 0.95
"""Shares of the outline's length, and of its area that four corners must hold."""
LEAST_PERSPECTIVE = 1.02
"""Opposite sides that differ by less are left as they are."""


@dataclass(frozen=True, eq=False)
class SheetOutline:
    outside: Bytes | None
    """1 off the paper, reduced by COARSE; None where all is paper."""
    flatten: Floats | None
    """A homography of (row, column) that makes a photographed sheet rectangular."""


def find_sheet(paper: Bytes) -> SheetOutline:
    """`paper` is the background's brightness, with the writing already closed over."""
    square = np.ones((3, 3), np.uint8)
    steps = np.minimum(SHARP_STEP * np.arange(256) + STEP_NOISE, 255).astype(np.uint8)
    edges = cv2.dilate(paper, square) > cv2.LUT(cv2.erode(paper, square), steps)
    black = paper < int(np.ceil(BLACK * percentile(paper[::4, ::4], PAPER_PERCENTILE)))
    if not (edges.any() or black.any()):
        return SheetOutline(None, None)

    smooth = (~(edges | black)).astype(np.uint8)
    count, labels = cv2.connectedComponents(smooth, connectivity=4)
    light = np.bincount(labels.ravel(), np.square(paper, dtype=np.float32).ravel(), count)
    light[0] = 0
    outlines, _ = cv2.findContours(
        (labels == light.argmax()).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    hull = cv2.convexHull(np.vstack(outlines))
    outside = black.astype(np.uint8)
    flatten = None
    if _is_framed(np.asarray(hull)[:, 0], paper.shape):
        outside |= cv2.fillConvexPoly(np.ones_like(paper), hull, (0,))
        flatten = _flattening(np.asarray(hull), paper.shape)
    return SheetOutline(np.asarray(cv2.dilate(outside, np.ones(MARGIN, np.uint8))), flatten)


def _is_framed(hull: Floats, shape: tuple[int, ...]) -> bool:
    """A lit area that runs off three sides of the picture is bounded by a shadow, not a desk."""
    reaches = (hull.min(axis=0) <= 1).sum() + (hull.max(axis=0) >= np.array(shape[::-1]) - 2).sum()
    share = cv2.contourArea(hull) / (shape[0] * shape[1])
    return bool(share > NEARLY_ALL or (reaches <= 2 and share > SMALLEST_SHEET))


def _flattening(hull: Floats, shape: tuple[int, ...]) -> Floats | None:
    quad = np.asarray(cv2.approxPolyDP(hull, CORNER_TOLERANCE * cv2.arcLength(hull, True), True))[
        :, 0
    ]
    if len(quad) != 4 or cv2.contourArea(quad) < FOUR_SIDED * cv2.contourArea(hull):
        return None
    corners = quad[:, ::-1].astype(np.float32)
    if (corners <= 1).any() or (corners >= np.array(shape) - 2).any():
        return None
    around = corners - corners.mean(axis=0)
    corners = COARSE * corners[np.argsort(np.arctan2(around[:, 0], around[:, 1]))]
    top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    if max(top / bottom, bottom / top, left / right, right / left) < LEAST_PERSPECTIVE:
        return None
    height, width = (left + right) / 2, (top + bottom) / 2
    flat = np.array([(0, 0), (0, width), (height, width), (height, 0)], np.float32)
    return np.asarray(cv2.getPerspectiveTransform(corners, flat), np.float64)
