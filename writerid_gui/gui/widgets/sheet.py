"""A page ready to be shown, and what can be drawn over it."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF, QTransform

from writerid_gui.arrays import Box, Point
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.theme import AGAINST, KEPT
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.preparation import Region
from writerid_gui.report.pictures import Framing
from writerid_gui.scans.page import MM_PER_INCH


@dataclass(frozen=True, eq=False)
class Sheet:
    pyramid: Pyramid
    rotation: float
    box: Box
    """Around the writing."""
    letter_size: float
    dpi: float | None = None
    outline: tuple[Point, ...] = ()
    """Around the writing and level with it, which on a tilted page is tighter than `box`."""

    @classmethod
    def prepared(cls, pyramid: Pyramid, handwriting: Handwriting) -> "Sheet":
        how = handwriting.preparation
        level = Framing.around(handwriting.points, how.rotation, how.letter_size / 4).corners()
        outline = tuple((float(row), float(column)) for row, column in level)
        return cls(pyramid, how.rotation, how.box, how.letter_size, how.dpi, outline)

    @classmethod
    def unprepared(cls, pyramid: Pyramid, rotation: float) -> "Sheet":
        rows, columns = pyramid.levels[0].shape[:2]
        return cls(pyramid, rotation, (0, 0, rows, columns), max(rows, columns) / 100)

    @property
    def area(self) -> QRectF:
        rows, columns = self.pyramid.levels[0].shape[:2]
        return QRectF(0, 0, columns, rows)

    @property
    def turn(self) -> QTransform:
        """From the original's pixels to the same pixels upright."""
        return QTransform().rotate(-self.rotation)

    @property
    def writing(self) -> QRectF:
        """Where it lies on the upright page."""
        return self.turn.map(polygon(self.outline or corners(self.box))).boundingRect()

    def upright(self, box: Box) -> QRectF:
        return self.turn.map(polygon(corners(box))).boundingRect()

    def clip(self, box: Box) -> Box | None:
        """The part of the box that is on the page, if any."""
        rows, columns = self.pyramid.levels[0].shape[:2]
        top, left, bottom, right = (
            max(box[0], 0),
            max(box[1], 0),
            min(box[2], rows),
            min(box[3], columns),
        )
        return (top, left, bottom, right) if top < bottom and left < right else None

    def pixels_per(self, other: "Sheet") -> float:
        """This page's pixels for one of the other's: by true size if known, else by letter size."""
        if self.dpi and other.dpi:
            return self.dpi / other.dpi
        return self.letter_size / other.letter_size

    def measure(self, start: Point, end: Point) -> str:
        """A line's length, and its angle from the line of writing."""
        pixels = math.dist(start, end)
        length = f"{pixels / self.dpi * MM_PER_INCH:.1f} mm" if self.dpi else f"{pixels:.0f} px"
        return f"{length}   {round(slope(start, end) + self.rotation) % 180}°"


@dataclass(frozen=True)
class Mark:
    """An outline in the original's pixels."""

    corners: tuple[Point, ...]
    colour: str
    fill: int = 0
    """Opacity from 0 to 255."""
    label: str = ""
    width: float = 2
    dashed: bool = False


def region_marks(regions: tuple[Region, ...]) -> tuple[Mark, ...]:
    return tuple(
        Mark(
            region.corners,
            KEPT if region.include else AGAINST,
            fill=0 if region.include else 40,
            label=f"{number}  {'used' if region.include else 'left out'}",
            dashed=not region.include,
        )
        for number, region in enumerate(regions, 1)
    )


def slope(start: Point, end: Point) -> float:
    """Degrees anticlockwise from the original's rows."""
    return math.degrees(math.atan2(start[0] - end[0], end[1] - start[1]))


def corners(box: Box) -> tuple[Point, ...]:
    return Region.from_box(box).corners


def enclosing(points: tuple[Point, ...]) -> Box:
    rows, columns = zip(*points, strict=True)
    return round(min(rows)), round(min(columns)), round(max(rows)), round(max(columns))


def polygon(points: tuple[Point, ...]) -> QPolygonF:
    return QPolygonF([QPointF(column, row) for row, column in points])
