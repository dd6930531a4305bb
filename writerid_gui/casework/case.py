"""A case as one frozen value: edit it with `dataclasses.replace`, undo with `Case.back_to`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum

from writerid_gui import provenance
from writerid_gui.arrays import Box
from writerid_gui.errors import StoreError
from writerid_gui.evidence.findings import Comparison, SearchResult, Traits
from writerid_gui.ink.preparation import Adjustments


class Conclusion(StrEnum):
    """The nine SWGDOC terms. The examiner chooses one; it is never derived from a score."""

    IDENTIFICATION = "identification"
    STRONG_PROBABILITY = "strong probability"
    PROBABLE = "probable"
    INDICATIONS = "indications"
    NO_CONCLUSION = "no conclusion"
    INDICATIONS_DID_NOT = "indications did not"
    PROBABLY_DID_NOT = "probably did not"
    STRONG_PROBABILITY_DID_NOT = "strong probability did not"
    ELIMINATION = "elimination"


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
    """Set for an enrolled page, whose original is in the collection and not in the case."""


@dataclass(frozen=True)
class PinnedPair:
    """Two letterforms for the report, as boxes in the originals' pixels."""

    writer: str
    """The candidate's name or the suspect's label."""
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
class Opinion:
    conclusion: Conclusion | None = None
    subject: str = ""
    """The writer or suspect whom the conclusion concerns."""
    notes: str = ""


@dataclass(frozen=True)
class Item:
    """A questioned page."""

    id: str
    """Q1, Q2, ...: stable, never reused in a case, and shown in reports."""
    source: CasePage
    description: str = ""
    added: datetime = field(default_factory=provenance.now)
    chosen_writer_ids: tuple[int, ...] = ()
    """The candidates that the report shows in detail."""
    pairs: tuple[PinnedPair, ...] = ()
    line_up: LineUp | None = None
    opinion: Opinion = field(default_factory=Opinion)
    view: dict[str, str] = field(default_factory=dict)
    """The window's own state, so that the item reopens as it was left."""


@dataclass(frozen=True)
class Suspect:
    """Somebody whose samples are compared one to one."""

    id: str
    """K1, K2, ..."""
    label: str
    samples: tuple[CasePage, ...] = ()
    found_by_search: bool = False


@dataclass(frozen=True)
class SearchRun:
    item_id: str
    source: CasePage
    """As it was adjusted for this search."""
    result: SearchResult
    time: datetime = field(default_factory=provenance.now)
    user: str = field(default_factory=provenance.user)


@dataclass(frozen=True)
class ComparisonRun:
    item_id: str
    source: CasePage
    suspect: Suspect
    """As they stood for this comparison; `result.known` follows the order of their samples."""
    result: Comparison
    time: datetime = field(default_factory=provenance.now)
    user: str = field(default_factory=provenance.user)


@dataclass(frozen=True)
class Review:
    """A second examiner's review."""

    reviewer: str
    agrees: bool | None = None
    notes: str = ""
    reviewed: date | None = None


@dataclass(frozen=True)
class IssuedReport:
    """Its PDF and record are frozen in the case file."""

    amendment: int
    """0 for the first report, then 1, 2, ..."""
    pdf_sha256: str
    record_sha256: str
    authorised_by: str
    reason: str = ""
    """Why it was amended."""
    time: datetime = field(default_factory=provenance.now)


@dataclass(frozen=True)
class Change:
    what: str
    time: datetime = field(default_factory=provenance.now)
    user: str = field(default_factory=provenance.user)


@dataclass(frozen=True)
class Case:
    id: str = field(default_factory=provenance.new_id)
    number: str = ""
    examiner: str = ""
    customer: str = ""
    question: str = ""
    received: date | None = None
    examined: date | None = None
    notes: str = ""
    collection_path: str = ""
    collection_id: str = ""
    line_up: bool = False
    """Chosen before the first search; items added from then on get a `LineUp`."""
    items: tuple[Item, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    review: Review | None = None
    view: dict[str, str] = field(default_factory=dict)
    """The window's own state."""

    # The history, oldest first. It only grows, and outlives the items that it concerns.
    searches: tuple[SearchRun, ...] = ()
    comparisons: tuple[ComparisonRun, ...] = ()
    reports: tuple[IssuedReport, ...] = ()
    log: tuple[Change, ...] = ()

    def item(self, item_id: str) -> Item:
        for item in self.items:
            if item.id == item_id:
                return item
        raise StoreError(f"The case has no item {item_id}.")

    def with_item(self, item: Item) -> "Case":
        """With this item in place of the one that has its id, or added last."""
        return replace(
            self, items=tuple(({i.id: i for i in self.items} | {item.id: item}).values())
        )

    def with_suspect(self, suspect: Suspect) -> "Case":
        suspects = {s.id: s for s in self.suspects} | {suspect.id: suspect}
        return replace(self, suspects=tuple(suspects.values()))

    def with_run(self, run: SearchRun | ComparisonRun) -> "Case":
        if isinstance(run, SearchRun):
            return replace(self, searches=(*self.searches, run))
        return replace(self, comparisons=(*self.comparisons, run))

    def noting(self, what: str) -> "Case":
        """With a line added to the log of changes."""
        return replace(self, log=(*self.log, Change(what)))

    def back_to(self, other: "Case") -> "Case":
        """Undo or redo: the other value's edits, with this one's history and line-up views."""
        seen = {i.id: i.line_up for i in self.items if i.line_up and i.line_up.view}
        return replace(
            other,
            items=tuple(replace(i, line_up=seen.get(i.id, i.line_up)) for i in other.items),
            searches=self.searches,
            comparisons=self.comparisons,
            reports=self.reports,
            log=self.log,
        )

    def current_search(self, item_id: str) -> SearchRun | None:
        """The latest search of the item as it is now adjusted."""
        wanted = item_id, self.item(item_id).source
        return next((r for r in reversed(self.searches) if (r.item_id, r.source) == wanted), None)

    def current_comparisons(self, item_id: str) -> tuple[ComparisonRun, ...]:
        """The latest comparison with each suspect, of the item as it is now adjusted."""
        wanted = item_id, self.item(item_id).source
        runs = {r.suspect.id: r for r in self.comparisons if (r.item_id, r.source) == wanted}
        return tuple(runs.values())

    def runs(self) -> tuple[SearchRun | ComparisonRun, ...]:
        return *self.searches, *self.comparisons

    def pages(self) -> Iterator[CasePage]:
        """Every page that the case or its history refers to, with repeats."""
        for item in self.items:
            yield item.source
            yield from (pair.known for pair in item.pairs)
        yield from (run.source for run in self.runs())
        for suspect in (*self.suspects, *(run.suspect for run in self.comparisons)):
            yield from suspect.samples
