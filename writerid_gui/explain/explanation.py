"""Why a writer scores as they do. Coordinates are (row, column) in each original page."""

from dataclasses import dataclass

from writerid_gui.arrays import Box, Bytes, Floats, Point

Outline = tuple[Point, ...]


@dataclass(frozen=True, eq=False)
class Heat:
    """The score, shared out over the questioned strokes."""

    points: Floats
    """(n, 2) places on the questioned page."""
    weights: Floats
    """(n,) positive where a stroke speaks for the writer; plus `baseline`, the score."""
    baseline: float
    """The part of the score that belongs to no stroke."""
    image: Floats
    """Smoothed weights from -1 to 1 on the analysed ink, 0 elsewhere. It covers the page."""


@dataclass(frozen=True)
class LetterPair:
    """Alike letterforms, as boxes to cut from the two originals."""

    questioned: Box
    known: Box
    similarity: float


@dataclass(frozen=True, eq=False)
class GridBlock:
    """One cell of the ML-LPQ grid on both pages."""

    level: int
    row: int
    column: int
    questioned_outlines: tuple[Outline, ...]
    """One, unless writing was levelled apart: then one for each body of it that is in the cell."""
    known_outlines: tuple[Outline, ...]
    questioned_histogram: Floats
    """256 bins that sum to 1, or all 0 for a block with no writing."""
    known_histogram: Floats
    distance: float
    """Hellinger distance between the two, from 0 to 1."""
    contribution: float
    """Score points that come from the questioned writing in this block."""


@dataclass(frozen=True, eq=False)
class CodeImage:
    """Every pixel's LPQ code, 0 on blank paper. It stretches over the page."""

    codes: Bytes


@dataclass(frozen=True, eq=False)
class Explanation:
    """One questioned page against one of a writer's known pages.

    `score`, `heat` and the blocks' contributions concern the writer, with all their pages.
    """

    score: float
    heat: Heat
    pairs: tuple[LetterPair, ...]
    """The most telling first."""
    blocks: tuple[GridBlock, ...]
    """Level by level, row by row."""
    questioned_codes: CodeImage
    known_codes: CodeImage
