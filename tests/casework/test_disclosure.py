"""Only what is listed leaves in a record."""

import re
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path

import pytest

from tests.store.stored_classes import stored_classes
from writerid_gui.casework.case import Case
from writerid_gui.casework.disclosure import agrees_with_record, disclosed
from writerid_gui.casework.may_leave import MAY_LEAVE, listed_fields
from writerid_gui.casework.opinions import BlindOrigin
from writerid_gui.notes import Note, findings
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.documents import to_json

WORKED = Path(__file__).parents[1] / "store" / "format-2" / "18.widcase"
TYPED_BY_PEOPLE = re.compile(
    r"name|label|writer$|reviewer|examiner$|user|_by$|origin$|path$|notes?$|caption|title"
    r"|description|reasons?$|limitations|customer|question$|number|exhibit$|old|new|what"
)


@pytest.fixture(scope="module")
def case():
    with CaseFile.open(WORKED, read_only=True) as file:
        return file.case


def planted(value, place=""):
    """With a mark that says where it is in place of every text, empty or not."""
    if isinstance(value, Note):
        return findings.STANDS_OUT(writer="MARK note.value", searched=2)
    if isinstance(value, str):
        return f"MARK {place}"
    if isinstance(value, tuple):
        return tuple(planted(part, place) for part in value)
    if isinstance(value, dict):
        return {key: planted(part, place) for key, part in value.items()} or {
            "key": f"MARK {place}"
        }
    if not is_dataclass(value):
        return value
    names = (field.name for field in fields(value))
    return replace(
        value, **{n: planted(getattr(value, n), f"{type(value).__name__}.{n}") for n in names}
    )


def marks_in(value):
    return set(re.findall(r"MARK (\w+)\.(\w+)", to_json(value).decode()))


def test_every_stored_field_is_listed():
    classes = stored_classes(Case)
    del classes[BlindOrigin]  # only a blind copy has one, and it has no report
    stored = {f"{kind.__name__}.{name}" for kind, names in classes.items() for name in names}
    listed = [
        f"{kind.__name__}.{name}"
        for kind in classes
        for name in " ".join(listed_fields(kind)).split()
    ]
    assert MAY_LEAVE.keys() <= {one.__name__ for kind in classes for one in kind.__mro__}
    unlisted, gone = sorted(stored - set(listed)), sorted(set(listed) - stored)
    assert not unlisted, f"No record holds {unlisted} until casework/may_leave.py lists them."
    assert not gone, f"casework/may_leave.py lists {gone}, which no case holds."
    assert len(listed) == len(set(listed))


def test_no_text_that_a_person_supplied_leaves_unless_it_is_printed(case):
    marked = planted(case)
    left = marks_in(disclosed(marked, []))
    assert len(marks_in(marked)) > len(left) + 30
    always = {kind.__name__: listed_fields(kind).always.split() for kind in stored_classes(Case)}
    assert all(name in always[kind] for kind, name in left)
    assert {one for one in left if TYPED_BY_PEOPLE.search(one[1])} <= {("Step", "name")}


def test_what_is_printed_leaves_but_never_a_folder(case):
    marked = planted(case)
    printed = [f"It says MARK {kind}.{name}, too." for kind, name in marks_in(marked)]
    left = marks_in(disclosed(marked, printed))
    assert {("Suspect", "label"), ("Opinion", "reasons"), ("note", "value")} <= left
    assert not left & {("CasePage", "origin"), ("Case", "collection_path"), ("Case", "view")}


def test_a_field_that_nobody_listed_stays_out():
    @dataclass(frozen=True)
    class Informant:
        name: str
        box: tuple[int, int]
        address: str = ""

    case = Case(items=(Informant("Ann", (3, 4), "Her house"),))
    assert disclosed(case, ["Ann", "Her house"]).items == (Informant("", (0, 0)),)


def test_a_name_is_not_let_out_by_a_word_that_looks_like_it(case):
    assert disclosed(replace(case, customer="Ann"), ["Annexes"]).customer == ""
    names = [one.writer for one in case.searches[0].result.candidates]
    candidates = disclosed(case, names).searches[0].result.candidates
    assert "Writer 02" in names and "Writer 02" not in [one.writer for one in candidates]


def test_a_record_still_shows_what_has_been_altered(case):
    run = case.comparisons[0]
    recorded = disclosed(case, ["Suspect A"]).comparisons[0]
    assert agrees_with_record(recorded, run)
    for altered in (
        replace(run, suspect=replace(run.suspect, label="Suspect B")),
        replace(run, result=replace(run.result, log10_lr=None)),
        replace(run, result=replace(run.result, withheld=findings.A_LEAD())),
    ):
        assert not agrees_with_record(recorded, altered)
