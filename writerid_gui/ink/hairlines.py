"""Follow a pen's faint hairlines out from its full strokes.

Strokes are cut at a share of the darkest ink nearby, which loses a fountain pen's upstrokes.
"""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Integers
from writerid_gui.compiled import kernel
from writerid_gui.ink.outlines import Edges
from writerid_gui.ink.paper import Marks, grain_of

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


def hairlines(
    marks: Marks, ink: Bytes, clutter: Bytes, edges: Edges, pen: float, size: float
) -> Bytes | None:
    """The thin faint lines that start on `ink` and do not run into `clutter`. None if few do."""
    limits = np.array(ink.shape, np.float32) - 1
    rows, columns = np.clip(edges.middles(pen)[::16], 0, limits).astype(np.int64).T
    darkness, noise = marks.darkness, marks.grain[1]
    contrast = max(LEAST_CONTRAST * float(np.median(darkness[rows, columns])), LEAST_LEVELS)
    if NOISE_MARGIN * noise > contrast:
        darkness = np.asarray(
            cv2.GaussianBlur(darkness, (0, 0), float(np.clip(pen / 4, *SMOOTHING)))
        )
        contrast = max(contrast, NOISE_MARGIN * grain_of(darkness)[1])
    seeds = (edges.points - (FRINGE + 1) * edges.normals + 0.5).astype(np.int64)
    fringe = cv2.dilate(ink, np.ones((2 * FRINGE + 1,) * 2, np.uint8))
    reach, longest = max(2, round(BESIDE * pen)), int(LONGEST * size)
    found, added, strays = _follow(darkness, fringe, clutter, seeds, reach, contrast, longest)
    area = len(seeds) * edges.step * pen / 2
    if added < LEAST_SHARE * area or strays > MOST_STRAYS * (added + strays):
        return None
    return np.asarray(found & ~ink & 1)


@kernel
def _follow(
    darkness: Bytes,
    fringe: Bytes,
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

    queue = np.empty((4 * longest * reach + 16, 2), np.int64)
    added = strays = 0
    for seed in range(len(seeds)):
        if not is_ridge(seeds[seed, 0], seeds[seed, 1]) or fringe[seeds[seed, 0], seeds[seed, 1]]:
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
                    if not (clutter[row, column] or fringe[row, column]) and is_ridge(row, column):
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
                        if is_ridge(row, column) and fringe[row, column]:
                            found[row, column] = 1
    return found, added, strays
