"""What the examiner may override, and the record of what was done to a page.

Coordinates are (row, column) in the pixels of the original page.
"""

from dataclasses import dataclass
from typing import Literal

from writerid_gui.arrays import Box, Point
from writerid_gui.notes import Note

RULING, SPECKS, BLOCKS = "Ruling", "Specks", "Blocks"
NOT_HANDWRITING = PRINT, PICTURES, STAINS, DOUBTFUL = (
    "Print",
    "Pictures",
    "Stains",
    "Doubtful marks",
)
MENDING = BLUR, HAIRLINES, GAPS, MARKER_PEN = "Blur", "Hairlines", "Gaps", "Marker"
UNDOABLE = (RULING, *NOT_HANDWRITING, SPECKS, *MENDING, BLOCKS)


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
class InkColour:
    """An ink as it looks in the middle of a stroke. With any kept colour, only such ink is used."""

    rgb: tuple[int, int, int]
    keep: bool = True

    @property
    def code(self) -> str:
        return f"#{bytes(self.rgb).hex().upper()}"


@dataclass(frozen=True)
class Brush:
    """Every mark under this path is used, or left out, whatever else was decided."""

    path: tuple[Point, ...]
    width: float
    include: bool = True


@dataclass(frozen=True)
class Adjustments:
    """The examiner's overrides. None leaves the choice to the software."""

    regions: tuple[Region, ...] = ()
    rotation: float | None = None
    """Degrees to turn the page anticlockwise so that the writing is upright and level."""
    dpi: float | None = None
    colours: tuple[InkColour, ...] = ()
    threshold: float = 0.0
    """From -1, which takes the faintest marks for ink, to 1, which takes only the darkest."""
    undone: tuple[str, ...] = ()
    """Steps, among UNDOABLE, whose removals are put back or whose mending is left undone."""
    brushes: tuple[Brush, ...] = ()
    """A later one wins over an earlier."""

    def of_the_ink(self) -> list[str]:
        """In words, the overrides other than regions, rotation and scale."""
        said = [f"ink of colour {c.code} {'kept' if c.keep else 'dropped'}" for c in self.colours]
        if self.threshold:
            said.append(f"threshold moved to {self.threshold:+.2f}")
        said += [f"the step “{name}” undone" for name in self.undone]
        for include, way in ((True, "in"), (False, "out")):
            if count := sum(brush.include == include for brush in self.brushes):
                said.append(f"ink brushed {way} in {count} {'place' if count == 1 else 'places'}")
        return said


@dataclass(frozen=True)
class Step:
    """One named stage, and what it did to this page in an examiner's words."""

    name: str
    detail: Note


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
    """From 0 to 1; below 1 where coarse pixels, blur, a marker or a skipping pen hide detail."""
    box: Box
    """Encloses the analysed ink."""
    excerpt: Box
    """A few legible words, for a thumbnail."""
    warnings: tuple[Note, ...]
