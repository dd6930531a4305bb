"""Reports, their verification, and erasure, as an examiner would run them."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.report.reading import text_of
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases import casework


@pytest.fixture
def reported(writerid, writers, letter):
    options = ["--case-number", "17", "--examiner", "A", "--save-case", "17.widcase", "--issue"]
    assert writerid("report", writers, letter, "-o", "r.pdf", *options).status == 0


def test_results_are_repeated_after_the_collection_has_changed(
    reported, writerid, writers, questioned, demo_pages
):
    with Collection.open(writers) as collection, CaseFile.open("17.widcase") as case_file:
        case = casework.enrolled_suspect(
            collection, case_file.case, collection.writer_named("Writer 07").id
        )
        case = casework.add_suspect(case_file, case, "Suspect B", [questioned["stranger"][0]])
        assert [(s.id, s.found_by_search) for s in case.suspects] == [("K1", True), ("K2", False)]
        for suspect in case.suspects:
            case = case.with_run(
                casework.run_comparison(collection, case_file, case.items[0], suspect)
            )
        case_file.save(case)
    assert writerid("enrol", writers, questioned["stranger"][0], "--writer", "New").status == 0
    writerid("rename", writers, "Writer 07", "Renamed")
    writerid("merge", writers, "Writer 01", "--into", "Writer 02")
    writerid("withdraw", writers, 19)
    shutil.rmtree(writers / "cache")
    for path, results in (
        ("17.widcase", "3 results"),
        ("r.record.json", "1 result"),
        ("r.pdf", "1 result"),
    ):
        ran = writerid("verify", path)
        assert ran.status == 0 and f"{results}, recomputed" in ran.out, ran.out


def test_each_difference_is_named(reported, writerid):
    record = json.loads(Path("r.record.json").read_bytes())
    first, second, *_ = record["case"]["searches"][0]["result"]["candidates"]
    first["writer"], second["score"] = "Writer 99", 9.0
    Path("r.record.json").write_text(json.dumps(record))
    Path("r.pdf").write_bytes(Path("r.pdf").read_bytes() + b" ")
    ran = writerid("verify", "r.record.json", "--json")
    pdf, name, score = ran.lines[0]["problems"]
    assert ran.status == 1 and "r.pdf has been altered" in pdf
    assert "recorded as Writer 99 and comes out as Writer 07" in name
    assert "score of candidate 2 is recorded as 9.0" in score


def test_a_records_originals_and_collection_may_have_moved(reported, writerid, writers, letter):
    letter.write_bytes(letter.read_bytes() + b" ")
    assert "not the file that was examined" in writerid("verify", "r.pdf").out
    letter.unlink()
    assert writerid("verify", "r.pdf").status == 0, "the case beside it holds the original"
    Path("elsewhere").mkdir()
    for name in ("r.pdf", "r.record.json"):
        shutil.copy(name, "elsewhere")
    assert writerid("verify", "elsewhere/r.pdf").status == 3
    writers.rename("moved")
    assert "no collection at" in writerid("verify", "17.widcase").out
    assert (
        writerid(
            "verify", "elsewhere/r.pdf", "--collection", "moved", "--originals", "17.widcase"
        ).status
        == 0
    )


def test_an_erasure_lists_the_case_and_is_why_it_cannot_be_repeated(reported, writerid, writers):
    preview = writerid("erase", writers, "Writer 07")
    assert preview.status == 1 and "Writer 07" in writerid("list", writers).out
    erased = writerid("erase", writers, "Writer 07", "--yes")
    assert "Affected case 17" in erased.out and "17.widcase" in erased.out
    assert "Writer 07" not in writerid("search", writers, "letter.png", "--top", 30).out
    assert "Writer 07" not in writerid("journal", writers).out
    assert writerid("verify", writers).status == 0
    ran = writerid("verify", "17.widcase")
    assert ran.status == 3 and "has since been erased" in ran.out


def test_an_erased_result_is_missed_until_no_standing_report_rests_on_it(
    reported, writerid, writers
):
    writerid("erase", writers, "Writer 01", "--yes")
    assert "searched again" in writerid("report", "17.widcase", "-o", "draft.pdf").err
    assert writerid("verify", "17.widcase").status == 3
    writerid("report", "17.widcase", "-o", "amended.pdf", "--issue", "--reason", "An erasure")
    assert [writerid("verify", one).status for one in ("17.widcase", "r.pdf")] == [0, 3]


def test_a_script_can_state_the_dates(reported, writerid):
    writerid("report", "17.widcase", "-o", "d.pdf", "--received", "2020-02-03")
    assert "Received 2020-02-03" in text_of(Path("d.pdf"))


def test_naming_every_candidate_holds_for_one_report_only(reported, writerid):
    def names(record):
        (search,) = json.loads(Path(record).read_bytes())["case"]["searches"]
        return sum(bool(one["writer"]) for one in search["result"]["candidates"])

    writerid("report", "17.widcase", "-o", "all.pdf", "--issue", "--reason", "R", "--full-top-ten")
    writerid("report", "17.widcase", "-o", "next.pdf")
    assert [names(f"{one}.record.json") for one in ("r", "all", "next")] == [1, 10, 1]
    assert writerid("verify", "17.widcase").status == 0


def test_a_reported_search_cannot_quietly_leave_the_case(reported, writerid):
    with CaseFile.open("17.widcase") as case_file:
        case_file.save(replace(case_file.case, studies={}))
    assert "changed or removed" in writerid("verify", "17.widcase").out


def test_a_change_of_method_is_why_it_cannot_be_repeated(reported, writerid, monkeypatch):
    monkeypatch.setattr("writerid_gui.casework.study.method_version", lambda method: "a later one")
    ran = writerid("verify", "17.widcase")
    assert ran.status == 3 and "withdrawn" in ran.out


def test_verify_fails_on_a_missing_original(writerid, writers):
    next(writers.glob("originals/*/*")).unlink()
    ran = writerid("verify", writers)
    assert ran.status == 1 and "is missing" in ran.out


def test_a_report_never_overwrites_its_evidence(reported, writerid, writers, letter):
    scan = shutil.copy(letter, "scan.pdf")
    assert writerid("report", writers, scan, "-o", scan).status == 1
    assert writerid("report", writers, scan, "-o", "x.pdf", "--save-case", "17.widcase").status == 1
    assert Path(scan).read_bytes() == letter.read_bytes()
    assert writerid("verify", "17.widcase").status == 0


def test_an_ambiguous_guess_stops_the_enrolment_with_its_cause(writerid, letter, tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("Case 17 - Smith", "Case 17 - Jones", "Brown_1"):
        (tmp_path / "in" / f"{name}.png").write_bytes(letter.read_bytes())
    ran = writerid("enrol", "new", "in")
    assert ran.status == 1 and "“Jones” and “Smith” may be two people" in ran.err
    assert not (tmp_path / "new").exists()
    assert (
        "3 writers" in writerid("enrol", "new", "in", "--writers-from=whole-names", "--dry-run").err
    )


def test_erasing_takes_a_rescan_that_was_withdrawn_from_under_another_name(
    writerid, writers, demo_pages, rescan
):
    copy = rescan(demo_pages["Writer 03"][0])
    assert "same writing" in writerid("enrol", writers, copy, "--writer", "Writer 04").err
    writerid("withdraw", writers, 61)
    assert f"{copy.name} too" in writerid("erase", writers, "Writer 03", "--yes").out
    assert not any(path.read_bytes() == copy.read_bytes() for path in writers.glob("originals/*/*"))
    assert writerid("verify", writers).status == 0


def test_a_page_in_another_hand_is_reported_at_enrolment(writerid, demo_pages):
    own, others = demo_pages["Writer 07"], [demo_pages[f"Writer 0{n}"][0] for n in (1, 2)]
    assert "another hand" not in writerid("enrol", "new", *own, "--writer", "A").err
    ran = writerid("enrol", "new", *own, *others, "--writer", "A")
    assert "seems to be in another hand than the other pages of A" in ran.err
    assert not any(page.name in ran.err for page in own)


def test_the_unsolved_file_from_the_command_line(writerid, writers, letter):
    assert "--case-number" in writerid("unsolved", writers, letter).err
    assert "Filed 1 page" in writerid("unsolved", writers, letter, "--case-number", "007").err
    assert "1 already there" in writerid("unsolved", writers, letter, "--case-number", "007").err
    (line,) = writerid("unsolved", writers, "--close", 61, "--json").lines
    assert (line["id"], line["case_number"], line["closed"]) == (61, "007", True)
    assert writerid("unsolved", writers, "--erase", 61).status == 1
    assert "known page" in writerid("unsolved", writers, "--erase", 1, "--yes").err
    assert writerid("unsolved", writers, "--erase", 61, "--yes").status == 0
    assert "is empty" in writerid("unsolved", writers).err
    assert writerid("verify", writers).status == 0
