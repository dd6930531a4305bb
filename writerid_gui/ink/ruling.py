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
BEYOND_A_PEN = 150
"""After so many columns a line is no pen stroke, and may bend into a notebook's gutter."""
SHORTEST_RULE, RULES_ALONG_A_PAGE = 170, 10
"""A rule is at least so many pixels long, and that part of the page's longer side."""
SPANNING_SHARE, SHORTEST_SPANNING, MANY_SPANNING = 0.92, 60, 8
RAIL_REACH = 8
"""How near a box's short side must end to its long ones."""
BOX_WOBBLE, DASHED_WOBBLE, SPANNING_WOBBLE, MOST_WOBBLE = 0.3, 0.4, 0.45, 0.56
"""The root mean square stray from the running fit, in pixels, that each kind of line may have."""
SOLID_SHARE, DASHED_SHARE = 0.45, 0.25
"""Of a line's columns, in which it must be seen."""
EXACTLY_IN_LINE = 0.1
"""The mean square stray of dashes, which may then be further apart."""
GLIMPSED_AFTER, FEWEST_HITS, SLOPE_KNOWN_AFTER = 8, 16, 20
"""In columns where the line was seen."""
GLIMPSED_SHARE, FAINTEST_GLIMPSE = 0.6, 15
"""Of the line's darkness, and in grey levels."""
FOLLOWED_THICKNESS, FOLLOWED_SLACK, MOST_STRAY = 1.25, 1.2, 1.3
"""Ink is the line's while no thicker than the first times it plus the second, and this near."""
MEMORY, MEMORY_ON_A_BEND, DRIFT_MEMORY, LEAST_MEMORY = 70, 28, 12, 6
BENDING = 0.22
"""The mean stray to one side that shows a bend."""
GUTTER_STEEPNESS = 2.5
BOW, BOW_PER_COLUMN, MOST_CURL = 1.2, 0.006, 9
"""Pixels from the chord: of a straight line, and within CURL_SPAN of a curled one."""
DARKER, DARKER_BY, AS_PALE, AS_PALE_WITHIN = 1.2, 15, 1.05, 4
"""A factor and then grey levels over the line's darkness: for a pen, and for the line itself."""
ERASED_THICKNESS, ERASED_SLACK = 1.15, 1.1
RULER_STRAY = 0.35
"""In pixels, from a straight line."""
MOST_LINES = 4000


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
    across, down = ruled_lines(mask, darkness)
    if len(across) + len(down) < MANY_SPANNING and not any(map(_is_ruler_made, across + down)):
        return mask, 0  # a flourish, or a Devanagari headline, can be nearly as straight
    return without_lines(mask, darkness, across, down), len(across) + len(down)


def _is_ruler_made(line: RuledLine) -> bool:
    rows, columns = line.path[line.start : line.stop], np.arange(line.stop - line.start)
    fitted = np.polyval(np.polyfit(columns, rows, 1), columns)
    return len(rows) >= LONG or float((rows - fitted).std()) < RULER_STRAY


