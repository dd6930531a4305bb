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
FEW_WORDS, A_LINE = 25, 60
"""In letters."""
CELLS, DIRECTIONS = 4, 8
NEIGHBOURHOOD = CELLS * CELLS * DIRECTIONS
OWN_LINE, NEXT_LINE_FURTHER = 1.7, 25
"""For an excerpt: letter sizes either side of its line, and the weight of any distance beyond."""
STRIDES_TO_AN_OCTAVE = 32
_MARGIN, _DEPTH = CELLS + 1, 16
"""In half cells: how far a neighbourhood reaches, and the rows of the grid that are held."""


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

    def neighbourhoods(self, at: Integers, *cells: float) -> Floats:
        """(len(at), 128) edge directions in a 4 x 4 grid of `cell`-sized cells about each point.
        Those of several sizes of cell lie side by side.
        """
        edges = self.edges()
        down, right = np.ascontiguousarray(self.normals.T)
        directions = (np.arctan2(down, right) * np.float32(0.5 / np.pi) + 1) * DIRECTIONS
        places = np.array([axis - axis.min() for axis in np.ascontiguousarray(edges.T)])
        out = np.empty((len(at), len(cells), NEIGHBOURHOOD), np.float32)
        for which, cell in enumerate(cells):
            ys, xs = places * np.float32(2 / cell) + _MARGIN
            _histograms(ys, xs, directions, at, out, which)
        return out.reshape(len(at), len(cells) * NEIGHBOURHOOD)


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
def _by_row(ys: Floats, rows: int) -> tuple[Integers, Integers]:
    """Positions sorted by grid row, and where each row's run starts."""
    starts = np.zeros(rows + 2, np.int64)
    for y in ys:
        starts[int(y) + 2] += 1
    for row in range(rows):
        starts[row + 2] += starts[row + 1]
    order = np.empty(len(ys), np.int64)
    for position, y in enumerate(ys):
        order[starts[int(y) + 1]] = position
        starts[int(y) + 1] += 1
    return order, starts


@kernel
def _tent(offset: float) -> tuple[float, float, float, float]:
    """The weights of four nodes in a cell whose middle is `offset` beyond the second."""
    one, past = np.float32(1), np.float32(offset)
    return one - past, one + one - past, one + past, past  # type: ignore[return-value]


@kernel
def _histograms(
    ys: Floats, xs: Floats, directions: Floats, at: Integers, out: Floats, which: int
) -> None:
    """Fills `out[:, which]`. Each edge point is shared among the four nearest nodes of a grid of
    half-cell pitch, which sweeps down the page _DEPTH rows deep so that it stays in the processor's
    cache. Unsigned indices spare the check for negative ones.
    """
    rows = columns = 0
    for point in range(len(ys)):
        rows, columns = max(rows, int(ys[point])), max(columns, int(xs[point]))
    rows += _MARGIN + 1
    edge_order, edge_starts = _by_row(ys, rows)
    key_order, key_starts = _by_row(ys[at], rows)
    grid = np.zeros((_DEPTH, (columns + _MARGIN + 1) * DIRECTIONS), np.float32)
    band = np.empty(2 * _MARGIN * DIRECTIONS, np.float32)
    histogram = np.empty(NEIGHBOURHOOD, np.float32)
    one, node = np.float32(1), np.uint64(DIRECTIONS)
    for row in range(_MARGIN, rows):
        this, following = np.uint64(row % _DEPTH), np.uint64((row + 1) % _DEPTH)
        grid[following] = 0
        for place in range(edge_starts[row], edge_starts[row + 1]):
            index = np.uint64(edge_order[place])
            column, way = int(xs[index]), int(directions[index])
            down, right = ys[index] - np.float32(row), xs[index] - np.float32(column)
            upper = directions[index] - np.float32(way)
            for turn, share in ((0, one - upper), (1, upper)):
                slot = np.uint64(column * DIRECTIONS + ((way + turn) & (DIRECTIONS - 1)))
                grid[this, slot] += share * (one - down) * (one - right)
                grid[this, slot + node] += share * (one - down) * right
                grid[following, slot] += share * down * (one - right)
                grid[following, slot + node] += share * down * right
        ready = row - _MARGIN
        for place in range(key_starts[ready], key_starts[ready + 1]):
            key = key_order[place]
            y, x = ys[at[key]], xs[at[key]]
            tall, wide = _tent(y - np.float32(ready)), _tent(x - np.float32(int(x)))
            left = np.uint64((int(x) - CELLS) * DIRECTIONS)
            for i in range(CELLS):
                top = ready - CELLS + 2 * i
                for k in range(len(band)):
                    value = np.float32(0)
                    for tap in range(4):
                        value += (
                            tall[tap] * grid[np.uint64((top + tap) % _DEPTH), left + np.uint64(k)]
                        )
                    band[k] = value
                for j in range(CELLS):
                    for way in range(DIRECTIONS):
                        value = np.float32(0)
                        for tap in range(4):
                            value += wide[tap] * band[(2 * j + tap) * DIRECTIONS + way]
                        histogram[(i * CELLS + j) * DIRECTIONS + way] = value
            total = np.float32(1e-6)
            for k in range(NEIGHBOURHOOD):
                total += histogram[k]
            for k in range(NEIGHBOURHOOD):
                out[key, which, k] = np.sqrt(abs(histogram[k]) / total)
