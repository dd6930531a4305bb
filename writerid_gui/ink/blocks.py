"""Level each block of writing that runs its own way, as on an envelope or in a margin."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.ink.level import levelling_turn, turned, turning
from writerid_gui.ink.pose import ROUGH_TO_STANDARD
from writerid_gui.ink.strokes import LETTER_SIZE, Strokes, corner
from writerid_gui.ink.way_up import way_up

LEAST_BLOCK = 8
"""In letters."""
MOST_BLOCKS = 8
OWN_WAY = 10.0
"""In degrees. Lines on one page stray by less than this."""
FLAT = 7.0
"""A block this many times wider than high is a level line."""
BETWEEN = 6 * LETTER_SIZE
MEASURED_POINTS = 1000


@dataclass(frozen=True, eq=False)
class MovedBlock:
    """A band of the standard frame, clear of the main writing, to which a block was moved."""

    top: float
    bottom: float
    to_main: Floats
    """A homography back to where it lies among the main writing."""

    def holds(self, rows: Floats) -> Mask:
        return np.asarray((rows >= self.top) & (rows <= self.bottom))

    def upside_down(self) -> "MovedBlock":
        return MovedBlock(-self.bottom, -self.top, turning(180) @ self.to_main @ turning(180))


def levelled_by_block(strokes: Strokes) -> tuple[Strokes, tuple[MovedBlock, ...]]:
    """The strokes with each such block upright and moved below the rest, and those blocks."""
    askew = [(own, turn) for own in _clusters(strokes) if (turn := _turn(strokes.only(own)))]
    if not askew:
        return strokes, ()
    spine, normals, blocks = strokes.spine.copy(), strokes.normals.copy(), []
    top, left = spine[:, 0].max() + BETWEEN, spine[:, 1].min()
    for own, turn in askew:
        level = turned(spine[own], turn)
        from_main = turning(turn)
        from_main[:2, 2] = np.array([top, left]) - corner(level)
        spine[own], normals[own] = level + from_main[:2, 2], turned(normals[own], turn)
        bottom = spine[own, 0].max()
        blocks.append(MovedBlock(top - BETWEEN / 2, bottom + BETWEEN / 2, np.linalg.inv(from_main)))
        top = bottom + BETWEEN
    return replace(strokes, spine=spine, normals=normals), tuple(blocks)


def _clusters(strokes: Strokes) -> list[Integers]:
    """The points of each body of writing that stands apart, if there are several."""
    rows, columns = ((strokes.spine - corner(strokes.spine)) / LETTER_SIZE).astype(np.int64).T
    grid = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    grid[rows, columns] = 1
    count, labels = cv2.connectedComponents(cv2.dilate(grid, np.ones((2, 2), np.uint8)))
    if count <= 2:
        return []
    cluster = labels[rows, columns]
    letters = np.bincount(cluster) * strokes.letters / len(cluster)
    large = [
        number for number in np.argsort(-letters)[:MOST_BLOCKS] if letters[number] >= LEAST_BLOCK
    ]
    return [np.flatnonzero(cluster == number) for number in large] if len(large) > 1 else []


def _turn(block: Strokes) -> float:
    some = block.spine[block.spread(MEASURED_POINTS)]
    if some[:, 1].std() > FLAT * some[:, 0].std():
        return 0.0
    for glance in (some[::4], some):  # most blocks are level, as a glance shows
        if abs(turn := levelling_turn(glance, ROUGH_TO_STANDARD)) < OWN_WAY:
            return 0.0
    if abs(turn) < 45:
        return turn
    level = replace(block, spine=turned(block.spine, turn), normals=turned(block.normals, turn))
    as_it_lies = -round(turn / 90) % 4
    quarters, _ = way_up(level, ROUGH_TO_STANDARD, as_it_lies)
    return 0.0 if quarters == as_it_lies else turn + 90 * quarters
