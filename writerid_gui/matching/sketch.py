"""Writing in the form in which it is laid over other writing, and that form as bytes."""

from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.letters import TOO_LITTLE
from writerid_gui.ink.level import turning
from writerid_gui.ink.orientation import strokes_of
from writerid_gui.ink.outlines import smooth_edges, trace
from writerid_gui.ink.strokes import EDGE_PER_LETTER, STEP, Strokes, corner
from writerid_gui.matching.packed_strokes import compressed, decompressed, packed, unpacked
from writerid_gui.matching.registration import CELL, TILE, Bins
from writerid_gui.matching.stems import SHAPE, Stems

LEAST_SIZED = 40
"""Ink of unknown size is enlarged until it is as long as this many letters."""
USUAL_PEN = 3.0
"""In the standard frame. Longer writing of unknown size is sized by its pen."""
TURNS, WIDTHS = range(0, 360, 20), (0.8, 1.0, 1.25)
CHORD, BENT = 32, 3.0
"""An outline is bent where it lies BENT from the middle of a chord of this many points."""
_AS_IT_IS = np.eye(3)


@dataclass(frozen=True, eq=False)
class Sketch:
    strokes: Strokes
    """Every other point, in the standard frame but with no negative coordinate."""
    stems: Stems
    bands: Floats
    """(n, 11): a first and last row, and the homography from them to the original's pixels. The
    last band that holds a row counts, since a block that ran its own way has one of its own.
    """
    is_enlarged: bool = False
    """To about twice a page's scale, at which a signature's fine detail tells a paste."""

    @classmethod
    def of(cls, handwriting: Handwriting) -> "Sketch":
        to_page = handwriting.to_page
        moved = [(one.top, one.bottom, to_page @ one.to_main) for one in handwriting.blocks]
        return cls._of(handwriting.strokes, [(-np.inf, np.inf, to_page), *moved])

    @classmethod
    def of_ink(cls, ink: Mask, to_page: Floats = _AS_IT_IS) -> "Sketch":
        """Returns that of writing lifted from its page, or raises NoHandwritingError.

        `to_page` is a homography from the mask's pixels. Print that two forms share coincides, so
        one of any pair must be free of it.
        """
        mask = np.ascontiguousarray(ink, np.uint8)
        outlines = trace(mask)
        rough = smooth_edges(outlines, mask, STEP) if outlines.shape_count else None
        if rough is None or len(rough.points) < CHORD:
            raise NoHandwritingError(TOO_LITTLE)
        edge = len(rough.points) * STEP
        by_length, by_pen = LEAST_SIZED * EDGE_PER_LETTER / edge, USUAL_PEN * edge / 2 / mask.sum()
        scale = max(by_length, by_pen)
        strokes = strokes_of(smooth_edges(outlines, mask, STEP / scale), np.eye(3)).scaled(scale)
        band = -np.inf, np.inf, to_page @ np.diag([1 / scale, 1 / scale, 1])
        return replace(cls._of(strokes, [band]), is_enlarged=bool(by_length > by_pen))

    @classmethod
    def _of(cls, strokes: Strokes, bands: list[tuple[float, float, Floats]]) -> "Sketch":
        """Through the stored form, so that a page gives the same questioned as enrolled."""
        top, left = corner(strokes.spine[::2])
        shift = np.array([(1, 0, top), (0, 1, left), (0, 0, 1)])
        rows = [(first - top, last - top, *(to @ shift).flat) for first, last, to in bands]
        kept = unpacked(packed(strokes, 2), 2 * strokes.step)
        return cls(kept, Stems.of(kept), np.array(rows))

    def to_page(self, points: Integers) -> Floats:
        """Returns the homography to the original's pixels that holds for most of these points."""
        row = np.median(self.strokes.spine[points, 0])
        holding = (self.bands[:, 0] <= row) & (row <= self.bands[:, 1])
        return np.asarray(self.bands[holding][-1, 2:].reshape(3, 3))

    @cached_property
    def tiles(self) -> Bins:
        return Bins.of(self.strokes, TILE)

    @cached_property
    def cells(self) -> Bins:
        return Bins.of(self.strokes, CELL)

    @cached_property
    def bends(self) -> Floats:
        """From 0 on a ruled line to 1 where the outline is plainly not straight."""
        spine, half = self.strokes.spine, CHORD if self.is_enlarged else CHORD // 2
        ends = np.roll(spine, half, axis=0) + np.roll(spine, -half, axis=0)
        down, right = (ends / 2 - spine).T
        return np.asarray(np.minimum((down**2 + right**2) / BENT**2, 1))

    @cached_property
    def stems_every_way(self) -> Stems:
        """Those that it would have if it were turned or stretched."""
        views = [np.diag([1, width]) @ turning(turn)[:2, :2] for turn in TURNS for width in WIDTHS]
        return Stems.of(self.strokes, views)

    @cached_property
    def halved(self) -> "Sketch":
        """Every other point at half the size, where a tracing's wander is within reach."""
        kept = self.strokes.only(np.arange(0, len(self.strokes.spine), 2))
        kept = replace(kept, spine=kept.spine / 2)
        return Sketch(kept, Stems.of(kept), self.bands[:0])

    def to_bytes(self, with_stems: bool = True) -> bytes:
        """Without its stems it is far smaller, and takes a little longer to read."""
        stems, kept = self.stems, slice(None if with_stems else 0)
        stored = _Stored(
            self.strokes.step,
            compressed(self.strokes),
            stems.frames[kept].astype("<f4").tobytes(),
            stems.on_left[kept].tobytes(),
            (stems.shapes[kept, ::2] | stems.shapes[kept, 1::2] << 4).tobytes(),
            self.bands.astype("<f8").tobytes(),
        )
        return msgspec.msgpack.encode(stored)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Sketch":
        stored = msgspec.msgpack.decode(data, type=_Stored)
        pairs = np.frombuffer(stored.shapes, np.uint8)
        stems = Stems(
            np.frombuffer(stored.frames, "<f4").reshape(-1, 2, 3),
            np.frombuffer(stored.on_left, np.bool_),
            np.column_stack([pairs & 15, pairs >> 4]).reshape(-1, SHAPE),
        )
        strokes = decompressed(stored.strokes, stored.step)
        stems = stems if stored.frames else Stems.of(strokes)
        return cls(strokes, stems, np.frombuffer(stored.bands, "<f8").reshape(-1, 11))


class _Stored(msgspec.Struct, array_like=True):
    step: float
    strokes: bytes
    frames: bytes
    on_left: bytes
    shapes: bytes
    bands: bytes
