"""Drawings for charts and their annex, sized in millimetres."""

import io
from collections.abc import Sequence
from html import escape

import numpy as np
from PIL import Image

from writerid_gui.arrays import Bytes
from writerid_gui.casework.chart import Reading
from writerid_gui.explain.quantities import Compared, Spread
from writerid_gui.report.blocks import Picture
from writerid_gui.report.chart_layout import (
    PADDING,
    POINTER_COLOUR,
    Area,
    Band,
    BandCell,
    label_top,
)
from writerid_gui.report.chart_sources import Opened
from writerid_gui.report.colours import AGAINST, FOR
from writerid_gui.report.pictures import Framing, PictureMark, picture, svg_image, svg_of

TAG_COLOURS = {"likeness": FOR, "difference": AGAINST}
_MUTED, _RULE, _BAND, _INK = "#565e68", "#c5cad1", "#e6e9ed", "#1b1f24"
_LANE = 3.3


def band_picture(band: Band, width: float, alt: str) -> Picture:
    """One row of a chart as a picture, with its arrows and circles."""
    body = "".join(_cell(band, cell) for cell in band.cells)
    # Drawn last, since an arrow may start over a neighbour.
    for placed in (placed for cell in band.cells for placed in cell.placed):
        for stroke in (s for pointer in placed.instance.pointers for s in placed.strokes(pointer)):
            body += _line(stroke, POINTER_COLOUR, 0.35)
    return _picture(body, width, band.height, alt)


def _cell(band: Band, cell: BandCell) -> str:
    area = cell.area
    right, bottom = area.left + area.width, area.top + area.height
    body = _line([complex(area.left + 0.1, y) for y in (area.top, bottom)], _RULE, 0.15)
    if band.stacked and area.top:
        body += _line([complex(x, area.top) for x in (area.left, right)], _BAND, 0.15)
    for placed in cell.placed:
        body += _image(placed.cut.pixels, placed.area)
        body += _text(placed.instance.source, placed.area.left + 0.5, label_top(band, placed) + 2.4)
    if not cell.placed:
        none = f"{cell.column.id}: none shown"
        body += _text(none, area.left + PADDING, area.top + area.height / 2)
    if tag := band.row.tags.get(cell.column.id):
        colour = f"rgb{TAG_COLOURS[tag]}"
        body += _line([complex(area.left + 0.35, y) for y in (area.top, bottom)], colour, 0.7)
        style = 'text-anchor="end" font-weight="bold"'
        body += _text(tag.capitalize(), right - PADDING, bottom - 1.5, colour, style)
    return body


def range_picture(compared: Compared, ids: Sequence[str], width: float) -> Picture:
    """A lane for each hand, over the population's band. Questioned hands come first."""
    left, height = 9, _LANE * len(ids) + 4.6

    def x(value: float) -> float:
        return left + (width - left - 4) * compared.place(value)

    def bar(spread: Spread, y: float, colour: str, thickness: float) -> str:
        ends = [complex(x(spread.low), y), complex(x(spread.high), y)]
        return _line(ends, colour, thickness, cap="butt")

    usual, lanes = compared.population, _LANE * len(ids) + 1
    body = bar(usual, lanes / 2, _BAND, lanes)
    for value in (usual.low, usual.high):
        body += _text(
            compared.quantity.text(value), x(value), height - 0.8, style='text-anchor="middle"'
        )
    for lane, (name, spread) in enumerate(zip(ids, compared.hands, strict=True)):
        y, colour = 0.5 + _LANE * (lane + 0.5), POINTER_COLOUR if name[0] == "Q" else _INK
        body += _text(name, 0, y + 0.8, colour)
        if spread:
            body += bar(spread, y, colour, 0.45)
            body += f'<circle cx="{x(spread.typical):.2f}" cy="{y:.2f}" r="0.85" fill="{colour}"/>'
    return _picture(body, width, height, f"{compared.quantity.name} of each hand")


def reading_picture(source: Opened, reading: Reading) -> Picture:
    """The place where a ruler or protractor was read."""
    points = np.array(reading.points)
    view = Framing.around(points, source.rotation, 30 + np.ptp(points, axis=0).max() / 5)
    view = view.resized(view.height, max(view.width, 2.5 * view.height))
    arms = [
        PictureMark(reading.points[start : start + 2]) for start in range(0, len(reading.points), 2)
    ]
    return picture(source.page, view, "Where it was measured", max_height=16, across=3, marks=arms)


def plain_picture(pixels: Bytes, alt: str, most_height: float) -> Picture:
    """The pixels as a picture, with nothing drawn on them."""
    rows, columns = pixels.shape[:2]
    svg = svg_of(Framing(0, 0, 0, rows, columns), _image(pixels, Area(0, 0, columns, rows)))
    return Picture(svg, columns / rows, alt, most_height)


def _picture(body: str, width: float, height: float, alt: str) -> Picture:
    svg = svg_of(Framing(0, 0, 0, height, width), body)
    return Picture(svg, width / height, alt, height, framed=False)


def _image(pixels: Bytes, area: Area) -> str:
    """Losslessly, since these are the very strokes that the opinion rests on."""
    Image.fromarray(pixels).save(png := io.BytesIO(), "PNG", compress_level=3)
    return svg_image(png.getvalue(), "png", area.top, area.left, area.height, area.width)


def _line(points: Sequence[complex], colour: str, width: float, cap: str = "round") -> str:
    listed = " ".join(f"{point.real:.2f},{point.imag:.2f}" for point in points)
    return (
        f'<polyline points="{listed}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-linecap="{cap}" stroke-linejoin="round"/>'
    )


def _text(text: str, x: float, y: float, colour: str = _MUTED, style: str = "") -> str:
    return (
        f'<text x="{x:.2f}" y="{y:.2f}" font-family="Noto Sans" font-size="2.3" fill="{colour}" '
        f"{style}>{escape(text)}</text>"
    )
