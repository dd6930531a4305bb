import pytest

from writerid_gui.casework.examine_first import set_examine_first
from writerid_gui.studies.signatures.study import current_signature_runs
from writerid_gui.workflows.enrolment.demo import examples

EXAMPLE = next(one for one in examples() if one.job == "signatures")


@pytest.fixture
def offered(fresh):
    """With a simulated signature dropped on a new case."""
    fresh.menu("new_case")
    fresh.drop(EXAMPLE.paths[0])
    fresh.click("Examine")
    return fresh


def add_known(driver):
    driver.click("Examine as a signature")
    driver.bench.case_screen.filing.add_suspect(EXAMPLE.known_paths, "<b>Agatha</b>")
    driver.settle()
    return driver.tab("signatures")


def test_a_dropped_signature_is_offered_the_bench_and_worked_to_a_report(
    offered, tmp_path, pdf_text
):
    assert "Is this a signature?" in offered.words() and not offered.model.case.runs()
    panel = add_known(offered)
    assert "support for a simulation or a disguise" in panel.findings.title.text()
    offered.click("Side by side", panel)
    assert len(panel.tabs["Side by side"].wall.tiles) == 9
    offered.click("Master pattern", panel)
    assert len(panel.tabs["Master pattern"].parts.tiles) == 9
    offered.choose(offered.field("Line quality"), "Differs")
    offered.type(offered.field("Remark on line quality"), "Drawn slowly.")
    offered.click("Conclude", panel)
    offered.choose(offered.field("Conclusion"), "Not natural")
    offered.menu("export_draft")
    offered.pick(tmp_path / "draft.pdf")
    text = pdf_text(tmp_path / "draft.pdf")
    assert "Q1 is not a natural signature of <b>Agatha</b>" in text and "Drawn slowly." in text


def test_the_bench_shows_no_finding_until_the_examiner_has_one(offered):
    offered.model.apply(set_examine_first, True)
    panel = add_known(offered)
    assert panel.findings.title.text() == "Examine first"
    offered.click("Copies", panel)
    assert "withheld" in panel.tabs["Copies"].wall.accessibleDescription()
    assert not current_signature_runs(offered.model.case)
    offered.click("Conclude", panel)
    offered.choose(offered.field("Conclusion"), "Not natural")
    offered.tab("signatures")
    assert "support for a simulation" in panel.findings.title.text()
