"""Cut outlines into short pieces, and measure each for the finder.

A piece ends at a sharp inside corner, which is where one stroke meets another, so that it
belongs to one thing even where writing crosses a stamp or a pattern.

The factors and offsets within the measures only bring each to about unit size. The finder's weights
were learned with them, so none can be tuned apart from those.
"""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.compiled import kernel
from writerid_gui.ink.level import turned
from writerid_gui.ink.outlines import Edges, Outlines, boxes_of
from writerid_gui.ink.paper import COARSE, Marks
from writerid_gui.ink.strokes import Strokes, corner
from writerid_gui.ink.typeset import signs_of_type, squareness

LONGEST, SHORTEST = 12, 4
"""In edge points. Every length here is in the steps between them, 14 to a typical mark."""
CORNER = 0.75
"""The sine of the turn, over two steps, that ends a piece."""
CROWD = 1000
"""More pieces than this in a group tell nothing more."""
CELLS = (2.0, 6.0)
SPANS = (3, 8, 20, 50)
INK, LOOKS, BENDS = 5, 13, 4 + 3 * len(SPANS)
"""How many measures there are of each sort. Those of the ink come first among the looks."""
INK_STEPS = np.array([0.4, 0.6, 0.6, 0.45], np.float32)
"""Inks this far apart in darkness, hue or width are of different groups."""
GRIDS = {
    "letter": (20, 20, 0.0),
    "letter, shifted": (24, 24, 0.5),
    "line": (22, 110, 0.0),
    "line, shifted": (22, 130, 0.5),
    "block": (80, 80, 0.0),
    "block, shifted": (110, 110, 0.5),
}
"""The height and width of the cells over which pieces are pooled, and their offset in cells."""


@dataclass(frozen=True, eq=False)
class Pieces:
    starts: Integers
    """Each piece's first edge point, and then the number of points."""
    chains: Integers
    """The closed outline that each is part of."""
    strokes: Strokes
    """The level edge points, two units apart."""
    particulars: Floats
    """(pieces, measures): all but the edge directions around each."""
    inks: Floats
    """(pieces, INK): darkness, two of hue, width and softness, by which one pen is known."""
    groups: dict[str, Integers]
    """For each way of grouping the pieces, each one's group, from 0 without gaps."""

    @property
    def lengths(self) -> Integers:
        return np.diff(self.starts)

    def measures(self, which: Integers) -> Floats:
        """(len(which), measures): all that the network is told of these pieces."""
        middles = (self.starts[which] + self.starts[which + 1]) // 2
        around = self.strokes.neighbourhoods(middles, *(2 * cell for cell in CELLS))
        return np.hstack([np.multiply(around, 3, out=around), self.particulars[which]])

    def groups_of(self, which: Integers) -> dict[str, Integers]:
        return {name: _numbered(group[which]) for name, group in self.groups.items()}


def cut_into_pieces(
    pixels: Bytes, marks: Marks, mask: Bytes, outlines: Outlines, edges: Edges, turn: float
) -> Pieces:
    """`outlines` were traced from `mask`, and `turn` makes the page level."""
    starts, bends = _cut(edges.points, edges.normals, edges.chain_starts(), edges.step)
    middles = (starts[:-1] + starts[1:]) // 2
    channels = np.ascontiguousarray(pixels).reshape(*pixels.shape[:2], -1)
    channels.flags.writeable = False  # one array type, so that the kernel is compiled once
    images = (channels, marks.darkness, marks.peaks, marks.paper, marks.mask, mask)
    looks = _looks(*images, edges.points, edges.normals, edges.widths, starts, edges.step)
    level, normals = turned(edges.points, turn), turned(edges.normals, turn)
    strokes = Strokes(level * np.float32(2 / edges.step), normals, 2.0)
    shapes, chains = edges.shapes[middles], edges.chains[middles]
    groups = _groups(strokes.spine[middles] / 2, shapes, chains)
    groups |= _kindred(looks[:, :INK], groups["block, shifted"], outlines.boxes[shapes])
    darkest, brightest = np.sort(looks[:, [0, LOOKS - 1]], axis=0)[int(0.9 * len(looks))]
    looks[:, LOOKS - 1] -= brightest
    of_page = (looks[:, 0] - darkest, np.full(len(middles), np.log(edges.step) - 1))
    crowding = [np.log(np.bincount(group).clip(max=CROWD))[group] / 3 for group in groups.values()]
    particulars = np.hstack(
        [
            looks[:, :1],
            looks[:, 3:],  # no hue: handwriting may be of any colour
            bends,
            squareness((strokes.spine - corner(strokes.spine)) / 2, normals, starts),
            _of_marks(outlines, edges, level, normals)[shapes],
            np.array([*of_page, *crowding], np.float32).T,
        ]
    )
    return Pieces(starts, chains, strokes, particulars, looks[:, :INK], groups)


