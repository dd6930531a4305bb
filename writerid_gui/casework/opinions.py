"""What people conclude. The software never derives a conclusion from a score."""

from dataclasses import dataclass, field
from datetime import date

from writerid_gui import provenance

WORKSHEET = {
    "original": ("Original or copy", "original", "copy"),
    "natural": ("Natural", "naturally written", "not naturally written"),
    "comparable": ("Comparable", "comparable", "not comparable"),
    "enough": ("Enough", "enough writing", "too little writing"),
}
"""For each of an opinion's four questions: its name, and the words for yes and for no."""


@dataclass(frozen=True)
class Opinion:
    """On an item and a suspect, or on two items."""

    item_id: str
    subject_id: str
    """A suspect's id or another item's. Empty only where an old case did not say."""
    conclusion: str = ""
    """A term of the case's scale."""
    reasons: str = ""
    limitations: str = ""
    original: bool | None = None
    natural: bool | None = None
    comparable: bool | None = None
    enough: bool | None = None

    @property
    def about(self) -> frozenset[str]:
        """Q1 with Q2 is the same question as Q2 with Q1."""
        return frozenset((self.item_id, self.subject_id))

    @property
    def is_blank(self) -> bool:
        return self == Opinion(self.item_id, self.subject_id)

    def answer(self, question: str) -> str:
        """One line of the worksheet in words; empty if it is unanswered."""
        value, (_, yes, no) = getattr(self, question), WORKSHEET[question]
        return "" if value is None else yes if value else no


@dataclass(frozen=True)
class Review:
    """A second examiner's review of one state of the case."""

    reviewer: str
    state: str
    """The case's `reviewed_state` then. The review stands only while that is unchanged."""
    agrees: bool | None
    notes: str = ""
    reviewed: date | None = None
    user: str = field(default_factory=provenance.user)
    examiners_opinions: tuple[Opinion, ...] = ()
    """As they then stood."""
    blind_opinions: tuple[Opinion, ...] = ()
    """The reviewer's own, reached from the images alone."""


@dataclass(frozen=True)
class Resolution:
    """How a reviewer's disagreement was settled."""

    review: int
    """Its place among the case's reviews."""
    outcome: str
    recorded_by: str
    recorded: date
    user: str = field(default_factory=provenance.user)


@dataclass(frozen=True)
class BlindOrigin:
    """Marks a case as another's blind copy."""

    case_id: str
    pages: dict[str, str]
    """For each item and suspect, a digest of the pages that they had in that case."""
