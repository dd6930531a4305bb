"""Follow a pen's faint hairlines out from its full strokes.

Strokes are cut at a share of the darkest ink nearby, which loses a fountain pen's upstrokes.
"""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Integers
from writerid_gui.compiled import kernel
from writerid_gui.ink.letters import Letters
from writerid_gui.ink.paper import Marks, grain_of
from writerid_gui.ink.trail import Painter

LEAST_CONTRAST, LEAST_LEVELS = 0.07, 5.0
"""As a share of the pen's darkness, and in grey levels."""
SMOOTHING = (0.8, 1.6)
"""In pixels. Grainy paper is smoothed by a quarter of the pen's width, within these limits."""
BESIDE = 0.7
"""In pen widths: how far from a hairline the paper is probed."""
LONGEST = 2.5
"""In rough sizes. A longer faint line is ruling."""
NOISE_MARGIN = 2.5
FRINGE = 2
"""In pixels. Every stroke has a pale fringe, and a hairline must reach beyond it."""
LEAST_SHARE = 0.004
"""Of the ink's area. Less than this is the ordinary fading of strokes' ends."""
MOST_STRAYS = 0.6
"""Where more of the faint lines run off into ruling or a pattern, the rest are that too."""


def hairlines(marks: Marks, letters: Letters, clutter: Painter) -> Bytes | None:
    """The letters with the thin faint lines that start on them and do not run into `clutter`.
    None if few do.
    """
    edges, pen = letters.rough_edges, letters.pen
    limits = np.array(letters.mask.shape, np.float32) - 1
    rows, columns = np.clip(edges.middles(pen)[::16], 0, limits).astype(np.int64).T
    darkness, noise = marks.darkness, marks.grain[1]
    contrast = max(LEAST_CONTRAST * float(np.median(darkness[rows, columns])), LEAST_LEVELS)
    if NOISE_MARGIN * noise > contrast:
        darkness = np.asarray(
            cv2.GaussianBlur(darkness, (0, 0), float(np.clip(pen / 4, *SMOOTHING)))
        )
        contrast = max(contrast, NOISE_MARGIN * grain_of(darkness)[1])
    seeds = (edges.points - (FRINGE + 1) * edges.normals + 0.5).astype(np.int64)
    reach, longest = max(2, round(BESIDE * pen)), int(LONGEST * letters.rough_size)
    least = LEAST_SHARE * letters.length * pen
    # Most pens leave none, which shows before the letters and the clutter are painted.
    nothing = np.zeros(darkness.shape, np.uint8)
    if _follow(darkness, letters.mask, nothing, seeds, reach, contrast, longest)[1] < least:
        return None
    ink = letters.painted()
    found, added, strays = _follow(darkness, ink, clutter(), seeds, reach, contrast, longest)
    if added < least or strays > MOST_STRAYS * (added + strays):
        return None
    return np.asarray(ink | (found & 1))


@kernel
def _follow(
    darkness: Bytes,
    ink: Bytes,
    clutter: Bytes,
    seeds: Integers,
    reach: int,
    contrast: float,
    longest: int,
) -> tuple[Bytes, int, int]:
    """Floods along ridges. Gives 1 on those kept and 2 on the rest, and the areas of both."""
    rows, columns = darkness.shape
    found = np.zeros((rows, columns), np.uint8)
    slanted = max(2, int(0.71 * reach + 0.5))

    def is_ridge(row: int, column: int) -> bool:
        if not (reach <= row < rows - reach and reach <= column < columns - reach):
            return False
        here = float(darkness[row, column])
        if here < contrast or found[row, column]:
            return False
        for down, right, far in ((0, 1, reach), (1, 0, reach), (1, 1, slanted), (1, -1, slanted)):
            one = darkness[row + far * down, column + far * right]
            side = float(max(one, darkness[row - far * down, column - far * right]))
            crest = max(darkness[row + down, column + right], darkness[row - down, column - right])
            if here - side > contrast and 2 * here > side + crest:
                return True
        return False

    def in_fringe(row: int, column: int) -> bool:
        for y in range(row - FRINGE, row + FRINGE + 1):
            for x in range(column - FRINGE, column + FRINGE + 1):
                if ink[y, x]:
                    return True
        return False

    queue = np.empty((4 * longest * reach + 16, 2), np.int64)
    added = strays = 0
    for seed in range(len(seeds)):
        if not is_ridge(seeds[seed, 0], seeds[seed, 1]) or in_fringe(
            seeds[seed, 0], seeds[seed, 1]
        ):
            continue
        queue[0, 0], queue[0, 1] = seeds[seed, 0], seeds[seed, 1]
        count, done, astray, extent = 1, 0, False, 0
        found[queue[0, 0], queue[0, 1]] = 2
        while done < count and count < len(queue) - 8:
            y, x = queue[done, 0], queue[done, 1]
            extent = max(extent, abs(y - queue[0, 0]), abs(x - queue[0, 1]))
            for row in range(y - 1, y + 2):
                for column in range(x - 1, x + 2):
                    astray |= clutter[row, column] != 0
                    if is_ridge(row, column) and not (
                        clutter[row, column] or in_fringe(row, column)
                    ):
                        found[row, column] = 2
                        queue[count, 0], queue[count, 1], count = row, column, count + 1
            done += 1
        if astray or done < count or extent > longest:
            strays += count
        elif count >= 2:
            added += count
            for index in range(count):
                y, x = queue[index, 0], queue[index, 1]
                found[y, x] = 1
                for row in range(y - FRINGE - 1, y + FRINGE + 2):
                    for column in range(x - FRINGE - 1, x + FRINGE + 2):
                        if is_ridge(row, column) and in_fringe(row, column):
                            found[row, column] = 1
    return found, added, strays
