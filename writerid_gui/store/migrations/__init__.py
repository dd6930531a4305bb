"""Earlier stored formats, brought up to today's one step at a time.

A step works on plain JSON and never on today's dataclasses, so it stays true as they change.
"""

from collections.abc import Callable
from typing import Any

from writerid_gui.errors import StoreError
from writerid_gui.store.migrations.case_1 import to_format_2

CASE_FORMAT = 2
"""Of a case file, and of the record that holds a case."""
_CASE_STEPS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: to_format_2}


def migrated_case(case: dict[str, Any], found: int, what: str) -> dict[str, Any]:
    try:
        for step in range(found, CASE_FORMAT):
            case = _CASE_STEPS[step](case)
    except (LookupError, TypeError, AttributeError) as error:
        raise StoreError(f"{what} is damaged: it is not laid out as format {found}.") from error
    return case
