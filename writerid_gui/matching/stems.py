"""Stems, which are the stretches of outline between a top and a bottom, and the shape around each.

A stem has a height and a lean of its own. Its surroundings are described in those units, so they
read the same when a word is resized or sheared, wherever it is pasted.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, Mask
from writerid_gui.compiled import kernel
from writerid_gui.ink.strokes import LETTER_SIZE, Strokes, corner
from writerid_gui.matching.registration import Bins, bins_down, points_across

SHORTEST, FLATTEST = 0.36 * LETTER_SIZE, 2.0
"""A stem's least height, and the most columns that it may move for each row."""
WOBBLE = 0.1 * LETTER_SIZE
"""An outline that turns back by less than this has not reached a top or a bottom."""
HALF_HEIGHT, HALF_WIDTH = 0.85, 1.3
"""Of the surroundings, in heights of the stem."""
CELLS, DIRECTIONS = 4, 4
SHAPE = CELLS * CELLS * DIRECTIONS
JUMP = 3.0
"""In steps. Points further apart than this are on different outlines."""
_LEVELS = 36
_AT_ONCE = 512
_BIN = LETTER_SIZE / 2
_AS_THEY_ARE = (np.eye(2),)


@dataclass(frozen=True, eq=False)
class Stems:
    frames: Floats
    """(n, 2, 3) maps from a stem's own units, in which it is upright and 1 high, to the writing."""
    on_left: Mask
    """Which side of its stroke each is."""
    shapes: Bytes
    """(n, SHAPE) square-rooted counts of directions in a grid of cells, from 0 to 15."""

    @classmethod
    def of(cls, strokes: Strokes, views: Sequence[Floats] = _AS_THEY_ARE) -> "Stems":
        """Those of the strokes as they look through each of these 2 x 2 maps."""
        frames, on_left, shapes = [], [], []
        for view in views:
            back = np.linalg.inv(view).astype(np.float32)
            points = strokes.spine @ view.T.astype(np.float32)
            found = _frames(points, JUMP * strokes.step)
            origin = corner(points)
            bins = Bins.of(Strokes(points - origin, strokes.normals @ back, strokes.step), _BIN)
            shapes.append(_shapes(found - np.append(origin, np.zeros(2, np.float32)), bins))
            rows, columns, heights, leans = found.T
            size = np.abs(heights)
            upright = np.array([(size, 0 * size, rows), (size * leans, size, columns)])
            frames.append(back @ upright.transpose(2, 0, 1))
            on_left.append(heights > 0)
        return cls(np.vstack(frames), np.concatenate(on_left), np.vstack(shapes))

    def partners(self, other: "Stems") -> tuple[Integers, Integers]:
        """Returns stems of this and the likest of `other` to each, the least ambiguous first."""
        partners, ambiguity = np.full(len(self.frames), -1), np.ones(len(self.frames))
        for side in (True, False):
            mine, theirs = (np.flatnonzero(one.on_left == side) for one in (self, other))
            shapes = other.shapes[theirs].astype(np.float32)
            for first in range(0, len(mine) if len(theirs) else 0, _AT_ONCE):
                some = mine[first : first + _AT_ONCE]
                own = self.shapes[some].astype(np.float32)
                # Whole numbers, so that every processor finds the same partners.
                nearness = own @ shapes.T
                nearness -= np.vecdot(shapes, shapes) / 2
                each, best = np.arange(len(some)), nearness.argmax(axis=1)
                utmost = np.vecdot(own, own) / 2
                nearest = utmost - nearness[each, best]
                nearness[each, best] = 0
                partners[some] = theirs[best]
                ambiguity[some] = (nearest + 1) / (utmost - nearness.max(axis=1) + 1)
        order = np.argsort(ambiguity, kind="stable")
        order = order[partners[order] >= 0]
        return order, partners[order]


@kernel
def _frames(points: Floats, jump: float) -> Floats:
    """Returns (n, 4): the middle's row and column, the height, and the columns moved for each row.

    The height is negative on the right of a stroke, where the outline runs upwards.
    """
    frames = np.empty((len(points) // 2, 4), np.float32)
    count = start = furthest = 0
    way = 1.0
    for index in range(1, len(points) + 1):
        ends = index == len(points) or (
            abs(points[index, 0] - points[index - 1, 0])
            + abs(points[index, 1] - points[index - 1, 1])
            > jump
        )
        if not ends:
            ahead = way * (points[index, 0] - points[furthest, 0])
            if ahead > 0:
                furthest = index
            if ahead > -WOBBLE:
                continue
        height = points[furthest, 0] - points[start, 0]
        if abs(height) >= SHORTEST:
            # The line through it by least squares, every row counting alike.
            middle, column, lean = points[start, 0] + height / 2, 0.0, 0.0
            for at in range(start, furthest):
                share = (points[at + 1, 0] - points[at, 0]) / height
                across = (points[at + 1, 1] + points[at, 1]) / 2 - points[start, 1]
                column += share * across
                lean += share * across * ((points[at + 1, 0] + points[at, 0]) / 2 - middle)
            lean *= 12 / height**2
            if abs(lean) < FLATTEST:
                frames[count, 0], frames[count, 1] = middle, points[start, 1] + column
                frames[count, 2], frames[count, 3] = height, lean
                count += 1
        start, furthest, way = (index, index, 1.0) if ends else (furthest, index, -way)
    return frames[:count]


@kernel
def _shapes(frames: Floats, bins: Bins) -> Bytes:
    shapes, marks = np.empty((len(frames), SHAPE), np.uint8), bins.marks
    counts = np.empty((CELLS + 2, CELLS + 2, DIRECTIONS), np.float32)
    for stem in range(len(frames)):
        row, column, lean = frames[stem, 0], frames[stem, 1], frames[stem, 3]
        high, wide = HALF_HEIGHT * abs(frames[stem, 2]), HALF_WIDTH * abs(frames[stem, 2])
        counts[:] = 0
        for line in bins_down(bins, row, high):
            first, last = points_across(bins, line, column, wide + abs(lean) * high)
            for index in range(first, last):
                below = marks[index, 0] - row
                beside = marks[index, 1] - column - lean * below
                if abs(below) >= high or abs(beside) >= wide:
                    continue
                y, x = (below / high + 1) * (CELLS + 1) / 2, (beside / wide + 1) * (CELLS + 1) / 2
                r, c = min(int(y), CELLS), min(int(x), CELLS)
                down, right = marks[index, 2] + lean * marks[index, 3], marks[index, 3]
                # Twice the angle, so that the two sides of a stroke are alike.
                length = np.sqrt(down * down + right * right)
                upright, slanting = (right**2 - down**2) / length, (down + down) * right / length
                for way, weight in (
                    (0 if upright > 0 else 2, abs(upright)),
                    (1 if slanting > 0 else 3, abs(slanting)),
                ):
                    counts[r, c, way] += weight * (r + 1 - y) * (c + 1 - x)
                    counts[r, c + 1, way] += weight * (r + 1 - y) * (x - c)
                    counts[r + 1, c, way] += weight * (y - r) * (c + 1 - x)
                    counts[r + 1, c + 1, way] += weight * (y - r) * (x - c)
        inner, total = counts[1:-1, 1:-1].copy().reshape(SHAPE), 1e-6
        for count in inner:
            total += float(count)
        for cell in range(SHAPE):
            shapes[stem, cell] = min(int(_LEVELS * np.sqrt(abs(inner[cell]) / total) + 0.5), 15)
    return shapes
