"""Group level strokes into lines and words, by their spacing alone, so in any script.

A line is a ridge of the ink's density, smoothed far more along the writing than across it. Words
are parted at the wider of the two kinds of gap that the page has, once its slant is taken out.
"""

import cv2
import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.ink.strokes import LETTER_SIZE, Strokes, corner

CELL = LETTER_SIZE / 4
SMOOTHING = (0.55 * LETTER_SIZE, 3.2 * LETTER_SIZE)
"""Across and along the lines."""
WEAKEST_RIDGE = 0.12
"""As a share of the page's typical density on a line."""
BODY = 0.55 * LETTER_SIZE
"""The small letters lie within this distance of their line's ridge."""
LEAST_LINE = 1.0
"""In letters."""
SHARED_MARK = 0.7
"""A mark with this many letters in the body of a second line joins two lines, and is cut."""
GAP_ZONE = 0.9 * LETTER_SIZE
"""Gaps are measured within this distance of the ridge, since tails and bars overhang them."""
WORD_GAP = (0.55 * LETTER_SIZE, 1.5 * LETTER_SIZE)
"""The narrowest and the widest that the dividing gap is allowed to be."""
LEAST_WORD = 0.3
"""In letters. Anything less is a dot or a comma, and goes with the nearest word."""
RIDGE_BRIDGE = (3, 9)
"""In cells: the gaps across and along a ridge that do not break it."""
OUTSIDE_THE_BODY = 0.05
"""The weight of a point in an ascender or a tail, in choosing a mark's line."""
APART = 2.2 * LETTER_SIZE
"""A character that comes no nearer to any ridge, as a form's tick, is a line by itself."""


def lines_of_words(strokes: Strokes) -> list[list[Integers]]:
    """Each word's point indices: lines from the top, words from the left. Every point is in one."""
    line_of, heights = _lines(strokes)
    along = strokes.spine[:, 1] - _slant(strokes) * heights
    order = np.argsort(line_of, kind="stable")
    lines = np.split(order, np.flatnonzero(np.diff(line_of[order])) + 1)
    lines.sort(key=lambda line: float(np.median(strokes.spine[line, 0])))
    marks = strokes.mark_numbers
    runs = [_runs(along[line], heights[line], marks[line]) for line in lines]
    gap = _dividing_gap(np.concatenate([gaps for _, gaps in runs]))
    least = LEAST_WORD * len(strokes.spine) / strokes.letters
    return [
        _words(line, run_of, gaps, gap, least)
        for line, (run_of, gaps) in zip(lines, runs, strict=True)
    ]


def _lines(strokes: Strokes) -> tuple[Integers, Floats]:
    """Each point's line, and how far below that line's ridge it lies."""
    places = (strokes.spine - corner(strokes.spine)) / np.float32(CELL) + 4
    rows, columns = places.astype(np.int64).T
    ridges = _ridges(rows, columns)
    per_letter = len(rows) / strokes.letters
    marks = strokes.mark_numbers
    while True:
        nearest, heights = _nearest_ridge(ridges, rows, columns)
        line_of = _by_whole_marks(nearest, np.abs(heights) < BODY, marks, per_letter)
        sizes = np.bincount(line_of, minlength=ridges.max() + 1)
        slight = (sizes < min(LEAST_LINE * per_letter, sizes.max()))[ridges] & (ridges > 0)
        if not slight.any():
            break
        ridges[slight] = 0
    alone = _stand_apart(heights, marks, per_letter)
    for line in np.unique(line_of):
        ridge_columns, ridge_rows = np.nonzero((ridges == line).T)
        own = line_of == line
        ridge = np.interp(places[own, 1], ridge_columns + 0.5, ridge_rows + 0.5)
        heights[own] = (places[own, 0] - ridge) * CELL
    return np.where(alone, ridges.max() + 1 + marks, line_of), np.where(alone, 0, heights)


def _stand_apart(distances: Floats, marks: Integers, per_letter: float) -> Mask:
    """Whether each point's mark is larger than a dot, and far from every ridge."""
    is_near = np.bincount(marks, distances < APART) > 0
    return np.asarray((~is_near & (np.bincount(marks) >= LEAST_WORD * per_letter))[marks])


