"""Earlier stored formats, brought up to today's one step at a time.

A step works on plain JSON and never on today's dataclasses, so it stays true as they change.
"""

from collections.abc import Callable
from typing import Any

from writerid_gui.errors import StoreError
from writerid_gui.store.migrations import case_1, case_2_notes, case_2_studies

Step = Callable[[dict[str, Any]], dict[str, Any]]

CASE_FORMAT = 3
"""Of a case file, and of the record that holds a case."""
_CASE_STEPS: dict[int, list[Step]] = {
    1: [case_1.to_format_2],
    2: [
        case_2_studies.with_studies,
        case_2_notes.with_coded_notes,
    ],
}
"""From each format to the next, in order. Each change of shape has a module of its own."""


def migrated_case(case: dict[str, Any], found: int, what: str) -> dict[str, Any]:
    """The JSON of a case of format `found`, in today's format."""
    try:
        for earlier in range(found, CASE_FORMAT):
            for step in _CASE_STEPS[earlier]:
                case = step(case)
    except (LookupError, TypeError, AttributeError) as error:
        raise StoreError(f"{what} is damaged: it is not laid out as format {found}.") from error
    return case
