"""Mend a fax: set its lines back in register, and smooth the steps between them."""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.ink.letters import Letters

ENLARGED = 0.4
"""With this share of its inked rows repeated, a scan was enlarged from a coarser one."""
SAMPLED_POINTS = 60
GREATEST_SLIP, SLIPS_AROUND = 4, 9
"""In pixels from one line of a fax to the next, and in lines."""
LEAST_JITTER = 0.6
"""The root mean square slip, in pixels, beyond what slanting strokes account for."""
SMOOTHING = 0.42
"""In lines."""


def coarseness_of(letters: Letters) -> float:
    """The rows of a black and white scan to each true one: above 1 where a fax was enlarged."""
    mask, points = letters.mask, letters.rough_edges.points
    rows = points[:: len(points) // SAMPLED_POINTS + 1, 0].astype(np.int64)
    rows = np.clip(rows[:, None] + (-1, 0, 1), 1, len(mask) - 1).ravel()
    inked = rows[mask[rows].any(axis=1)]
    repeated = (mask[inked] == mask[inked - 1]).all(axis=1).sum() / (len(inked) + 1)
    return float(1 / (1 - repeated)) if repeated > ENLARGED else 1.0


def smoothed(mask: Bytes, coarseness: float) -> Bytes:
    """The fax as a grey page."""
    page = ~(in_register(mask) * np.uint8(255))
    return np.asarray(cv2.GaussianBlur(page, (0, 0), SMOOTHING * coarseness))


def in_register(mask: Bytes) -> Bytes:
    """A fax with each line moved back to where it best continues those around it."""
    is_new = np.r_[True, (mask[1:] != mask[:-1]).any(axis=1)]
    lines, reach = mask[is_new], GREATEST_SLIP
    inner = lines[:-1, reach:-reach]
    overlaps = np.array(
        [
            np.count_nonzero(inner & lines[1:, shift : shift + inner.shape[1]], axis=1)
            for shift in range(2 * reach + 1)
        ]
    )
    # The middle of the peak, which is flat where strokes are wide.
    peak = np.maximum(overlaps - 0.93 * overlaps.max(axis=0), 0) + 1e-9
    places = np.r_[0, (np.arange(-reach, reach + 1) @ peak / peak.sum(axis=0)).cumsum()]
    slips = places - cv2.GaussianBlur(places[:, None], (1, SLIPS_AROUND), 0).ravel()
    if np.sqrt(np.average(slips**2, weights=lines.sum(axis=1) + 1e-9)) < LEAST_JITTER:
        return mask
    moved = [np.roll(line, -round(slip)) for line, slip in zip(lines, slips, strict=True)]
    return np.asarray(np.array(moved)[is_new.cumsum() - 1])
