"""The default method: stroke shapes and LPQ, whitened by the collection."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.features import packing
from writerid_gui.features.descriptor import WINDOWS, attribute, shipped_model
from writerid_gui.ink.strokes import Strokes
from writerid_gui.matching.gallery import Each, Known, Memo
from writerid_gui.matching.method import Described, ink_version
from writerid_gui.matching.whitened import WhitenedGallery, Whitening
from writerid_gui.resources import learned


@cache
def _background() -> Floats:
    arrays = learned("background")
    return arrays["levels"] * arrays["steps"]


@dataclass(frozen=True, eq=False)
class StrokeMethod:
    own_background: Floats | None = None
    name: str = "strokes"
    window: int = WINDOWS[1]

    @property
    def version(self) -> str:
        return f"strokes-{ink_version()}"

    @property
    def background(self) -> Floats:
        """The main ways in which writers vary. They join every fit, even one of three pages."""
        return _background() if self.own_background is None else self.own_background

    def row(self, strokes: Strokes, described: Described) -> Bytes:
        return packing.pack(described().vector, strokes.letters)

    def vectors(self, rows: Bytes, which: Integers) -> Floats:
        return packing.unpack(rows, which)

    def products(self, rows: Bytes, which: Integers, query: Floats) -> Floats:
        return packing.products(rows, which, query)

    def gallery(
        self, known: Known, fitted: Integers, memo: Memo | None = None, each: Each = map
    ) -> WhitenedGallery:
        vectors = np.vstack([self.background, known.vectors.take(fitted)])
        if memo:
            return WhitenedGallery.of(Whitening(vectors, memo.fit), known, memo.pages, each)
        return WhitenedGallery.of(Whitening.fit(vectors), known, None, each)

    def condensed(self, vectors: Floats) -> tuple["StrokeMethod", Floats]:
        """Scores depend only on inner products, which a Cholesky factor's rows preserve."""
        together = np.vstack([self.background, vectors])
        gram = (together @ together.T).astype(np.float64)
        gram[np.diag_indices_from(gram)] += 1e-4  # copies would make it singular
        short = np.linalg.cholesky(gram).astype(np.float32)
        return StrokeMethod(short[: len(self.background)]), short[len(self.background) :]

    def attribute(
        self, strokes: Strokes, described: Described, shares: Floats
    ) -> tuple[Floats, Floats]:
        return attribute(described(), shipped_model(), shares)
