"""Judge the size and posture of writing from the shapes of its strokes.

Tags lie and letter heights are hard to measure in cursive, so they are read off the stroke
neighbourhoods by a linear model on fixed random features. It looks at the writing with its
measured posture taken out, so a change of slant or width leaves the size as it was, and it mends
that posture for what the words, the pen and the copy have added.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.ink.outlines import boxes_of
from writerid_gui.ink.posture import measured_posture, reposed
from writerid_gui.ink.strokes import Posture, Strokes, mirrored
from writerid_gui.resources import learned

CELLS = (6.0, 14.0)
POINTS = 600
FEWEST_DOWNSTROKES = 40
SCALE_STEPS = 256
"""To a factor of e."""
ROUGH_TO_STANDARD = 31.0
"""A typical mark's narrower side in the standard frame."""
ROUNDS, LARGEST_CORRECTION, SETTLED = 4, 0.6, 0.12
"""Of judging the size again. The last two are on a log scale."""
SHORT_DOWNSTROKES = 0.2
"""The quantile of their heights that is a small letter's."""


@dataclass(frozen=True, eq=False)
class PoseModel:
    directions: Floats
    offsets: Floats
    excess: Floats
    """Weights, then a bias, for three things: the slant and the stretch that were taken out beyond
    need, and the log of how much too large the writing is.
    """

    def summary(self, neighbourhoods: Floats) -> Floats:
        """With every second one upside down, so that nothing hangs on which way is up."""
        upturned = mirrored(neighbourhoods[1::2], sideways=True, upside_down=True)
        neighbourhoods = np.vstack([neighbourhoods[::2], upturned])
        hidden = self.directions.T @ neighbourhoods.T  # several times quicker than the transpose
        np.maximum(hidden, self.offsets[:, None], out=hidden)
        mean = np.full(len(neighbourhoods), 1 / len(neighbourhoods), np.float32)
        return np.concatenate([mean @ neighbourhoods, hidden @ mean - self.offsets, [1.0]])


@dataclass(frozen=True)
class Pose:
    scale: float
    """Brings the writing to the standard size."""
    posture: Posture
    faded: bool = False
    """Little is left of the writing but its downstrokes."""


@cache
def shipped_pose_model() -> PoseModel:
    """The model in resources/model/, loaded once."""
    return PoseModel(**learned("pose"))


def glimpse(strokes: Strokes) -> Floats:
    """(points, 256) neighbourhoods, from all over the writing."""
    return strokes.neighbourhoods(strokes.spread(POINTS), *CELLS)


def judge_pose(strokes: Strokes, rough_size: float, model: PoseModel) -> Pose:
    """The scale that brings level strokes to the standard size, and their posture."""
    scale = ROUGH_TO_STANDARD / rough_size
    pose = Pose(scale, measured_posture(strokes.scaled(scale)))
    for _ in range(ROUNDS):
        excess = model.summary(glimpse(reposed(strokes, pose.posture, pose.scale))) @ model.excess
        slant, stretch, too_large = np.clip(excess, -LARGEST_CORRECTION, LARGEST_CORRECTION)
        posture = pose.posture.less(Posture(slant, stretch))
        pose = _rounded(np.log(pose.scale) - too_large, posture)
        if abs(too_large) < SETTLED:
            break
    return pose


def _rounded(log_scale: float, posture: Posture) -> Pose:
    """Without the last bits, in which processors differ, and which each round would magnify."""
    scale = np.exp(np.rint(SCALE_STEPS * log_scale) / SCALE_STEPS)
    return Pose(float(scale), Posture(round(posture.slant, 2), round(posture.stretch, 2)))


def downstroke_size(strokes: Strokes, judged: float) -> float | None:
    """Where little is left but bare downstrokes, as of a faded fountain pen, the model takes their
    close spacing for small writing. The shorter of them are a small letter high.
    """
    points = np.bincount(strokes.mark_numbers)
    boxes = boxes_of(strokes.spine, strokes.mark_numbers, len(points))
    heights, widths = (boxes[:, 2:] - boxes[:, :2]).T
    letters = (points > 0) & (heights > judged / 2)
    bare = letters & (widths < heights / 2)
    if bare.sum() < FEWEST_DOWNSTROKES or points[bare].sum() < points.sum() / 2:
        return None
    return float(
        np.quantile(
            heights[letters], SHORT_DOWNSTROKES, weights=points[letters], method="inverted_cdf"
        )
    )
