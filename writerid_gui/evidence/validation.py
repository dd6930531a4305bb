"""A collection's measured performance. Rates are in percent."""

from dataclasses import dataclass

from writerid_gui.evidence.findings import Basis
from writerid_gui.notes import Note

Interval = tuple[float, float]


@dataclass(frozen=True)
class ErrorCurve:
    """False acceptance and false rejection at rising score thresholds."""

    thresholds: tuple[float, ...]
    far: tuple[float, ...]
    frr: tuple[float, ...]
    eer: float
    eer_threshold: float


@dataclass(frozen=True)
class Distributions:
    """Histograms of scores, as the share in each bin."""

    edges: tuple[float, ...]
    same_writer: tuple[float, ...]
    different_writer: tuple[float, ...]


@dataclass(frozen=True)
class RatioCheck:
    """The likelihood ratios that searches of the collection's own pages print."""

    cllr: float
    cllr_min: float
    bounds: Interval
    log10_lrs: tuple[float, ...]
    same_writer_above: tuple[float, ...]
    """Tippett curve: the share of same-writer ratios at or above each of `log10_lrs`."""
    different_writer_above: tuple[float, ...]


@dataclass(frozen=True)
class OpenSet:
    stated_false_alarm: float
    false_alarm: float
    """Somebody stands out although the writer is absent."""
    missed: float
    """The writer is present and does not stand out."""
    wrong_name: float
    """The writer is present and somebody else stands out."""


@dataclass(frozen=True)
class DoubtfulPage:
    """A known page that is far more like another writer than like its own."""

    page_id: int
    file: str
    writer: str
    resembles: str
    own_score: float
    other_score: float


@dataclass(frozen=True)
class DoubtfulPair:
    """Two writers who may be one person."""

    writer: str
    other: str
    score: float
    """The log10 ratio for their being one writer."""


@dataclass(frozen=True)
class Validation:
    basis: Basis
    protocol: str
    queries: int
    """Pages that were scored."""
    soft: tuple[float, ...]
    """Top-1 to top-10 over pages, as the paper's Table I has them; likewise the next two."""
    hard: tuple[float, ...]
    """Top-1 to top-4, or fewer where no writer has enough pages."""
    retrieval: tuple[float, ...]
    map: float
    writer_ranks: tuple[float, ...]
    """How often the true writer is among a search's first 1 to 10 candidates."""
    errors: ErrorCurve
    distributions: Distributions
    intervals: dict[str, Interval]
    """95% intervals, resampling writers, for "top1" (of `writer_ranks`), "map", "eer" and the
    rates of `open_set`.
    """
    open_set: OpenSet | None
    ratios: RatioCheck | None
    doubtful_pages: tuple[DoubtfulPage, ...]
    doubtful_pairs: tuple[DoubtfulPair, ...]
    notes: tuple[Note, ...]
    """Who was counted, and the limits of these figures. Show them with the figures."""
