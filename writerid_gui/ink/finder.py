"""Recognise handwriting among a page's marks. packaging/training/finder/ trains the weights."""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, Mask
from writerid_gui.compiled import kernel
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink import shapes
from writerid_gui.ink.letters import ROUGH_SAMPLING
from writerid_gui.ink.level import levelling_turn
from writerid_gui.ink.network import HANDWRITING, PRINT, Operations, votes
from writerid_gui.ink.outlines import Edges, Outlines, smooth_edges
from writerid_gui.ink.paper import Marks
from writerid_gui.ink.pieces import LONGEST, Pieces, cut_into_pieces
from writerid_gui.resources import RESOURCES

WEIGHTS = RESOURCES / "finder" / "weights.npz"
SIZES = (15.0, 150.0)
"""In pixels. The typical mark of a cluttered page may be a speck or a sprawl."""
MARKS_ALONG_A_PAGE = 170
MOST_POINTS = 1_200_000
LEAST_CUT = 1.5 * LONGEST
"""In edge points. A smaller part of a mark shares the fate of the rest."""
SURE_MARGIN = 0.2
"""From even odds."""
GLANCED_PIECES, LONGEST_STRIDE, FEWEST_GLANCES = 400, 5, 3
"""A first look is at about so many pieces, but at one in so many, and so many of each outline."""
CLEAR, MOST_UNCLEAR = 0.1, 0.02
"""A piece is clear with a chance this near its mark's verdict. Every piece is looked at if those
that are not come to this share of the handwriting.
"""
NAMED_PRINT = 20
"""The odds for print, in naming what is left out. Beside large writing, type looks much like a
pattern, whereas a pattern looks nothing like type.
"""
WIDEST_STROKE = 1.5
"""In pen widths."""


@dataclass(frozen=True, eq=False)
class Survey:
    """A page's marks, measured. Lengths are in the pixels of `mask`."""

    mask: Bytes
    outlines: Outlines
    edges: Edges
    size: float
    turn: float
    pieces: Pieces


@dataclass(frozen=True, eq=False)
class Verdict:
    """For each edge point of a survey."""

    kinds: Integers
    chances: Floats
    """That it is handwriting."""


def size_in_range(size: float, mask: Bytes) -> float:
    """The nearest size at which the finder may look at this page."""
    return float(np.clip(size, max(SIZES[0], max(mask.shape) / MARKS_ALONG_A_PAGE), SIZES[1]))


def survey(
    pixels: Bytes, marks: Marks, mask: Bytes, outlines: Outlines, size: float
) -> Survey | None:
    """Looks at the marks as if a typical one were of this size. None if there are next to none."""
    size = size_in_range(size, mask)
    if len(outlines.pixels) * ROUGH_SAMPLING / size > MOST_POINTS:
        raise NoHandwritingError("This looks like a picture or a pattern, not a written page.")
    edges = smooth_edges(outlines, mask, size / ROUGH_SAMPLING)
    if len(edges.points) < ROUGH_SAMPLING:
        return None
    turn = levelling_turn(edges.points, size)
    pieces = cut_into_pieces(pixels, marks, mask, outlines, edges, turn)
    return Survey(mask, outlines, edges, size, turn, pieces)


