"""The writing in a case: questioned items, and suspects with their exemplars."""

from dataclasses import dataclass, field
from datetime import datetime

from writerid_gui import provenance
from writerid_gui.arrays import Box
from writerid_gui.evidence.findings import Traits
from writerid_gui.ink.preparation import Adjustments


@dataclass(frozen=True)
class CasePage:
    """One page of an original, and how the examiner wants it read."""

    sha256: str
    file_name: str
    page: int = 1
    adjustments: Adjustments = field(default_factory=Adjustments)
    traits: Traits = field(default_factory=Traits)
    origin: str = ""
    """The path that the file was taken from; empty if it was pasted."""
    page_id: int | None = None
    """Set for a page that is enrolled in the case's collection."""

    def is_page(self, other: "CasePage") -> bool:
        """Whether they are one page, however each is adjusted."""
        return (self.sha256, self.page) == (other.sha256, other.page)


@dataclass(frozen=True)
class PinnedPair:
    """Two letterforms for the report, as boxes in the originals' pixels.

    It belongs to whoever's page `known` is, as a candidate and as a suspect alike.
    """

    writer: str
    """Their name when it was pinned."""
    known: CasePage
    questioned_box: Box
    known_box: Box
    note: str = ""
    drawn_by_examiner: bool = False
    writer_id: int | None = None


@dataclass(frozen=True)
class LineUpView:
    """What the examiner recorded while names, ranks and scores were still hidden."""

    writer_id: int | None
    """None where the examiner picked nobody."""
    writer: str = ""
    note: str = ""
    time: datetime = field(default_factory=provenance.now)


@dataclass(frozen=True)
class LineUp:
    seed: int
    """Of the order in which the candidates are shown."""
    view: LineUpView | None = None
    """None until the reveal."""


@dataclass(frozen=True)
class Item:
    """A questioned page, or a passage of one."""

    id: str
    """Q1, Q2, ..., and Q1a, Q1b, ... for passages: stable, and never reused in a case."""
    source: CasePage
    description: str = ""
    added: datetime = field(default_factory=provenance.now)
    chosen_writer_ids: tuple[int, ...] = ()
    """The candidates that the report names and shows."""
    pairs: tuple[PinnedPair, ...] = ()
    line_up: LineUp | None = None
    view: dict[str, str] = field(default_factory=dict)
    """The window's own state, so that the item reopens as it was left."""
    exhibit: str = ""
    passage_of: str = ""
    """The id of the item that it was cut from."""
    date: str = ""
    """When it was written, or purports to have been, as typed."""
    exhibit_id: str = ""
    """Shared by the pages of one document; empty for a page that is an exhibit by itself."""
    starts_part: bool = False
    """Whether the examiner has split its exhibit before it."""
    topics: tuple[str, ...] = ()
    """The names of the topics that are put to it, besides who wrote it."""

    @property
    def exhibit_key(self) -> str:
        """The same for all the items of one exhibit."""
        return self.exhibit_id or self.passage_of or self.id

    transcript: str = ""
    """What it says, as the examiner typed it."""

    @property
    def in_line_up(self) -> bool:
        """Whether its candidates are hidden until the examiner records a view."""
        return self.line_up is not None and self.line_up.view is None


@dataclass(frozen=True)
class Exemplar:
    """A page of a suspect's known writing."""

    id: str
    """K1.1, K1.2, ...: never reused in a case."""
    page: CasePage
    exhibit: str = ""
    date: str = ""
    """When it was written, as typed, since that is often vague."""
    acquisition: str = ""
    """Requested, collected, or empty."""
    transcript: str = ""
    """What it says, as the examiner typed it."""


@dataclass(frozen=True)
class Suspect:
    """Somebody whose exemplars are compared one to one."""

    id: str
    """K1, K2, ..."""
    label: str
    exemplars: tuple[Exemplar, ...] = ()
    found_by_search: bool = False
    found_with: tuple[str, ...] = ()
    """The items whose search led to them; empty if that search was outside this case."""
    writer_id: int | None = None
    """Who they are in the case's collection, if they were taken from it."""

    @property
    def samples(self) -> tuple[CasePage, ...]:
        return tuple(exemplar.page for exemplar in self.exemplars)

    @property
    def name(self) -> str:
        return f"{self.label} ({self.id})"


@dataclass(frozen=True)
class HandCorrection:
    """The examiner gives the words whose middles lie in these boxes to a hand."""

    item_id: str
    boxes: tuple[Box, ...]
    hand: int
