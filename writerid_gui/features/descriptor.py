"""The default descriptor: stroke shapes at two sizes, beside LPQ at several windows.

The shapes are of the writing with its slant and width taken out. The texture is of the writing
as it stands, so it helps to rank an undisguised hand, and no ratio rests on it.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, unit
from writerid_gui.features.lpq import CODES, code_counts
from writerid_gui.features.quarters import QUARTERS, quarters_of
from writerid_gui.features.symmetry import PARTS, by_symmetry, by_word
from writerid_gui.features.texture import Canvas, redraw
from writerid_gui.features.vlad import Pooled, Vocabulary, pool, share_out
from writerid_gui.ink.posture import straightened
from writerid_gui.ink.strokes import Strokes

CELLS = (3.5, 7.0)
WORDS, DIMENSIONS = 128, 64
MOST_POINTS = 5000
WINDOWS = (5, 9, 15)
TEXTURE_WEIGHT = 0.3
ROOT = 0.3
WORD_EVENING = 0.7
SHAPE_LENGTH = len(CELLS) * WORDS * DIMENSIONS
LENGTH = SHAPE_LENGTH + len(WINDOWS) * CODES
BLOCKS = tuple(
    slice(*ends) for ends in pairwise([*range(0, SHAPE_LENGTH + 1, SHAPE_LENGTH // PARTS), LENGTH])
)
"""The four parts of the shapes, by their symmetry, and then the texture."""


@dataclass(frozen=True, eq=False)
class Codebook:
    vocabularies: tuple[Vocabulary, ...]
    usual_texture: Floats

    @property
    def signs(self) -> Floats:
        """(sizes, PARTS, DIMENSIONS)."""
        return np.array([vocabulary.signs for vocabulary in self.vocabularies])


@dataclass(frozen=True, eq=False)
class Shapes:
    at: Integers
    """Which points of the strokes they were taken at."""
    pooled: tuple[Pooled, ...]
    """At each size, by quarter of the writing."""
    codebook: Codebook

    @property
    def by_quarter(self) -> Floats:
        """(QUARTERS, sizes, WORDS, DIMENSIONS) sums."""
        return np.stack([one.by_part for one in self.pooled], axis=1)

    def vectors(self, sums: Floats) -> Floats:
        """SHAPE_LENGTH numbers of unit length, for each (sizes, WORDS, DIMENSIONS) of sums."""
        parts = unit(by_symmetry(evened(sums), self.codebook.signs)) / np.float32(np.sqrt(PARTS))
        return parts.reshape(*parts.shape[:-2], SHAPE_LENGTH)

    def upside_down(self) -> "Shapes":
        """Those of the same points once the strokes are turned, when opposite quarters swap."""
        turned = map(Pooled.upside_down, self.pooled, self.codebook.vocabularies)
        pooled = (replace(one, by_part=np.roll(one.by_part, 2, axis=0)) for one in turned)
        return replace(self, pooled=tuple(pooled))


@dataclass(frozen=True, eq=False)
class Description:
    shapes: Shapes
    points: Floats
    """Where the shapes were taken, in the standard frame."""
    canvas: Canvas
    codes: tuple[Bytes, ...]
    vector: Floats
    """LENGTH numbers of unit length."""


def describe(strokes: Strokes, codebook: Codebook) -> Description:
    """The default descriptor, with all that went into it."""
    return with_texture(strokes, pooled_shapes(strokes, codebook))


def with_texture(strokes: Strokes, shapes: Shapes) -> Description:
    """The description of strokes whose shapes are pooled already."""
    canvas = redraw(strokes)
    codes = tuple(canvas.codes(window) for window in WINDOWS)
    departure = evened((texture(codes) - shapes.codebook.usual_texture)[None])[0]
    of_shapes = shapes.vectors(shapes.by_quarter.sum(axis=0))
    vector = unit(np.concatenate([of_shapes, TEXTURE_WEIGHT * departure]))
    return Description(shapes, strokes.spine[shapes.at], canvas, codes, vector)


def pooled_shapes(strokes: Strokes, codebook: Codebook) -> Shapes:
    """The shapes along the straightened strokes, pooled at each size."""
    upright, source = straightened(strokes)
    at = upright.spread(MOST_POINTS)
    quarter_of = quarters_of(strokes.spine[source[at]])
    by_size = np.hsplit(upright.neighbourhoods(at, *CELLS), len(CELLS))
    pooled = tuple(
        pool(neighbourhoods, vocabulary, quarter_of, QUARTERS)
        for neighbourhoods, vocabulary in zip(by_size, codebook.vocabularies, strict=True)
    )
    return Shapes(source[at], pooled, codebook)


def texture(codes: tuple[Bytes, ...]) -> Floats:
    """The square-rooted histograms of each window's codes. Finer blocks would record layout."""
    counts = np.array([code_counts(image) for image in codes])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return np.sqrt(np.asarray(shares, np.float32)).ravel()


def attribute(description: Description, shares: Floats) -> tuple[Floats, Floats]:
    """Places in the standard frame, and how much of a score with these shares comes from each."""
    shapes, vector = description.shapes, description.vector[:SHAPE_LENGTH]
    codebook, sums = shapes.codebook, evened(shapes.by_quarter.sum(axis=0))
    parts = by_symmetry(sums, codebook.signs).ravel()
    worth = np.divide(shares[:SHAPE_LENGTH], parts, out=np.zeros_like(vector), where=parts != 0)
    by_size = sums * by_word(worth, codebook.signs)
    sized = zip(shapes.pooled, codebook.vocabularies, by_size, strict=True)
    of_shapes = np.sum([share_out(*one) for one in sized], axis=0)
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
    """(..., words, d) sums with no number and no word left to outweigh the others: a shape that
    is repeated often says more about the text, or about leftover ruling, than about the writer.
    """
    sizes = np.abs(sums, dtype=np.float32).reshape(1, -1)
    roots = np.copysign(cv2.pow(sizes, ROOT).reshape(sums.shape), sums)  # thrice NumPy's speed
    squares = np.vecdot(roots, roots)[..., None] + np.float32(1e-12)
    weights = squares ** np.float32(-WORD_EVENING / 2)
    roots *= weights / np.sqrt((squares * weights**2).sum(axis=-2, keepdims=True))
    return np.asarray(roots)
