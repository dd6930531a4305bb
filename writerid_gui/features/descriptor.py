"""The default descriptor: stroke shapes at two sizes, beside LPQ at several windows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, unit
from writerid_gui.features.lpq import CODES, code_counts
from writerid_gui.features.quarters import QUARTERS, Quarters
from writerid_gui.features.texture import ZOOM, Canvas, redraw
from writerid_gui.features.vlad import Pooled, Vocabulary, pool, share_out
from writerid_gui.ink.strokes import Strokes
from writerid_gui.resources import learned

CELLS = (3.5, 7.0)
WORDS, DIMENSIONS = 128, 64
MOST_POINTS = 5000
WINDOWS = (5, 9, 15)
TEXTURE_WEIGHT = 0.3
ROOT = 0.3
WORD_EVENING = 0.7
SHAPE_LENGTH = len(CELLS) * WORDS * DIMENSIONS
LENGTH = SHAPE_LENGTH + len(WINDOWS) * CODES


@dataclass(frozen=True, eq=False)
class Model:
    vocabularies: tuple[Vocabulary, ...]
    usual_texture: Floats


@dataclass(frozen=True, eq=False)
class Description:
    at: Integers
    """Which points of the strokes the shapes were taken at."""
    points: Floats
    """Those, in the standard frame."""
    pooled: tuple[Pooled, ...]
    canvas: Canvas
    codes: tuple[Bytes, ...]
    code_counts: Integers
    """(QUARTERS, windows, CODES)."""
    model: Model
    vector: Floats = field(init=False)
    """LENGTH numbers of unit length."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "vector", self.vector_of(range(QUARTERS)))

    def vector_of(self, quarters: Sequence[int]) -> Floats:
        """The descriptor of these quarters of the writing alone."""
        chosen = list(quarters)
        departure = texture(self.code_counts[chosen].sum(axis=0)) - self.model.usual_texture
        parts = [evened(one.by_part[chosen].sum(axis=0)) for one in self.pooled]
        return unit(np.concatenate([*parts, TEXTURE_WEIGHT * evened(departure[None])]))


@cache
def shipped_model() -> Model:
    arrays = learned("descriptor")
    parts = zip(arrays["projections"], arrays["offsets"], arrays["words"], strict=True)
    return Model(tuple(Vocabulary(*part) for part in parts), arrays["usual_texture"])


def describe(strokes: Strokes, model: Model) -> Description:
    at = strokes.spread(MOST_POINTS)
    points = strokes.spine[at]
    quarters = Quarters.of(points)
    quarter_of = quarters.holding(points)
    pooled = tuple(
        pool(strokes.neighbourhoods(at, cell), vocabulary, quarter_of, QUARTERS)
        for cell, vocabulary in zip(CELLS, model.vocabularies, strict=True)
    )
    canvas = redraw(strokes)
    codes = tuple(canvas.codes(window) for window in WINDOWS)
    areas = quarters.areas(canvas.origin, ZOOM)
    counts = np.array([[code_counts(image[area]) for image in codes] for area in areas])
    return Description(at, points, pooled, canvas, codes, counts, model)


def texture(counts: Integers) -> Floats:
    """From (windows, CODES) counts. Only the first level: finer blocks record layout."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return np.sqrt(np.asarray(shares, np.float32)).ravel()


def attribute(description: Description, shares: Floats) -> tuple[Floats, Floats]:
    """Places in the standard frame, and how much of a score with these shares comes from each."""
    by_size = shares[:SHAPE_LENGTH].reshape(len(CELLS), -1)
    parts = zip(description.pooled, description.model.vocabularies, by_size, strict=True)
    of_shapes = np.sum([share_out(*part) for part in parts], axis=0)
    by_window = shares[SHAPE_LENGTH:].reshape(len(WINDOWS), CODES)
    of_pixels = np.sum(
        [per_pixel(*part) for part in zip(description.codes, by_window, strict=True)], axis=0
    )
    pixels: Integers = np.argwhere(of_pixels)
    places = np.vstack([description.points, description.canvas.in_frame(pixels)])
    return places, np.concatenate([of_shapes, of_pixels[of_pixels != 0]])


def per_pixel(codes: Bytes, shares: Floats) -> Floats:
    """Divide each code's share among the pixels that have it."""
    each = (shares / np.maximum(np.bincount(codes.ravel(), minlength=CODES), 1)).astype(np.float32)
    each[0] = 0
    return each[codes]


def evened(sums: Floats) -> Floats:
    """Flattened, with no number and no word (a row) left to outweigh the others: a shape that
    is repeated often says more about the text, or about leftover ruling, than about the writer.
    """
    roots = np.sign(sums) * np.abs(sums) ** ROOT
    roots /= (np.linalg.norm(roots, axis=1, keepdims=True) + 1e-9) ** WORD_EVENING
    return unit(roots.ravel())
