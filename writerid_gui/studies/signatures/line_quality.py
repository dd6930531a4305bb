"""How the line was made: its pressure, its steadiness, its ends, and where it was mended."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.studies.signatures.pen_path import MERGED, PenPath, smoothed

PRESSURE_REACH, TREMOR_REACH = 0.03, 0.02
"""Along the path, as shares of the signature's radius."""
STILL, TREMBLING = 0.03, 1.5
"""Changes of curvature, per radius: that of any line, and one that shows to the eye."""
GENTLE = 4.0
"""A curvature, per radius. A tighter turn is part of the design, and no tremor."""
END, TAPERING = 2.0, 0.72
"""An end is this many pens long, and tapers with less than this share of the ink behind it."""
LIFT_GAP, FACING = 3.0, 0.7
"""In pens, and a cosine: two ends so near and so in line are one stroke, broken off and resumed."""
HEAVY, SHORTEST_PATCH = 1.4, 3
"""Times the usual ink, and in pens."""


@dataclass(frozen=True, eq=False)
class LineQuality:
    path: PenPath
    radius: float

    @cached_property
    def ink(self) -> Floats:
        """At each point, the ink that was laid, against the signature's usual. So a broad or a
        pale pen changes nothing.
        """
        laid = self.path.darkness * np.minimum(self.path.widths, MERGED * self.path.pen)
        return np.asarray(laid / np.median(laid[self.path.alone] if self._clear.any() else laid))

    @cached_property
    def pressure(self) -> tuple[Floats, Floats]:
        """The ink smoothed along the path, and from 0 to 1 how much of it lies clear of others."""
        clear = self._clear + 0.02
        both = self._along(np.c_[self.ink * clear, clear], PRESSURE_REACH)
        return both[:, 0] / both[:, 1], both[:, 1]

    @property
    def unevenness(self) -> float:
        """The standard deviation of the pressure."""
        pressure, weights = self.pressure
        return float(np.sqrt(np.cov(pressure, aweights=weights)))

    @cached_property
    def tremor(self) -> float:
        """The geometric mean of the quick changes of curvature."""
        waver, _, measured = self._curvature
        return float(np.exp(np.log((waver[measured] if measured.any() else waver) + STILL).mean()))

    def trembling(self) -> Mask:
        """The points on easy curves where the line wavers."""
        waver, bend, measured = self._curvature
        easy = measured & (bend < GENTLE)
        return np.asarray(easy & (self._along((waver * easy)[:, None], 0.05)[:, 0] > TREMBLING))

    @cached_property
    def ends(self) -> tuple[Integers, Integers]:
        """Each free end of a stroke of some length, and the point a little behind it."""
        path, reach = self.path, round(END * self.path.pen)
        strokes, sides = np.nonzero(path.free_ends & (np.diff(path.starts) > 4 * reach)[:, None])
        tips = path.starts[strokes + sides] - sides
        return tips, tips + (1 - 2 * sides) * reach

    def tapering(self) -> Mask:
        """For each end, whether the pen was moving as it met or left the paper."""
        tips, behind = self.ends
        steps = np.linspace(0, 1, 6) * (behind - tips)[:, None]
        last, before = (
            self.ink[(tips[:, None] + offsets).astype(np.int64)].mean(axis=1)
            for offsets in (steps, 2 * steps + steps[:, -1:])
        )
        return np.asarray(last < TAPERING * np.maximum(before, 1))

    def lifts(self) -> Floats:
        """(n, 2) places where a stroke stops bluntly and goes on."""
        tips, behind = (self.path.points[one[~self.tapering()]] for one in self.ends)
        ways = (tips - behind) / np.linalg.norm(tips - behind, axis=1, keepdims=True).clip(1e-6)
        one, other = KDTree(tips).query_pairs(LIFT_GAP * self.path.pen, output_type="ndarray").T
        facing = np.vecdot(ways[one], ways[other]) < -FACING
        return np.asarray((tips[one] + tips[other])[facing] / 2)

    def patching(self) -> Mask:
        """The points where a lone line is much heavier than usual, as when it is gone over."""
        path = self.path
        reach = 2 * path.pen
        alone = KDTree(path.points).query_ball_point(path.points, reach, return_length=True)
        heavy = (self.ink > HEAVY) & (alone < 2.3 * reach) & (self._curvature[1] < GENTLE)
        return np.asarray(ndimage.binary_opening(heavy, np.ones(round(SHORTEST_PATCH * path.pen))))

    @cached_property
    def _from_an_end(self) -> Integers:
        starts, points = self.path.starts, np.arange(len(self.path.points))
        stroke = np.searchsorted(starts, points, "right")
        return np.asarray(np.minimum(points - starts[stroke - 1], starts[stroke] - 1 - points))

    @cached_property
    def _clear(self) -> Mask:
        return self.path.alone & (self._from_an_end > self.path.pen / 2)

    @cached_property
    def _curvature(self) -> tuple[Floats, Floats, Mask]:
        """Its quick changes, its slow part, and the points where those can be measured."""
        reach = TREMOR_REACH * self.radius
        ways = self.path.directions(reach) @ (1, 1j)
        curvature = np.angle(np.roll(ways, -1) * np.roll(ways, 1).conj()) / 2 * self.radius
        curvature[self._from_an_end < 2] = 0
        slow = self._along(curvature[:, None], 2 * TREMOR_REACH)[:, 0]
        measured = self.path.alone & (self._from_an_end > 2 * reach)
        return np.abs(curvature - slow), np.abs(slow), measured

    def _along(self, values: Floats, reach: float) -> Floats:
        return smoothed(values.astype(np.float32), self.path.starts, reach * self.radius)
