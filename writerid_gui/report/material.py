"""What a case report shows besides the case itself. The workflows gather it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import ComparisonRun, SearchRun
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.suitability import ExemplarFinding
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence.findings import Candidate
from writerid_gui.evidence.validation import Validation
from writerid_gui.explain.explanation import Explanation
from writerid_gui.scans.page import Page
from writerid_gui.store.known import KnownPage

BLOCK_LEVELS = 3


@dataclass(frozen=True)
class Edition:
    """Which report of a case this is."""

    id: str
    date: date
    amendment: int | None = None
    """None for a draft, 0 for the first issued report, then 1, 2, ..."""
    authorised_by: str = ""
    reason: str = ""
    earlier_opinions: tuple[Opinion, ...] = ()
    """Those of the report that this one replaces."""


def issued_id(case: Case, amendment: int) -> str:
    """The id of the case's first report, or of that amendment."""
    return case.id[:10].upper() + (f"-A{amendment}" if amendment else "")


@dataclass(frozen=True)
class LabelCheck:
    """What is known against a collection's labels."""

    validation: Validation | None
    """None if it could not be made."""
    strays: Sequence[KnownPage] = ()
    """The pages that enrolment found to be in another hand, and that nobody has settled."""


@dataclass(frozen=True, eq=False)
class Material:
    """Pages are read, and scores explained, only when an annex asks.

    A string in place of an explanation or a validation is the reason why there is none.
    """

    case: Case
    page: Callable[[CasePage], Page]
    sample: Callable[[CasePage], Sample]
    explain_candidate: Callable[[SearchRun, Candidate], Explanation | str]
    explain_comparison: Callable[[ComparisonRun, int], Explanation | str]
    """Beside the suspect's exemplar at that place."""
    validations: tuple[Validation | str, ...]
    setting_out: Callable[[str], None]
    """Tells of progress, and raises if the work has been cancelled."""
    labels: LabelCheck | None = None
    """None if no result rests on the collection's labels."""
    shortcomings: tuple[tuple[str, ExemplarFinding], ...] = ()
    """What the exemplars lack, after the id of a suspect who is compared or concluded on."""
