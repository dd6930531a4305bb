"""The table and the blind review, from the command line and from Python."""

import csv
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.report.reading import text_of
from writerid_gui.casework.describing import set_detail, set_opinion
from writerid_gui.casework.table import case_table
from writerid_gui.errors import UnreadableFileError
from writerid_gui.store.case_file import CaseFile
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.cases.table import fill_table, gaps_in


@pytest.fixture
def suspects(demo_pages, tmp_path):
    """The options for Ann, who wrote the letter, and for Bob."""
    for name, writer in (("Ann", "Writer 07"), ("Bob", "Writer 12")):
        shutil.copytree(demo_pages[writer][0].parent, tmp_path / name)
    return "--suspect", "Ann", "--suspect", "Bob"


def test_a_table_with_no_collection(writerid, letter, suspects, demo_pages):
    shutil.copy(demo_pages["Writer 03"][0], "Bob/stray.png")
    ran = writerid(
        "table", "built-in", letter, *suspects, "--save-case", "a.widcase", "--csv", "t.csv"
    )
    assert ran.status == 0 and "Ann (K1)" in ran.out and "K2.1 may not be" in ran.out
    with Path("t.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["log10_lr"] or 0) > 0 for row in csv.DictReader(file)] == [True, False]

    (again,) = writerid("table", "a.widcase", "--json").lines
    assert again["odd_exemplars"] == {"K2.1": "stray.png"}
    assert all(cell["finding"] in " ".join(ran.out.split()) for cell in again["cells"])
    with CaseFile.open("a.widcase") as case_file:
        assert len(case_file.case.comparisons) == 2
    assert writerid("verify", "a.widcase").status == 0
    assert writerid("report", "a.widcase", "-o", "r.pdf", "--annexes", "none").status == 0
    assert "K2.1 may not be" in text_of("r.pdf") and "Annex A" not in text_of("r.pdf")


def test_a_bad_page_costs_only_its_own_row(writerid, writers, letter, suspects):
    Image.new("L", (900, 600), 255).save("blank.png")
    ran = writerid("table", writers, "blank.png", letter, *suspects)
    assert ran.status == 1 and "Q1: " in ran.err
    assert "Not compared" in ran.out and "Writer 07 stands out" in ran.out


def test_only_the_page_that_found_a_suspect_is_said_to_have(demo_collection, questioned):
    with CaseFile.create(None, casework.new_case(demo_collection)) as file:
        case = file.case
        for name in ("stranger", "letter"):
            case = casework.add_items(file, case, questioned[name][0])
            case = case.with_run(casework.run_search(demo_collection, file, case.items[-1], top=20))
        case = casework.enrolled_suspect(
            demo_collection, case, demo_collection.writer_named("Writer 07").id
        )
        case = fill_table(demo_collection, file, case)
    assert [row.cells[0].run.result.found_by_search for row in case_table(case)] == [False, True]
    assert not gaps_in(demo_collection, case)


def test_a_blind_review_that_disagrees_and_then_an_amendment(writerid, letter, suspects):
    def edit(path, examiner, term):
        with CaseFile.open(path) as file:
            case = set_detail(file.case, "examiner", examiner)
            file.save(set_opinion(case, "Q1", "K1", conclusion=term, reasons=f"By {examiner}."))

    writerid("table", "built-in", letter, *suspects, "--save-case", "a.widcase")
    edit("a.widcase", "Examiner A", "Identification")
    assert "names no laboratory" in writerid("report", "a.widcase", "-o", "0.pdf", "--issue").err
    assert writerid("review", "a.widcase", "--export", "b.widcase").status == 0
    assert not any(word in Path("b.widcase").read_bytes() for word in (b"letter.png", b'"Ann"'))
    edit("b.widcase", "Examiner B", "Indications")
    assert "differ" in writerid("review", "a.widcase", "--merge", "b.widcase").out

    edit("a.widcase", "Examiner A", "Probable")
    assert (
        writerid("report", "a.widcase", "-o", "1.pdf", "--issue", "--reason", "Review").status == 0
    )
    text = text_of("1.pdf")
    for words in (
        "The earlier report concluded “Identification”",
        "Q1 and K1 Identification Indications Probable",
        "The reviewer on Q1 and K1: By Examiner B.",
        "No second examiner has reviewed the case as it now stands",
    ):
        assert words in text
    assert writerid("report", "a.widcase", "-o", "again.pdf", "--issued", "0").status == 0
    assert Path("again.pdf").read_bytes() == Path("0.pdf").read_bytes()


def test_a_folder_gives_its_scans_in_order_and_drops_none_unsaid(letter, tmp_path):
    (folder := tmp_path / "Ann").mkdir()
    for name in ("page 10.png", "page 2.png", ".thumbnail.png"):
        shutil.copy(letter, folder / name)
    assert [path.name for path in casework.scans_at(folder)] == ["page 2.png", "page 10.png"]
    (folder / "requested").mkdir()
    shutil.copy(letter, folder / "requested")
    with pytest.raises(UnreadableFileError, match="sub-folder requested"):
        casework.scans_at(folder)


def test_a_copy_of_an_exemplar_is_reported_and_verified(writerid, writers, suspects, rescan):
    copy = rescan(next(Path("Ann").iterdir()))
    ran = writerid("table", writers, copy, *suspects, "--save-case", "a.widcase")
    assert ran.status == 0 and "Too alike" in ran.out
    assert writerid("report", "a.widcase", "-o", "r.pdf").status == 0
    assert text_of("r.pdf").count("of the writing of Q1 coincides") == 1
    assert writerid("verify", "a.widcase").status == writerid("verify", "r.pdf").status == 0
