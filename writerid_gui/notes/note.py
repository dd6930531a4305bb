"""A note is a code with values. Its kind puts it into words."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, Self

from writerid_gui.errors import WriterIdError

_KINDS: dict[str, "NoteKind"] = {}


class _Detail(IntEnum):
    """How much of a note is worded. Each says more than the one before."""

    STATEMENT = auto()
    REPORT = auto()
    NAMES = auto()
    ALL = auto()


@dataclass(frozen=True, eq=False)
class NoteKind:
    """One thing that the software can say. Calling it with values gives a `Note`.

    Values are numbers, text, other notes, or tuples of those.
    """

    code: str
    """Stored in cases, so never renamed once released."""
    words: str | Callable[..., str]
    """A template for `str.format`, or a function of the values."""
    request: str = ""
    """What material would help. A report prints it too."""
    advice: str = ""
    """What the examiner can do in the program. No report prints it."""
    discreet_words: str | Callable[..., str] = ""
    """What a report prints instead, where the words name people or cases that it is not about."""
    routine: bool = False
    """It tells of a precaution, and of nothing amiss."""
    quotes_briefly: bool = False
    """Notes among its values lose their requests and advice."""

    def __post_init__(self) -> None:
        if _KINDS.setdefault(self.code, self) is not self:
            raise ValueError(f"Two kinds of note have the code {self.code!r}.")

    def __call__(self, **values: Any) -> "Note":
        return Note(self.code, values)


class Note(str):
    """Reads as its sentences. Code asks for its `kind` and `values`, and never reads the words."""

    kind: NoteKind
    values: Mapping[str, Any]

    def __new__(cls, code: str, values: Mapping[str, Any]) -> Self:
        note = super().__new__(cls, _worded(_KINDS[code], values, _Detail.ALL))
        note.kind, note.values = _KINDS[code], values
        return note

    def __reduce__(self) -> tuple[object, ...]:
        return Note, (self.code, self.values)

    @property
    def code(self) -> str:
        return self.kind.code

    @property
    def for_report(self) -> str:
        """Its words without the advice to the examiner, and naming no bystander."""
        return _worded(self.kind, self.values, _Detail.REPORT)

    @property
    def for_report_with_names(self) -> str:
        """Its words without the advice to the examiner."""
        return _worded(self.kind, self.values, _Detail.NAMES)

    @property
    def statement(self) -> str:
        """As for a report, but without the request."""
        return _worded(self.kind, self.values, _Detail.STATEMENT)

    @property
    def parts(self) -> tuple["Note", ...]:
        """The notes that were put `together`, or else this one alone."""
        return self.values["parts"] if self.kind is _TOGETHER else (self,)

    def without(self, *kinds: NoteKind) -> "Note":
        """This note without its parts of those kinds."""
        return together(*(part for part in self.parts if part.kind not in kinds))

    def agrees_with(self, other: "Note") -> bool:
        """Whether the other has the same code and values, but for text that a record left out."""
        return _agree(self.coded(), other.coded())

    def coded(self) -> dict[str, Any]:
        """Its code and values as plain data, which is what is stored and compared."""
        values = {name: _mapped(value, Note.coded) for name, value in self.values.items()}
        return {"code": self.code, "values": values}

    @classmethod
    def from_coded(cls, coded: Any) -> "Note":
        """The note that `coded` gave. Anything else raises ValueError."""
        try:
            return cls(coded["code"], {name: _decoded(v) for name, v in coded["values"].items()})
        except (LookupError, TypeError, AttributeError, ArithmeticError) as error:
            raise ValueError(f"{coded!r:.80} is no note that this version knows") from error


class NotedError(WriterIdError):
    """An error whose message is a note, so that a report can quote it without its advice."""

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.note = note


def note_of(error: WriterIdError) -> Note:
    """The error as a note, where it stands in for a result."""
    return error.note if isinstance(error, NotedError) else _FAILED(message=str(error))


def together(*notes: Note) -> Note:
    """One note that says each of these in turn, and nothing twice."""
    parts = tuple(dict.fromkeys(part for note in notes for part in note.parts if part))
    if len(parts) > 1:
        return _TOGETHER(parts=parts)
    return parts[0] if parts else NO_NOTE


def applying(conditions: Mapping[Note, object]) -> Iterator[Note]:
    """The notes whose conditions hold."""
    return (note for note, applies in conditions.items() if applies)


def _worded(kind: NoteKind, values: Mapping[str, Any], detail: _Detail) -> str:
    quoted = _Detail.STATEMENT if kind.quotes_briefly else detail
    plain = {
        name: _mapped(value, lambda note: _worded(note.kind, note.values, quoted))
        for name, value in values.items()
    }
    words = kind.discreet_words if kind.discreet_words and detail < _Detail.NAMES else kind.words
    said = [words.format(**plain) if isinstance(words, str) else words(**plain)]
    if kind.request and detail >= _Detail.REPORT:
        said.append(kind.request)
    if kind.advice and detail is _Detail.ALL:
        said.append(kind.advice)
    return " ".join(said)


def _agree(recorded: Any, now: Any) -> bool:
    if isinstance(recorded, dict) and isinstance(now, dict):
        return recorded.keys() == now.keys() and all(_agree(recorded[k], now[k]) for k in now)
    if isinstance(recorded, list) and isinstance(now, list):
        return len(recorded) == len(now) and all(map(_agree, recorded, now))
    return bool(recorded == now) or (recorded == "" and isinstance(now, str))


def _mapped(value: Any, convert: Callable[[Note], object]) -> Any:
    if isinstance(value, tuple | list):
        return [_mapped(part, convert) for part in value]
    return convert(value) if isinstance(value, Note) else value


def _decoded(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_decoded, value))
    return Note.from_coded(value) if isinstance(value, dict) else value


_TOGETHER = NoteKind("together", lambda parts: " ".join(parts))
NO_NOTE = NoteKind("none", "")()
"""Where there is nothing to say. Like any empty text, it is false."""
AS_RECORDED = NoteKind("as_recorded", "{words}")
"""Sentences that a case of format 1 or 2 holds."""
_FAILED = NoteKind("failed", "{message}")
