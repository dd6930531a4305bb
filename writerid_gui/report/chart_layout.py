"""Where each instance of a chart goes, in millimetres. The window and the paper share this."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from writerid_gui.arrays import Point
from writerid_gui.casework.chart import Instance, Pointer, Row
from writerid_gui.casework.chart_columns import ChartColumn
from writerid_gui.explain.cutting import Cut
from writerid_gui.scans.page import MM_PER_INCH

USUAL_LETTER = 2.6
PADDING, GAP = 1.5, 2.0
LABEL_HEIGHT, LABEL_WIDTH, TAG_WIDTH = 3.2, 8.0, 17.0
ARROW_HEAD = 1.7
POINTER_COLOUR = "#c8102e"


@dataclass(frozen=True, eq=False)
class Clipping:
    cut: Cut
    dpi: float | None
    """Of its page, where that is trusted."""


Clippings = Mapping[tuple[str, object], Clipping]
"""By `key`."""


def key(instance: Instance) -> tuple[str, object]:
    """What an instance's clipping is kept under."""
    return instance.source, instance.form


@dataclass(frozen=True)
class Area:
    left: float
    top: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


@dataclass(frozen=True, eq=False)
class PlacedForm:
    instance: Instance
    cut: Cut
    area: Area

    def on_chart(self, point: Point) -> complex:
        """x + y * 1j, from a place on the original."""
        row, column = self.cut.placed(point)
        return complex(self.area.left, self.area.top) + complex(column, row) * self._zoom

    def on_page(self, x: float, y: float) -> Point:
        return self.cut.on_page(
            ((y - self.area.top) / self._zoom, (x - self.area.left) / self._zoom)
        )

    def strokes(self, pointer: Pointer) -> list[list[complex]]:
        """The lines that draw an arrow or a circle."""
        start, end = self.on_chart(pointer.start), self.on_chart(pointer.end)
        if pointer.kind == "circle":
            return [[start + (end - start) * 1j ** (step / 12) for step in range(49)]]
        back = ARROW_HEAD * (start - end) / max(abs(start - end), 1e-6)
        return [[start, end], [end + back * 1j**0.3, end, end + back * 1j**-0.3]]

    @property
    def _zoom(self) -> float:
        return float(self.area.width / self.cut.pixels.shape[1])


@dataclass(frozen=True, eq=False)
class BandCell:
    column: ChartColumn
    area: Area
    placed: tuple[PlacedForm, ...]


@dataclass(frozen=True, eq=False)
class Band:
    """A row. Its cells lie side by side or, if a form is too wide for that, one above another."""

    row: Row
    cells: tuple[BandCell, ...]
    stacked: bool

    @property
    def height(self) -> float:
        return max(cell.area.top + cell.area.height for cell in self.cells)


@dataclass(frozen=True)
class Scale:
    """One for the whole chart. A page with no trusted resolution is sized by its letters."""

    magnification: float
    letter: float
    """The life size that is assumed for such a page's letters."""
    trusted: tuple[str, ...]
    untrusted: tuple[str, ...]

    @classmethod
    def of(cls, instances: Sequence[Instance], clippings: Clippings) -> "Scale":
        dpis = {one.source: (one.form.letter_size, clippings[key(one)].dpi) for one in instances}
        known = {name: size * MM_PER_INCH / dpi for name, (size, dpi) in dpis.items() if dpi}
        letter = sum(known.values()) / len(known) if known else USUAL_LETTER
        return cls(1, letter, tuple(sorted(known)), tuple(sorted(dpis.keys() - known.keys())))

    def per_pixel(self, instance: Instance, clipping: Clipping) -> float:
        if clipping.dpi:
            return self.magnification * MM_PER_INCH / clipping.dpi
        return self.magnification * self.letter / instance.form.letter_size

    def fitted(
        self, letter: float, width: float, instances: Sequence[Instance], clippings: Clippings
    ) -> "Scale":
        """With letters about that high, or as near as lets the widest form fit across."""
        life = replace(self, magnification=1)
        widths = [
            life.per_pixel(one, clippings[key(one)]) * clippings[key(one)].cut.pixels.shape[1]
            for one in instances
        ]
        most = min(letter / self.letter, (width - 2 * PADDING) / max(widths, default=1))
        return replace(self, magnification=math.floor(20 * most) / 20 or most)

    @property
    def statement(self) -> str:
        if not self.untrusted:
            return f"All at {self.magnification:.3g} times life size."
        if not self.trusted:
            return "The pages’ true sizes are unknown, so all are shown with letters equally large."
        return (
            f"At {self.magnification:.3g} times life size, except {', '.join(self.untrusted)}: "
            "their true size is unknown, so their letters are shown as large as the others’."
        )


def band(
    row: Row, columns: Sequence[ChartColumn], clippings: Clippings, scale: Scale, width: float
) -> Band:
    """One row's instances, laid out in their cells."""

    def size(instance: Instance) -> tuple[float, float, float]:
        """Its width, and its reach above and below the middle of the line."""
        clipping = clippings[key(instance)]
        zoom, (rows, across) = scale.per_pixel(instance, clipping), clipping.cut.pixels.shape[:2]
        return zoom * across, zoom * clipping.cut.above, zoom * (rows - clipping.cut.above)

    contents = [column.cell(row) for column in columns]
    sizes = [size(instance) for cell in contents for instance in cell] or [(0, 2, 2)]
    widest, above, below = map(max, zip(*sizes, strict=True))
    stacked = widest > width / len(columns) - 2 * PADDING
    across, pitch = width if stacked else width / len(columns), above + below + LABEL_HEIGHT

    cells: list[BandCell] = []
    for place, (column, instances) in enumerate(zip(columns, contents, strict=True)):
        left = 0 if stacked else place * across
        top = sum(cell.area.height for cell in cells) if stacked else 0
        x, y, placed = PADDING, PADDING / 2, []
        for instance in instances:
            wide, up, down = size(instance)
            if x + wide > across - PADDING and x > PADDING:
                x, y = PADDING, y + pitch
            area = Area(left + x, top + y + above - up, wide, up + down)
            placed.append(PlacedForm(instance, clippings[key(instance)].cut, area))
            x += max(wide, LABEL_WIDTH) + GAP
        last = placed[-1].area.left - left + LABEL_WIDTH if placed else 0
        crowded = column.id in row.tags and last > across - TAG_WIDTH
        height = y + (pitch if placed else 2 * LABEL_HEIGHT) + LABEL_HEIGHT * crowded + PADDING / 2
        cells.append(BandCell(column, Area(left, top, across, height), tuple(placed)))
    if not stacked:
        height = max(cell.area.height for cell in cells)
        cells = [replace(cell, area=replace(cell.area, height=height)) for cell in cells]
    return Band(row, tuple(cells), stacked)


def label_top(band: Band, placed: PlacedForm) -> float:
    """Where the labels begin: under the deepest tail of their line."""
    middle = placed.on_chart(placed.instance.form.middle).imag
    return max(
        other.area.top + other.area.height
        for cell in band.cells
        for other in cell.placed
        if abs(other.on_chart(other.instance.form.middle).imag - middle) < 0.1
    )
