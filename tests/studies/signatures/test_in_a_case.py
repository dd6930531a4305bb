from dataclasses import replace

import pytest

from tests.report.reading import page_texts
from writerid_gui import api
from writerid_gui.casework.items import ask
from writerid_gui.casework.reviewing import standing_reviews
from writerid_gui.casework.topics import asked
from writerid_gui.store.record import record_path
from writerid_gui.studies.signatures.study import current_signature_run, current_signature_runs
from writerid_gui.studies.signatures.worksheet import box_signatures, correct, observe


@pytest.fixture
def file(tmp_path, example):
    """Q1 is a simulation, and nothing is weighed yet."""
    case = api.new_case(None, number="9", examiner="Examiner A")
    with api.CaseFile.create(tmp_path / "a.widcase", case) as file:
        case = api.add_items(file, case, example.paths[0])
        case = api.add_suspect(file, case, "Agatha", list(example.known_paths))
        file.save(ask(case, ["Q1"], "signature"))
        yield file


def weighed(file, case):
    return api.examine_signatures(api.CaseReader(file, None), case, ["Q1"], "K1")


def concluded(case, term="Probably not natural"):
    return api.set_opinion(case, "Q1", "K1", topic="signature", conclusion=term)


def test_an_issued_report_has_its_plate_and_verify_finds_a_changed_result(file, tmp_path):
    case, out = concluded(weighed(file, file.case)), tmp_path / "report.pdf"
    (run,) = current_signature_runs(case)
    assert api.case_table(case)[0].cells[0].finding == run.result.headline
    case = observe(case, "Q1", "K1", "Line quality", "Differs", "Drawn slowly.")
    case = correct(case, run.result.questioned, "Length", "41,5 mm")
    case = api.issue(None, file, case, out, authorised_by="Examiner B")
    text = " ".join(page_texts(out))
    for words in (
        "Q1 is probably not a natural signature of Agatha",
        "support for a simulation or a disguise",
        "Q1 among the signatures of Agatha",
        "Drawn slowly.",
        "41.5 mm*",
        "cannot tell these apart",
    ):
        assert words in text
    assert text.count("Examined as Signature") == 2
    assert not any(words in text for words in ("letters (", "in green", "Exemplars of K1"))
    assert api.verify_case(file.path).ok and api.verify_record(record_path(out)).ok
    changed = replace(run.result, log10_lr=1.5, out_of_range=0.01, coincides_with=("K1-1",))
    file.save(replace(case, studies={run.kind: (replace(run, result=changed),)}))
    problems = " ".join(api.verify_case(file.path).problems)
    assert all(one in problems for one in ("the finding is", "outside the range", "coincides"))


def test_a_review_lapses_with_the_result_the_boxes_or_the_examiners_findings(file):
    case = api.record_review(concluded(weighed(file, file.case)), "Examiner B", True)
    (run,) = current_signature_runs(case)
    assert standing_reviews(case.with_studies(replace(run, user="another")))
    reboxed = box_signatures(case, "Q1", [run.result.questioned.box])
    assert not current_signature_runs(reboxed)
    for changed in (
        reboxed,
        case.with_studies(replace(run, result=replace(run.result, log10_lr=0.0))),
        observe(case, "Q1", "K1", "Design", "Agrees", ""),
        correct(case, run.result.questioned, "Slant", "3"),
    ):
        assert not standing_reviews(changed)


def test_a_blind_reviewer_gets_the_question_and_neither_result_nor_findings(file, tmp_path):
    case = observe(concluded(weighed(file, file.case)), "Q1", "K1", "Design", "Differs", "")
    api.export_blind_copy(None, file, case, path := tmp_path / "blind.widcase")
    with api.CaseFile.open(path) as blind:
        copy = api.set_detail(blind.case, "examiner", "Examiner B")
        assert not (copy.studies or copy.worksheet or copy.opinions)
        assert [topic.name for topic in asked(copy)["Q1"]] == ["signature"]
        blind.save(concluded(copy, "Genuine"))
    assert api.merge_blind_copy(case, path).reviews[0].agrees is False


def test_nothing_is_weighed_until_the_examiner_has_a_view(file):
    case = api.set_examine_first(file.case, True)
    with pytest.raises(api.WriterIdError, match="held back until you record your view of Q1"):
        weighed(file, case)
    case = weighed(file, concluded(case))
    assert current_signature_run(case, "Q1", "K1").result.log10_lr <= -1
    assert [one.first for one in case.precedence] == ["examiner"]
