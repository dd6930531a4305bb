from dataclasses import replace

import numpy as np
import pytest

from tests.casework.making import full_case
from tests.store.making import original
from writerid_gui.casework.case import Case
from writerid_gui.casework.disclosure import agrees_with_record
from writerid_gui.casework.pages import LineUp
from writerid_gui.errors import StoreError
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.record import Record
from writerid_gui.store.user import Laboratory


@pytest.fixture
def case_file(tmp_path):
    with CaseFile.create(None, Case()) as made:
        made.save(full_case(made.add_original(original(1))))
        made.save_as(tmp_path / "a.widcase")
        yield made


def test_a_case_is_one_file_that_reopens_as_left(case_file, tmp_path):
    case_file.close()
    assert list(tmp_path.iterdir()) == [case_file.path]
    assert CaseFile.is_case(case_file.path)
    with CaseFile.open(case_file.path) as again:
        assert again.case == case_file.case
        assert again.original(again.case.items[0].source.sha256) == original(1)


def test_numpy_numbers_are_saved_as_plain_ones(case_file):
    case_file.save(
        case_file.case.with_item(replace(case_file.case.items[0], chosen_writer_ids=(np.int64(2),)))
    )
    with CaseFile.open(case_file.path) as again:
        assert again.case.items[0].chosen_writer_ids == (2,)


def test_a_value_that_would_not_reopen_is_not_written(case_file):
    with pytest.raises(StoreError, match="number"):
        case_file.save(replace(case_file.case, number=7))
    CaseFile.open(case_file.path).close()


def test_an_issued_report_is_frozen_and_later_ones_are_amendments(case_file):
    draft = case_file.case
    first = case_file.issue(draft, b"first", "007", "Examiner A")
    case_file.issue(replace(first, notes="More"), b"second", "007-A1", "Examiner A", "A new item")
    with pytest.raises(StoreError, match="amendment"):
        case_file.save(draft)
    case_file.save(case_file.case.back_to(draft))
    case_file.close()
    with CaseFile.open(case_file.path) as again:
        (pdf, record), (amended, _) = again.issued(0), again.issued(1)
    assert (pdf, amended) == (b"first", b"second")
    assert agrees_with_record(Record.from_json(record).case.searches, draft.searches)


def test_undo_keeps_the_history_and_a_recorded_view(case_file):
    now = case_file.case
    (item,) = now.items
    unseen = replace(
        item, source=replace(item.source, adjustments=Adjustments()), line_up=LineUp(7)
    )
    undone = now.back_to(Case(items=(unseen,)))
    assert (undone.searches, undone.log, undone.items[0].line_up) == (
        now.searches,
        now.log,
        item.line_up,
    )
    assert undone.current_search("Q1") is None
    assert now.current_search("Q1") == now.searches[0]


def test_a_second_program_does_not_overwrite_the_first(case_file, tmp_path):
    with CaseFile.open(case_file.path) as other:
        other.save(replace(other.case, notes="theirs"))
    mine = replace(case_file.case, notes="mine")
    with pytest.raises(StoreError, match="another program"):
        case_file.save(mine)
    case_file.save_as(tmp_path / "b.widcase", mine)
    for name, notes in (("a", "theirs"), ("b", "mine")):
        with CaseFile.open(tmp_path / f"{name}.widcase") as again:
            assert again.case.notes == notes


def test_an_original_that_was_never_used_does_not_linger(case_file):
    case_file.add_original(original(2))
    case_file.close()
    assert original(2) not in case_file.path.read_bytes()


def test_alterations_are_noticed(case_file):
    case_file.close()
    path, whole = case_file.path, case_file.path.read_bytes()
    path.write_bytes(whole.replace(original(1), original(2)))
    with CaseFile.open(path) as again, pytest.raises(StoreError, match="altered"):
        again.original(again.case.items[0].source.sha256)
    path.write_bytes(whole.replace(b"Examiner A", b"Examiner C"))
    with pytest.raises(StoreError, match="altered"):
        CaseFile.open(path)


@pytest.mark.parametrize("harm", [lambda b: b"", lambda b: b"text" * 99, lambda b: b[:5000]])
def test_other_files_are_refused_untouched(case_file, tmp_path, harm):
    (path := tmp_path / "b.widcase").write_bytes(data := harm(case_file.path.read_bytes()))
    with pytest.raises(StoreError, match=r"damaged|not a writerid case"):
        CaseFile.open(path)
    with pytest.raises(StoreError, match="already exists"):
        CaseFile.create(path, Case())
    assert path.read_bytes() == data


def test_a_newer_record_is_refused():
    with pytest.raises(StoreError, match="newer version"):
        Record.from_json(b'{"format": 99, "laid": "out otherwise"}')


def test_the_laboratory_is_set_once():
    assert Laboratory.load() == Laboratory()
    (laboratory := Laboratory("Laboratory A", "Street 1", b"\x89PNG", "Letter")).save()
    assert Laboratory.load() == laboratory
