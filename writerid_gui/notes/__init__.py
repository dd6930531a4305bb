"""All that the software says of a page or a result, beneath every layer.

To say something new, add a `NoteKind` to one of these modules, and call it with its values.
"""

# Importing a module makes its codes known, so that a stored note can be read.
from writerid_gui.notes import findings, reading, warnings
from writerid_gui.notes.note import (
    AS_RECORDED,
    FAILED,
    NO_NOTE,
    Note,
    NoteKind,
    applying,
    together,
)

__all__ = [
    "AS_RECORDED",
    "FAILED",
    "NO_NOTE",
    "Note",
    "NoteKind",
    "applying",
    "findings",
    "reading",
    "together",
    "warnings",
]
