"""Typed JSON, for cases, records and settings."""

from typing import TypeVar

import msgspec
import numpy as np

from writerid_gui.errors import StoreError

Value = TypeVar("Value")


def to_json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_plain_number)


def from_json(data: bytes | str, kind: type[Value], what: str) -> Value:
    try:
        return msgspec.json.decode(data, type=kind)
    except (ValueError, TypeError, RecursionError) as error:
        raise StoreError(f"{what} is damaged: {error}") from error


def check_format(found: int, known: int, what: str) -> None:
    if found > known:
        raise StoreError(
            f"{what} has format {found}, and this version of writerid reads up to format {known}. "
            "Install a newer version. Nothing was changed."
        )


def _plain_number(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{type(value).__name__} cannot be stored")
