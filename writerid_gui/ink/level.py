"""Find the direction of the lines of writing."""

import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.compiled import kernel

SIDEWAYS_MARGIN = 1.6
"""Lines must be this much clearer steep than near level before a page counts as turned."""
SHORT_REACH = 15
"""In rough sizes from the middle. Within this, a slight slope is the writer's, not the scan's."""
WORD_SLOPE = 25.0
"""That slight slope in degrees, times the reach."""
STEEPEST_WORD, PLAINLY_TURNED = 12, 30
"""In degrees: the most that a writer's own slope may be, and where the margin is asked in full."""
SHORT_TEXT_MARGIN = 4
"""Added to the margin, over the reach."""
SEARCH_STEP, FINEST_STEP, COARSEST_STEP = 25, 1.0, 3.0
"""Degrees between the angles that are tried: the first over the reach, within the other two."""
FINER_ANGLES, MEASURED_POINTS = 11, 3000


def turned(points: Floats, degrees: float) -> Floats:
    """(row, column) points or vectors, turned anticlockwise about the origin."""
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.asarray(points @ np.array([[cosine, sine], [-sine, cosine]], np.float32))


def turning(degrees: float) -> Floats:
    """The same turn as a homography."""
    homography = np.eye(3)
    homography[:2, :2] = turned(np.eye(2), degrees).T
    return homography


def levelling_turn(points: Floats, rough_size: float) -> float:
    """Degrees anticlockwise, from -90 to 90, at which the ink falls into the sharpest bands."""
    some = points[:: len(points) // MEASURED_POINTS + 1] / np.float32(rough_size)
    some -= [axis.mean() for axis in some.T]
    reach = float(np.abs(some).max())
    spacing = float(np.clip(SEARCH_STEP / reach, FINEST_STEP, COARSEST_STEP))
    angles = np.arange(-90, 90, spacing)
    sharpness = _sharpness(some, angles)
    # A word or two has no line to speak of, so it takes more to overrule the scan.
    doubt = (
        1
        + (SIDEWAYS_MARGIN - 1 + SHORT_TEXT_MARGIN / reach)
        * np.minimum(np.abs(angles) / PLAINLY_TURNED, 1) ** 2
    )
    best = angles[np.argmax(sharpness / doubt)]
    finer = best + np.linspace(-spacing, spacing, FINER_ANGLES)
    turn = float(finer[np.argmax(_sharpness(some, finer))])
    return (
        0.0 if reach < SHORT_REACH and abs(turn) < min(WORD_SLOPE / reach, STEEPEST_WORD) else turn
    )


@kernel
def _sharpness(points: Floats, angles: Floats) -> Floats:
    """The energy of the row profile, less that of its broad outline, which shows only layout."""
    bins_per_letter, broad = 4, 10
    reach = 0.0
    for index in range(len(points)):
        reach = max(reach, points[index, 0] ** 2 + points[index, 1] ** 2)
    middle = int(np.sqrt(reach) * bins_per_letter) + 2 * broad + 2
    profile, energies = np.zeros(2 * middle + 1), np.zeros(len(angles))
    # Points are counted in finer bins, which is quicker than sharing each between two.
    fine, counts = 4, np.zeros(4 * len(profile), np.int32)
    downs, rights = points[:, 0] * np.float32(fine), points[:, 1] * np.float32(fine)
    rows = np.empty(len(points), np.uint32)
    for which in range(len(angles)):
        cosine = np.float32(np.cos(angles[which] * np.pi / 180) * bins_per_letter)
        sine = np.float32(np.sin(angles[which] * np.pi / 180) * bins_per_letter)
        for index in range(len(points)):
            row = downs[index] * cosine - rights[index] * sine + np.float32(fine * middle)
            rows[index] = np.int32(row)
        counts[:] = 0
        for row in rows:
            counts[row] += 1
        profile[:] = 0
        for at in range(len(profile) - 1):
            for part in range(fine):
                profile[at] += counts[fine * at + part] * (1 - (part + 0.5) / fine)
                profile[at + 1] += counts[fine * at + part] * (part + 0.5) / fine
        around = 0.0
        for at in range(broad + 1, len(profile) - broad):
            around += profile[at + broad] - profile[at - broad - 1]
            near = (profile[at - 1] + profile[at] + profile[at + 1]) / 3
            energies[which] += (near - around / (2 * broad + 1)) ** 2
    return energies