def _ridges(rows: Integers, columns: Integers) -> Integers:
    """A grid in which the cells along each line's middle bear its number, from 1."""
    shape = (int(rows.max()) + 5, int(columns.max()) + 5)
    counts = np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)
    across, along = np.array(SMOOTHING) / CELL
    density = cv2.GaussianBlur(
        counts.astype(np.float32), (0, 0), along, sigmaY=across, borderType=cv2.BORDER_CONSTANT
    )
    peak = density >= cv2.dilate(density, np.ones((2 * round(LETTER_SIZE / CELL) + 1, 1), np.uint8))
    peak &= density > WEAKEST_RIDGE * np.median(density[rows, columns])
    bridged = cv2.dilate(peak.view(np.uint8), np.ones(RIDGE_BRIDGE, np.uint8))
    return np.asarray(cv2.connectedComponents(bridged)[1] * peak, np.int64)


def _nearest_ridge(ridges: Integers, rows: Integers, columns: Integers) -> tuple[Integers, Floats]:
    distances, cell_of = cv2.distanceTransformWithLabels(
        (ridges == 0).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    numbers = np.zeros(int(cell_of.max()) + 1, np.int64)
    numbers[cell_of[ridges > 0]] = ridges[ridges > 0]
    return numbers[cell_of[rows, columns]], distances[rows, columns] * CELL


def _by_whole_marks(
    nearest: Integers, in_body: Mask, marks: Integers, per_letter: float
) -> Integers:
    """A mark goes whole to the line that holds most of it, unless it runs through another too."""
    lines = int(nearest.max()) + 1
    pairs, pair_of = np.unique(marks * lines + nearest, return_inverse=True)
    held = np.bincount(pair_of, in_body + OUTSIDE_THE_BODY)
    order = np.argsort(held, kind="stable")
    best = np.zeros(int(marks.max()) + 1, np.int64)
    best[pairs[order] // lines] = pairs[order] % lines
    return np.where(held[pair_of] >= SHARED_MARK * per_letter, nearest, best[marks])


def _slant(strokes: Strokes) -> float:
    """Columns that an upright stroke moves for each row."""
    down, right = strokes.normals[np.abs(strokes.normals[:, 1]) > 0.5].T
    return float(np.median(-down / right)) if len(down) else 0.0


def _runs(along: Floats, heights: Floats, marks: Integers) -> tuple[Integers, Floats]:
    """Marks that overlap make a run. Gives each point's run, and the gaps between the runs."""
    _, mark_of = np.unique(marks, return_inverse=True)
    counts = np.bincount(mark_of)
    middles = np.bincount(mark_of, along) / counts
    in_zone = np.abs(heights) < GAP_ZONE
    starts, stops = np.full(len(counts), np.inf), np.full(len(counts), -np.inf)
    np.minimum.at(starts, mark_of[in_zone], along[in_zone].astype(np.float64))
    np.maximum.at(stops, mark_of[in_zone], along[in_zone].astype(np.float64))
    outside = np.isinf(starts)
    starts[outside] = stops[outside] = middles[outside]
    order = np.argsort(starts, kind="stable")
    gaps = starts[order][1:] - np.maximum.accumulate(stops[order])[:-1]
    run_of = np.empty(len(counts), np.int64)
    run_of[order] = np.r_[0, np.cumsum(gaps > 0)]
    return run_of[mark_of], gaps[gaps > 0]


def _dividing_gap(gaps: Floats) -> float:
    """Otsu's threshold between the gaps within words and those between them."""
    narrowest, widest = WORD_GAP
    if len(gaps) < 8:
        return (narrowest + widest) / 2
    roots = np.sort(np.sqrt(np.minimum(gaps, 2 * widest)))
    below = np.arange(1, len(roots))
    between = np.cumsum(roots - roots.mean())[:-1] ** 2 / (below * (len(roots) - below))
    return float(np.clip(roots[between.argmax() :][:2].mean() ** 2, narrowest, widest))


def _words(
    line: Integers, run_of: Integers, gaps: Floats, dividing: float, least: float
) -> list[Integers]:
    parted = gaps > dividing
    sizes = np.bincount(np.r_[0, np.cumsum(parted)][run_of])
    breaks = np.flatnonzero(parted)
    for word in np.flatnonzero(sizes < least):
        if len(beside := breaks[max(word - 1, 0) : word + 1]):
            parted[beside[gaps[beside].argmin()]] = False
    word_of = np.r_[0, np.cumsum(parted)][run_of]
    return [line[word_of == word] for word in range(int(word_of.max()) + 1)]
