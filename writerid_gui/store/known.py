"""Known writers and their pages."""

import unicodedata
from dataclasses import dataclass, field

from writerid_gui.errors import StoreError
from writerid_gui.evidence.findings import Traits
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.paths import readable

STYLES = ("cursive", "print", "capitals")
ACQUISITIONS = ("requested", "collected")
# In place of a writer's id, for a page of the unsolved file: open, or no longer matched.
UNSOLVED, CLOSED = 0, -1


@dataclass(frozen=True)
class PageDetails:
    """What the examiner has recorded about a known page; empty where nothing is."""

    document: str = ""
    """Pages of one writer with the same text here are parts of one source document."""
    date: str = ""
    """As typed, since it is often vague."""
    traits: Traits = field(default_factory=Traits)
    acquisition: str = ""


@dataclass(frozen=True)
class Writer:
    id: int
    name: str
    pages: int
    """Those that are searched."""
    withdrawn_pages: int


@dataclass(frozen=True)
class KnownPage:
    id: int
    writer_id: int
    writer: str
    sha256: str
    number: int
    file_name: str
    adjustments: Adjustments
    document: str
    date: str
    traits: Traits
    acquisition: str
    withdrawn: bool

    @property
    def label(self) -> str:
        return page_label(self.file_name, self.number)

    @property
    def is_unsolved(self) -> bool:
        """Then it has no writer, and `document` is its case number."""
        return self.writer_id in (UNSOLVED, CLOSED)

    @property
    def unsolved_label(self) -> str:
        return f"{self.label} (case {self.document})"

    @property
    def details(self) -> PageDetails:
        return PageDetails(self.document, self.date, self.traits, self.acquisition)


@dataclass(frozen=True)
class NewPage:
    writer: str
    original: bytes
    sha256: str
    number: int
    file_name: str
    fingerprint: str
    """Of the pixels, so that a copy in another file is recognised."""
    thumbnail: bytes
    adjustments: Adjustments = field(default_factory=Adjustments)
    details: PageDetails = field(default_factory=PageDetails)


def page_label(file_name: str, number: int) -> str:
    """The file's name, and the page if it is not the first."""
    return file_name + (f", page {number}" if number > 1 else "")


def tidy(text: str) -> str:
    """One spelling for text that looks the same: composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", readable(text)).split())


def writer_name(text: str) -> str:
    """The name as it is stored. Raises if it is empty or holds a control character."""
    name = tidy(text)
    if not name:
        raise StoreError("No writer is named.")
    if any(unicodedata.category(character) == "Cc" for character in name):
        raise StoreError(f"The writer's name {name!r} holds a control character.")
    return name


def detail(name: str, text: str) -> str:
    """One of a page's details as it is stored."""
    value = tidy(text)
    if name in ("script", "style", "acquisition"):
        value = unicodedata.normalize("NFKC", value).rstrip(".")
    choices = {"style": STYLES, "acquisition": ACQUISITIONS}.get(name)
    if choices and value.lower() not in ("", *choices):
        raise StoreError(f"The {name} is {value!r}, and must be one of {', '.join(choices)}.")
    # "latin" and "Latin" must not count as different scripts.
    return value.lower() if choices else value.title() if name == "script" else value
