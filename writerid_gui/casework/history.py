"""What has happened in a case. It only grows, and outlives the items that it concerns."""

from dataclasses import dataclass, field
from datetime import datetime

from writerid_gui import provenance
from writerid_gui.casework.pages import CasePage, Suspect
from writerid_gui.evidence.findings import Comparison, SearchResult


@dataclass(frozen=True)
class SearchRun:
    item_id: str
    source: CasePage
    """As it was adjusted for this search."""
    result: SearchResult
    time: datetime = field(default_factory=provenance.now)
    user: str = field(default_factory=provenance.user)
    examiner: str = ""
    first_pages: tuple[CasePage, ...] = ()
    """Each candidate's most alike page, in their order."""


@dataclass(frozen=True)
class ComparisonRun:
    item_id: str
    source: CasePage
    suspect: Suspect
    """As they stood for this comparison; `result.known` follows the order of their exemplars."""
    result: Comparison
    time: datetime = field(default_factory=provenance.now)
    user: str = field(default_factory=provenance.user)
    examiner: str = ""


Run = SearchRun | ComparisonRun


@dataclass(frozen=True)
class ExemplarCheck:
    """One suspect's exemplars, compared with one another."""

    pages: tuple[CasePage, ...]
    odd: tuple[int, ...]
    """The places in `pages` of those that seem to be by somebody else."""
    method_version: str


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
    """The computer's account."""
    examiner: str = ""
    old: str = ""
    new: str = ""
    private: bool = False
    """Its values are bench notes, which leave the case only when the examiner says so."""


def by_whom(event: Change | Run) -> str:
    return f"{event.examiner} ({event.user})" if event.examiner else event.user