def ruled_lines(mask: Bytes, darkness: Bytes) -> tuple[list[RuledLine], list[RuledLine]]:
    """The lines that run across the page, and those that run down it, transposed."""
    usual = max(SHORTEST_RULE, max(mask.shape) // RULES_ALONG_A_PAGE)
    across = _ruled(mask, darkness, usual, [])
    return across, _ruled(mask.T, darkness.T, usual, across)


def without_lines(
    mask: Bytes, darkness: Bytes, across: list[RuledLine], down: list[RuledLine]
) -> Bytes:
    """The marks less these lines, keeping the strokes that cross them."""
    unruled = mask.copy() if across or down else mask
    for lines, marks, tones in ((across, unruled, darkness), (down, unruled.T, darkness.T)):
        for line in lines:
            columns = np.arange(line.start, line.stop, 5)
            level = float(np.median(tones[(line.path[columns] + 0.5).astype(int), columns]))
            _erase(marks, tones, line.path, line.start, line.stop, line.thickness, level)
    return unruled


def _ruled(mask: Bytes, darkness: Bytes, usual: int, rails: list[RuledLine]) -> list[RuledLine]:
    """`rails` are lines already found at right angles; a box's short side runs between two."""
    spanning = min(usual, max(int(SPANNING_SHARE * mask.shape[1]), SHORTEST_SPANNING))
    paths, facts = _follow_all(mask, darkness, SHORTEST_BOX_SIDE if rails else spanning)
    lines = [
        RuledLine(path, int(f[0]), int(f[1]), f[2], f[3])
        for path, f in zip(paths, facts, strict=True)
    ]
    # In a narrow strip, lines that span it are ruling only if there are many.
    if (
        sum(line.stop - line.start >= spanning and line.wobble < SPANNING_WOBBLE for line in lines)
        >= MANY_SPANNING
    ):
        usual = spanning

    def on_rail(along: float, across: int) -> bool:
        return any(
            rail.start - RAIL_REACH <= along <= rail.stop + RAIL_REACH
            and abs(rail.path[min(max(int(along), rail.start), rail.stop - 1)] - across)
            <= RAIL_REACH
            for rail in rails
        )

    return [
        line
        for line in lines
        if line.stop - line.start >= usual
        or (line.wobble < BOX_WOBBLE and all(on_rail(*end) for end in line.ends()))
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
    may_bend: bool,
) -> tuple[int, int, float, float, float]:
    """Follow one way. Gives the last column on the line, hits, slope, thickness and wobble."""
    last, glimpsed, hits, gap, wobble = column, column, 0, 0, 0.0
    level, drift = darkness[int(row + 0.5), column], 0.0
    while 0 <= column < mask.shape[1] and -0.5 <= row < mask.shape[0] - 0.5:
        top, bottom = _run(mask, int(row + 0.5), column)
        error = (top + bottom - 1) / 2 - row
        gap = gap + 1 if top == bottom else 0
        if (
            gap
            and hits > GLIMPSED_AFTER
            and darkness[int(row + 0.5), column] > max(GLIMPSED_SHARE * level, FAINTEST_GLIMPSE)
        ):
            # A faint line falls below the threshold beside dark ink, but is still there.
            glimpsed, hits, gap = column, hits + 1, 0
        elif (
            top < bottom
            and bottom - top <= thickness * FOLLOWED_THICKNESS + FOLLOWED_SLACK
            and abs(error) <= MOST_STRAY
        ):
            hits += 1
            may_bend |= hits > BEYOND_A_PEN
            drift += (error - drift) / DRIFT_MEMORY
            # A least-squares line's gains, with a memory that shortens on a bend.
            seen = min(
                hits + LEAST_MEMORY,
                MEMORY_ON_A_BEND if may_bend and abs(drift) > BENDING else MEMORY,
            )
            row += error * 2 * (2 * seen - 1) / (seen * (seen + 1))
            slope += step * error * 6 / (seen * (seen + 1))
            thickness += (bottom - top - thickness) / seen
            wobble += error * error
            last = glimpsed = column
        coasted = abs(column - glimpsed)
        bridged = 4 + hits if wobble < EXACTLY_IN_LINE * hits else 2 + hits // 2
        if gap > min(LONGEST_GAP, bridged) or coasted > min(LONGEST_CROSSING, 8 + 2 * hits):
            break
        if hits > SLOPE_KNOWN_AFTER and abs(slope) > (
            GUTTER_STEEPNESS * STEEPEST if may_bend else STEEPEST
        ):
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
    lines = np.zeros((MOST_LINES, 4))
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
            if hits < FEWEST_HITS:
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
                hits > BEYOND_A_PEN,
            )
            length = end - start + 1
            wobble = np.sqrt(wobble / max(hits, 1))
            solid = DASHED_SHARE if length >= LONG and wobble < DASHED_WOBBLE else SOLID_SHARE
            if length < shortest or hits < solid * length or wobble > MOST_WOBBLE:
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
    if _bow(path, start, end) <= BOW + BOW_PER_COLUMN * (end - start + 1):
        return True
    for left in range(start, end - CURL_SPAN, CURL_SPAN // 2):
        if _bow(path, left, left + CURL_SPAN) > MOST_CURL:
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
        if darkest > DARKER * level + DARKER_BY:
            for row in range(first, last + 1):
                if darkness[row, column] <= AS_PALE * level + AS_PALE_WITHIN:
                    mask[row, column] = 0
        elif bottom - top <= thickness * ERASED_THICKNESS + ERASED_SLACK:
            mask[top:bottom, column] = 0
