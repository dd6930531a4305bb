"""What the software found of the items among themselves: their series, and the hands on each."""

from dataclasses import dataclass, field
from datetime import datetime

from writerid_gui import provenance
from writerid_gui.arrays import Box
from writerid_gui.casework.pages import CasePage, Suspect
from writerid_gui.evidence.findings import Basis, Comparison, SearchResult
from writerid_gui.evidence.verbal_scale import USUAL_SCALE
from writerid_gui.evidence.wording import ratio_text
from writerid_gui.ink.preparation import Region
from writerid_gui.notes import NO_NOTE, Note


@dataclass(frozen=True)
class PairRatio:
    one: str
    other: str
    log10_lr: float | None
    bounds: tuple[float, float] | None = None
    withheld: Note = NO_NOTE
    """Why there is no evidence either way, where the ratio is None."""

    @property
    def text(self) -> str:
        return "" if self.log10_lr is None else ratio_text(self.log10_lr, self.bounds)


@dataclass(frozen=True)
class SeriesRun:
    """The items sorted by writer."""

    item_ids: tuple[str, ...]
    pages: tuple[CasePage, ...]
    groups: tuple[int | None, ...]
    """For each item; None for one that stands alone."""
    links: tuple[PairRatio, ...]
    """Each joining of two parts of a group: the most alike item of each, and their joint ratio."""
    pairs: tuple[PairRatio, ...]
    """Every two items by themselves, unless there are too many."""
    basis: Basis
    note: Note = NO_NOTE
    verbal_scale: str = USUAL_SCALE
    time: datetime = field(default_factory=provenance.now)

    def by_pair(self) -> dict[frozenset[str], PairRatio]:
        return {frozenset((pair.one, pair.other)): pair for pair in self.pairs}


@dataclass(frozen=True)
class GroupRun:
    """A group's pages as one larger sample: searched, or compared with a suspect."""

    pages: tuple[CasePage, ...]
    search: SearchResult | None = None
    suspect: Suspect | None = None
    comparison: Comparison | None = None
    time: datetime = field(default_factory=provenance.now)

    @property
    def result(self) -> SearchResult | Comparison:
        result = self.search or self.comparison
        assert result
        return result


@dataclass(frozen=True)
class AttributedWord:
    box: Box
    hand: int
    """From 0, the hand with the most writing."""
    sureness: float | None
    """From 0 to 1; None where the examiner has decided."""


@dataclass(frozen=True)
class HandsRun:
    source: CasePage
    words: tuple[AttributedWord, ...]
    rests_on: tuple[tuple[str, ...], ...]
    """For each hand, what sets it apart: shapes, colour or pen."""
    finding: Note
    method_version: str
    time: datetime = field(default_factory=provenance.now)


@dataclass(frozen=True)
class HandCorrection:
    """The examiner gives the words whose middles lie in these boxes to a hand."""

    item_id: str
    boxes: tuple[Box, ...]
    hand: int


@dataclass(frozen=True)
class PassageRun:
    """A suspected insertion, against the rest of its page."""

    source: CasePage
    region: Region
    result: Comparison
    time: datetime = field(default_factory=provenance.now)


Study = SeriesRun | GroupRun | HandsRun | PassageRun
