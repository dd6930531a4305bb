"""Anything that the software has examined in a case.

Reviews, `verify`, the record, erasure and the report know a study only by this interface.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol

from writerid_gui import provenance
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.pages import CasePage
from writerid_gui.engine.consistency import Agreement
from writerid_gui.engine.methods import method_version
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Basis, Comparison, SearchResult
from writerid_gui.ink.preparation import Region
from writerid_gui.scans.page import Page

if TYPE_CHECKING:
    from writerid_gui.casework.case import Case
    from writerid_gui.casework.hands import HandsRun
    from writerid_gui.casework.series import SeriesRun


class Summary(NamedTuple):
    """A line of the case's history."""

    tried: str
    outcome: str


class Bench(Protocol):
    """The originals, and the reference that a study was weighed against, as it then stood."""

    def page(self, page: CasePage) -> Page: ...

    def sample(self, page: CasePage) -> Sample: ...

    def agreement(self, pages: Sequence[CasePage]) -> Agreement: ...

    def hands(self, page: CasePage) -> "HandsRun": ...

    def recheck(self, study: "Study", recorded: SearchResult | Comparison) -> list[str]:
        """How a search or comparison of the study's pages now differs from the recorded one."""

    def series(self, pages: Mapping[str, CasePage], basis: Basis) -> "SeriesRun": ...

    def passage(self, page: CasePage, region: Region, basis: Basis) -> Comparison: ...


@dataclass(frozen=True, kw_only=True)
class Study(ABC):
    """One result, with all that is needed to compute it again. It is never changed or removed."""

    kind: ClassVar[str]
    """Its key in a stored case."""
    topic: ClassVar[str] = ""
    """The name of the `Topic` that it bears on; empty for who wrote an item."""
    remedy: ClassVar[str] = "Run it again."
    """What to do once a change to the collection has overtaken it."""

    time: datetime | None = field(default_factory=provenance.now)
    """None where an old case did not record it."""
    user: str = field(default_factory=provenance.user)
    examiner: str = ""

    @abstractmethod
    def questioned_pages(self) -> tuple[CasePage, ...]:
        """The pages that were examined, as they were then adjusted."""

    def known_pages(self) -> tuple[CasePage, ...]:
        """The exemplars that they were compared with."""
        return ()

    def kept_pages(self, case: "Case") -> tuple[CasePage, ...]:
        """Those whose originals the case must keep for its sake."""
        return *self.questioned_pages(), *self.known_pages()

    def weighed_against(self) -> Basis | None:
        """The collection or reference that it rests on; None if it rests on its pages alone."""
        return None

    def listed_writers(self) -> set[int]:
        """The ids of the collection's writers whom it names, and whose erasure concerns it."""
        return set()

    def is_withdrawn(self) -> bool:
        """Whether it was made by any other version of its method than today's."""
        basis = self.weighed_against()
        return basis is not None and is_withdrawn(basis)

    def question(self) -> Hashable:
        """What was asked. Of the studies of one kind that share it, the latest counts."""
        return self.questioned_pages(), self.known_pages()

    def is_current(self, case: "Case") -> bool:
        """Whether the case still asks its question: its pages are there, and read alike."""
        known = self.known_pages()
        if known and all(suspect.samples != known for suspect in case.suspects):
            return False
        pages = case.labelled_pages().values()
        return all(page in pages for page in self.questioned_pages())

    def bears_on(self, case: "Case", opinion: Opinion) -> bool:
        """Whether an examiner who has seen it has been told something of that question."""
        if opinion.topic != self.topic or not self.examined(case, opinion.item_id):
            return False
        if not opinion.subject_id:
            return bool(self.topic)
        theirs = (p for one in case.suspects if one.id == opinion.subject_id for p in one.samples)
        return any(page.is_page(known) for page in theirs for known in self.known_pages())

    def examined(self, case: "Case", item_id: str) -> bool:
        """Whether it took in that item's page, under whatever id and however adjusted."""
        pages = (item.source for item in case.items if item.id == item_id)
        return any(page.is_page(own) for page in pages for own in self.questioned_pages())

    def examined_both(self, case: "Case", opinion: Opinion) -> bool:
        """Whether the opinion is on two items, and it took in the pages of both."""
        return all(self.examined(case, one) for one in opinion.about)

    def named(self, case: "Case") -> tuple[str, ...]:
        """What to call the pages that it concerns: their ids or, if one has left, its file."""
        ids = {page: page_id for page_id, page in case.labelled_pages().items()}
        pages = self.questioned_pages() or self.known_pages()
        return tuple(ids.get(page, page.file_name) for page in pages)

    @abstractmethod
    def summary(self, case: "Case") -> Summary:
        """What was tried and what came of it, in a few words each."""

    @abstractmethod
    def reviewed(self) -> object:
        """The data that a reviewer vouches for. A review lapses when they change, unless None."""

    @abstractmethod
    def differences(self, bench: Bench) -> list[str]:
        """A clause for each way in which it comes out otherwise when computed afresh."""


def is_withdrawn(basis: Basis) -> bool:
    """Whether a result was made by any other version of its method than today's."""
    try:
        return method_version(basis.method) != basis.method_version
    except WriterIdError:  # a method that is gone altogether
        return True
