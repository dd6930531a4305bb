"""A page's lines, made straight, upright and evenly wide, and laid end to end."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.compiled import kernel
from writerid_gui.explain.slant import lean, middle_of_line
from writerid_gui.ink.strokes import LETTER_SIZE, Strokes

CELL = LETTER_SIZE / 6
ROWS, ORIENTATIONS = 24, 8
FRAME = 2 * CELL
"""The length of ribbon that one shape vector stands for: about a third of a letter."""
WIDEST_GAP = 4 * FRAME
LINE_GAP = 6 * FRAME
MIDDLE_SMOOTHING = 2.2 * LETTER_SIZE
USUAL_PITCH = 0.8 * LETTER_SIZE
"""Between one downstroke and the next."""
USUAL_SPREAD = 0.47 * LETTER_SIZE
"""From the middle of the line to the strokes."""
STRETCH = (0.6, 1.9)
PAGE_WEIGHT = 25
"""A line's own slant counts as much as the page's once it has this many letters."""


@dataclass(frozen=True, eq=False)
class Ribbon:
    points: Floats
    """(n, 4): the row from the line's middle, the column along the ribbon, and the direction."""
    step: float
    middles: Floats
    """(n,) the row of the line's middle beside each point, in the standard frame."""
    line_starts: Floats
    """The column at which each line begins, and after them the ribbon's length."""

    @property
    def frames(self) -> int:
        return int(self.line_starts[-1] / FRAME)


def ribbon_of(strokes: Strokes, lines: Sequence[Integers]) -> Ribbon:
    """The writing laid out as one straight line, its points in the order of the strokes' own."""
    points = np.empty((len(strokes.spine), 4), np.float32)
    middles = np.empty(len(points), np.float32)
    page_lean = lean(strokes.normals)
    for line in lines:
        spine, normals = strokes.spine[line], strokes.normals[line]
        middles[line] = np.interp(spine[:, 1], *middle_of_line(spine, normals, MIDDLE_SMOOTHING))
        rows = spine[:, 0] - middles[line]
        letters = strokes.letters * len(line) / len(points)
        leaning = page_lean + (lean(normals) - page_lean) * letters / (letters + PAGE_WEIGHT)
        down, right = -normals[:, 1], normals[:, 0]
        points[line] = np.c_[rows, spine[:, 1] + leaning * rows, down, right + leaning * down]
    points[:, 0::2] *= heightening(points)
    points[:, 1::2] *= _widening(points, lines, strokes.step)
    starts = [0.0]
    for line in lines:
        columns = _without_wide_gaps(points[line, 1])
        points[line, 1] = starts[-1] + LINE_GAP / 2 + columns
        starts.append(starts[-1] + FRAME * np.ceil((columns.max() + LINE_GAP) / FRAME))
    return Ribbon(points, strokes.step, middles, np.array(starts))


def heightening(points: Floats) -> float:
    """What makes this writer's letters as tall as most people's."""
    rises = np.abs(points[:, 2]) + 1e-6
    spread = np.quantile(np.abs(points[:, 0]), 0.6, weights=rises, method="inverted_cdf")
    return float(np.clip((USUAL_SPREAD / max(spread, 1.0)) ** 0.8, *STRETCH))


def _widening(points: Floats, lines: Sequence[Integers], step: float) -> float:
    """What makes this writer's letters as wide as most people's."""
    band = LETTER_SIZE / 4
    length = rise = 0.0
    for line in lines:
        inside = points[line][np.abs(points[line, 0]) < band]
        length += np.minimum(np.diff(np.sort(inside[:, 1])), LETTER_SIZE).sum()
        rise += step * np.abs(inside[:, 2]).sum()
    downstrokes = rise / (2 * 2 * band)  # Each has two edges.
    # A few letters say little about their writer's width.
    pitch = (length + 10 * USUAL_PITCH) / (downstrokes + 10)
    return float(np.clip(USUAL_PITCH / pitch, *STRETCH))


def _without_wide_gaps(columns: Floats) -> Floats:
    order = np.argsort(columns)
    closed = np.zeros_like(columns)
    closed[order[1:]] = np.cumsum(np.minimum(np.diff(columns[order]), WIDEST_GAP))
    return closed


def picture(points: Floats, step: float, frames: int) -> Floats:
    """(ROWS, 2 * frames, ORIENTATIONS): the root of the length of stroke in each cell."""
    turns = np.arctan2(points[:, 2], points[:, 3]) * np.float32(ORIENTATIONS / np.pi)
    lengths = np.hypot(points[:, 2], points[:, 3]) * np.float32(step / CELL)
    return np.asarray(np.sqrt(_spread(points, turns + 2 * ORIENTATIONS, lengths, 2 * frames)))


@kernel
def _spread(points: Floats, turns: Floats, lengths: Floats, columns: int) -> Floats:
    grid = np.zeros((ROWS, columns, ORIENTATIONS), np.float32)
    for index in range(len(points)):
        y, x = points[index, 0] / CELL + (ROWS - 1) / 2, points[index, 1] / CELL - 0.5
        if not (0 <= y < ROWS - 1 and 0 <= x < columns - 1):
            continue
        turn = turns[index]
        for row in (int(y), int(y) + 1):
            for column in (int(x), int(x) + 1):
                share = lengths[index] * (1 - abs(row - y)) * (1 - abs(column - x))
                for way in (int(turn), int(turn) + 1):
                    grid[row, column, way % ORIENTATIONS] += share * (1 - abs(way - turn))
    return grid
