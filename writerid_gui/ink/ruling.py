"""Remove ruling and form boxes, keeping the strokes that cross them.

Each thin mark is followed along the page with a running straight-line fit, which rides through
crossing strokes and small gaps and bends with a curled sheet. A pen never stays that straight.
"""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Bytes, Floats
from writerid_gui.compiled import kernel

SEED_SPACING = 24
THICKEST = 12
LONGEST_GAP = 24
LONGEST_CROSSING = 110
STEEPEST = 0.3
SHORTEST_BOX_SIDE = 45
LONG = 600
"""No pen stroke runs this far so evenly, so such a line may also be dashed, or curl."""
CURL_SPAN = 200
PROVEN = 150
"""After so many columns a line is no pen stroke, and may bend into a notebook's gutter."""


@dataclass(frozen=True, eq=False)
class RuledLine:
    path: Floats
    """Its row in every column from `start` to `stop`."""
    start: int
    stop: int
    thickness: float
    wobble: float

    def ends(self) -> list[tuple[float, int]]:
        return [(self.path[column], column) for column in (self.start, self.stop - 1)]


def without_ruling(mask: Bytes, darkness: Bytes) -> tuple[Bytes, int]:
    """The marks less every long straight line, and how many pieces of line there were."""
    usual = max(170, max(mask.shape) // 10)
    across = _ruled(mask, darkness, usual, [])
    down = _ruled(mask.T, darkness.T, usual, across)
    unruled = mask.copy() if across or down else mask
    for lines, marks, tones in ((across, unruled, darkness), (down, unruled.T, darkness.T)):
        for line in lines:
            columns = np.arange(line.start, line.stop, 5)
            level = float(np.median(tones[(line.path[columns] + 0.5).astype(int), columns]))
            _erase(marks, tones, line.path, line.start, line.stop, line.thickness, level)
    return unruled, len(across) + len(down)


def _ruled(mask: Bytes, darkness: Bytes, usual: int, rails: list[RuledLine]) -> list[RuledLine]:
    """`rails` are lines already found at right angles; a box's short side runs between two."""
    spanning = min(usual, max(int(0.92 * mask.shape[1]), 60))
    paths, facts = _follow_all(mask, darkness, SHORTEST_BOX_SIDE if rails else spanning)
    lines = [
        RuledLine(path, int(f[0]), int(f[1]), f[2], f[3])
        for path, f in zip(paths, facts, strict=True)
    ]
    # In a narrow strip, lines that span it are ruling only if there are many.
    if sum(line.stop - line.start >= spanning and line.wobble < 0.45 for line in lines) >= 8:
        usual = spanning

    def on_rail(along: float, across: int) -> bool:
        return any(
            rail.start - 8 <= along <= rail.stop + 8
            and abs(rail.path[min(max(int(along), rail.start), rail.stop - 1)] - across) <= 8
            for rail in rails
        )

    return [
        line
        for line in lines
        if line.stop - line.start >= usual
        or (line.wobble < 0.3 and all(on_rail(*end) for end in line.ends()))
    ]


@kernel
def _run(mask: Bytes, row: int, column: int) -> tuple[int, int]:
    """The vertical run of ink at or next to a pixel, as (top, bottom); empty if there is none."""
    rows = mask.shape[0]
    if not mask[row, column]:
        if row > 0 and mask[row - 1, column]:
            row -= 1
        elif row + 1 < rows and mask[row + 1, column]:
            row += 1
        else:
            return row, row
    top, bottom = row, row + 1
    while top > 0 and row - top <= THICKEST and mask[top - 1, column]:
        top -= 1
    while bottom < rows and bottom - row <= THICKEST and mask[bottom, column]:
        bottom += 1
    return top, bottom


@kernel
def _follow(
    mask: Bytes,
    darkness: Bytes,
    path: Floats,
    row: float,
    column: int,
    step: int,
    slope: float,
    thickness: float,
    proven: bool,
) -> tuple[int, int, float, float, float]:
    """Follow one way. Gives the last column on the line, hits, slope, thickness and wobble."""
    last, glimpsed, hits, gap, wobble = column, column, 0, 0, 0.0
    level, drift = darkness[int(row + 0.5), column], 0.0
    while 0 <= column < mask.shape[1] and -0.5 <= row < mask.shape[0] - 0.5:
        top, bottom = _run(mask, int(row + 0.5), column)
        error = (top + bottom - 1) / 2 - row
        gap = gap + 1 if top == bottom else 0
        if gap and hits > 8 and darkness[int(row + 0.5), column] > max(0.6 * level, 15):
            # A faint line falls below the threshold beside dark ink, but is still there.
            glimpsed, hits, gap = column, hits + 1, 0
        elif top < bottom and bottom - top <= thickness * 1.25 + 1.2 and abs(error) <= 1.3:
            hits += 1
            proven |= hits > PROVEN
            drift += (error - drift) / 12
            # A least-squares line's gains, with a memory that shortens on a bend.
            seen = min(hits + 6, 28 if proven and abs(drift) > 0.22 else 70)
            row += error * 2 * (2 * seen - 1) / (seen * (seen + 1))
            slope += step * error * 6 / (seen * (seen + 1))
            thickness += (bottom - top - thickness) / seen
            wobble += error * error
            last = glimpsed = column
        coasted = abs(column - glimpsed)
        bridged = 4 + hits if wobble < 0.1 * hits else 2 + hits // 2  # dashes lie exactly in line
        if gap > min(LONGEST_GAP, bridged) or coasted > min(LONGEST_CROSSING, 8 + 2 * hits):
            break
        if hits > 20 and abs(slope) > (2.5 * STEEPEST if proven else STEEPEST):
            break
        path[column] = row
        row += step * slope
        column += step
    return last, hits, slope, thickness, wobble


@kernel
def _follow_all(mask: Bytes, darkness: Bytes, shortest: int) -> tuple[list[Floats], Floats]:
    """Each line's row in every column, and its (start, stop, thickness, wobble)."""
    rows, columns = mask.shape
    taken = np.zeros((rows, columns // SEED_SPACING + 1), np.uint8)
    path = np.zeros(columns, np.float32)
    paths = [path.copy() for _ in range(0)]
    lines = np.zeros((4000, 4))
    rightwards = min(columns, 1)  # not a literal, for which numba would compile _follow twice
    for row in range(rows):
        for column in range(0, columns, SEED_SPACING):
            if not mask[row, column] or (row > 0 and mask[row - 1, column]):
                continue
            top, bottom = _run(mask, row, column)
            if bottom - top > THICKEST or taken[(top + bottom) // 2, column // SEED_SPACING]:
                continue
            middle = (top + bottom - 1) / 2
            end, hits, slope, thickness, _ = _follow(
                mask, darkness, path, middle, column, rightwards, 0.0, float(bottom - top), top < 0
            )
            if hits < 16:
                continue
            start, hits, slope, thickness, wobble = _follow(
                mask,
                darkness,
                path,
                float(path[end]),
                end,
                -rightwards,
                slope,
                thickness,
                hits > PROVEN,
            )
            length = end - start + 1
            wobble = np.sqrt(wobble / max(hits, 1))
            solid = 0.25 if length >= LONG and wobble < 0.4 else 0.45
            if length < shortest or hits < solid * length or wobble > 0.56:
                continue
            if not _is_straight(path, start, end) or len(paths) == len(lines):
                continue
            for index, value in enumerate((float(start), end + 1.0, thickness, wobble)):
                lines[len(paths), index] = value
            paths.append(path.copy())
            for seed in range(-(-start // SEED_SPACING), end // SEED_SPACING + 1):
                centre = int(path[seed * SEED_SPACING] + 0.5)
                taken[max(centre - 2, 0) : centre + 3, seed] = 1
    return paths, lines[: len(paths)]


@kernel
def _is_straight(path: Floats, start: int, end: int) -> bool:
    """From end to end or, for a long line on a curled sheet, in every part."""
    if _bow(path, start, end) <= 1.2 + 0.006 * (end - start + 1):
        return True
    for left in range(start, end - CURL_SPAN, CURL_SPAN // 2):
        if _bow(path, left, left + CURL_SPAN) > 9:
            return False
    return end - start >= LONG


@kernel
def _bow(path: Floats, start: int, end: int) -> float:
    """The furthest that a path strays from the chord between its ends."""
    slope = (path[end] - path[start]) / (end - start)
    furthest = 0.0
    for column in range(start, end):
        furthest = max(furthest, abs(path[column] - path[start] - slope * (column - start)))
    return furthest


@kernel
def _erase(
    mask: Bytes,
    darkness: Bytes,
    path: Floats,
    start: int,
    stop: int,
    thickness: float,
    level: float,
) -> None:
    """`level` is the line's own darkness. Darker ink is kept even where it runs along the line."""
    reach = thickness / 2 + 1
    for column in range(start, stop):
        first = max(int(path[column] - reach + 0.5), 0)
        last = min(int(path[column] + reach + 0.5), mask.shape[0] - 1)
        darkest = 0
        for row in range(first, last + 1):
            darkest = max(darkest, darkness[row, column])
        top, bottom = _run(mask, int(path[column] + 0.5), column)
        if darkest > 1.2 * level + 15:
            for row in range(first, last + 1):
                if darkness[row, column] <= 1.05 * level + 4:
                    mask[row, column] = 0
        elif bottom - top <= thickness * 1.15 + 1.1:
            mask[top:bottom, column] = 0
