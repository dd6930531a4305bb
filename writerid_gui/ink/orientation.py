"""Decide how far to turn a page, so that its writing is level and upright."""

from typing import NamedTuple

import numpy as np

from writerid_gui.arrays import Floats, Mask
from writerid_gui.ink.cleaning import NEARLY_ALL, Cleaned
from writerid_gui.ink.handwriting import mapped
from writerid_gui.ink.letters import EDGE_PER_LETTER, ROUGH_SAMPLING, Letters
from writerid_gui.ink.level import SHORT_REACH, levelling_turn, turned, turning
from writerid_gui.ink.outlines import Edges
from writerid_gui.ink.shapes import pen_width
from writerid_gui.ink.strokes import Strokes
from writerid_gui.ink.way_up import way_up

TWO_WORDS, A_NAME = 12, 30
"""In letters."""
STRAIGHT = 0.05
"""The share by which a chord may fall short of a letter's length of edge."""
MOSTLY_PRINTED = 0.25
"""With a smaller share of handwriting, the page's other marks show how it lies."""


class Orientation(NamedTuple):
    to_level: Floats
    """The homography that makes the writing flat, level and upright."""
    rotation: float
    """The degrees anticlockwise by which that turns the page."""
    surely_upright: bool


def orientation(cleaned: Cleaned, rotation: float | None = None) -> Orientation:
    """As the examiner set it with `rotation`, or else from the lines and the strokes' shapes."""
    letters = cleaned.letters
    flatten = np.eye(3) if cleaned.flatten is None else cleaned.flatten
    sheet_turn = float(np.degrees(np.arctan2(flatten[1, 0], flatten[1, 1])))
    if rotation is not None:
        return Orientation(turning(rotation - sheet_turn) @ flatten, round(rotation, 1), True)
    turn = _direction_of_lines(cleaned, flatten)
    as_scanned = -round((turn + sheet_turn) / 90) % 4
    if as_scanned == 0 and _count(letters) < TWO_WORDS:
        # Trying a mere word both ways up finds more chance likenesses than it mends upturned scans.
        quarters, sure = 0, True
    else:
        level = strokes_of(letters.rough_edges, turning(turn) @ flatten)
        quarters, sure = way_up(level, letters.rough_size, as_scanned)
    turn += 90 * quarters
    return Orientation(
        turning(turn) @ flatten, round(180 - (180 - turn - sheet_turn) % 360, 1), sure
    )


def _direction_of_lines(cleaned: Cleaned, flatten: Floats) -> float:
    """Degrees anticlockwise that level them, once the sheet is flat."""
    letters, is_flat = cleaned.letters, cleaned.flatten is None
    points = mapped(letters.rough_edges.points, flatten)
    is_alone = _count(letters) < A_NAME and np.ptp(points[::8], axis=0).max() < (
        2 * SHORT_REACH * letters.rough_size
    )
    if is_alone and is_flat and cleaned.share < MOSTLY_PRINTED:
        return cleaned.page_turn
    is_known = is_flat and cleaned.share > NEARLY_ALL and not cleaned.faults.blur
    turn = cleaned.page_turn
    if not is_known:
        turn = levelling_turn(points[~_on_flourishes(letters.rough_edges)], letters.rough_size)
    # The slope of a signature, or of a word or two, is the writer's own.
    return 90.0 * round(turn / 90) if is_alone else turn


def _on_flourishes(edges: Edges) -> Mask:
    """The points of long straight strokes, which fall into sharper bands than any line does.
    None, if that is most of them.
    """
    ahead, behind = (np.roll(edges.points, way * ROUGH_SAMPLING // 2, axis=0) for way in (1, -1))
    chords = np.hypot(*(ahead - behind).T) / (ROUGH_SAMPLING * edges.step)
    straight = np.abs(chords - 1) < STRAIGHT
    return np.asarray(straight & (straight.mean() < 0.5))


def _count(letters: Letters) -> float:
    return 2 * letters.length / (EDGE_PER_LETTER * letters.rough_size)


def strokes_of(edges: Edges, to_level: Floats) -> Strokes:
    """Level, but still in the page's pixels."""
    spine = edges.points + edges.normals * np.float32(pen_width(edges) / 2)
    level = mapped(spine, to_level)
    across = turned(mapped(spine + turned(edges.normals, 90), to_level) - level, -90)
    normals = across / np.hypot(across[:, 0], across[:, 1])[:, None]
    return Strokes(level, normals, edges.step, edges.shapes)
