"""Typed JSON, for cases, records and settings."""

from typing import TypeVar

import msgspec
import numpy as np

from writerid_gui.errors import StoreError
from writerid_gui.notes import Note

Value = TypeVar("Value")


class _Header(msgspec.Struct):
    format: int | None = None


def to_json(value: object) -> bytes:
    """JSON as it is stored, with each note as its code and values."""
    return msgspec.json.encode(value, enc_hook=_stored)


def to_worded_json(value: object) -> bytes:
    """JSON as it is shown, with each note as its words."""
    return msgspec.json.encode(value, enc_hook=_worded)


def from_json(data: bytes | str, kind: type[Value], what: str) -> Value:
    """The value of that type. If it cannot be read, `what` is said to be damaged."""
    try:
        return msgspec.json.decode(data, type=kind, dec_hook=_restored)
    except (ValueError, TypeError, RecursionError) as error:
        raise StoreError(f"{what} is damaged: {error}") from error


def format_of(data: bytes, known: int, what: str, unnumbered: int | None = None) -> int:
    """A JSON document's `format`, or else `unnumbered`. One newer than `known` is refused."""
    found = from_json(data, _Header, what).format or unnumbered
    if found is None:
        raise StoreError(f"{what} is damaged: it has no format.")
    check_format(found, known, what)
    return found


def check_format(found: int, known: int, what: str) -> None:
    """Refuses a format newer than `known`."""
    if found > known:
        raise StoreError(
            f"{what} has format {found}, and this version of writerid reads up to format {known}. "
            "Install a newer version. Nothing was changed."
        )


def _stored(value: object) -> object:
    return value.coded() if isinstance(value, Note) else _plain_number(value)


def _worded(value: object) -> object:
    return str(value) if isinstance(value, Note) else _plain_number(value)


def _restored(kind: type, stored: object) -> object:
    if kind is not Note:
        raise NotImplementedError(kind)
    return Note.from_coded(stored)


def _plain_number(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{type(value).__name__} cannot be stored")
