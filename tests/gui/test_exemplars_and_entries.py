import cv2
import pytest

from tests.studies.entries.inked import OTHER_BLUE, infrared, page_with, saved, writing
from writerid_gui.casework import reviewing, suspects
from writerid_gui.notes.reading import COARSE
from writerid_gui.store.user import Laboratory
from writerid_gui.studies.entries.study import current_entries
from writerid_gui.workflows.cases import casework


@pytest.fixture
def ledger(fresh, tmp_path):
    fresh.menu("new_case")
    fresh.drop(saved(page_with(OTHER_BLUE), tmp_path / "ledger.png"))
    return fresh


def test_exemplars_are_assessed_and_more_are_asked_for(ledger, demo_pages, tmp_path, pdf_text):
    pages = casework.take_in(ledger.model.file, demo_pages["Writer 02"][0])
    ledger.model.apply(suspects.with_suspect, "<b>Ann</b>", pages)
    ledger.tab("exemplars")
    assert "on 1 page" in ledger.words() and "⚠ Lacking" in ledger.words()
    ledger.click("Dictation sheets")
    assert "Type in the questioned text" in ledger.notice
    ledger.type(ledger.field("Typed text"), "Pay 90 to Quinn")
    assert "Q, 0, 9" in ledger.words()
    ledger.click("Dictation sheets")
    assert "7 sheets" in ledger.words(ledger.dialog())
    ledger.answer()
    ledger.pick(tmp_path / "sheets.pdf")
    assert "Quinn" not in pdf_text(tmp_path / "sheets.pdf")
    assert "Pay 90 to Quinn" in pdf_text(tmp_path / "sheets.script.pdf")
    ledger.click("Draft a request")
    assert "From <b>Ann</b> (K1)" in ledger.field("The request").text()
    ledger.answer({"The request": "More, please."})
    ledger.pick(tmp_path / "request.pdf")
    assert "More, please." in pdf_text(tmp_path / "request.pdf")


def test_an_entry_is_found_viewed_and_concluded_on(ledger, tmp_path, pdf_text):
    tool, page = ledger.tab("entries"), ledger.pair.views[0]
    ledger.click("Rows", tool)
    assert "Row 3" in tool.finding.text() and "greener" in tool.table.cells.item(0, 1).text()
    top, left, bottom, right = writing()[1]
    ledger.choose(ledger.field("View"), "Colour deconvolution")
    for point in (((top + bottom) / 2, left + 30), ledger.desk.pages.sample.handwriting.points[0]):
        ledger.drag(page, point)
    assert page.enhanced
    ledger.click("Show this view")
    ledger.click("Add an infrared")
    ledger.answer()
    ledger.pick(saved(infrared(), tmp_path / "850nm.png"))
    assert "850nm" in ledger.field("View").currentText() and page.enhanced
    ledger.click("Boxed passages", tool)
    ledger.drag(page, (top, left), (bottom, right))
    differs = current_entries(ledger.model.case, "Q1").described(0)
    assert differs.startswith("Ink: greener") and differs.endswith("Infrared: lighter.")
    ledger.click_row(tool.table, 0)
    scale = page.scale
    ledger.press("Return")
    assert page.scale > scale
    ledger.click("Conclude on this entry")
    assert page.enhanced is None
    ledger.choose(ledger.field("Conclusion"), "Added")
    ledger.menu("export_draft")
    ledger.pick(tmp_path / "draft.pdf")
    text = pdf_text(tmp_path / "draft.pdf")
    assert "Q1a was added" in text and "Colour deconvolution" in text


def test_the_entries_of_a_poor_scan_come_with_its_warning(fresh, tmp_path):
    coarse = cv2.resize(page_with(OTHER_BLUE), None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)
    fresh.menu("new_case")
    fresh.drop(saved(coarse, tmp_path / "coarse.png"))
    tool = fresh.tab("entries")
    fresh.click("Rows", tool)
    assert COARSE() in tool.warnings.text()


def test_own_words_start_from_the_standing_text_and_a_disagreement_is_raised(
    ledger, tmp_path, pdf_text
):
    Laboratory(name="Laboratory", standing_text={"declaration": "I believe it."}).save()
    ledger.tab("report")
    ledger.type(ledger.field("Examiner"), "Examiner A")
    ledger.tab("statement")
    ledger.type(ledger.field("The examiner’s observations"), "An open g.")
    ledger.type(ledger.field("Declaration"), "Mine.")
    ledger.click("Use the standing text")
    assert ledger.field("Declaration").text() == "I believe it."
    ledger.menu("laboratory")
    ledger.dialog().standing["method"].setText("By eye.")
    ledger.answer()
    assert ledger.field("The examiner’s method").text() == "By eye."
    ledger.model.record(reviewing.record_review(ledger.model.case, "Examiner B", False, "Short."))
    ledger.menu("issue")
    assert "Examiner B did not agree" in ledger.words(ledger.dialog())
    ledger.answer({"Resolution": "A third examiner upheld it."})
    ledger.answer()
    ledger.pick(tmp_path / "report.pdf")
    text = pdf_text(tmp_path / "report.pdf")
    assert all(one in text for one in ("An open g.", "I believe it.", "A third examiner upheld"))
