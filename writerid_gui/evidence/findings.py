"""The results of a search and of a one-to-one comparison, as they are shown and stored."""

from dataclasses import dataclass

from writerid_gui.evidence.verbal_scale import USUAL_SCALE
from writerid_gui.ink.preparation import Preparation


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
    revision: int
    writers: int
    pages: int
    synthetic: bool


@dataclass(frozen=True)
class Examined:
    """Which page was analysed, and how."""

    sha256: str
    page: int
    traits: Traits
    preparation: Preparation


@dataclass(frozen=True)
class EnrolledCopy:
    """A known page that is the questioned page itself, and so was left out of the evidence."""

    page_id: int
    writer_id: int
    writer: str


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
    """How many unrelated writers in a collection of this size would score as high."""
    log10_lr: float | None
    page_ids: tuple[int, ...]
    """The writer's known pages, the most alike first."""


@dataclass(frozen=True)
class SearchResult:
    questioned: Examined
    basis: Basis
    candidates: tuple[Candidate, ...]
    stands_out: bool | None
    """None where there are too few writers to tell."""
    false_alarm_rate: float
    """The share of strangers' pages for which somebody is expected to stand out."""
    finding: str
    """The result in one or two plain sentences."""
    ratio_note: str
    """What the likelihood ratios rest on or, where they are withheld, why."""
    enrolled_copies: tuple[EnrolledCopy, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Comparison:
    """A suspect's samples against a questioned page, with the collection as the population."""

    questioned: Examined
    known: tuple[Examined, ...]
    basis: Basis
    score: float
    parts: dict[str, float]
    log10_lr: float | None
    log10_lr_bounds: tuple[float, float] | None
    """The least and the most that the collection's data can support."""
    strength: str | None
    """The ratio on the verbal scale, with the proposition that it supports."""
    found_by_search: bool
    finding: str
    ratio_note: str
    warnings: tuple[str, ...]
    verbal_scale: str = USUAL_SCALE
