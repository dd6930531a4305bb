"""Recognise a page as a rescan, photograph or crop of another.

Nobody writes the same words twice so that the strokes lie on one another. Rare local shapes
propose how the two pages overlay, and the strokes themselves then confirm it.
"""

import zlib
from dataclasses import dataclass

import cv2
import msgspec
import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.features.descriptor import WORDS, Description
from writerid_gui.features.texture import ZOOM
from writerid_gui.ink.handwriting import mapped

LIKENESS = 0.7
"""The descriptors of a page and its copy have at least this cosine."""
MOST_PAIRS = 1200
FEWEST_AGREEING = 20
COINCIDING = 0.86
"""The share of strokes that must lie on the other page's. One writer's repeats stay far below."""


@dataclass(frozen=True, eq=False)
class Sketch:
    """A page's strokes in brief, in the pixels of its redrawn canvas."""

    points: Floats
    words: Integers
    ink: Mask

    @classmethod
    def of(cls, description: Description) -> "Sketch":
        fine, coarse = (pooled.nearest[:, 0] for pooled in description.pooled)
        points = np.rint((description.points - description.canvas.origin) * ZOOM)
        return cls(points, fine * WORDS + coarse, description.canvas.image > 0)

    def to_bytes(self) -> bytes:
        marks = np.column_stack([self.points, self.words]).astype("<u2").tobytes()
        ink = zlib.compress(np.packbits(self.ink).tobytes(), 1)
        return msgspec.msgpack.encode((marks, *self.ink.shape, ink))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Sketch":
        packed, rows, columns, ink = msgspec.msgpack.decode(
            data, type=tuple[bytes, int, int, bytes]
        )
        marks = np.frombuffer(packed, "<u2").reshape(-1, 3)
        bits = np.frombuffer(zlib.decompressobj().decompress(ink, 10**7), np.uint8)
        mask = np.unpackbits(bits)[: rows * columns].reshape(rows, columns).view(np.bool_)
        return cls(marks[:, :2].astype(np.float32), marks[:, 2].astype(np.int64), mask)


def is_copy(one: Sketch, other: Sketch) -> bool:
    mine, theirs = _alike_places(one, other)
    if len(mine) < FEWEST_AGREEING:
        return False
    _, agreeing = cv2.estimateAffinePartial2D(mine, theirs, None, cv2.RANSAC, 3.0, 400, 0.99, 0)
    if agreeing is None or agreeing.sum() < FEWEST_AGREEING:
        return False
    near = np.asarray(agreeing, np.bool_)[:, 0]
    # A photograph's perspective needs more freedom than a scan's turn and scale.
    for reach in (5.0, 4.0, 2.5):
        overlay = cv2.findHomography(mine[near], theirs[near])[0]
        if overlay is None or not 0.4 < np.linalg.det(overlay[:2, :2]) < 2.5:
            return False
        near = np.linalg.norm(mapped(mine, overlay) - theirs, axis=1) < reach
        if near.sum() < FEWEST_AGREEING:
            return False
    there = _coinciding(one.points, overlay, other.ink)
    back = _coinciding(other.points, np.linalg.inv(overlay), one.ink)
    return max(there, back) > COINCIDING and min(there, back) > 0.45


def _alike_places(one: Sketch, other: Sketch) -> tuple[Floats, Floats]:
    """Pairs of points with the same words, the rarest words first."""
    order = np.argsort(other.words.astype(np.uint16), kind="stable")  # which sorts by radix
    in_other = np.bincount(other.words, minlength=WORDS**2)
    first, counts = (in_other.cumsum() - in_other)[one.words], in_other[one.words]
    pairs = np.minimum(counts * np.bincount(one.words)[one.words], 2**16 - 1)
    rarest = np.argsort(pairs.astype(np.uint16), kind="stable")
    rarest = rarest[counts[rarest].cumsum() <= MOST_PAIRS]
    first, counts = first[rarest], counts[rarest]
    theirs = np.arange(counts.sum()) + np.repeat(first - (counts.cumsum() - counts), counts)
    return one.points[np.repeat(rarest, counts)], other.points[order[theirs]]


def _coinciding(points: Floats, overlay: Floats, ink: Mask) -> float:
    """Of the points that land within the other's writing, the share that land on its strokes."""
    rows, columns = np.rint(np.clip(mapped(points, overlay), -1, 1e6)).astype(np.int64).T
    inside = (rows >= 0) & (rows < ink.shape[0]) & (columns >= 0) & (columns < ink.shape[1])
    if inside.sum() < 0.05 * len(points) and inside.sum() < 200:
        return 0.0
    return float(ink[rows[inside], columns[inside]].mean())
