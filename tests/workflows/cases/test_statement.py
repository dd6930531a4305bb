"""The report in the examiner's own voice."""

import json
from dataclasses import replace
from datetime import date

import pytest

from tests.casework.making import plain_case
from tests.workflows.cases.test_reports import desk, desk_at  # noqa: F401
from writerid_gui.casework import describing, reviewing
from writerid_gui.casework.disagreements import resolve, unresolved
from writerid_gui.casework.statement import write_section
from writerid_gui.cli import main
from writerid_gui.errors import StoreError, WriterIdError
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.report.statement import own_sections
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.user import Laboratory

# ruff: noqa: F811


def test_standing_text_is_the_default_and_a_case_may_replace_or_clear_it(desk):
    standing = {
        "method": "Under a microscope.",
        "continuity": "Received sealed on {received}, {unknown}.",
        "qualifications": "Twenty years.",
        "declaration": "I, {examiner}, believe this true.",
    }
    given = [f"--{name}={text}" for name, text in standing.items()]
    assert main(["laboratory", *given]) == 1
    assert main(["laboratory", *given, "--qualifications-of=examiner a"]) == 0
    case = describing.set_detail(desk.case, "received", date(2026, 3, 1))
    case = write_section(case, "observations", "The *g* is open.\nSo is the a.")
    case = write_section(case, "method", "By eye alone.")
    desk.case = write_section(case, "qualifications", "")
    text = " ".join(desk.draft())
    for words in (
        "The examiner’s method By eye alone.",
        "The *g* is open. So is the a.",
        "Received sealed on 2026-03-01, {unknown}.",
        "I, Examiner A, believe this true.",
    ):
        assert words in text
    assert "microscope" not in text and "Qualifications" not in text
    desk.case = write_section(desk.case, "method", None)
    assert "microscope" in " ".join(desk.draft())


def test_standing_qualifications_are_printed_for_their_own_examiner_alone():
    standing = {"qualifications": "Twenty years."}
    laboratory = Laboratory(standing_text=standing, qualifications_of="Examiner A")
    for examiner, is_printed in (("examiner  a", True), ("Examiner B", False), ("", False)):
        case = replace(plain_case(), examiner=examiner)
        assert bool(own_sections(case, laboratory, "qualifications")) == is_printed


def test_a_profile_with_no_format_is_read_and_a_newer_one_refused(user_home):
    path = user_home / "laboratory.json"
    path.write_text('{"name": "Old"}')
    Laboratory.load().save()
    assert json.loads(path.read_text()).items() >= {"name": "Old", "format": 2}.items()
    path.write_text('{"format": 3, "name": ["New"]}')
    with pytest.raises(StoreError, match="Install a newer version"):
        Laboratory.load()


def test_new_observations_lapse_a_review():
    case = reviewing.record_review(plain_case(), "Examiner B", True)
    assert not reviewing.standing_reviews(write_section(case, "observations", "An open g."))


def test_the_first_page_tells_the_two_scales_apart(desk):
    assert "different scales" not in desk.draft()[0]
    desk.search()
    desk.case = describing.set_detail(desk.case, "question", "A long question.\n" * 60)
    assert "different scales" in desk.draft()[0]


def test_a_report_claims_no_result_only_if_no_annex_prints_one(desk):
    assert "rests on no result" in " ".join(desk.draft())
    desk.search()
    desk.edit(source=replace(desk.case.items[0].source, adjustments=Adjustments(rotation=0.0)))
    desk.case = describing.choose_annex(desk.case, "record", True)
    text = " ".join(desk.draft())
    assert "stands out" in text and "rests on no result" not in text and "see Annex B" in text


def test_a_disagreement_outlasts_a_change_but_not_its_reviewers_agreement():
    case = reviewing.record_review(plain_case(), "Ann Lee", False)
    case = describing.set_opinion(case, "Q1", "K1", conclusion="Probable")
    assert list(unresolved(reviewing.record_review(case, "Somebody Else", True))) == [0]
    agreed = reviewing.record_review(case, "Lee, Ann", True)
    assert not unresolved(agreed)
    assert unresolved(describing.set_opinion(agreed, "Q1", "K1", conclusion="Identification"))
    with pytest.raises(WriterIdError, match="still to be resolved"):
        resolve(agreed, "Talked.")
    with pytest.raises(WriterIdError, match="how"):
        resolve(case, " ")
    assert not unresolved(resolve(case, "Talked.").back_to(case))


def test_a_disagreement_is_raised_at_issue_and_its_resolution_printed(desk, capsys):
    desk.search()
    desk.case = reviewing.record_review(desk.case, "Examiner B", False, "Too short.")
    assert "Examiner B did not agree on review" in desk.draft()[0]
    desk.file.save(desk.case)
    path = str(desk.file.path)
    assert main(["report", path, "-o", str(desk.out), "--issue"]) == 0
    assert "no resolution is recorded" in capsys.readouterr().err
    assert main(["review", path, "--resolve", "A third examiner upheld it."]) == 0
    desk.out = desk.out.with_name("later.pdf")
    with CaseFile.open(desk.file.path) as saved:
        desk.case = saved.case
    text = " ".join(desk.draft())
    assert "no resolution" not in text and "does not agree" in text
    assert "recorded by Examiner A" in text and "A third examiner upheld it." in text
