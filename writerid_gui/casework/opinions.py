"""What people conclude. The software never derives a conclusion from a score."""

from dataclasses import dataclass, field, replace
from datetime import date

from writerid_gui import provenance

WORKSHEET = {
    "original": ("Original or copy", "original", "copy"),
    "natural": ("Natural", "naturally written", "not naturally written"),
    "comparable": ("Comparable", "comparable", "not comparable"),
    "enough": ("Enough", "enough writing", "too little writing"),
}
"""For each of an opinion's four questions: its name, and the words for yes and for no."""
Question = tuple[frozenset[str], str]


@dataclass(frozen=True)
class Opinion:
    """On an item and a suspect, or on two items."""

    item_id: str
    subject_id: str
    """A suspect's id or another item's. Empty if its topic has none, or an old case did not say."""
    conclusion: str = ""
    """A term of the case's scale."""
    reasons: str = ""
    limitations: str = ""
    original: bool | None = None
    natural: bool | None = None
    comparable: bool | None = None
    enough: bool | None = None
    topic: str = ""
    """The name of its `Topic`; empty where it is on who wrote the item."""
    joint_id: str = ""
    """An opinion that covers several items is kept for each, alike and with one such id."""

    @property
    def about(self) -> frozenset[str]:
        return frozenset((self.item_id, self.subject_id))

    @property
    def question(self) -> Question:
        """What it answers. Q1 with Q2 is the same question as Q2 with Q1."""
        return self.about, self.topic

    @property
    def unanswered(self) -> "Opinion":
        """A blank one on the same question."""
        return Opinion(self.item_id, self.subject_id, topic=self.topic)

    @property
    def is_blank(self) -> bool:
        return replace(self, joint_id="") == self.unanswered

    def answer(self, question: str) -> str:
        """One line of the worksheet in words; empty if it is unanswered."""
        value, (_, yes, no) = getattr(self, question), WORKSHEET[question]
        return "" if value is None else yes if value else no


@dataclass(frozen=True)
class WorksheetEntry:
    """A corrected measurement, or a finding on one feature."""

    about: str
    name: str
    text: str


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
