"""The path that the pen took: the ink's centre lines, followed through their crossings."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from writerid_gui.arrays import Bytes, Floats, Integers, Mask, unit
from writerid_gui.compiled import kernel
from writerid_gui.ink.level import turned

SMOOTHING = 1.5
"""In pixels: enough to take out their steps."""
SPUR, CROSSING = 1.0, 1.5
"""In pen widths. A shorter dead end is a rough edge, and two nearer forks are one crossing."""
CARRIES_ON = np.cos(np.radians(55))
"""The sharpest bend at which a stroke is taken to go on through a crossing."""
MERGED = 1.5
"""In pen widths. Wider ink is more than one stroke."""
_FREE = 0
"""The fork of a branch's end that meets none."""


@dataclass(frozen=True, eq=False)
class PenPath:
    """Points one pixel apart, stroke after stroke. Which way a stroke was written is unknown."""

    points: Floats
    """(n, 2)."""
    starts: Integers
    """Where each stroke begins among the points, and then n."""
    free_ends: Mask
    """(strokes, 2): whether each end lies on bare paper, and not on another stroke."""
    widths: Floats
    darkness: Floats
    """At the middle of the line, from 0 to 1."""
    alone: Mask
    """Where no other stroke, and no print, crosses or touches."""

    @property
    def strokes(self) -> list[slice]:
        return [slice(*ends) for ends in zip(self.starts[:-1], self.starts[1:], strict=True)]

    @property
    def pen(self) -> float:
        return float(np.median(self.widths))

    def directions(self, smoothing: float = SMOOTHING) -> Floats:
        """(n, 2) unit tangents."""
        return _tangents(smoothed(self.points, self.starts, smoothing), self.starts)


def follow(mask: Bytes, darkness: Bytes) -> PenPath | None:
    """The centre lines of the ink in `mask`, or None if it holds only dots."""
    solid = cv2.GaussianBlur(np.pad(mask, 1) * np.float32(1), (0, 0), 0.8) > 0.4
    skeleton = skeletonize(solid)  # type: ignore[no-untyped-call]
    pen = solid.sum() / max(skeleton.sum(), 1)
    strokes = _strokes(skeleton.view(np.uint8), pen)
    if not strokes:
        return None
    points, starts = _evenly([line - 1 for line, _ in strokes])
    ink = darkness * cv2.dilate(mask, np.ones((3, 3), np.uint8))
    points = smoothed(points, starts, SMOOTHING)
    points, widths, peaks = _centred(points, _tangents(points, starts), ink, pen)
    alone = widths < MERGED * np.median(widths)
    alone = ndimage.minimum_filter1d(alone, 2 * round(pen / 2) + 1)
    free_ends = np.array([ends for _, ends in strokes])
    return PenPath(smoothed(points, starts, SMOOTHING), starts, free_ends, widths, peaks, alone)


