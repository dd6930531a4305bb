"""Stroke edges at a standard size and pen width, and the directions around any point of them.

The neighbourhood histogram is SIFT's (Lowe, 2004), square-rooted (Arandjelović and Zisserman,
2012), but built from traced edges and not from pixel gradients, so blank paper costs nothing.
"""

from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.compiled import kernel

LETTER_SIZE = 24.0
"""The height of a small letter in the standard frame, in which all writing is compared."""
STEP = 1.5
"""Between points along an edge."""
HALF_PEN = 2.0
EDGE_PER_LETTER = 152.0
CELLS, DIRECTIONS = 4, 8
NEIGHBOURHOOD = CELLS * CELLS * DIRECTIONS
OWN_LINE, NEXT_LINE_FURTHER = 1.7, 25
"""For an excerpt: letter sizes either side of its line, and the weight of any distance beyond."""
STRIDES_TO_AN_OCTAVE = 32


@dataclass(frozen=True)
class Posture:
    """How writing departs from an upright hand of usual proportions."""

    slant: float = 0
    """The tangent of its lean to the right."""
    stretch: float = 0
    """Half the log of how much wider than usual it is for its height."""

    @staticmethod
    def within_reason(slants: Floats, stretches: Floats) -> tuple[Floats, Floats]:
        """A dash or a lone stroke would be stretched without end."""
        return np.clip(slants, -2, 2), np.clip(stretches, -0.7, 0.7)

    def then(self, further: "Posture") -> "Posture":
        """The one posture that takes out this one and then the `further`."""
        slant = self.slant + further.slant * np.exp(2 * self.stretch)
        return Posture(float(slant), self.stretch + further.stretch)

    def less(self, excess: "Posture") -> "Posture":
        """The posture that is better taken out, if taking out this one took out `excess` more."""
        stretch = self.stretch - excess.stretch
        slant = self.slant - excess.slant * np.exp(2 * stretch)
        return Posture(*map(float, self.within_reason(slant, np.asarray(stretch))))


@dataclass(frozen=True, eq=False)
class Strokes:
    spine: Floats
    """(n, 2) edge points moved half a pen width into their stroke, in the standard frame."""
    normals: Floats
    step: float
    """The length of edge that each point stands for."""
    marks: Integers | None = None
    """For each point, the number of the connected mark that it lies on. None: all on one."""
    posture: Posture = Posture()
    """The page's. It is still in the points, and is taken out when they are described."""

    @property
    def mark_numbers(self) -> Integers:
        return np.zeros(len(self.spine), np.int64) if self.marks is None else self.marks

    @property
    def letters(self) -> float:
        return len(self.spine) * self.step / EDGE_PER_LETTER

    def scaled(self, factor: float) -> "Strokes":
        return replace(self, spine=self.spine * np.float32(factor), step=self.step * factor)

    def upside_down(self) -> "Strokes":
        return replace(self, spine=-self.spine, normals=-self.normals)

    def only(self, points: Integers | Mask) -> "Strokes":
        """Some of the points, such as a word's or a line's, in the same frame."""
        spine, normals, marks = self.spine[points], self.normals[points], self.mark_numbers[points]
        return replace(self, spine=spine, normals=normals, marks=marks)

    def excerpt(self, letters: float, place: float) -> "Strokes":
        """About this many letters along one line, `place` (0 to 1) of the way through the page."""
        away = self.spine - self.spine[int(place * (len(self.spine) - 1))]
        # Further to the next line than along this one, so that the line fills first.
        distance = np.maximum(np.abs(away[:, 0]) * NEXT_LINE_FURTHER, np.abs(away[:, 1]))
        distance = np.where(
            np.abs(away[:, 0]) < OWN_LINE * LETTER_SIZE, np.abs(away[:, 1]), distance
        )
        kept = distance <= np.quantile(distance, min(1.0, letters / self.letters))
        return self.only(kept)

    def edges(self) -> Floats:
        """The edges as if written with the standard pen."""
        return self.spine - np.float32(HALF_PEN) * self.normals

    def spread(self, most: int) -> Integers:
        """Indices of up to `most` points, evenly along the strokes."""
        least = max(1.0, 2 / self.step, len(self.spine) / most)
        # Rounded, so that one point more, as another processor may find, does not move them all.
        stride = 2 ** (np.ceil(STRIDES_TO_AN_OCTAVE * np.log2(least)) / STRIDES_TO_AN_OCTAVE)
        return np.arange(0, len(self.spine) - 0.5, stride).astype(np.int64)

    def neighbourhoods(self, at: Integers, cell: float) -> Floats:
        """(len(at), 128) edge directions in a 4 x 4 grid of `cell`-sized cells about each point."""
        edges = self.edges()
        nodes = (edges - corner(edges)) * np.float32(2 / cell) + np.float32(CELLS)
        turns = np.arctan2(self.normals[:, 0], self.normals[:, 1]) * np.float32(0.5 / np.pi)
        return _histograms(nodes, (turns + 1) * np.float32(DIRECTIONS), at)


