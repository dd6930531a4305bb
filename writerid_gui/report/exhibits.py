"""What a case report shows besides the case itself. The workflows gather it."""

from dataclasses import dataclass
from datetime import date

from writerid_gui.casework.case import Case, CasePage, ComparisonRun, Item, PinnedPair, SearchRun
from writerid_gui.explain.explanation import Explanation
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.scans.page import Page


@dataclass(frozen=True)
class Edition:
    """Which report of a case this is."""

    id: str
    date: date
    amendment: int | None = None
    """None for a draft, 0 for the first issued report, then 1, 2, ..."""
    authorised_by: str = ""
    reason: str = ""


def issued_id(case: Case, amendment: int) -> str:
    return case.id[:10].upper() + (f"-A{amendment}" if amendment else "")


@dataclass(frozen=True, eq=False)
class Sheet:
    source: CasePage
    page: Page
    handwriting: Handwriting


@dataclass(frozen=True, eq=False)
class Detail:
    """One writer against a questioned item."""

    writer: str
    known: Sheet
    explanation: Explanation


@dataclass(frozen=True, eq=False)
class SearchExhibit:
    run: SearchRun
    thumbnails: tuple[bytes, ...]
    """A JPEG for each candidate."""
    details: tuple[Detail, ...]


@dataclass(frozen=True, eq=False)
class ComparisonExhibit:
    run: ComparisonRun
    known: tuple[Sheet, ...]
    detail: Detail


@dataclass(frozen=True, eq=False)
class ItemExhibit:
    item: Item
    page: Page
    sheet: Sheet | None = None
    """None where the item, as it is now adjusted, has been neither searched nor compared."""
    search: SearchExhibit | None = None
    comparisons: tuple[ComparisonExhibit, ...] = ()
    pinned: tuple[tuple[PinnedPair, Sheet], ...] = ()
