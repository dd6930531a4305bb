"""Any change to what is stored raises its format.

After a change, run this test with WRITERID_REPIN=1. It refuses to pin a new shape to a format that
an earlier version of writerid pinned: raise the format first, and add a step to the migration.
"""

import os
import re
from pathlib import Path

import msgspec
import pytest

from tests.store.stored_classes import stored_classes
from writerid_gui import __version__
from writerid_gui.casework.kinds import kinds
from writerid_gui.ink.preparation import UNDOABLE, Adjustments
from writerid_gui.notes.note import _KINDS
from writerid_gui.store import case_file
from writerid_gui.store.journal import EntryFacts
from writerid_gui.store.known import CLOSED, UNSOLVED
from writerid_gui.store.record import Record
from writerid_gui.store.schema import COLLECTION


def fields_of(classes):
    return [
        f"{kind.__name__}.{name}: {type_name(hint)}"
        for kind, hints in classes.items()
        for name, hint in hints.items()
    ]


def type_name(hint):
    """Without its modules, so that moving a class changes nothing."""
    return re.sub(r"(\w+\.)+", "", hint.__name__ if isinstance(hint, type) else str(hint))


def tables_of(schema):
    return [" ".join(statement.split()) for statement in schema.statements.split(";")]


def case_shape():
    kinds()  # each package's notes are known once it is loaded
    notes = [f"note {code}" for code in _KINDS]
    return [*tables_of(case_file._SCHEMA), *fields_of(stored_classes(Record)), *notes]


def collection_shape():
    facts = {field.name: field.type for field in msgspec.structs.fields(EntryFacts)}
    return [
        *tables_of(COLLECTION),
        *fields_of(stored_classes(Adjustments) | {EntryFacts: facts}),
        *(f"undoable {step}" for step in UNDOABLE),
        f"writer ids of the unsolved file {UNSOLVED} {CLOSED}",
    ]


@pytest.mark.parametrize(
    ("schema", "shape"),
    [(case_file._SCHEMA, case_shape), (COLLECTION, collection_shape)],
    ids=["case", "collection"],
)
def test_a_format_has_one_shape(schema, shape):
    pin = Path(__file__).with_name("shapes") / f"{schema.name}-{schema.format}.txt"
    now, this_version = sorted(shape()), f"# Pinned by writerid {__version__}"
    pinned_by, *pinned = pin.read_text("utf-8").splitlines() if pin.exists() else [this_version]
    if os.environ.get("WRITERID_REPIN") and pinned_by == this_version:
        pin.write_text("\n".join([this_version, *now, ""]), "utf-8")
        pinned = now
    assert now == pinned, __doc__