def corner(points: Floats) -> Floats:
    """The least row and column. NumPy is slow at reducing a narrow array's long axis."""
    return np.array([points[:, 0].min(), points[:, 1].min()], points.dtype)


def mirrored(neighbourhoods: Floats, sideways: bool, upside_down: bool) -> Floats:
    """The same neighbourhoods as seen in a mirror beside the page, one above it, or both."""
    cells = neighbourhoods.reshape(len(neighbourhoods), -1, CELLS, CELLS, DIRECTIONS)
    directions = np.arange(DIRECTIONS)
    if sideways:
        cells, directions = cells[:, :, :, ::-1], DIRECTIONS // 2 - directions
    if upside_down:
        cells, directions = cells[:, :, ::-1], -directions
    return cells[..., directions % DIRECTIONS].reshape(neighbourhoods.shape)


@kernel
def _by_row(nodes: Floats, which: Integers, rows: int) -> tuple[Integers, Integers]:
    """Positions in `which` sorted by grid row, and where each row's run starts."""
    starts = np.zeros(rows + 2, np.int64)
    for index in which:
        starts[int(nodes[index, 0]) + 2] += 1
    for row in range(rows):
        starts[row + 2] += starts[row + 1]
    order = np.empty(len(which), np.int64)
    for position in range(len(which)):
        row = int(nodes[which[position], 0]) + 1
        order[starts[row]] = position
        starts[row] += 1
    return order, starts


@kernel
def _histograms(nodes: Floats, directions: Floats, at: Integers) -> Floats:
    """Edges are spread over a grid of half-cell pitch, which sweeps down the page 16 rows deep so
    that it stays in the processor's cache.
    """
    rows = columns = 0
    for index in range(len(nodes)):
        rows, columns = max(rows, int(nodes[index, 0])), max(columns, int(nodes[index, 1]))
    rows += 2 * CELLS + 2
    edge_order, edge_starts = _by_row(nodes, np.arange(len(nodes)), rows)
    key_order, key_starts = _by_row(nodes, at, rows)
    grid = np.zeros((16, (columns + 2 * CELLS) * DIRECTIONS), np.float32)
    out = np.empty((len(at), NEIGHBOURHOOD), np.float32)
    one, two = np.float32(1), np.float32(2)
    span = 2 * CELLS * DIRECTIONS
    blend = np.empty(span, np.float32)
    for row in range(rows):
        grid[(row + 2) & 15] = 0
        for index in edge_order[edge_starts[row] : edge_starts[row + 1]]:
            y, x = nodes[index, 0], nodes[index, 1]
            upper = directions[index] - np.float32(int(directions[index]))
            first = int(directions[index]) % DIRECTIONS
            second = (first + 1) % DIRECTIONS
            for r in range(row - 1, row + 3):
                line = grid[r & 15]
                for c in range(int(x) - 1, int(x) + 3):
                    weight = (two - abs(np.float32(r) - y)) * (two - abs(np.float32(c) - x))
                    line[np.uint64(c * DIRECTIONS + first)] += weight * (one - upper)
                    line[np.uint64(c * DIRECTIONS + second)] += weight * upper
        ready = row - CELLS - 1
        if ready < 0:
            continue
        for key in key_order[key_starts[ready] : key_starts[ready + 1]]:
            y, x = nodes[at[key], 0], nodes[at[key], 1]
            down, right = y - np.float32(ready), x - np.float32(int(x))
            left = (int(x) - CELLS + 1) * DIRECTIONS
            histogram, total = out[key], np.float32(1e-6)
            for i in range(CELLS):
                above = grid[(ready - CELLS + 1 + 2 * i) & 15, left : left + span]
                below = grid[(ready - CELLS + 2 + 2 * i) & 15, left : left + span]
                for k in range(span):
                    blend[k] = above[k] + down * (below[k] - above[k])
                for j in range(CELLS):
                    for b in range(DIRECTIONS):
                        near = blend[2 * j * DIRECTIONS + b]
                        value = near + right * (blend[(2 * j + 1) * DIRECTIONS + b] - near)
                        histogram[(i * CELLS + j) * DIRECTIONS + b] = value
            for k in range(NEIGHBOURHOOD):
                total += histogram[k]
            for k in range(NEIGHBOURHOOD):
                histogram[k] = np.sqrt(abs(histogram[k]) / total)
    return out
