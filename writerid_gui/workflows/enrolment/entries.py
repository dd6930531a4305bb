"""What is to be enrolled, and what is not."""

from dataclasses import dataclass, field
from pathlib import Path

from writerid_gui.ink.preparation import Adjustments
from writerid_gui.store.known import PageDetails


@dataclass(frozen=True)
class Entry:
    """A file to enrol."""

    path: Path
    writer: str
    details: PageDetails = field(default_factory=PageDetails)
    page: int | None = None
    """None for all of its pages."""
    adjustments: Adjustments = field(default_factory=Adjustments)


@dataclass(frozen=True)
class Skipped:
    path: Path
    reason: str
    page: int | None = None
    guess: str | None = None
    """Where all that is lacking is a writer: the guess that was not trusted."""


@dataclass(frozen=True)
class Plan:
    """What would be enrolled, for the examiner to check and correct first."""

    entries: tuple[Entry, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...] = ()
    """What else the examiner should know, such as the columns that were not read."""

    @property
    def unnamed(self) -> list[Skipped]:
        return [one for one in self.skipped if one.guess is not None]
