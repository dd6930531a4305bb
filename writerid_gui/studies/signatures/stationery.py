"""What a page bore before it was signed: lines, boxes, print and stamps, as ink/ finds them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, Mask
from writerid_gui.ink import network, shapes
from writerid_gui.ink.finder import judge, survey
from writerid_gui.ink.outlines import trace
from writerid_gui.ink.paper import Marks
from writerid_gui.ink.ruling import RuledLine, ruled_lines

LONG_RULE, CERTAIN_RULE = 120, 300
"""In a line's own thicknesses."""
STRAY, STRAY_PER_PIXEL, WOBBLE = 0.45, 1 / 1500, 0.35
"""In pixels: how far a printed line lies from a straight one, overall and from column to column."""
LEVEL, SPANNING = 0.05, 0.75
"""A slope, and a share of the picture."""
FEWEST_LETTERS, ROW_REACH, TALLEST_LETTER, WIDEST_WORD = 5, 4.0, 2.5, 8.0
"""Of a row of print. All but the first are in its letters' usual height."""
LONGEST_NAME, NEAT_NAME = 30, 0.5
"""A picture with fewer marks, and more of its ink in their own row, is a neatly written name."""


@dataclass(frozen=True, eq=False)
class SortedMarks:
    """A page's connected marks, from 1, and what the finder makes of each."""

    labels: Integers
    boxes: Integers
    """(marks, 4)."""
    areas: Integers
    shares: Floats
    """(marks, kinds) of each one's outline."""
    written: Floats
    """The chance that each is handwriting."""
    turn: float
    """Degrees anticlockwise that level the page's lines."""


def printed_lines(marks: Marks) -> tuple[list[RuledLine], list[RuledLine]]:
    """The lines across and down that a machine made. A flourish can be as straight as ruling,
    so a short line must also be level, and either span the picture or bound the ink.
    """

    def is_printed(line: RuledLine, mask: Bytes) -> bool:
        length = line.stop - line.start
        if length > CERTAIN_RULE * line.thickness:
            return True
        slope, rows = straightened(line)
        if (line.path[line.start : line.stop] - rows).std() > STRAY + STRAY_PER_PIXEL * length:
            return False
        if length > LONG_RULE * line.thickness:
            return True
        if abs(slope) > LEVEL or line.wobble > WOBBLE:
            return False
        reach = 2 * line.thickness
        before, after = mask[: max(int(rows.min() - reach), 0)], mask[int(rows.max() + reach) :]
        bounds_the_ink = min(before.sum(), after.sum()) < length / 4
        return bool(length > SPANNING * mask.shape[1] or bounds_the_ink)

    across, down = ruled_lines(marks.mask, marks.darkness)
    return (
        [_extended(one, marks.mask) for one in across if is_printed(one, marks.mask)],
        [_extended(one, marks.mask.T) for one in down if is_printed(one, marks.mask.T)],
    )


def _extended(line: RuledLine, mask: Bytes) -> RuledLine:
    """The line for as far as ink goes on unbroken. Its track is lost where a pen runs along it."""
    slope, rows = straightened(line)
    columns = np.arange(mask.shape[1])
    straight = (rows[0] + slope * (columns - line.start)).clip(0, len(mask) - 1)
    own = (line.start <= columns) & (columns < line.stop)
    breaks = np.flatnonzero(~own & (mask[np.rint(straight).astype(int), columns] == 0))
    start = breaks[breaks < line.start].max(initial=-1) + 1
    stop = breaks[breaks >= line.stop].min(initial=len(columns))
    is_straight = np.abs(line.path - straight)[own].mean() < 1
    path = straight if is_straight else np.where(own, line.path, straight)
    return replace(line, path=path.astype(np.float32), start=int(start), stop=int(stop))


def straightened(line: RuledLine) -> tuple[float, Floats]:
    """The slope of the straight line that fits best, and its row in each of the line's columns."""
    columns = np.arange(line.start, line.stop)
    slope, offset = np.polyfit(columns, line.path[columns], 1)
    return float(slope), slope * columns + offset


