"""Trace the edges of strokes, and measure the pen's width along them."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, Mask
from writerid_gui.compiled import kernel

SMOOTHING, LEAST_SMOOTHING, SMOOTHING_REACH = 0.85, 0.9, 2.5
"""In steps, in pixels, and in standard deviations."""
SHORTEST_CHAIN, WIDEST_STROKE = 6, 80
GOLDEN_STAGGER = 0.618


@dataclass(frozen=True, eq=False)
class Outlines:
    """Closed chains of edge pixels. A shape is one connected mark: an outer chain and its holes."""

    pixels: Integers
    """(n, 2) (row, column), chain after chain."""
    lengths: Integers
    """Of each chain."""
    shapes: Integers
    """For each chain, its shape's number, from 0 without gaps."""

    @property
    def shape_count(self) -> int:
        return int(self.shapes.max(initial=-1)) + 1

    @property
    def perimeters(self) -> Floats:
        return np.bincount(self.shapes, self.lengths).astype(np.float64)

    @property
    def mean_width(self) -> float:
        """Of the strokes: their area over half their outline. Holes run the other way round."""
        chains = np.split(self.pixels, self.lengths.cumsum()[:-1])
        area = abs(sum(cv2.contourArea(chain, oriented=True) for chain in chains))
        return 2 * area / len(self.pixels) + 1  # the chains run through the edge pixels' centres

    @cached_property
    def boxes(self) -> Floats:
        shapes = np.repeat(self.shapes, self.lengths)
        return boxes_of(self.pixels.astype(np.float32), shapes, self.shape_count)

    def only(self, shapes: Mask) -> "Outlines":
        chains = shapes[self.shapes]
        renumbered = (np.cumsum(shapes) - 1)[self.shapes[chains]]
        pixels = np.compress(np.repeat(chains, self.lengths), self.pixels, axis=0)
        return Outlines(pixels, self.lengths[chains], renumbered)

    def painted(self, traced: Bytes) -> Bytes:
        """These marks alone, of all in the mask that they were traced from."""
        seeds = self.pixels[self.lengths.cumsum() - self.lengths].astype(np.int64)
        painted = np.zeros(traced.shape, np.uint8)
        _flood(painted, np.require(traced, np.uint8, ["C", "W"]), seeds)
        return painted


@dataclass(frozen=True, eq=False)
class Edges:
    """Smoothed outlines, sampled at even steps."""

    points: Floats
    normals: Floats
    """Unit vectors into the stroke."""
    widths: Floats
    """Across the stroke, along each normal."""
    shapes: Integers
    chains: Integers
    step: float

    def only(self, points: Mask) -> "Edges":
        at = np.flatnonzero(points)
        places, normals = self.points.take(at, axis=0), self.normals.take(at, axis=0)
        return Edges(places, normals, self.widths[at], self.shapes[at], self.chains[at], self.step)

    def chain_starts(self) -> Integers:
        """Each chain's first point, and then the number of points."""
        return np.concatenate([[0], np.flatnonzero(np.diff(self.chains)) + 1, [len(self.chains)]])

    def middles(self, widest: float) -> Floats:
        """Halfway across the stroke from each point, or across a stroke of this width."""
        return np.asarray(self.points + self.normals * np.minimum(self.widths, widest)[:, None] / 2)


def trace(mask: Bytes) -> Outlines:
    """The outlines of all the marks in a mask."""
    chains, hierarchy = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    if not chains:
        return Outlines(np.zeros((0, 2), np.int32), np.zeros(0, np.int64), np.zeros(0, np.int64))
    parents = np.asarray(hierarchy)[0, :, 3]
    outer = np.where(parents < 0, np.arange(len(chains)), parents)
    return Outlines(
        np.ascontiguousarray(np.concatenate(chains)[:, 0, ::-1]),
        np.fromiter(map(len, chains), np.int64),
        (np.cumsum(parents < 0) - 1)[outer],
    )


def smooth_edges(outlines: Outlines, mask: Bytes, step: float) -> Edges:
    """Sampled every `step` pixels, and smoothed along the chains by about as much."""
    smoothing = max(SMOOTHING * step, LEAST_SMOOTHING)
    reach = int(SMOOTHING_REACH * smoothing) + 1
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / smoothing) ** 2)
    points, normals, chains = _resample(
        outlines.pixels, outlines.lengths, weights / weights.sum(), step
    )
    widths = _widths(mask, points, normals)
    return Edges(points, normals, widths, outlines.shapes[chains], chains, step)


