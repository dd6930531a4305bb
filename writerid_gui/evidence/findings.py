"""The results of a search and of a one-to-one comparison, as they are shown and stored."""

from dataclasses import dataclass

from writerid_gui.arrays import Box
from writerid_gui.evidence.calibration import Working
from writerid_gui.evidence.verbal_scale import USUAL_SCALE
from writerid_gui.ink.preparation import Preparation
from writerid_gui.matching.copies import CoincidingPlace
from writerid_gui.notes import NO_NOTE, Note

BUILT_IN = "built-in"
"""Names the shipped reference, where a collection would be named."""


@dataclass(frozen=True)
class Traits:
    """What the examiner has recorded about a page's writing; empty where nothing is."""

    script: str = ""
    style: str = ""
    """One of cursive, print and capitals."""


@dataclass(frozen=True)
class Basis:
    """Everything besides the pages that a result depends on."""

    software: str
    method: str
    """The method's name with any settings, as `search` accepts it."""
    method_version: str
    collection_id: str
    """Or BUILT_IN."""
    revision: int
    writers: int
    pages: int
    synthetic: bool
    population: Note = NO_NOTE
    """The writers that ratios are judged against, in words."""


@dataclass(frozen=True)
class Examined:
    """Which page was analysed, and how."""

    sha256: str
    page: int
    traits: Traits
    preparation: Preparation


@dataclass(frozen=True)
class EnrolledCopy:
    """A known page that is the questioned page over again."""

    page_id: int
    writer_id: int
    writer: str


@dataclass(frozen=True)
class CoincidingPage:
    """A page whose strokes the questioned ones lie on, more closely than two acts of writing do."""

    page: int
    """An enrolled page's id. Otherwise its place, from 0, among the known samples or in a pile."""
    places: tuple[CoincidingPlace, ...]
    """The largest first."""
    share: float
    """Of the questioned page's writing."""
    is_whole: bool
    """Whether either page is mostly the other over again."""
    part: int = 0
    """Which questioned page it is, of those that were joined or in a pile."""
    writer_id: int | None = None
    writer: str = ""
    """Of an enrolled page."""


@dataclass(frozen=True)
class Candidate:
    rank: int
    writer: str
    writer_id: int
    score: float
    """Higher is more alike: standard deviations above the collection's other writers."""
    parts: dict[str, float]
    """Named shares that sum to the score."""
    expected_by_chance: float | None
    """How many unrelated writers in a collection of this size would get as high a ratio.
    None unless the ratio is above 1, which is all that it was fitted on.
    """
    log10_lr: float | None
    page_ids: tuple[int, ...]
    """The writer's known pages, the most alike first."""
    stands_out: bool = False
    log10_lr_bounds: tuple[float, float] | None = None
    """The least and the most that the calibration's data can support."""
    withheld: Note = NO_NOTE
    """Why there is no evidence either way, where the ratio is None."""
    working: Working | None = None
    """How the ratio was reached."""
    observations: tuple[Note, ...] = ()
    """Differences of slant, width and size, which count for nothing in the ratio."""


@dataclass(frozen=True)
class HandSearch:
    """One of several hands on a page, searched by itself."""

    boxes: tuple[Box, ...]
    """Of its words."""
    letters: int
    candidates: tuple[Candidate, ...]
    stands_out: bool
    finding: Note


@dataclass(frozen=True)
class UnsolvedMatch:
    """A questioned document with no known writer that stands out as being in the same hand."""

    page_id: int
    label: str
    score: float
    log10_lr: float


@dataclass(frozen=True)
class Link:
    """What joined two parts of a group: the most alike page of each, and their joint ratio."""

    page: int
    other: int
    working: Working

    @property
    def log10_lr(self) -> float:
        return self.working.log10_lr

    @property
    def bounds(self) -> tuple[float, float]:
        return self.working.bounds


@dataclass(frozen=True)
class SearchResult:
    questioned: Examined
    basis: Basis
    candidates: tuple[Candidate, ...]
    stands_out: bool | None
    """Of the first candidate. None only in results of a withdrawn method."""
    false_alarm_rate: float | None
    """The share of strangers' pages for which somebody is expected to stand out. None for a page
    that the collection does not represent.
    """
    finding: Note
    """The result in one or two plain sentences."""
    ratio_note: Note
    """What the likelihood ratios rest on or, where they are withheld, why."""
    enrolled_copies: tuple[EnrolledCopy, ...]
    warnings: tuple[Note, ...]
    represented: bool = False
    """Whether the collection holds writing like this page's, so that its error rates apply."""
    representation: Note = NO_NOTE
    """How far it does, in words."""
    hands: tuple[HandSearch, ...] = ()
    """Empty unless the page is in several hands."""
    unsolved: tuple[UnsolvedMatch, ...] = ()
    coinciding: tuple[CoincidingPage, ...] = ()
    """If there is any, nobody has a ratio."""

    def everyone_listed(self) -> set[int]:
        """The ids of its candidates, each hand's, and those whose pages it coincides with."""
        of_hands = (one for hand in self.hands for one in hand.candidates)
        listed = {one.writer_id for one in (*self.candidates, *of_hands)}
        listed |= {copy.writer_id for copy in self.enrolled_copies}
        return listed | {one.writer_id for one in self.coinciding if one.writer_id is not None}


@dataclass(frozen=True)
class Comparison:
    """A suspect's samples against a questioned page, against a reference population."""

    questioned: Examined
    known: tuple[Examined, ...]
    basis: Basis
    score: float
    parts: dict[str, float]
    log10_lr: float | None
    log10_lr_bounds: tuple[float, float] | None
    """The least and the most that the calibration's data can support."""
    strength: Note | None
    """The ratio on the verbal scale, with the proposition that it supports."""
    found_by_search: bool
    finding: Note
    ratio_note: Note
    warnings: tuple[Note, ...]
    verbal_scale: str = USUAL_SCALE
    withheld: Note = NO_NOTE
    """Why there is no evidence either way, where the ratio is None."""
    represented: bool = False
    """Whether the collection holds writing like this page's, so that its error rates apply."""
    representation: Note = NO_NOTE
    working: Working | None = None
    """How the ratio was reached."""
    observations: tuple[Note, ...] = ()
    """Differences of slant, width and size, which count for nothing in the ratio."""
    coinciding: tuple[CoincidingPage, ...] = ()
    """Of the known samples. If there is any, there is no ratio."""
