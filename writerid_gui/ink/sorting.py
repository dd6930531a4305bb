"""Keep what the finder takes for handwriting, and name each kind of thing that it leaves out."""

from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.ink import network, shapes
from writerid_gui.ink.finder import (
    SURE_MARGIN,
    Survey,
    Verdict,
    judge,
    painted,
    size_in_range,
    survey,
)
from writerid_gui.ink.letters import EDGE_PER_LETTER, ROUGH_SAMPLING
from writerid_gui.ink.outlines import trace
from writerid_gui.ink.paper import COARSE, Marks
from writerid_gui.ink.preparation import DOUBTFUL, PICTURES, PRINT, STAINS
from writerid_gui.ink.trail import Trail
from writerid_gui.notes import steps

LETTER = EDGE_PER_LETTER * ROUGH_SAMPLING
"""In edge points."""
OFF_THE_SHEET, BOXED = -3.0, 1.0
"""Added to the log odds of a mark on the desk or the scanner's lid, and in the examiner's box."""
FINER = 1.6
"""Writing this many times smaller than the page's typical mark is looked at again, more closely."""
PASSAGE = 8
"""In letters."""
POSSIBLE = 0.15
PARTLY = 1 / 3
ISLAND = 1.5
"""In rough sizes: writing within about this distance hangs together."""
SURE_ODDS, SURE_LETTERS = 2.0, 1.5
"""Among clutter, an island is kept if it has about this many letters with these log odds."""
LEAST_DOUBTFUL_LETTERS = 1.5
"""To an island."""
NAMED = {
    network.PRINT: (PRINT, steps.PRINT_LEFT_OUT()),
    network.PICTURE: (PICTURES, steps.PICTURES_LEFT_OUT()),
    network.STAIN: (STAINS, steps.STAINS_LEFT_OUT()),
}


@dataclass(frozen=True, eq=False)
class Sorting:
    surveyed: Survey
    verdict: Verdict
    kept: Mask
    """For each edge point."""
    doubtful: float = 0.0
    """Letters' worth of marks that were left out, but may be handwriting."""
    overruled: bool = False
    """The examiner's box held no handwriting that the finder could see, so all of it is kept."""


def recognised(
    pixels: Bytes, marks: Marks, mask: Bytes, outside: Bytes | None, boxed: bool
) -> tuple[Survey, Verdict] | None:
    """The finder's view of the marks in `mask`, or None where there are next to none. `outside` is
    1 off the sheet, reduced by COARSE.
    """
    outlines = trace(mask)
    outlines = outlines.only(~shapes.dust(outlines))

    def look(size: float) -> tuple[Survey, Verdict] | None:
        surveyed = survey(pixels, marks, mask, outlines, size)
        if surveyed is None:
            return None
        return surveyed, judge(surveyed, _prior(surveyed, outside, boxed))

    if (found := look(shapes.rough_size(outlines))) is None:
        return None
    size = _finer_size(*found)
    return (size and look(size)) or found


def _finer_size(surveyed: Survey, verdict: Verdict) -> float | None:
    """The size at which to look again, where the writing is far smaller than the page's typical
    mark, or a passage of it may be. Seen too coarsely, a neat hand is much like print.
    """
    if (verdict.kinds == network.HANDWRITING).all():
        return None
    outlines, marks = surveyed.outlines, surveyed.edges.shapes
    likely = np.bincount(marks, verdict.chances - POSSIBLE, outlines.shape_count) > 0
    neat = likely & (np.bincount(marks, verdict.kinds == network.PRINT, len(likely)) > 0)
    for some, least in ((likely, 0), (neat, PASSAGE * LETTER)):
        if np.count_nonzero(some[marks]) > least:
            size = size_in_range(shapes.rough_size(outlines.only(some)), surveyed.mask)
            if FINER * size < surveyed.size:
                return size
    return None


def sorted_out(trail: Trail, surveyed: Survey, verdict: Verdict, boxed: bool) -> Sorting:
    """The edge points to keep. Each kind that is left out is recorded as a step."""
    written = verdict.kinds == network.HANDWRITING
    if written.all():
        return Sorting(surveyed, verdict, written)
    if not boxed:
        written &= ~_stray(surveyed, verdict, written)
    elif (verdict.chances > 0.5 + SURE_MARGIN).sum() < min(2 * LETTER, len(written) / 2):
        return Sorting(surveyed, verdict, np.ones_like(written), overruled=True)
    else:  # a flourish belongs to the name that it grows from
        marks = surveyed.edges.shapes
        is_begun = np.bincount(marks, written - PARTLY) > 0
        written |= is_begun[marks] & (verdict.kinds != network.PRINT)
    possible = ~written & (verdict.chances > POSSIBLE)
    doubtful = _by_island(surveyed, possible, possible) > LEAST_DOUBTFUL_LETTERS * LETTER
    kinds = np.where(verdict.kinds == network.HANDWRITING, network.STAIN, verdict.kinds)
    is_slight = np.bincount(kinds[~written & ~doubtful], minlength=len(network.KINDS)) < LETTER
    kinds[is_slight[kinds]] = network.STAIN  # a dot or two is no picture
    left_out = [(*step, ~written & ~doubtful & (kinds == kind)) for kind, step in NAMED.items()]
    left_out.append((DOUBTFUL, steps.DOUBTFUL_LEFT_OUT(), doubtful))
    kept = written.copy()
    for name, detail, points in left_out:
        if points.any() and not trail.note(name, detail, partial(_left, surveyed, points, written)):
            kept |= points
    return Sorting(surveyed, verdict, kept, float((doubtful & ~kept).sum() / LETTER))


def _left(surveyed: Survey, points: Mask, written: Mask) -> Bytes:
    ink, marks = painted(surveyed, points, generously=True), surveyed.edges.shapes
    are_whole_marks = np.array_equal(points, np.isin(marks, marks[points]))
    return ink if are_whole_marks else ink & ~painted(surveyed, written)


def _prior(surveyed: Survey, outside: Bytes | None, boxed: bool) -> Floats | float:
    if boxed or outside is None:
        return BOXED if boxed else 0.0
    places = surveyed.edges.points[surveyed.pieces.starts[:-1]] / COARSE
    rows, columns = np.clip(places, 0, np.array(outside.shape) - 1).astype(np.int64).T
    return np.asarray(OFF_THE_SHEET * outside[rows, columns])


def _by_island(surveyed: Survey, points: Mask, values: Floats | Mask) -> Floats:
    """For each of these points, the sum of the values over those that hang together with it."""
    cells = (surveyed.edges.points[points] / (ISLAND * surveyed.size)).clip(min=0).astype(np.int64)
    sums = np.zeros(len(points))
    if len(cells):
        grid = np.zeros(cells.max(axis=0) + 1, np.uint8)
        grid[cells[:, 0], cells[:, 1]] = 1
        island = cv2.connectedComponents(grid)[1][cells[:, 0], cells[:, 1]]
        sums[points] = np.bincount(island, values[points])[island]
    return sums


def _stray(surveyed: Survey, verdict: Verdict, written: Mask) -> Mask:
    """Among much clutter, a scrap or two will always look like writing. The more clutter there is
    to each sure letter on the page, the surer an island must be.
    """
    odds = verdict.chances / (1.001 - verdict.chances)
    sureness = np.clip(np.log(odds + 1e-6) / SURE_ODDS, 0, 2) ** 2 / LETTER
    clutter = np.count_nonzero(~written) / LETTER
    needed = SURE_LETTERS * np.log10(1 + clutter / (1 + sureness[written].sum()))
    return np.asarray(_by_island(surveyed, written, sureness) < needed)
