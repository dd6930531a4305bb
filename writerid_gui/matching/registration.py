"""Lay a patch of one writing on another, and spread it for as far as the strokes follow each other.

The fit is iterative closest points, measured across the strokes (Chen and Medioni, 1992). It is an
affine map and a difference of pen width. The patch takes in one ring of tiles at a time, each
judged before it has had a say in the fit.
"""

from typing import NamedTuple

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.compiled import kernel
from writerid_gui.ink.strokes import LETTER_SIZE, Strokes, corner

TILE, CELL = LETTER_SIZE, LETTER_SIZE / 3
REACH = 6.0
"""How far a point looks for its partner. Lengths are in the standard frame."""
NEAR = 4.0
SPACING = 1.5
"""Half the distance between points: so far along the stroke, a partner is no further off."""
SAME_WAY = 0.5
"""The least cosine between the normals of partners."""
ASKEW = 16.0
"""Weighs the angle between them against their squared distance."""
FOLLOWING = 0.7
"""A tile joins when this share of its points lie NEAR their partners."""
STIFFNESS = 1.5
"""How many points the starting fit counts for."""
MOST_ZOOM, MOST_STRETCH = 3.5, 1.9
SOFTNESS = 3.0
"""A point that misses by this much has half its say in the fit."""
_TERMS = 7
_PEN, _ROW, _COLUMN, _SOFTNESS = range(6, 10)
"""A fit's numbers after the three for the row and the three for the column, which are in tiles from
the patch's middle. The first _TERMS are solved for.
"""


class Bins(NamedTuple):
    """Points in order of the square cell that they lie in, row by row."""

    marks: Floats
    """(n, 4): each one's row, column and normal."""
    starts: Integers
    """Where each cell's points start, and then their number."""
    columns: int
    order: Integers
    """Where each one stood in the points given."""
    side: float

    @classmethod
    def of(cls, strokes: Strokes, side: float) -> "Bins":
        """No point may have a negative coordinate."""
        rows, columns = (-corner(-strokes.spine) / side).astype(np.int64) + 2
        marks, starts, order = _by_cell(strokes.spine, strokes.normals, side, rows, columns)
        return cls(marks, starts, int(columns), order, side)

    def holding(self, points: Floats) -> Integers:
        """Returns the cell that each lies in, or the nearest."""
        rows, columns = (points / self.side).astype(np.int64).T
        return np.asarray(np.clip(rows * self.columns + columns, 0, len(self.starts) - 2))


@kernel
def _by_cell(
    points: Floats, normals: Floats, side: float, rows: int, columns: int
) -> tuple[Floats, Integers, Integers]:
    starts, cells = np.zeros(rows * columns + 2, np.int32), np.empty(len(points), np.int32)
    for index in range(len(points)):
        cells[index] = int(points[index, 0] / side) * columns + int(points[index, 1] / side)
        starts[cells[index] + 2] += 1
    for cell in range(rows * columns):
        starts[cell + 2] += starts[cell + 1]
    marks, order = np.empty((len(points), 4), np.float32), np.empty(len(points), np.int32)
    for index in range(len(points)):
        at = starts[cells[index] + 1]
        order[at], starts[cells[index] + 1] = index, at + 1
        for axis in range(2):
            marks[at, axis], marks[at, axis + 2] = points[index, axis], normals[index, axis]
    return marks, starts[:-1], order


@kernel
def bins_down(bins: Bins, row: float, reach: float) -> range:
    """Returns the lines of cells that lie within reach of this row."""
    lines = (len(bins.starts) - 1) // bins.columns
    return range(
        max(int((row - reach) / bins.side), 0), min(int((row + reach) / bins.side) + 1, lines)
    )


@kernel
def points_across(bins: Bins, line: int, column: float, reach: float) -> tuple[int, int]:
    """Returns where the points start and stop, of that line's cells within reach of this column."""
    first = min(max(int((column - reach) / bins.side), 0), bins.columns)
    last = min(max(int((column + reach) / bins.side) + 1, 0), bins.columns)
    return bins.starts[line * bins.columns + first], bins.starts[line * bins.columns + last]


