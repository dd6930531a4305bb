"""Match a run of frames against every stretch of a longer one, letting it stretch and shrink.

This is subsequence dynamic time warping (Müller, Information Retrieval for Music and Motion, 2007,
section 4.4), with each frame of the example used exactly once so that costs compare.
"""

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.compiled import kernel

STALL, SKIP = 0.2, 0.07
"""The costs of matching two frames of the example to one, and of passing over a frame."""
SKIPPED_SHARE = 0.45
"""How much the likeness of a frame that is passed over still counts."""
MOST_OVERLAP = 0.3


@kernel
def best_matches(
    unlike: Floats, opening: Floats, closing: Floats, most: int
) -> tuple[Integers, Floats]:
    """Up to `most` separate matches, the best first: the frame that each of the example's falls
    on, and the mean cost.

    `unlike` is (example's frames, all frames). `opening` and `closing` are the costs of a match's
    starting and ending at each frame.
    """
    length, frames = unlike.shape
    steps = np.zeros((length, frames), np.uint8)
    before, now = np.full(frames + 2, 1e9, np.float32), np.full(frames + 2, 1e9, np.float32)
    before[2:] = opening + unlike[0]
    stall, skip, share = np.float32(STALL), np.float32(SKIP), np.float32(SKIPPED_SHARE)
    for row in range(1, length):
        costs, taken = unlike[row], steps[row]
        now[2] = 1e9
        for at in range(frames - 1):
            stay, go = before[at + 3] + stall, before[at + 2]
            leap = before[at + 1] + skip + share * costs[at]
            least = min(stay, go, leap)
            taken[at + 1] = 1 if least == go else 0 if least == stay else 2
            now[at + 3] = least + costs[at + 1]
        before, now = now, before
    totals = (before[2:] + closing) / length

    ends = 1 + np.flatnonzero((totals[1:-1] <= totals[:-2]) & (totals[1:-1] < totals[2:]))
    paths, found = np.empty((most, length), np.int64), 0
    covered = np.zeros(frames, np.bool_)
    for end in ends[np.argsort(totals[ends])]:
        if found == most or totals[end] > 1e3:
            break
        at = end
        for row in range(length - 1, -1, -1):
            paths[found, row] = at
            at -= steps[row, at]
        if covered[at : end + 1].mean() <= MOST_OVERLAP:
            covered[at : end + 1] = True
            found += 1
    return paths[:found], totals[paths[:found, -1]]