@kernel
def boxes_of(points: Floats, shapes: Integers, count: int) -> Floats:
    """Each shape's least and greatest coordinates, as (top, left, bottom, right)."""
    boxes = np.full((count, 4), 1e9, np.float32)
    boxes[:, 2:] = -1e9
    for index in range(len(points)):
        for axis in range(2):
            boxes[shapes[index], axis] = min(boxes[shapes[index], axis], points[index, axis])
            boxes[shapes[index], axis + 2] = max(
                boxes[shapes[index], axis + 2], points[index, axis]
            )
    return boxes


@kernel
def _flood(painted: Bytes, mask: Bytes, seeds: Integers) -> None:
    """Copies the marks that hold these pixels, a run of a row at a time."""
    rows, columns = mask.shape
    waiting = [(seeds[index, 0], seeds[index, 1], seeds[index, 1]) for index in range(len(seeds))]
    while waiting:
        row, column, last = waiting.pop()
        ink, done = mask[row], painted[row]
        while column <= last:
            if ink[column] and not done[column]:
                left = column
                while left and ink[left - 1]:
                    left -= 1
                while column < columns and ink[column]:
                    column += 1
                done[left:column] = 1
                for beside in (row - 1, row + 1):
                    if 0 <= beside < rows:
                        waiting.append((beside, max(left - 1, 0), min(column, columns - 1)))
            column += 1


@kernel
def _resample(
    pixels: Integers, lengths: Integers, weights: Floats, step: float
) -> tuple[Floats, Floats, Integers]:
    most = int(1.5 * len(pixels) / step) + len(lengths)
    points = np.empty((most, 2), np.float32)
    normals = np.empty((most, 2), np.float32)
    chains = np.empty(most, np.int64)
    reach = len(weights) // 2
    longest = max(lengths) if len(lengths) else 0
    ring = np.empty((2, longest + 2 * reach + 1))
    rows, columns = np.empty(longest + 1), np.empty(longest + 1)
    count = first = 0
    for chain in range(len(lengths)):
        length = lengths[chain]
        at = -reach % length
        for index in range(length + 2 * reach + 1):
            ring[0, index], ring[1, index] = pixels[first + at, 0], pixels[first + at, 1]
            at = at + 1 if at + 1 < length else 0
        rows[: length + 1] = columns[: length + 1] = 0
        for tap, weight in enumerate(weights):
            tap_rows, tap_columns = ring[0, tap:], ring[1, tap:]
            for index in range(length + 1):
                rows[index] += weight * tap_rows[index]
                columns[index] += weight * tap_columns[index]
        due = step / 2
        last_row = last_column = 0.0
        for index in range(length + 1 if length >= SHORTEST_CHAIN else 0):
            row, column = rows[index], columns[index]
            down, right = row - last_row, column - last_column
            moved = np.sqrt(down * down + right * right) if index else 0.0
            while due < moved:
                # Chains run through edge pixels' centres, half a pixel inside the true edge.
                normals[count, 0], normals[count, 1] = -right / moved, down / moved
                points[count, 0] = last_row + down * due / moved - normals[count, 0] / 2
                points[count, 1] = last_column + right * due / moved - normals[count, 1] / 2
                chains[count] = chain
                count += 1
                due += step
            due -= moved
            last_row, last_column = row, column
        first += length
    return points[:count], normals[:count], chains[:count]


@kernel
def _widths(mask: Bytes, points: Floats, normals: Floats) -> Floats:
    rows, columns = mask.shape
    widths = np.empty(len(points), np.float32)
    for index in range(len(points)):
        # Staggered starts let the mean resolve a fraction of a pixel.
        depth = 0.5 + (index * GOLDEN_STAGGER) % 1.0
        while depth < WIDEST_STROKE:
            row = int(points[index, 0] + depth * normals[index, 0] + 0.5)
            column = int(points[index, 1] + depth * normals[index, 1] + 0.5)
            if not (0 <= row < rows and 0 <= column < columns and mask[row, column]):
                break
            depth += 1
        widths[index] = max(depth - 0.5, 1.0)
    return widths
