"""All that the software says of a page or a result, beneath every layer.

To say something new, add a `NoteKind` to one of these modules, and call it with its values.
"""

# Importing a module makes its codes known, so that a stored note can be read.
from writerid_gui.notes import (
    basis,
    copies,
    findings,
    observations,
    reading,
    steps,
    suitability,
    validation,
    warnings,
)
from writerid_gui.notes.note import (
    AS_RECORDED,
    NO_NOTE,
    Note,
    NotedError,
    NoteKind,
    applying,
    note_of,
    together,
)

__all__ = [
    "AS_RECORDED",
    "NO_NOTE",
    "Note",
    "NoteKind",
    "NotedError",
    "applying",
    "basis",
    "copies",
    "findings",
    "note_of",
    "observations",
    "reading",
    "steps",
    "suitability",
    "together",
    "validation",
    "warnings",
]