def judge(surveyed: Survey, prior: Floats | float = 0.0) -> Verdict:
    """What each edge point is. `prior` is added to each piece's log odds of being handwriting."""
    pieces = surveyed.pieces
    lengths, mark = pieces.lengths, pieces.groups["mark"]
    for stride in sorted({min(len(lengths) // GLANCED_PIECES + 1, LONGEST_STRIDE), 1})[::-1]:
        chances = _chances(pieces, prior, stride)
        of_marks = np.array([np.bincount(mark, lengths * chance) for chance in chances])
        mostly_written = 2 * of_marks[HANDWRITING] > of_marks.sum(axis=0)
        unclear = np.abs(chances[HANDWRITING] - mostly_written[mark]) > CLEAR
        if lengths[unclear].sum() <= MOST_UNCLEAR * of_marks[HANDWRITING].sum():
            break
    written = chances[HANDWRITING] > 0.5
    sure = np.abs(chances[HANDWRITING] - 0.5) > SURE_MARGIN
    dissent = np.bincount(mark, lengths * (sure & (written != mostly_written[mark])))
    written = np.where(dissent[mark] < LEAST_CUT, mostly_written[mark], written)
    of_marks[PRINT] *= NAMED_PRINT
    kinds = np.where(written, HANDWRITING, 1 + of_marks[1:].argmax(axis=0)[mark])
    return Verdict(np.repeat(kinds, lengths), np.repeat(chances[HANDWRITING], lengths))


def painted(surveyed: Survey, points: Mask, generously: bool = False) -> Bytes:
    """The ink that these edge points bound. Where they are only part of a mark, such as writing
    that crosses a stamp, it is the ink that a pen following them would cover.
    """
    edges, count = surveyed.edges, surveyed.outlines.shape_count
    chosen = np.bincount(edges.shapes, points, count)
    whole = (chosen == np.bincount(edges.shapes, minlength=count)) & (chosen > 0)
    ink = surveyed.outlines.only(whole).painted(surveyed.mask)
    if (partial := points & ~whole[edges.shapes]).any():
        widest = (
            surveyed.size
            if generously
            else WIDEST_STROKE * shapes.usual_width(edges.widths[points])
        )
        radii = np.minimum(edges.widths[partial], widest) / 2 + 0.5 + edges.step / 4
        _dab(ink, surveyed.mask, edges.middles(widest)[partial], radii)
    return ink


def _chances(pieces: Pieces, prior: Floats | float, stride: int) -> Floats:
    """(kinds, pieces). Along each outline, one piece is judged for a run of up to `stride`."""
    strides = np.clip(np.bincount(pieces.chains) // FEWEST_GLANCES, 1, stride)[pieces.chains]
    along = np.arange(len(pieces.chains)) - np.searchsorted(pieces.chains, pieces.chains)
    firsts = np.flatnonzero(along % strides == 0)
    runs = np.diff(firsts, append=len(along))
    which, means = firsts + runs // 2, partial(_means, runs.astype(np.float32))
    operations = Operations(means, _rows, lambda values: np.maximum(values, 0, out=values))
    seen = pieces.measures(which), pieces.inks[which], pieces.groups_of(which)
    logs = np.repeat(votes(weights_in(WEIGHTS), *seen, operations)[1].T, runs, axis=1)
    logs[HANDWRITING] += prior
    chances = np.exp(logs - logs.max(axis=0))
    return np.asarray(chances / chances.sum(axis=0))


@cache
def weights_in(path: Path) -> dict[str, Floats]:
    """An archive's arrays, in single precision."""
    with np.load(path) as arrays:
        return {name: array.astype(np.float32) for name, array in arrays.items()}


def _rows(table: Floats, indices: Integers) -> Floats:
    return table.take(indices, axis=0)


@kernel
def _means(weights: Floats, values: Floats, groups: Integers) -> Floats:
    sums = np.zeros((max(groups) + 1, values.shape[1]), np.float32)
    counts = np.zeros(len(sums), np.float32)
    for index, group in enumerate(groups):
        counts[group] += weights[index]
        for column in range(values.shape[1]):
            sums[group, column] += weights[index] * values[index, column]
    for group in range(len(sums)):
        for column in range(values.shape[1]):
            sums[group, column] /= counts[group]
    return sums


@kernel
def _dab(ink: Bytes, mask: Bytes, middles: Floats, radii: Floats) -> None:
    for index, radius in enumerate(radii):
        y, x = middles[index, 0], middles[index, 1]
        for row in range(max(int(y - radius), 0), min(int(y + radius) + 2, mask.shape[0])):
            for column in range(max(int(x - radius), 0), min(int(x + radius) + 2, mask.shape[1])):
                if (row - y) ** 2 + (column - x) ** 2 <= radius * radius:
                    ink[row, column] = mask[row, column]
