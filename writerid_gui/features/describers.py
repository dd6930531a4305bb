"""The ways to describe writing as a row of bytes, and to read such rows back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.features import descriptor, packing
from writerid_gui.features.descriptor import Codebook, Description
from writerid_gui.features.lpq import CODES, block_histograms, blocks
from writerid_gui.features.texture import redraw
from writerid_gui.ink.strokes import Strokes

FEATURES_VERSION = 7
"""Raise it with any change to ink/ or features/ that alters a descriptor: caches then rebuild."""

Described = Callable[[], Description]
"""Gives the default description of the same strokes, computing it at most once."""


class Describer(Protocol):
    @property
    def version(self) -> str:
        """Rows of one version are interchangeable."""

    @property
    def window(self) -> int:
        """Of the LPQ codes that are shown to the examiner."""

    def row(self, strokes: Strokes, described: Described, quality: float) -> Bytes: ...

    def vectors(self, rows: Bytes, which: Integers) -> Floats: ...

    def products(self, rows: Bytes, which: Integers, query: Floats) -> Floats: ...

    def attribute(
        self, strokes: Strokes, described: Described, shares: Floats
    ) -> tuple[Floats, Floats]:
        """Places in the standard frame, and how much of a score comes from each."""


@dataclass(frozen=True, eq=False)
class StrokeDescriber:
    codebook: Codebook
    ink_version: str
    window: int = descriptor.WINDOWS[1]

    @property
    def version(self) -> str:
        return f"strokes-{self.ink_version}"

    def row(self, strokes: Strokes, described: Described, quality: float) -> Bytes:
        return packing.pack(described().vector, strokes.letters, quality)

    def vectors(self, rows: Bytes, which: Integers) -> Floats:
        return packing.unpack(rows, which)

    def products(self, rows: Bytes, which: Integers, query: Floats) -> Floats:
        return packing.products(rows, which, query)

    def attribute(
        self, strokes: Strokes, described: Described, shares: Floats
    ) -> tuple[Floats, Floats]:
        return descriptor.attribute(described(), shares)


@dataclass(frozen=True)
class LpqDescriber:
    """The paper's ML-LPQ histograms, square-rooted."""

    window: int
    levels: int
    ink_version: str

    @property
    def version(self) -> str:
        return f"ml-lpq-{self.ink_version}-w{self.window}-l{self.levels}"

    def row(self, strokes: Strokes, described: Described, quality: float) -> Bytes:
        histograms = block_histograms(redraw(strokes).codes(self.window), self.levels)
        body = np.sqrt(histograms).astype("<f2").ravel().view(np.uint8)
        return packing.with_header(strokes.letters, quality, 1, body)

    def vectors(self, rows: Bytes, which: Integers) -> Floats:
        return np.ascontiguousarray(rows[which, packing.HEADER :]).view("<f2").astype(np.float32)

    def products(self, rows: Bytes, which: Integers, query: Floats) -> Floats:
        return self.vectors(rows, which) @ query

    def attribute(
        self, strokes: Strokes, described: Described, shares: Floats
    ) -> tuple[Floats, Floats]:
        canvas = redraw(strokes)
        codes = canvas.codes(self.window)
        weights = np.zeros(codes.shape, np.float32)
        cells = blocks(codes.shape, self.levels)
        for (*_, area), of_block in zip(cells, shares.reshape(-1, CODES), strict=True):
            weights[area] += descriptor.per_pixel(codes[area], of_block)
        return canvas.in_frame(np.argwhere(weights)), weights[weights != 0]