@kernel
def _match(
    tiles: Bins,
    tile: int,
    cells: Bins,
    fit: Floats,
    partners: Integers,
    misses: Floats,
    sums: Floats,
) -> int:
    """Returns how many of a tile's points land NEAR a stroke that runs their way.

    It notes each one's partner and miss, and adds to the normal equations in `sums`.
    """
    mine, theirs, terms, near = tiles.marks, cells.marks, sums[_TERMS], 0
    for index in range(tiles.starts[tile], tiles.starts[tile + 1]):
        y, x = (mine[index, 0] - fit[_ROW]) / TILE, (mine[index, 1] - fit[_COLUMN]) / TILE
        down = fit[4] * mine[index, 2] - fit[3] * mine[index, 3]
        right = fit[0] * mine[index, 3] - fit[1] * mine[index, 2]
        length = np.sqrt(down * down + right * right) + 1e-9
        down, right = down / length, right / length
        row = fit[0] * y + fit[1] * x + fit[2] + fit[_PEN] * down
        column = fit[3] * y + fit[4] * x + fit[5] + fit[_PEN] * right
        partner, least = -1, REACH * REACH
        for line in bins_down(cells, row, REACH):
            first, last = points_across(cells, line, column, REACH)
            for other in range(first, last):
                apart = (theirs[other, 0] - row) ** 2 + (theirs[other, 1] - column) ** 2
                cosine = theirs[other, 2] * down + theirs[other, 3] * right
                apart += ASKEW * (1 - cosine)
                if apart < least and cosine > SAME_WAY:
                    partner, least = other, apart
        partners[index], misses[index] = partner, REACH
        if partner < 0:
            continue
        down, right = down + theirs[partner, 2], right + theirs[partner, 3]
        length = np.sqrt(down * down + right * right)
        down, right = down / length, right / length
        across = (theirs[partner, 0] - row) * down + (theirs[partner, 1] - column) * right
        along = abs((theirs[partner, 0] - row) * right - (theirs[partner, 1] - column) * down)
        misses[index] = np.sqrt(across**2 + max(along - SPACING, 0) ** 2)
        near += misses[index] < NEAR
        weight = 1 / (1 + (misses[index] / fit[_SOFTNESS]) ** 2)
        terms[0], terms[1], terms[2] = down * y, down * x, down
        terms[3], terms[4], terms[5] = right * y, right * x, right
        terms[6], terms[7] = 1, theirs[partner, 0] * down + theirs[partner, 1] * right
        for i in range(_TERMS):
            for j in range(_TERMS + 1):
                sums[i, j] += weight * terms[i] * terms[j]
    return near


@kernel
def _refit(fit: Floats, sums: Floats) -> bool:
    """Solves the normal equations into `fit`. Returns whether a copy could be so distorted."""
    system = sums.copy()
    for i in range(_TERMS):
        system[i, i] += STIFFNESS
        system[i, _TERMS] += STIFFNESS * fit[i]
    for i in range(_TERMS):
        for other in range(_TERMS):
            factor = system[other, i] / system[i, i] if other != i else 0.0
            for j in range(_TERMS + 1):
                system[other, j] -= factor * system[i, j]
    for i in range(_TERMS):
        fit[i] = system[i, _TERMS] / system[i, i]
    area = (fit[0] * fit[4] - fit[1] * fit[3]) / TILE**2
    squares = (fit[0] ** 2 + fit[1] ** 2 + fit[3] ** 2 + fit[4] ** 2) / TILE**2
    even = squares < (MOST_STRETCH + 1 / MOST_STRETCH) * area
    return bool(even and MOST_ZOOM**-2 < area < MOST_ZOOM**2)


