"""What the examiner has charted, measured and overlaid. chart_edits.py changes it.

A `source` is the id of an item or an exemplar, such as Q1 or K2.3. Places are (row, column) in the
pixels of its original. Whatever comes from a page that has left the case is kept but not shown.
"""

from dataclasses import dataclass, field
from typing import Literal

from writerid_gui.arrays import Box, Point
from writerid_gui.explain.cutting import Form

QUESTIONED = "Q"
"""The id of the questioned writing's column. The others have their suspects' ids."""
Tag = Literal["likeness", "difference"]


@dataclass(frozen=True)
class Spot:
    source: str
    box: Box


@dataclass(frozen=True)
class Pointer:
    """An arrow from `start` to `end`, or a circle about `start` through `end`."""

    kind: Literal["arrow", "circle"]
    start: Point
    end: Point


@dataclass(frozen=True)
class Instance:
    source: str
    form: Form
    pointers: tuple[Pointer, ...] = ()

    @property
    def spot(self) -> Spot:
        return Spot(self.source, self.form.box)


@dataclass(frozen=True)
class Row:
    """One word or letter, as each writer makes it."""

    instances: tuple[Instance, ...] = ()
    """Of all the columns. Each cell shows its own in this order."""
    name: str = ""
    caption: str = ""
    tags: dict[str, Tag] = field(default_factory=dict)
    """By suspect: how the examiner finds their form beside the questioned one."""
    rejected: tuple[Spot, ...] = ()
    suggested: bool = False
    """Proposed by the software, and not yet worked on by the examiner."""


@dataclass(frozen=True)
class Chart:
    title: str = "Comparison chart"
    rows: tuple[Row, ...] = ()
    left_out: tuple[str, ...] = ()
    """The items and suspects that it does not show."""
    clean: bool = True
    """Whether neighbouring strokes are blanked."""
    items_apart: bool = False
    """Whether each item has a column of its own, with its id."""


@dataclass(frozen=True)
class Reading:
    """A ruler's two ends, or the four ends of a protractor's two arms."""

    name: str
    source: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Nudge:
    """The examiner's change to an automatic alignment."""

    down: float = 0
    right: float = 0
    """In the pixels of the overlay's picture."""
    turn: float = 0
    zoom: float = 1


@dataclass(frozen=True)
class Overlay:
    lower: Spot
    upper: Spot
    nudge: Nudge = field(default_factory=Nudge)
    caption: str = ""


@dataclass(frozen=True)
class Charting:
    charts: tuple[Chart, ...] = (Chart(),)
    readings: tuple[Reading, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    reports_measurements: bool = False
    """Whether the automatic measurements go in the report."""