def sort_marks(pixels: Bytes, marks: Marks, mask: Bytes) -> SortedMarks | None:
    """The finder's view of each mark in `mask`, or None where there are next to none."""
    outlines = trace(mask)
    outlines = outlines.only(~shapes.dust(outlines))
    surveyed = survey(pixels, marks, mask, outlines, shapes.rough_size(outlines))
    if surveyed is None:
        return None
    verdict = judge(surveyed)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    seeds = outlines.pixels[outlines.lengths.cumsum() - outlines.lengths]
    label_of = np.zeros(outlines.shape_count, np.int64)
    label_of[outlines.shapes] = labels[seeds[:, 0], seeds[:, 1]]
    on = label_of[surveyed.edges.shapes]
    points = np.maximum(np.bincount(on, minlength=count), 1)
    shares = np.column_stack(
        [np.bincount(on, verdict.kinds == kind, count) / points for kind in network.KINDS]
    )
    corners = stats[:, 1::-1]
    boxes = np.hstack([corners, corners + stats[:, 3:1:-1]])
    written = np.bincount(on, verdict.chances, count) / points
    return SortedMarks(labels, boxes, stats[:, 4], shares, written, surveyed.turn)


def rows_of_print(marks: SortedMarks) -> tuple[Mask, Bytes]:
    """Which marks are print, and the strips of the page that its rows run along.

    A letter that the pen has crossed is one mark with the signature, but lies in such a strip.
    A letter of the signature that merely looks like print has no row about it.
    """
    likely = marks.shares[:, network.PRINT] > 0.5
    no_print = np.zeros_like(likely), np.zeros(marks.labels.shape, np.uint8)
    if likely.sum() < FEWEST_LETTERS:
        return no_print
    sides = (marks.boxes[:, 2:] - marks.boxes[:, :2]).T
    heights, widths = sides[::-1] if abs(marks.turn) > 45 else sides
    height = float(np.median(heights[likely]))
    along = _line_element(ROW_REACH * height, marks.turn)
    letters = likely & (heights < TALLEST_LETTER * height) & (widths < WIDEST_WORD * height)
    covered = cv2.dilate(letters[marks.labels].view(np.uint8), along)
    # A flourish may cross whole words, which leaves a gap in their row.
    covered = cv2.morphologyEx(covered, cv2.MORPH_CLOSE, along, iterations=2)
    count, rows = cv2.connectedComponents(covered)
    middles = (marks.boxes[:, :2] + marks.boxes[:, 2:]) // 2
    is_row = np.bincount(rows[*middles[letters].T], minlength=count) >= FEWEST_LETTERS
    is_row[0] = False
    strips = np.asarray(cv2.dilate(is_row[rows].view(np.uint8), np.ones((5, 5), np.uint8)))
    inside = np.bincount(marks.labels[strips > 0], minlength=len(likely)) / marks.areas.clip(1)
    a_name_alone = is_row.sum() <= 2 and np.count_nonzero(marks.shares.any(axis=1)) < LONGEST_NAME
    if a_name_alone and np.average(inside[1:], weights=marks.areas[1:]) > NEAT_NAME:
        return no_print
    headings = (marks.shares[:, network.PRINT] > 0.9) & (marks.written < 0.01) & (inside == 0)
    within = (inside > np.where(likely, 0.5, 0.85)) & (marks.areas * (1 - inside) < height**2 / 3)
    return within | headings, strips


def _line_element(reach: float, degrees: float) -> Bytes:
    half = np.rint(reach * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]))
    across, down = np.abs(half).astype(int)
    element = np.zeros((2 * down + 1, 2 * across + 1), np.uint8)
    ends = [((across, down) + sign * half).astype(int).tolist() for sign in (1, -1)]
    return np.asarray(cv2.line(element, ends[0], ends[1], (1,)))