@kernel
def spread(
    tiles: Bins, cells: Bins, stem: Floats, partner: Floats
) -> tuple[Integers, Integers, Floats, Floats]:
    """Returns the points in and around the patch, their partners, their misses, and the homography.

    It starts by laying the frame of a `stem` on its `partner`'s. There are no points if the
    strokes do not follow each other even there. A point with no partner misses by REACH.
    """
    count, columns = len(tiles.marks), tiles.columns
    rows = (len(tiles.starts) - 1) // columns
    partners, misses = np.empty(count, np.int32), np.empty(count, np.float32)
    fit, sums = np.zeros(_TERMS + 3), np.zeros((_TERMS + 1, _TERMS + 1))
    unit = TILE / (stem[0, 0] * stem[1, 1] - stem[0, 1] * stem[1, 0])
    for axis in range(2):
        fit[3 * axis] = unit * (partner[axis, 0] * stem[1, 1] - partner[axis, 1] * stem[1, 0])
        fit[3 * axis + 1] = unit * (partner[axis, 1] * stem[0, 0] - partner[axis, 0] * stem[0, 1])
        fit[3 * axis + 2], fit[_ROW + axis] = partner[axis, 2], stem[axis, 2]
    fit[_SOFTNESS], homography = SOFTNESS, np.zeros((3, 3))
    nothing = partners[:0], partners[:0], misses[:0], homography
    # It starts from the tiles about the stem, and most of a tall one.
    half = max(0.5, 0.4 / np.sqrt(abs(unit) * TILE))
    ring = [
        row * columns + column
        for row in range(
            max(int(fit[_ROW] / TILE - half), 0), min(int(fit[_ROW] / TILE + half) + 1, rows)
        )
        for column in range(
            max(int(fit[_COLUMN] / TILE - half), 0),
            min(int(fit[_COLUMN] / TILE + half) + 1, columns),
        )
    ]
    for turn in range(4):
        sums[:] = 0
        near = total = 0
        for tile in ring:
            near += _match(tiles, tile, cells, fit, partners, misses, sums)
            total += tiles.starts[tile + 1] - tiles.starts[tile]
        if near <= FOLLOWING * total * (turn + 2) / 5 or not _refit(fit, sums):
            return nothing

    # A tile is unseen (0), in the patch (-1), or was last tried in the round of that number.
    tried, seen, patch = np.zeros(rows * columns, np.int32), ring.copy(), ring[:0]
    sums[:], own, rounds, refitted = 0, sums.copy(), 0, 0
    while len(ring):
        rounds += 1
        joined = len(patch)
        for tile in ring:
            own[:] = 0
            near = _match(tiles, tile, cells, fit, partners, misses, own)
            tried[tile] = rounds
            if near > FOLLOWING * (tiles.starts[tile + 1] - tiles.starts[tile]):
                tried[tile] = -1
                patch.append(tile)
                for i in range(_TERMS):
                    for j in range(_TERMS + 1):
                        sums[i, j] += own[i, j]
        if len(patch) > 1.5 * refitted:
            _refit(fit, sums)
            sums[:], refitted = 0, len(patch)
            for tile in patch:
                _match(tiles, tile, cells, fit, partners, misses, sums)
        if not _refit(fit, sums):
            return nothing
        ring = ring[:0]
        for tile in patch[joined:]:
            top, left = tile // columns, tile % columns
            for row in range(max(top - 2, 0), min(top + 3, rows)):
                for column in range(max(left - 2, 0), min(left + 3, columns)):
                    beside = row * columns + column
                    if (
                        0 <= tried[beside] <= rounds
                        and tiles.starts[beside + 1] > tiles.starts[beside]
                    ):
                        if not tried[beside]:
                            seen.append(beside)
                        tried[beside] = rounds + 1
                        ring.append(beside)

    fit[_SOFTNESS], sums[:] = SOFTNESS / 2, 0
    for tile in patch:
        _match(tiles, tile, cells, fit, partners, misses, sums)
    _refit(fit, sums)
    found, found_misses, count = np.empty((2, count), np.int32), np.empty(count, np.float32), 0
    for tile in seen:
        _match(tiles, tile, cells, fit, partners, misses, sums)
        for index in range(tiles.starts[tile], tiles.starts[tile + 1]):
            found[0, count], found[1, count] = tiles.order[index], cells.order[partners[index]]
            found_misses[count] = misses[index]
            count += 1
    for axis in range(2):
        down, right = fit[3 * axis] / TILE, fit[3 * axis + 1] / TILE
        homography[axis, 0], homography[axis, 1] = down, right
        homography[axis, 2] = fit[3 * axis + 2] - down * fit[_ROW] - right * fit[_COLUMN]
    homography[2, 2] = 1
    return found[0, :count], found[1, :count], found_misses[:count], homography
