"""A collection, a case and a record as version 0.1.0 wrote them, from the demo's pages.

The case has two searches, two comparisons, two pinned pairs, a review and an issued report. One
opinion names a suspect, and the other a mere candidate.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.report.reading import page_texts
from writerid_gui.casework.describing import concluded, in_words, set_detail
from writerid_gui.casework.reviewing import standing_reviews
from writerid_gui.casework.table import case_table, withdrawn_runs
from writerid_gui.errors import StoreError
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.files import sha256
from writerid_gui.store.migrations import CASE_FORMAT
from writerid_gui.store.record import Record
from writerid_gui.workflows.cases import reports
from writerid_gui.workflows.cases.verify import verify_case, verify_record
from writerid_gui.workflows.custody.integrity import verify_collection

WORKED = Path(__file__).with_name("format-1") / "worked"
ISSUED_PDF = "0e989ec15ef29b00708b832ad2d2a231986a7b3d6da2ff50565853a5a2a6cf66"


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(WORKED, tmp_path / "old")


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def rewrite(path, change):
    """As format 1, with a hash that fits."""
    with closing(sqlite3.connect(path)) as database, database:
        content = json.loads(database.execute("SELECT json FROM content").fetchone()[0])
        change(content)
        data = json.dumps(content).encode()
        database.execute("UPDATE content SET json = ?, sha256 = ?", (data, sha256(data)))


@pytest.mark.parametrize("read_only", [False, True])
def test_it_opens_whole_and_is_left_as_it_was(old, read_only):
    path = old / "17.widcase"
    path.chmod(0o444 if read_only else 0o644)
    with CaseFile.open(path) as case_file:
        case = case_file.case
        reports.export_issued(case_file, 0, old / "again.pdf")
        assert case_file.read_only == read_only
    assert path.read_bytes() == (WORKED / "17.widcase").read_bytes()
    assert sha256((old / "again.pdf").read_bytes()) == ISSUED_PDF
    assert (old / "again.record.json").read_bytes() == (WORKED / "17.record.json").read_bytes()

    assert (case.number, case.customer, case.notes[:10]) == ("17", "Customer A", "Bench note")
    assert [(in_words(case, one), one.reasons) for one in concluded(case)] == [
        ("Writer 07 (K1) probably wrote Q1", "The same loops."),
        (
            "there are indications, far from conclusive, that Writer 03 (K3) wrote Q2",
            "Little writing.",
        ),
    ]
    assert [(len(one.exemplars), one.found_with) for one in case.suspects] == [
        (2, ("Q1",)),
        (1, ()),
        (0, ("Q2",)),
    ]
    assert [case.owner(pair.known).id for pair in case.item("Q1").pairs] == ["K1", "K2"]
    assert [(one.reviewer, one.agrees, one.notes) for one in case.reviews] == [
        ("Examiner B", True, "Read and checked.")
    ]
    assert not standing_reviews(case), "nothing says which state of the case it was of"
    assert len(withdrawn_runs(case)) == len(case.runs()) == 4
    assert [cell.in_words for cell in case_table(case)[0].cells[:2]] == ["Withdrawn method"] * 2


def test_the_first_change_converts_it(old):
    with CaseFile.open(old / "17.widcase") as case_file:
        case_file.save(set_detail(case_file.case, "customer", "Customer B"))
    with CaseFile.open(old / "17.widcase") as again:
        assert again.case == case_file.case and sha256(again.issued(0)[0]) == ISSUED_PDF
    assert format_of(old / "17.widcase") == CASE_FORMAT


def test_an_honest_old_case_is_not_called_tampered_with(old):
    assert verify_collection(old / "collection").problems == []
    by_record = verify_record(old / "17.record.json", originals=[old / "17.widcase"])
    for found in (verify_case(old / "17.widcase"), by_record):
        assert found.problems == []
        assert sum("withdrawn" in line for line in found.not_repeated) == 4
    assert Record.load(old / "17.record.json").format == 1


def test_a_tampered_old_case_still_is(old):
    rewrite(old / "17.widcase", lambda case: case["comparisons"][0]["result"].update(log10_lr=4.0))
    assert "changed or removed" in verify_case(old / "17.widcase").problems[0]


def test_an_amendment_reruns_the_results_and_shows_both(old):
    with (
        Collection.open(old / "collection") as collection,
        CaseFile.open(old / "17.widcase") as file,
    ):
        case = reports.issue(
            *(collection, file, file.case, old / "amended.pdf"),
            authorised_by="Examiner C",
            reason="The method was withdrawn.",
        )
    assert not withdrawn_runs(case) and len(case.runs()) == 8
    body = " ".join(page_texts(old / "amended.pdf")[:3])
    assert "By the withdrawn method" in body and " 130)" in body
    assert case_table(case)[0].cells[0].in_words in body
    assert "Bench note" not in body and "agrees" not in body
    found = verify_case(old / "17.widcase")
    assert found.ok and "4 results, recomputed" in found.checked
    assert "nothing rests on 4 earlier results" in found.checked[-1]

    shutil.rmtree(old / "collection")
    with CaseFile.open(old / "17.widcase") as file:
        assert all(file.original(page.sha256) for page in file.case.pages())


def test_an_opinion_that_named_nobody_is_kept_but_is_no_conclusion(old):
    rewrite(old / "17.widcase", lambda case: case["items"][1]["opinion"].update(subject=""))
    with CaseFile.open(old / "17.widcase") as case_file:
        assert case_file.case.opinion("Q2", "").reasons == "Little writing."
        assert [one.item_id for one in concluded(case_file.case)] == ["Q1"]


def test_a_case_that_is_not_laid_out_as_its_format_is_refused(old):
    rewrite(old / "17.widcase", lambda case: case["suspects"][0].pop("samples"))
    with pytest.raises(StoreError, match="damaged"):
        CaseFile.open(old / "17.widcase")