def _of_marks(outlines: Outlines, edges: Edges, level: Floats, normals: Floats) -> Floats:
    boxes = boxes_of(level, edges.shapes, outlines.shape_count)
    perimeters = outlines.perimeters
    sides = np.maximum(boxes[:, 2:] - boxes[:, :2], 1)
    sizes = np.log(np.column_stack([sides, perimeters]) / (14 * edges.step)) / 2
    tangle = np.log(perimeters / (2 * np.hypot(*sides.T)))
    holes = np.log(np.bincount(outlines.shapes)) / 2
    signs = signs_of_type(level, normals, edges.shapes, boxes)
    return np.column_stack([sizes, tangle, holes, signs]).astype(np.float32)


def _groups(places: Floats, shapes: Integers, chains: Integers) -> dict[str, Integers]:
    places, each = places - corner(places), np.arange(len(shapes))
    groups = {
        "run": _numbered(each // 4 + chains),
        "run, shifted": _numbered((each + 3) // 6 + chains),
        "mark": _numbered(shapes),
    }
    for name, (height, width, offset) in GRIDS.items():
        rows = (places[:, 0] / height + offset).astype(np.int64)
        columns = (places[:, 1] / width + offset).astype(np.int64)
        groups[name] = _numbered(rows * (columns.max() + 1) + columns)
    return groups | {"page": np.zeros_like(each)}


def _kindred(inks: Floats, blocks: Integers, boxes: Floats) -> dict[str, Integers]:
    """Groups by likeness: of ink, of ink nearby, of ink and pen, and of their marks' sizes."""

    def alike(values: Floats) -> Integers:
        levels = (np.floor(values).astype(np.int64) & 15).T
        return _numbered(reduce(lambda key, level: 16 * key + level, levels))

    ink = alike(inks[:, :3] / INK_STEPS[:3] + 0.5)
    pen = alike(inks[:, :4] / INK_STEPS + (0, 0.4, 0.6, 0))
    sides = (boxes[:, 2:] - boxes[:, :2]).astype(np.int64).clip(max=250) // 2
    return {
        "ink": ink,
        "ink nearby": _numbered(blocks * (ink.max() + 1) + ink),
        "pen": pen,
        "size": _numbered(sides @ (128, 1)),
    }


@kernel
def _numbered(keys: Integers) -> Integers:
    numbers, count = np.zeros(max(keys) + 1, np.int32), 0
    numbered = np.empty(len(keys), np.int64)
    for index, key in enumerate(keys):
        if not numbers[key]:
            numbers[key] = count = count + 1
        numbered[index] = numbers[key] - 1
    return numbered


@kernel
def _cut(
    points: Floats, normals: Floats, chain_starts: Integers, step: float
) -> tuple[Integers, Floats]:
    """Where pieces start, and how the outline bends in and around each."""
    starts = np.empty(len(points) // SHORTEST + len(chain_starts) + 1, np.int64)
    bends = np.zeros((len(starts), BENDS), np.float32)
    turns = np.empty(len(points), np.float32)
    count = 0
    for chain in range(len(chain_starts) - 1):
        first, stop = chain_starts[chain], chain_starts[chain + 1]
        length = stop - first
        for at in range(first, stop):
            before, after = at - 1 if at > first else stop - 1, at + 1 if at + 1 < stop else first
            turns[at] = (
                normals[before, 1] * normals[after, 0] - normals[before, 0] * normals[after, 1]
            )
        start = first
        for end in range(first + 1, stop + 1):
            ripe = end - start >= SHORTEST and stop - end >= SHORTEST
            if end < stop and not (ripe and (end - start >= LONGEST or turns[end] > CORNER)):
                continue
            out, size = bends[count], end - start
            out[0] = size / LONGEST
            for at in range(start, end):
                out[1] += 3 * turns[at] / size
                out[2] += 3 * abs(turns[at]) / size
                out[3] += 5 * abs(turns[at] - turns[max(at - 1, first)]) / size
            middle = (start + end) // 2
            for which, span in enumerate(SPANS):
                reach = min(span, length // 2)
                back = first + (middle - first - reach) % length
                ahead = first + (middle - first + reach) % length
                down, right = points[ahead, 0] - points[back, 0], points[ahead, 1] - points[back, 1]
                chord = np.sqrt(down * down + right * right) + 1e-3
                bow = (points[middle, 0] - points[back, 0]) * right
                bow -= (points[middle, 1] - points[back, 1]) * down
                out[4 + 3 * which] = np.log(max(1.01 - chord / (2 * span * step), 0.005)) / 2 + 1
                out[5 + 3 * which] = np.log(abs(bow) / (chord * step) + 0.05) / 2
                out[6 + 3 * which] = (
                    normals[back, 0] * normals[ahead, 0] + normals[back, 1] * normals[ahead, 1]
                )
            starts[count], start, count = start, end, count + 1
    starts[count] = len(points)
    return starts[: count + 1], bends[:count]


@kernel
def _looks(
    channels: Bytes,
    darkness: Bytes,
    peaks: Bytes,
    paper: Bytes,
    marked: Bytes,
    surveyed: Bytes,
    points: Floats,
    normals: Floats,
    widths: Floats,
    starts: Integers,
    step: float,
) -> Floats:
    """The ink and the paper at each piece, probed across its stroke at every second point."""
    rows, columns = darkness.shape

    def across(at: int, depth: float) -> tuple[int, int]:
        row = int(points[at, 0] + depth * normals[at, 0] + 0.5)
        column = int(points[at, 1] + depth * normals[at, 1] + 0.5)
        return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)

    def coarse(image: Bytes, place: tuple[int, int]) -> float:
        row = min(place[0] // COARSE, image.shape[0] - 1)
        return float(image[row, min(place[1] // COARSE, image.shape[1] - 1)]) + 4

    looks = np.zeros((len(starts) - 1, LOOKS), np.float32)
    absorbed = np.empty(3)
    for piece in range(len(looks)):
        probes = (starts[piece + 1] - starts[piece] + 1) // 2
        dark = dark_squared = near = far = cut = width = width_squared = 0.0
        narrowest = 99.0
        absorbed[:] = 0
        for at in range(starts[piece], starts[piece + 1], 2):
            inside, outside = across(at, min(widths[at] / 2, 2 * step)), across(at, -1.5 * step - 1)
            tone, beside = float(darkness[inside]) + 4, across(at, -1.2)
            dark, dark_squared = dark + tone, dark_squared + tone * tone
            near, far = near + darkness[beside], far + darkness[outside]
            cut += marked[beside] != surveyed[beside]
            wide = np.log(widths[at] / step)
            width, width_squared = width + wide, width_squared + wide * wide
            narrowest = min(narrowest, wide)
            for channel in range(channels.shape[2]):
                ground = channels[outside[0], outside[1], channel] + 8.0
                absorbed[channel] += 1 - (channels[inside[0], inside[1], channel] + 8.0) / ground
        out, middle = looks[piece], (starts[piece] + starts[piece + 1]) // 2
        out[0] = np.log(dark / probes / 128)
        if channels.shape[2] == 3:
            total = abs(absorbed[0]) + abs(absorbed[1]) + abs(absorbed[2]) + 0.1 * probes
            out[1] = 4 * (absorbed[0] - absorbed[1]) / total
            out[2] = 4 * (absorbed[2] - absorbed[1]) / total
        out[3] = width / probes
        out[4] = 3 * min(near / dark, 1)
        out[5] = 3 * min(far / dark, 1)
        out[6] = 4 * np.sqrt(max(dark_squared * probes / dark**2 - 1, 0))
        out[7] = 2 * np.sqrt(max(width_squared / probes - out[3] ** 2, 0))
        out[8] = narrowest
        out[9] = 3 * cut / probes
        out[10] = np.log(coarse(peaks, across(middle, 0.0)) * probes / dark)
        behind, before = coarse(paper, across(middle, 14.0)), coarse(paper, across(middle, -14.0))
        out[11] = min(6 * abs(np.log(behind / before)), 3)
        out[12] = 2 * np.log(min(behind, before) / 255)
    return looks
