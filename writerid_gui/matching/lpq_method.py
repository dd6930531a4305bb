"""The paper's method: ML-LPQ histograms, compared by a plain distance."""

from dataclasses import dataclass, fields

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.errors import WriterIdError
from writerid_gui.features.descriptor import per_pixel
from writerid_gui.features.lpq import CODES, block_histograms, blocks
from writerid_gui.features.packing import HEADER, with_header
from writerid_gui.features.texture import redraw
from writerid_gui.ink.strokes import Strokes
from writerid_gui.matching.gallery import Each, Grouping, Known, Memo
from writerid_gui.matching.method import Described, ink_version
from writerid_gui.matching.nearest import AGREEMENTS, Measure, NearestGallery, WhitenedMeasure

FALLING = 0.02
"""Each level counts this much of the one above: finer blocks mostly record layout."""
CHOICES: dict[str, tuple[int | str, ...]] = {
    "window": tuple(range(3, 42, 2)),
    "levels": tuple(range(1, 7)),
    "distance": ("whitened", *AGREEMENTS),
    "weights": ("falling", "equal"),
}


@dataclass(frozen=True)
class LpqMethod:
    window: int = 11
    levels: int = 3
    distance: str = "whitened"
    weights: str = "falling"
    """Or "equal": every histogram counts alike, as when the paper joins them end to end."""

    @classmethod
    def from_settings(cls, text: str) -> "LpqMethod":
        """From text such as "window=25,levels=3"."""
        settings = {}
        for setting in filter(None, text.replace(" ", "").split(",")):
            key, _, value = setting.partition("=")
            if key not in CHOICES:
                raise WriterIdError(f"ml-lpq has no setting {key!r}; it has {', '.join(CHOICES)}.")
            allowed = {str(choice): choice for choice in CHOICES[key]}
            if value not in allowed:
                raise WriterIdError(f"ml-lpq's {key} must be one of {', '.join(allowed)}.")
            settings[key] = allowed[value]
        return cls(**settings)  # type: ignore[arg-type]

    @property
    def name(self) -> str:
        changed = [f.name for f in fields(self) if getattr(self, f.name) != f.default]
        return f"ml-lpq:{','.join(f'{key}={getattr(self, key)}' for key in changed)}".rstrip(":")

    @property
    def version(self) -> str:
        return f"ml-lpq-{ink_version()}-w{self.window}-l{self.levels}"

    def row(self, strokes: Strokes, described: Described) -> Bytes:
        histograms = block_histograms(redraw(strokes).codes(self.window), self.levels)
        body = np.sqrt(histograms).astype("<f2").ravel().view(np.uint8)
        return with_header(strokes.letters, 1, body)

    def vectors(self, rows: Bytes, which: Integers) -> Floats:
        return np.ascontiguousarray(rows[which, HEADER:]).view("<f2").astype(np.float32)

    def products(self, rows: Bytes, which: Integers, query: Floats) -> Floats:
        return self.vectors(rows, which) @ query

    def gallery(
        self, known: Known, fitted: Integers, memo: Memo | None = None, each: Each = map
    ) -> NearestGallery:
        levels = np.arange(1.0, self.levels + 1)
        weights = levels**2 if self.weights == "equal" else FALLING**levels
        measure = Measure(self.distance, weights / weights.sum())
        if self.distance == "whitened":
            measure = WhitenedMeasure.fit(measure, known.vectors.take(fitted))
        typical = known.vectors.take(fitted[:: len(fitted) // 50 + 1])
        return NearestGallery(measure, known.vectors, Grouping(known.writer_ids), typical)

    def condensed(self, vectors: Floats) -> tuple["LpqMethod", Floats]:
        return self, vectors

    def attribute(
        self, strokes: Strokes, described: Described, shares: Floats
    ) -> tuple[Floats, Floats]:
        canvas = redraw(strokes)
        codes = canvas.codes(self.window)
        weights = np.zeros(codes.shape, np.float32)
        cells = blocks(codes.shape, self.levels)
        for (*_, area), of_block in zip(cells, shares.reshape(-1, CODES), strict=True):
            weights[area] += per_pixel(codes[area], of_block)
        return canvas.in_frame(np.argwhere(weights)), weights[weights != 0]
