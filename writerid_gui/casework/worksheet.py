"""What the examiner enters at a study's bench. Unlike a result, it can be changed and undone."""

from dataclasses import replace

from writerid_gui.casework.case import Case
from writerid_gui.casework.opinions import WorksheetEntry


def entered(case: Case, about: str, name: str) -> str:
    """The entry's text; empty if there is none."""
    return next((one.text for one in case.worksheet if (one.about, one.name) == (about, name)), "")


def with_entry(case: Case, about: str, name: str, text: str) -> Case:
    """The case with that entry in place of any earlier one. An empty text removes it."""
    if text == (old := entered(case, about, name)):
        return case
    others = [one for one in case.worksheet if (one.about, one.name) != (about, name)]
    entries = (*others, WorksheetEntry(about, name, text)) if text else tuple(others)
    return replace(case, worksheet=entries).noting(
        f"{about}: {name.lower()}", old, text, typed=True
    )
