"""Keep what the finder takes for handwriting, and name each kind of thing that it leaves out."""

from functools import partial

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.ink import network, shapes
from writerid_gui.ink.finder import Survey, Verdict, judge, painted, size_in_range, survey
from writerid_gui.ink.letters import EDGE_PER_LETTER, ROUGH_SAMPLING
from writerid_gui.ink.outlines import Outlines
from writerid_gui.ink.paper import COARSE, Marks
from writerid_gui.ink.preparation import DOUBTFUL, PICTURES, PRINT, STAINS
from writerid_gui.ink.trail import Trail
from writerid_gui.notes.steps import (
    DOUBTFUL_LEFT_OUT,
    PICTURES_LEFT_OUT,
    PRINT_LEFT_OUT,
    STAINS_LEFT_OUT,
)

LETTER = EDGE_PER_LETTER * ROUGH_SAMPLING
"""In edge points."""
OFF_THE_SHEET = 3.0
"""Taken from the log odds of a mark on the desk or the scanner's lid."""
OTHER_SIZE = 1.6
"""Writing this many times larger or smaller than the page's typical mark gets a second look."""
SIGNATURE = 12 * LETTER
"""So few marks on their own get the benefit of the doubt: a signature is half a drawing."""
PARTLY = 0.35
MOSTLY = 0.6
PASSAGE, A_LINE, PARAGRAPH = 8 * LETTER, 20 * LETTER, 80 * LETTER
POSSIBLE, RATHER_LIKE_PRINT = 0.15, 0.06
LIKELY, CERTAIN, BEYOND_DOUBT = 0.75, 0.9, 0.96
LEAST_SURE = 0.35
"""Of any body of real writing, at least this share is sure."""
ISLAND = 1.5
"""In rough sizes: writing within about this distance hangs together."""
NAMED = {
    network.PRINT: (PRINT, PRINT_LEFT_OUT()),
    network.PICTURE: (PICTURES, PICTURES_LEFT_OUT()),
    network.STAIN: (STAINS, STAINS_LEFT_OUT()),
}
ALL_WRITING, UNCLUTTERED = 0.9, 0.8
"""Shares of the edge points: for no second look at the size, and for no hunt for strays."""
BEST_OF_A_SIGNATURE = 0.9
"""The quantile of its chances that must be PARTLY handwriting."""
LEAST_SURE_LETTERS, MOST_SURE_LETTERS, LEAST_DOUBTFUL_LETTERS = 0.6, 4, 1.5
"""To an island."""


def recognised(
    pixels: Bytes, marks: Marks, mask: Bytes, outlines: Outlines, outside: Bytes | None
) -> tuple[Survey, Verdict] | None:
    """`outside` is 1 off the sheet, reduced by COARSE. None where there are next to no marks."""
    size, found = shapes.rough_size(outlines), None
    for _ in range(2):
        if (surveyed := survey(pixels, marks, mask, outlines, size)) is None:
            break
        found = surveyed, judge(surveyed, _handicaps(surveyed, outside))
        likely = found[1].chances > POSSIBLE
        if likely.mean() > ALL_WRITING or likely.sum() < LETTER:
            break
        size = shapes.rough_size(outlines.only(_mostly(surveyed, likely)))
        if 1 / OTHER_SIZE < size_in_range(size, mask) / surveyed.size < OTHER_SIZE:
            break
    return found


