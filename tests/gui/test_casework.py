"""Several items and suspects, with no collection: from the start screen to a review."""

import shutil

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.gui.driver import LEFT, PLAIN
from tests.store.test_migrations import ISSUED_PDF, WORKED
from writerid_gui.gui.case.items.contact_sheet import PAGE_IDS
from writerid_gui.store.files import sha256
from writerid_gui.store.user import Laboratory


@pytest.fixture
def two_suspects(fresh, questioned, demo_pages):
    """The letter is by K1."""
    fresh.click("Compare suspects")
    fresh.drop(questioned["letter"][0])
    for name, writer in (("Ann", "Writer 07"), ("Bob", "Writer 12")):
        fresh.drop(*demo_pages[writer][:2])
        fresh.answer()
        fresh.answer({"Name or label": name, "Obtained": "Requested"})
    return fresh


def conclude(driver, **terms):
    opinions = driver.tab("opinions")
    for place, term in enumerate(terms.values()):
        driver.click_row(opinions.table.table, 0, 1 + place)
        driver.choose(driver.field("Conclusion"), term)


def test_a_note_and_two_suspects_reach_an_issued_report(two_suspects, tmp_path, pdf_text):
    driver = two_suspects
    assert not driver.bench.session.is_open and driver.exam.mode == "items"
    assert driver.step("examine").text == "0 of 2 compared"
    driver.click("Examine")
    assert [subject.cell.leaning > 0 for subject in driver.exam.subjects] == [True, False]
    conclude(driver, K1="Identification", K2="Elimination")
    driver.choose(driver.field("Original or copy"), "Copy")
    driver.click("Use for every suspect")
    assert [one.original for one in driver.model.case.opinions] == [False, False]
    driver.tab("report")
    driver.type(driver.field("Bench notes"), "The nephew confessed")
    driver.click("Issue the report")
    assert not driver.dialog().go.isEnabled()
    driver.answer({"Laboratory": "Document Laboratory", "Authorised by": "Examiner A"})
    driver.pick(tmp_path / "issued.pdf")
    text = pdf_text(tmp_path / "issued.pdf")
    for words in ("Ann (K1) wrote Q1", "Bob (K2) did not write Q1", "Document Laboratory"):
        assert words in text
    assert driver.step("report").text == "Issued, not reviewed"
    assert text.count("Assessed as: copy") == 1 and Laboratory.load().name
    assert "nephew" not in text + (tmp_path / "issued.record.json").read_text(encoding="utf-8")


def test_a_misfiled_exemplar_is_pointed_out_and_dragged_to_its_writer(two_suspects, demo_pages):
    driver, sections = two_suspects, two_suspects.tab("items").sections
    driver.drop(demo_pages["Writer 12"][2], on=sections["K1"].title)
    assert "K1.3 may not be by the same writer" in driver.words()

    data = QMimeData()
    data.setData(PAGE_IDS, b"K1.3")
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(9, 9), Qt.DropAction.MoveAction, data, LEFT, PLAIN)
        QApplication.sendEvent(sections["K2"], event)
    driver.settle()
    assert [tile.id for tile in sections["K2"].sheet.tiles] == ["K2.1", "K2.2", "K2.3"]
    assert "may not be" not in driver.words()

    driver.click_row(sections["K2"].sheet, 2)
    driver.type(driver.field("Exhibit"), "B/3")
    driver.click("Rename", sections["K2"])
    driver.answer({"Name or label": "Robert"})
    suspect, exemplar = driver.model.case.exemplar("K2.3")
    assert (suspect.label, exemplar.exhibit) == ("Robert", "B/3")
    for _ in range(3):
        driver.menu("undo")
    assert "K1.3 may not be by the same writer" in driver.words()
    assert driver.step("exhibits").amiss
    driver.click("Conclude")
    driver.click("Show the page")
    driver.click("Remove K1.3")
    assert "K1.3" not in driver.model.case.labelled_pages() and driver.step("exhibits").done


def test_conclude_fills_the_table_and_a_cell_opens_its_pages(two_suspects):
    driver = two_suspects
    driver.tab("items")
    driver.click("Mark a passage")
    view = driver.workspace.panel("prepare").view
    top, left, bottom, right = view.sheet.box
    driver.drag(view, (top, left), ((top + bottom) / 2, right))
    assert driver.step("examine").text == "2 of 4 compared"
    table = driver.tab("opinions").table
    assert [[cell.leaning > 0 for cell in row.cells] for row in table.cells.rows] == [
        [True, False]
    ] * 2
    driver.click_row(table.table, 1, 2)
    driver.click("See the writing")
    assert (driver.exam.mode, driver.exam.item.id, driver.exam.subject.name) == (
        "compare",
        "Q1a",
        "Bob",
    )
    driver.menu("next_item")
    assert (driver.exam.item.id, driver.exam.subject.name) == ("Q1", "Bob")


def test_a_blind_review_goes_out_comes_back_and_lapses(two_suspects, launch, tmp_path):
    driver, copy = two_suspects, tmp_path / "blind.widcase"
    conclude(driver, K1="Strong probability", K2="Elimination")
    driver.tab("report")
    driver.type(driver.field("Examiner"), "Examiner A")
    driver.tab("review")
    driver.click("Export the images")
    driver.pick(copy)

    colleague = launch()
    colleague.open(copy)
    colleague.type(colleague.field("Your name"), "Examiner B")
    colleague.click("Examine")
    assert colleague.pair.known.sheet and "support" not in colleague.words()
    assert not any(
        colleague.window.commands[name].isEnabled() for name in ("series", "why", "fill")
    )
    conclude(colleague, K1="No conclusion", K2="Elimination")
    assert not colleague.model.case.runs()
    colleague.close()

    driver.click("Merge the review")
    driver.pick(copy)
    differences = driver.field("The two examiners' conclusions").cells
    assert [differences.item(0, n).text() for n in range(1, 4)] == [
        *("Q1 and K1", "Strong probability", "No conclusion")
    ]
    assert "Examiner B: does not agree" in driver.words()
    conclude(driver, K1="Probable")
    driver.tab("review")
    assert "has lapsed" in driver.words()


def test_a_read_only_old_case_can_be_read_but_takes_no_edits(fresh, questioned, tmp_path):
    path = tmp_path / "17.widcase"
    shutil.copy(WORKED / "17.widcase", path)
    path.chmod(0o444)
    fresh.open(path)
    case = fresh.model.case
    assert all(words in fresh.notice for words in ("read-only", "not found"))
    assert "withdrawn" in fresh.step("examine").text
    assert "Made by a withdrawn method" in fresh.words() and fresh.pair.questioned.sheet
    fresh.drop(questioned["line"][0])
    assert "read-only" in fresh.notice
    for tab in ("prepare", "why", "items", "opinions", "review", "report"):
        fresh.menu(tab)
        edits = "add_item", "add_suspect", "remove_item", "choose", "exclude", "fill", "issue"
        assert not any(fresh.window.commands[name].isEnabled() for name in edits)
    fresh.type(fresh.field("Case number"), "qq")
    assert fresh.field("Case number").text() == "17" and fresh.model.case == case
    fresh.click("Save a copy")
    fresh.pick(tmp_path / "again.pdf")
    assert sha256((tmp_path / "again.pdf").read_bytes()) == ISSUED_PDF

    fresh.menu("save_case_as")
    fresh.pick(tmp_path / "mine.widcase")
    fresh.type(fresh.field("Case number"), "18")
    assert fresh.model.case.number == "18"
    assert path.read_bytes() == (WORKED / "17.widcase").read_bytes()
