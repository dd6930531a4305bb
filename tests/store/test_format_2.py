"""A case, its record and its collection as version 0.2.0 wrote them, from the demo's pages.

The case has every kind of result, a chart, a removed item, a renamed suspect, a review and an
issued report. The collection has an open and a closed unsolved document. They are never remade.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.store.test_migrations import format_of
from writerid_gui import api
from writerid_gui.casework.precedence import first_on
from writerid_gui.casework.reviewing import standing_reviews
from writerid_gui.store.documents import to_worded_json
from writerid_gui.store.files import sha256
from writerid_gui.store.migrations import CASE_FORMAT
from writerid_gui.store.record import Record

WRITTEN = Path(__file__).with_name("format-2")
ISSUED_PDF = "335f045d058eac7768cf5a1d96270c0c28e7543097e06a7478a3b70a17baf0c7"


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(WRITTEN, tmp_path / "old")


def leaves(value):
    """Every text and number in some JSON, wherever a later format has put it."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return set().union(*map(leaves, parts))
    return {value}


def test_the_case_opens_whole_and_is_left_as_it_was(old):
    with api.CaseFile.open(old / "18.widcase") as file:
        case = file.case
        api.export_issued(file, 0, old / "again.pdf")
        assert all(file.original(page.sha256) for page in case.pages())
    assert (old / "18.widcase").read_bytes() == (WRITTEN / "18.widcase").read_bytes()
    assert sha256((old / "again.pdf").read_bytes()) == ISSUED_PDF
    assert (old / "again.record.json").read_bytes() == (WRITTEN / "18.record.json").read_bytes()

    then = json.loads((WRITTEN / "18.record.json").read_bytes())["case"]
    assert leaves(then) <= leaves(json.loads(to_worded_json(case)))
    assert (len(case.searches), len(case.comparisons), case.notes) == (6, 11, "Bench note.")
    assert case.searches[0].result.finding == then["searches"][0]["result"]["finding"]
    assert [one.reviewer for one in standing_reviews(case)] == ["Examiner B"]
    assert api.case_table(case)[0].cells[0].in_words == "Withdrawn method"


def test_the_first_change_converts_the_case(old):
    with api.CaseFile.open(old / "18.widcase") as file:
        file.add_original(b"not yet a change to the case")
        assert format_of(file.path) == 2
        file.save(api.set_detail(file.case, "notes", "More."))
    with api.CaseFile.open(old / "18.widcase") as again:
        assert again.case == file.case and standing_reviews(again.case)
    assert format_of(old / "18.widcase") == CASE_FORMAT


def test_nothing_that_it_did_not_record_is_made_up(old):
    with api.CaseFile.open(old / "18.widcase") as file:
        case = file.case
    assert {(check.time, check.user) for check in case.checks} == {(None, "")}
    assert {first_on(case, one) for one in case.opinions if one.conclusion} == {"unknown"}
    opinion = case.opinions[0]
    edited = api.set_opinion(case, opinion.item_id, opinion.subject_id, reasons="Other reasons.")
    assert not standing_reviews(edited) and standing_reviews(edited.back_to(case))


def test_they_are_not_called_tampered_with(old):
    record = old / "18.record.json"
    with api.CaseFile.open(old / "18.widcase") as file:
        api.export_issued(file, 0, old / "18.pdf")
    for found in api.verify_case(old / "18.widcase"), api.verify_record(record):
        assert found.problems == []
        assert found.not_repeated and all("withdrawn" in line for line in found.not_repeated)
    assert Record.load(record).format == 2


def test_an_amendment_reruns_the_results_and_verifies(old):
    with (
        api.Collection.open(old / "collection") as collection,
        api.CaseFile.open(old / "18.widcase") as file,
    ):
        out = old / "amended.pdf"
        api.issue(collection, file, file.case, out, authorised_by="C", reason="A new method.")
    assert api.verify_case(old / "18.widcase").problems == []
    record = out.with_suffix(".record.json").read_text(encoding="utf-8")
    assert not any(secret in record for secret in ("2019/44", "Suspect A", "laboratory/"))


@pytest.mark.parametrize("written", [WRITTEN, WRITTEN.with_name("format-1") / "worked"])
def test_the_first_change_gives_a_collection_format_2(written, tmp_path):
    """Which version 0.1.0 refuses: it would take an unsolved document for a known page."""
    folder = shutil.copytree(written / "collection", tmp_path / "collection")
    with api.Collection.open(folder) as collection:
        held = collection.pages(), collection.unsolved_pages()
        assert format_of(folder / "collection.sqlite") == 1
        api.undo(collection, api.rename_writer(collection, 1, "Somebody"))
    assert format_of(folder / "collection.sqlite") == 2
    with api.Collection.open(folder) as collection:
        assert (collection.pages(), collection.unsolved_pages()) == held
    assert api.verify_collection(folder).ok


def test_the_collection_keeps_its_unsolved_file_and_adjustments(old):
    with api.Collection.open(old / "collection") as collection:
        assert [(page.document, page.writer_id) for page in map(collection.page, (7, 8))] == [
            ("2019/44", 0),
            ("2020/3", -1),
        ]
        assert collection.page(6).adjustments.undone == ("Specks",)
        assert len(collection.writers()) == 5
