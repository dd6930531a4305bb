"""What a document is made of. resources/report/blocks.typ sets each kind on the page.

Every string here is data, so nothing that a user types can become markup.
"""

import datetime
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

Colour = tuple[int, int, int]
UnitPoint = tuple[float, float]
"""(x, y) from 0 to 1, with the origin at the bottom left."""


class Block(Struct, frozen=True, tag=True):
    pass


Content: TypeAlias = "str | Block | Sequence[Content]"
"""In a sequence, each string is a paragraph."""


class Heading(Block, frozen=True):
    text: str
    level: int = 1
    numbered: bool = True
    new_page: bool = False


class Text(Block, frozen=True):
    text: str
    style: Literal["strong", "note", "key", "warning", "own"]
    """The last is a paragraph in the user's own words, which may run right to left."""


class Digest(Block, frozen=True):
    hexadecimal: str


class Bullets(Block, frozen=True):
    items: Sequence[str]


class Facts(Block, frozen=True):
    rows: Sequence[tuple[str, Content]]
    paired: bool = False
    """Two to a line."""


class Column(Struct, frozen=True):
    title: str
    width: float | None = None
    """A share of the free width; None fits the content."""
    numeric: bool = False


class Table(Block, frozen=True):
    columns: Sequence[Column]
    rows: Sequence[Sequence[Content]]
    headed: bool = True


class Grid(Block, frozen=True):
    cells: Sequence[Content]
    widths: Sequence[float | None] = (1, 1)
    gap: float = 5
    """Millimetres."""
    pad: float = 0
    """Millimetres above, below and to the right of the first column."""


class Strips(Block, frozen=True):
    """Full-width rows between hairlines, under a head that repeats on each page."""

    head: Content
    rows: Sequence[Content]


class Callout(Block, frozen=True):
    style: Literal["examiner", "warning"]
    body: Content


class Together(Block, frozen=True):
    """Kept on one page, so only for content that is sure to fit on one."""

    body: Sequence[Content]


class Figure(Block, frozen=True):
    body: Content
    caption: Content


class Picture(Block, frozen=True):
    svg: str
    aspect: float
    """Width over height."""
    alt: str
    max_height: float = 100
    """Millimetres."""
    share: float = 1
    """Of the width that it is offered."""
    framed: bool = True


class SignatureLine(Block, frozen=True):
    role: str
    name: str


class Axis(Struct, frozen=True):
    label: str
    ticks: Sequence[tuple[float, str]]


class Curve(Struct, frozen=True):
    label: str
    points: Sequence[UnitPoint]
    colour: Colour
    dashed: bool = False


class Plot(Block, frozen=True):
    title: str
    x: Axis
    y: Axis
    series: Sequence[Curve]
    mark: UnitPoint | None = None
    mark_label: str = ""


class Histograms(Block, frozen=True):
    """One block's two histograms, scaled to 1, drawn up and down from one axis."""

    level: int
    row: int
    column: int
    caption: str
    upper: Sequence[float]
    lower: Sequence[float]


class Bar(Block, frozen=True):
    """Positions from 0 to 1 across its cell."""

    start: float
    end: float
    zero: float


class ColourKey(Block, frozen=True):
    low: str
    colours: Sequence[Sequence[int]]
    high: str


class Document(Struct, frozen=True):
    title: str
    running_title: str
    id: str
    date: datetime.date
    tags: Sequence[str]
    """Warnings that head every page."""
    laboratory: str
    address: str
    logo: Picture | None
    paper: str
    body: Content
    noun: str = "report"
    """What the footer and the marked end call it."""


def label(text: str) -> Heading:
    """A small heading with no number."""
    return Heading(text, 3, numbered=False)


def note(text: str) -> Text:
    """A paragraph in small print."""
    return Text(text, "note")


def key(text: str) -> Text:
    """A note that stays on the page of what it introduces."""
    return Text(text, "key")


def own_words(text: str) -> list[Content]:
    """A paragraph for each line that the user typed."""
    return [Text(line, "own") for line in text.splitlines() if line.strip()]


def printed_text(part: object) -> Iterator[str]:
    """Every piece of text in a document, or in a part of one."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, list | tuple):
        for inner in part:
            yield from printed_text(inner)
    elif isinstance(part, Struct) and not isinstance(part, Picture):
        yield from printed_text(astuple(part))