def kept_points(trail: Trail, surveyed: Survey, verdict: Verdict) -> tuple[Mask, float]:
    """The edge points to keep, and how many letters' worth were left out in doubt."""
    written = verdict.kinds == network.HANDWRITING
    if written.all():
        return written, 0.0
    neat = _only_neat(surveyed, verdict)
    if len(written) < SIGNATURE and np.quantile(verdict.chances, BEST_OF_A_SIGNATURE) > PARTLY:
        written |= verdict.chances > POSSIBLE / 10
    elif (written | neat).mean() < UNCLUTTERED:
        written &= ~_stray(surveyed, verdict, written)
    written |= neat
    doubtful = ~written & _in_doubt(surveyed, verdict, written)
    kinds = np.where(verdict.kinds == network.HANDWRITING, network.STAIN, verdict.kinds)
    steps = [(*step, ~written & ~doubtful & (kinds == kind)) for kind, step in NAMED.items()]
    steps.append((DOUBTFUL, DOUBTFUL_LEFT_OUT(), doubtful))
    kept = written.copy()
    for name, detail, points in steps:
        if points.any() and not trail.note(name, detail, partial(_left, surveyed, points, written)):
            kept |= points
    return kept, float((doubtful & ~kept).sum() / LETTER)


def _left(surveyed: Survey, points: Mask, written: Mask) -> Bytes:
    return painted(surveyed, points, generously=True) & ~painted(surveyed, written)


def _handicaps(surveyed: Survey, outside: Bytes | None) -> Floats | None:
    if outside is None:
        return None
    places = surveyed.edges.points[surveyed.pieces.starts[:-1]] / COARSE
    rows, columns = np.clip(places, 0, np.array(outside.shape) - 1).astype(np.int64).T
    return np.asarray(OFF_THE_SHEET * outside[rows, columns])


def _mostly(surveyed: Survey, points: Mask) -> Mask:
    marks, count = surveyed.edges.shapes, surveyed.outlines.shape_count
    return np.asarray(np.bincount(marks, 2.0 * points - 1, count) > 0)


def _by_island(surveyed: Survey, points: Mask, values: Mask) -> Floats:
    """For each of these points, the sum of the values over those that hang together with it."""
    cells = (surveyed.edges.points[points] / (ISLAND * surveyed.size)).clip(min=0).astype(np.int64)
    sums = np.zeros(len(points))
    if len(cells):
        grid = np.zeros(cells.max(axis=0) + 1, np.uint8)
        grid[cells[:, 0], cells[:, 1]] = 1
        island = cv2.connectedComponents(grid)[1][cells[:, 0], cells[:, 1]]
        sums[points] = np.bincount(island, values[points])[island]
    return sums


def _only_neat(surveyed: Survey, verdict: Verdict) -> Mask:
    """Type is known beyond doubt. A passage that is only rather like it is a neat hand."""
    printed, possible = verdict.kinds == network.PRINT, verdict.chances > POSSIBLE
    if printed.sum() > max(PARAGRAPH, len(printed) / 2):
        possible = verdict.chances > RATHER_LIKE_PRINT
    if printed.sum() < PASSAGE:
        return np.zeros(len(printed), np.bool_)
    if possible[printed].mean() > MOSTLY:
        return np.asarray(printed)
    sizes = _by_island(surveyed, printed, printed)
    like_writing = _by_island(surveyed, printed, possible) > MOSTLY * sizes
    return np.asarray((sizes > PASSAGE) & like_writing)


def _stray(surveyed: Survey, verdict: Verdict, written: Mask) -> Mask:
    """Among much clutter, a scrap or two will always look like writing."""
    beyond_doubt = np.sum(verdict.chances > BEYOND_DOUBT)
    is_written_on = beyond_doubt > A_LINE
    if not is_written_on and written.mean() < 1 / 3 and beyond_doubt < written.sum() / 5:
        return written
    sure = _by_island(surveyed, written, verdict.chances > (LIKELY if is_written_on else CERTAIN))
    least = LEAST_SURE * _by_island(surveyed, written, written)
    return np.asarray(
        sure
        < np.clip(
            least,
            LEAST_SURE_LETTERS * LETTER,
            MOST_SURE_LETTERS * LETTER if is_written_on else None,
        )
    )


def _in_doubt(surveyed: Survey, verdict: Verdict, written: Mask) -> Mask:
    possible = ~written & (verdict.chances > POSSIBLE)
    return _by_island(surveyed, possible, possible) > LEAST_DOUBTFUL_LETTERS * LETTER
