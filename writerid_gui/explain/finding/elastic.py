"""Match a run of frames against every stretch of a longer one, letting it stretch and shrink.

This is subsequence dynamic time warping (Müller, Information Retrieval for Music and Motion, 2007,
section 4.4), with each frame of the example used exactly once so that costs compare.
"""

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.compiled import kernel

STALL, SKIP = 0.2, 0.07
"""The costs of matching two frames of the example to one, and of passing over a frame."""
SKIPPED_SHARE = 0.45
"""How much the likeness of a frame that is passed over still counts."""
MOST_OVERLAP = 0.3
NEVER, HOPELESS = 1e9, 1e3
"""The cost of a barred step, and a mean cost that only such a step gives."""


def best_matches(
    unlike: Floats, opening: Floats, closing: Floats, most: int
) -> tuple[Integers, Floats]:
    """Up to `most` separate matches, the best first: the frame that each of the example's falls
    on, and the mean cost.

    `unlike` is (example's frames, all frames). `opening` and `closing` are the costs of a match's
    starting and ending at each frame.
    """
    length, frames = unlike.shape
    first = np.full(frames + 2, NEVER, np.float32)
    first[2:] = opening + unlike[0]
    steps, last = _warped(unlike, first)
    totals = (last[2:] + closing) / np.float64(length)
    inner = totals[1:-1]
    ends = 1 + np.flatnonzero((inner <= totals[:-2]) & (inner < totals[2:]) & (inner <= HOPELESS))
    paths = _separate_paths(steps, ends[np.argsort(totals[ends], kind="stable")], most)
    return paths, totals[paths[:, -1]]


@kernel
def _warped(unlike: Floats, before: Floats) -> tuple[Bytes, Floats]:
    """The cheapest step into each cell, and the last row's costs, from the first row's. A row of
    costs starts two frames early.
    """
    length, frames = unlike.shape
    steps, now = np.zeros((length, frames), np.uint8), np.full(frames + 2, NEVER, np.float32)
    stall, skip, share = np.float32(STALL), np.float32(SKIP), np.float32(SKIPPED_SHARE)
    for row in range(1, length):
        costs, taken = unlike[row], steps[row]
        now[2] = NEVER
        for at in range(frames - 1):
            stay, go = before[at + 3] + stall, before[at + 2]
            leap = before[at + 1] + skip + share * costs[at]
            least = min(stay, go, leap)
            taken[at + 1] = 1 if least == go else 0 if least == stay else 2
            now[at + 3] = least + costs[at + 1]
        before, now = now, before
    return steps, before


@kernel
def _separate_paths(steps: Bytes, ends: Integers, most: int) -> Integers:
    """Back from each end in turn, passing over those that an earlier path covers too much of."""
    length, frames = steps.shape
    paths, found = np.empty((most, length), np.int64), 0
    covered = np.zeros(frames, np.uint8)
    for end in ends:
        if found == most:
            break
        at, overlap = end, 0
        for row in range(length - 1, -1, -1):
            paths[found, row] = at
            at -= steps[row, at]
        for frame in range(at, end + 1):
            overlap += covered[frame]
        if overlap / (end + 1 - at) <= MOST_OVERLAP:
            covered[at : end + 1] = 1
            found += 1
    return paths[:found]
