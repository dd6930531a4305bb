"""Marks that repeat others pixel for pixel. No pen does that; compression, pasting and fonts do."""

from collections import Counter

import numpy as np

from writerid_gui.ink.cleaning import Cleaned
from writerid_gui.ink.outlines import Outlines, trace
from writerid_gui.ink.preparation import DOUBTFUL, PICTURES, PRINT

LEAST_BENDS = 16
"""Of an outline, from pixel to pixel. Dots, dashes and crumbs have fewer, and recur by chance."""


def count_repeats(cleaned: Cleaned) -> int:
    """How many marks of the handwriting have the very outline of an earlier one."""
    outlines = cleaned.letters.outlines
    sizes = np.ptp(outlines.boxes.reshape(-1, 2, 2), axis=1) @ (1e4, 1) + 1e8 * outlines.perimeters
    _, size_of, counts = np.unique(sizes, return_inverse=True, return_counts=True)
    if not (twinned := (counts[size_of] > 1) & (outlines.perimeters > LEAST_BENDS)).any():
        return 0
    forms = _forms(outlines.only(twinned))
    if forms.total() == len(forms):
        return 0
    # Digital type repeats too, and a few of its letters may have passed for handwriting.
    left_out = cleaned.trail.painted((PRINT, PICTURES, DOUBTFUL), cleaned.letters.mask.shape)
    printed = _forms(trace(left_out))
    return sum(count - 1 for form, count in forms.items() if form not in printed)


def _forms(outlines: Outlines) -> Counter[bytes]:
    """How often each outline occurs, as its steps from pixel to pixel."""
    ends = outlines.lengths.cumsum()
    steps = np.diff(3 * outlines.pixels[:, 0] + outlines.pixels[:, 1]).astype(np.int8)
    bends = np.concatenate([[0], (steps[1:] != steps[:-1]).cumsum()])
    # A mark's longest chain is the one around it.
    by_length = np.lexsort((-outlines.lengths, outlines.shapes))
    outer = by_length[np.unique(outlines.shapes[by_length], return_index=True)[1]]
    return Counter(
        steps[start : end - 1].tobytes()
        for start, end in zip((ends - outlines.lengths)[outer], ends[outer], strict=True)
        if end - start > LEAST_BENDS and bends[end - 2] - bends[start] >= LEAST_BENDS
    )