def _strokes(skeleton: Bytes, pen: float) -> list[tuple[Floats, tuple[bool, bool]]]:
    """Each stroke's pixels in order, and whether its two ends are free."""
    neighbours = cv2.boxFilter(skeleton, -1, (3, 3), normalize=False) * skeleton
    forking = (neighbours > 3).view(np.uint8)
    count, forks = cv2.connectedComponents(forking)
    pixels, starts, meets = _branches(skeleton - forking, forks)
    lengths, free = np.diff(starts), (meets == _FREE).sum(axis=1)
    bridges = (free == 0) & (lengths < CROSSING * pen)
    crossing = np.arange(count)
    for one, other in meets[bridges]:
        crossing[crossing == crossing[other]] = crossing[one]
    kept = np.flatnonzero(~bridges & (lengths > np.where(free == 1, SPUR * pen, 2)))
    branches = [pixels[starts[index] : starts[index + 1]] for index in kept]
    meets = crossing[meets[kept]]
    onward, dead_ends = _continuations(branches, meets, pen)

    strokes, used = [], set()
    ends = [(branch, side) for branch in range(len(branches)) for side in (0, 1)]
    for first in sorted(ends, key=lambda end: end in onward):  # closed loops come last
        parts, at, last = [], first, first
        while at[0] not in used:
            used.add(at[0])
            last = at[0], 1 - at[1]
            line = branches[at[0]][:: -1 if at[1] else 1]
            # A skeleton bends towards its forks, so a stroke is drawn straight across them.
            bent = min(round(pen / 2), (len(line) - 2) // 2)
            parts.append(line[bent * (at in onward) : len(line) - bent * (last in onward)])
            at = onward.get(last, last)
        if parts:
            strokes.append((np.vstack(parts), (first in dead_ends, last in dead_ends)))
    return strokes


_End = tuple[int, int]
"""A branch, and 0 for its start or 1 for its end."""


def _continuations(
    branches: list[Floats], meets: Integers, pen: float
) -> tuple[dict[_End, _End], set[_End]]:
    """The end at which each stroke goes on, straightest first, and the ends that meet nothing."""
    at_fork: dict[int, list[_End]] = defaultdict(list)
    for (branch, side), fork in np.ndenumerate(meets):
        at_fork[int(fork)].append((branch, side))
    dead_ends, onward = set(at_fork.pop(_FREE, [])), dict[_End, _End]()

    def leaving(end: _End) -> Floats:
        line = branches[end[0]][:: -1 if end[1] else 1][: round(3 * pen) + 2]
        return unit(line[-1] - line[len(line) // 4])

    for ends in at_fork.values():
        if len(ends) == 1:
            dead_ends.update(ends)
        ways = {end: leaving(end) for end in ends}
        pairs = sorted((float(ways[a] @ ways[b]), a, b) for a, b in combinations(ends, 2))
        for cosine, one, other in pairs:
            if (len(ends) == 2 or -cosine > CARRIES_ON) and not {one, other} & onward.keys():
                onward[one], onward[other] = other, one
    return onward, dead_ends


def _evenly(lines: list[Floats]) -> tuple[Floats, Integers]:
    """The lines' points at one pixel apart, and where each line starts."""
    starts = np.cumsum([0, *map(len, lines)])
    points = smoothed(np.vstack(lines), starts, 1.0)
    along = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
    places = [
        np.linspace(first, last, max(round(last - first) + 1, 2))
        for first, last in zip(along[starts[:-1]], along[starts[1:] - 1], strict=True)
    ]
    even = np.column_stack([np.interp(np.hstack(places), along, axis) for axis in points.T])
    return even.astype(np.float32), np.cumsum([0, *map(len, places)])


def _tangents(points: Floats, starts: Integers) -> Floats:
    after, before = np.arange(len(points)) + 1, np.arange(len(points)) - 1
    after[starts[1:] - 1] -= 1
    before[starts[:-1]] += 1
    return unit(points[after] - points[before])


def _centred(points: Floats, tangents: Floats, ink: Bytes, pen: float) -> tuple[Floats, ...]:
    """The points moved to the middle of the ink, with its width and darkness there."""
    normals = turned(tangents, 90)
    across = np.linspace(-1, 1, 21, dtype=np.float32) * np.float32(pen + 1)
    places = points[:, None] + across[:, None] * normals[:, None]
    profiles = ndimage.map_coordinates(ink, places.T, np.float32, order=1).T + 1e-3
    peaks = profiles[:, 7:14].max(axis=1)
    widths = np.minimum(profiles / peaks[:, None], 1).sum(axis=1) * (across[1] - across[0])
    near = profiles * np.exp(-2 * (across / (pen + 1)) ** 2)
    shifts = np.clip(near @ across / near.sum(axis=1), -0.7, 0.7)
    return points + shifts[:, None] * normals, widths, peaks / 255


@kernel
def smoothed(values: Floats, starts: Integers, sigma: float) -> Floats:
    """(n, k) values under a Gaussian along each stroke, which narrows so that ends stay put."""
    out = np.zeros(values.shape, np.float32)
    weights = np.exp(-0.5 * (np.arange(int(3 * sigma) + 1) / sigma) ** 2)
    for stroke in range(len(starts) - 1):
        for index in range(starts[stroke], starts[stroke + 1]):
            reach = min(len(weights) - 1, index - starts[stroke], starts[stroke + 1] - 1 - index)
            for axis in range(values.shape[1]):
                total = weight = 0.0
                for step in range(-reach, reach + 1):
                    total += weights[abs(step)] * values[index + step, axis]
                    weight += weights[abs(step)]
                out[index, axis] = total / weight
    return out


@kernel
def _branches(lines: Bytes, forks: Integers) -> tuple[Floats, Integers, Integers]:
    """Pixels in order along each unforked line, where each starts, and the forks at its ends.
    `lines` is wiped, and must have a blank border.
    """
    rows, columns = np.nonzero(lines)
    pixels = np.empty((len(rows), 2), np.float32)
    starts, meets = np.zeros(len(rows) + 1, np.int64), np.zeros((len(rows), 2), np.int64)
    count = done = 0
    for most_neighbours in (1, 2):  # closed loops have no end to start from, so they come last
        for seed in range(len(rows)):
            row, column, around = rows[seed], columns[seed], -1
            for r in range(row - 1, row + 2):
                for c in range(column - 1, column + 2):
                    around += 1 if lines[r, c] else 0
            if not lines[row, column] or around > most_neighbours:
                continue
            while lines[row, column]:
                lines[row, column] = 0
                pixels[done, 0], pixels[done, 1] = row, column
                meets[count, 1], top, left = _FREE, row - 1, column - 1
                for r in range(top, top + 3):
                    for c in range(left, left + 3):
                        if lines[r, c]:
                            row, column = r, c
                        if forks[r, c]:
                            first = done == starts[count] and meets[count, 0] == _FREE
                            meets[count, 0 if first else 1] = forks[r, c]
                done += 1
            count += 1
            starts[count] = done
    return pixels, starts[: count + 1], meets[:count]
