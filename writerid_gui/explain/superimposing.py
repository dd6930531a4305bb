"""The picture of an overlay: two pieces of writing in one level frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Box, Bytes, Floats
from writerid_gui.explain.cutting import warped
from writerid_gui.explain.overlay import Alignment, align, darkness, tracing
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.level import turned
from writerid_gui.ink.preparation import Region

FRAME_SIDE = 1100
MARGIN = 0.06
LOWER_INK, UPPER_INK = (0, 130, 215), (240, 105, 0)
"""Blue and orange, which make near black where they coincide."""


@dataclass(frozen=True, eq=False)
class Piece:
    pixels: Bytes
    """Of the whole page."""
    box: Box
    handwriting: Handwriting | None
    """None for a page that could not be read, as a lone flourish may not be."""

    @property
    def rotation(self) -> int:
        """Quarter turns only, since a signature's own rise is part of it."""
        return 90 * round(self.handwriting.preparation.rotation / 90) if self.handwriting else 0


@dataclass(frozen=True, eq=False)
class Superimposed:
    lower: Bytes
    upper: Bytes
    """Both are 0 on paper and 255 on ink."""
    alignment: Alignment

    def moved(self, down: float, right: float, turn: float, zoom: float) -> Bytes:
        """The upper one, shifted and then turned anticlockwise and enlarged about the middle."""
        rows, columns = self.upper.shape
        matrix = np.asarray(cv2.getRotationMatrix2D((columns / 2, rows / 2), turn, zoom))
        matrix[:, 2] += right, down
        return np.asarray(cv2.warpAffine(self.upper, matrix, (columns, rows)))


def superimposed(lower: Piece, upper: Piece) -> Superimposed:
    """One piece fitted over the other. Raises NoHandwritingError where a box holds too little."""
    tracings = [tracing(one.pixels, one.box, one.handwriting) for one in (lower, upper)]
    alignment = align(tracings[0], tracings[1], upper.rotation - lower.rotation)
    level = np.c_[turned(np.eye(2), lower.rotation).T, (0, 0)]
    maps = level, level[:, :2] @ alignment.matrix
    corners = np.vstack(
        [
            np.c_[Region.from_box(one.box).corners, np.ones(4)] @ to_level.T
            for one, to_level in zip((lower, upper), maps, strict=True)
        ]
    )
    margin = MARGIN * np.ptp(corners, axis=0).max()
    origin, size = corners.min(axis=0) - margin, np.ptp(corners, axis=0) + 2 * margin
    zoom = FRAME_SIDE / size.max()
    rows, columns = np.ceil(zoom * size).astype(int).tolist()

    def layer(piece: Piece, to_level: Floats) -> Bytes:
        box = piece.box
        ink = darkness(piece.pixels[box[0] : box[2], box[1] : box[3]])
        paper, solid = np.percentile(ink, (60, 99.5))
        ink = np.asarray(np.clip((ink - paper) * 255 / max(solid - paper, 20), 0, 255), np.uint8)
        to_frame = zoom * np.c_[to_level[:, :2], to_level @ (*box[:2], 1) - origin]
        return warped(ink, to_frame, (rows, columns))

    return Superimposed(layer(lower, maps[0]), layer(upper, maps[1]), alignment)


def in_two_colours(lower: Bytes, upper: Bytes, balance: float = 0.5) -> Bytes:
    """Both in one picture. `balance` fades from the lower alone at 0 to the upper alone at 1."""

    def tinted(ink: Bytes, colour: tuple[int, int, int], strength: float) -> Bytes:
        ramp = 255 - np.outer(np.arange(256) / 255 * min(strength, 1), 255 - np.array(colour))
        return np.asarray(cv2.LUT(cv2.merge([ink] * 3), ramp.astype(np.uint8)[None]))

    below, above = tinted(lower, LOWER_INK, 2 - 2 * balance), tinted(upper, UPPER_INK, 2 * balance)
    return np.asarray(cv2.multiply(below, above, scale=1 / 255))


def verdict_text(alignment: Alignment) -> str:
    """Returns what follows "At the best fit, "."""
    if not (found := alignment.coincidence):
        return (
            "the strokes lie no closer than two acts of writing can. That does not rule out an "
            "imitation or a loose tracing."
        )
    share = f"{max(found.share, found.known_share):.0%} of the strokes coincide"
    if alignment.verdict == "too little":
        return f"{share}, but writing as short and simple as this can coincide by chance."
    subject = "One" if found.is_whole else "Unless that part is print, it"
    return (
        f"{share}: too exactly for two acts of writing. {subject} may be a copy or a tracing of "
        "the other, or both of a third."
    )
