"""What the examiner may override, and the record of what was done to a page.

Coordinates are (row, column) in the pixels of the original page.
"""

from dataclasses import dataclass
from typing import Literal

from writerid_gui.arrays import Box, Point


@dataclass(frozen=True)
class Region:
    """A polygon. With any included region, only ink inside one is used; exclusions always win."""

    corners: tuple[Point, ...]
    include: bool = True

    @classmethod
    def from_box(cls, box: Box, include: bool = True) -> "Region":
        top, left, bottom, right = box
        return cls(((top, left), (top, right), (bottom, right), (bottom, left)), include)


@dataclass(frozen=True)
class Adjustments:
    """The examiner's overrides. None leaves the choice to the software."""

    regions: tuple[Region, ...] = ()
    rotation: float | None = None
    """Degrees to turn the page anticlockwise so that the writing is upright and level."""
    dpi: float | None = None


@dataclass(frozen=True)
class Step:
    """One named stage, and what it did to this page in an examiner's words."""

    name: str
    detail: str


@dataclass(frozen=True)
class Preparation:
    """How a page was read. It is recorded with every result."""

    adjustments: Adjustments
    steps: tuple[Step, ...]
    rotation: float
    """Degrees anticlockwise that make the writing upright and level."""
    dpi: float | None
    """Set only where millimetres may be shown."""
    dpi_source: Literal["examiner", "file", "unknown"]
    letter_size: float
    """The size of a small letter in pixels; pages without a dpi are shown alike by this."""
    letters: int
    """The amount of writing, as an estimated number of letters."""
    quality: float
    """From 0 to 1; below 1 where coarse pixels or removed marks have cost stroke detail."""
    box: Box
    """Encloses the analysed ink."""
    excerpt: Box
    """A few legible words, for a thumbnail."""
    warnings: tuple[str, ...]
