"""Building, correcting, auditing and measuring a collection."""

import csv
import shutil

from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

from tests.gui.driver import LEFT, spin, wait_until
from writerid_gui.gui.collection import enrolling
from writerid_gui.gui.collection.preview import EnrolmentPreview
from writerid_gui.gui.validation.charts import Thresholds
from writerid_gui.gui.widgets.tables import TextTable
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.erasing import erase_writer
from writerid_gui.workflows.custody.integrity import verify_collection
from writerid_gui.workflows.enrolment.demo import examples

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_a_new_collection_is_filled_through_the_preview(fresh, demo_pages, questioned, tmp_path):
    scans = tmp_path / "scans"
    for writer in ("Writer 01", "Writer 02", "Writer 07"):
        (scans / writer).mkdir(parents=True)
        shutil.copy(demo_pages[writer][0], scans / writer)
    (scans / "Writer 07" / "torn.png").write_bytes(b"")
    fresh.drop(scans)
    assert "open or create a collection first" in fresh.notice
    fresh.click("New collection", fresh.window.notice)
    fresh.pick(tmp_path / "known")
    assert "Drop folders of known writing here" in fresh.words()

    fresh.drop(scans)
    preview = fresh.dialog()
    assert "4 files by 3 writers" in fresh.words(preview) and preview.picture.sheet
    fresh.click_row(preview.table, 0, 1)
    QTest.keyClick(preview.table, Qt.Key.Key_F2)
    fresh.type(editor := preview.table.findChild(QLineEdit), "007")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    fresh.settle()
    fresh.click("Set details", preview)
    fresh.answer({"Source document": "Diary"})
    fresh.answer()
    assert "Enrolled 3 pages" in fresh.words(fresh.dialog())
    skipped = fresh.dialog().findChild(TextTable).cells
    assert "torn.png" in skipped.item(0, 0).text() and "empty" in skipped.item(0, 1).text()
    fresh.answer()
    pages = fresh.bench.session.collection.pages()
    assert [(p.writer, p.document) for p in pages[:2]] == [("007", "Diary"), ("Writer 02", "")]
    assert fresh.browser.pages.rowCount() == 3 and fresh.browser.view.sheet

    fresh.click("Examine")
    fresh.drop(questioned["letter"][0])
    assert fresh.exam.subject.name == "Writer 07"


def test_an_enrolment_from_labels_can_be_cancelled(opened, questioned, tmp_path, hold):
    held = hold(enrolling, "enrol")
    shutil.copy(questioned["stranger"][0], tmp_path / "a.png")
    (tmp_path / "labels.csv").write_text("file,writer\na.png,Writer 21\n")
    opened.drop(tmp_path / "labels.csv")
    opened.answer(wait=False)
    wait_until(lambda: held and not opened.window.findChild(EnrolmentPreview))
    # Windows hands the focus back a moment after the dialog has gone, and keys are lost until then.
    opened.window.activateWindow()
    wait_until(lambda: QApplication.focusWindow() is opened.window.windowHandle())
    opened.press("Esc")
    assert "cancelled" in opened.notice
    opened.drop(tmp_path / "labels.csv")
    opened.answer()
    assert "21 writers, 61 pages" in opened.words()


def test_labels_are_read_again_in_another_encoding(opened, questioned, tmp_path):
    shutil.copy(questioned["stranger"][0], tmp_path / "a.png")
    (tmp_path / "labels.csv").write_text("file,writer\na.png,Иванов\n", "windows-1251")
    opened.drop(tmp_path / "labels.csv")
    preview = opened.dialog()
    assert "giving Èâàíîâ" in preview.notes.text()
    for encoding, outcome in (("Russian", "Èâàíîâ"), ("windows-1251", "Иванов")):
        preview.encoding.click()
        opened.answer({"Encoding": encoding})
        assert [entry.writer for entry in preview.model.entries] == [outcome]
        assert ("not an encoding" in preview.doubt.text()) == (encoding == "Russian")
    assert not preview.notes.text()
    preview.reject()


def test_a_rescan_under_another_writer_is_shown(opened, demo_pages, rescan, tmp_path):
    copy = rescan(demo_pages["Writer 03"][0])
    (tmp_path / "labels.csv").write_text(f"file,writer\n{copy.name},Writer 21\n")
    opened.drop(tmp_path / "labels.csv")
    opened.answer()
    cells = opened.dialog().findChild(TextTable).cells
    assert [cells.item(row, 1).text() for row in (0, 1)] == ["Writer 21", "Writer 03"]
    opened.click("Withdraw", opened.dialog())
    assert cells.item(0, 2).text() == "Withdrawn"
    opened.answer()
    assert "60 pages" in opened.words()


def test_a_misfiled_page_bears_a_mark_until_it_is_settled(opened, folder, questioned, tmp_path):
    shutil.copy(questioned["letter"][0], tmp_path / "a.png")
    (tmp_path / "labels.csv").write_text("file,writer\na.png,Writer 12\n")
    opened.drop(tmp_path / "labels.csv")
    opened.answer()
    assert opened.field("Another page of that writer", opened.dialog()).sheet
    opened.answer()
    collection = opened.bench.session.collection
    erase_writer(collection, collection.writer_named("Writer 01").id)
    opened.menu("start")
    opened.open(folder)
    opened.click("Collection")
    assert opened.browser.doubted == {61} and "1 page may be under the wrong" in opened.words()

    opened.click("Check")
    opened.click("Reassign", opened.dialog())
    opened.answer({"Writer": questioned["letter"][1]})
    assert opened.dialog().table.cells.item(0, 2).text() == "Reassigned to Writer 07"
    opened.answer()
    assert not opened.browser.doubted and "wrong writer" not in opened.words()

    opened.menu("undo")
    opened.click("Check")
    opened.click("It is theirs", opened.dialog())
    opened.answer()
    assert not opened.browser.doubted
    assert opened.bench.session.collection.page(61).writer == "Writer 12"


def test_corrections_and_their_undoing(opened):
    opened.press("Ctrl+6")
    browser, collection = opened.browser, opened.bench.session.collection
    original = collection.pages(withdrawn=None)
    opened.click_row(browser.writer_table, 0)
    assert browser.pages.rowCount() == 3
    opened.press("F2")
    opened.answer({"Name": "Writer 00"})
    opened.click_row(browser.writer_table, 0)
    opened.click_row(browser.writer_table, 1, modifier=CONTROL)
    opened.click("Merge")
    opened.answer({"Keep the name": "Writer 00"})
    assert (browser.writers.rowCount(), browser.writers.row(0).pages) == (19, 6)

    opened.click_row(browser.page_table, 0)
    opened.click("Details")
    opened.answer(
        {"Source document": "Diary", "Style": "cursive", "Requested or collected": "collected"}
    )
    opened.click("Reassign")
    opened.answer({"Writer": "Writer 99"})
    opened.type(browser.page_filter, "diary")
    assert [browser.pages.rowCount(), browser.pages.row(0).writer] == [1, "Writer 99"]
    opened.click_row(browser.page_table, 0)
    opened.press("Del")
    assert browser.pages.rowCount() == 0 and "59 pages" in opened.words()
    opened.click("Withdrawn")
    assert browser.pages.row(0).acquisition == "collected"

    for _ in range(5):
        opened.menu("undo")
    assert collection.pages(withdrawn=None) == original
    opened.menu("redo")
    assert collection.writer_named("Writer 00")


def test_erasing_names_the_cases_and_shows_in_the_journal(working, questioned):
    writer = questioned["letter"][1]
    working.press("Ctrl+F")
    working.type(working.browser.writer_filter, writer)
    working.click_row(working.browser.writer_table, 0)
    working.menu("erase")
    dialog = working.dialog()
    assert not dialog.go.isEnabled()
    assert (
        dialog.findChild(TextTable).cells.item(0, 1).text().endswith(str(working.model.file.path))
    )
    working.answer({"Type the name to confirm": writer})
    working.answer()
    assert working.bench.session.collection.writer_named(writer) is None

    working.press("Ctrl+3")
    assert working.pair.known.sheet is None and "Out of date" in working.words()
    working.press("Ctrl+8")
    entries = working.bench.screens.card("journal").entries
    assert [entries.row(place)[0].kind for place in (0, 1)] == ["erase", "search"]
    working.click("Verify the collection")
    assert "The collection is intact" in working.words(working.dialog())


def test_verifying_names_an_altered_original(opened, folder):
    digest = opened.bench.session.collection.page(1).sha256
    original = next(folder.rglob(f"*{digest[8:]}*"))
    original.chmod(0o600)
    original.write_bytes(b"altered")
    opened.menu("verify")
    assert "not as it was recorded" in opened.words(opened.dialog())


def test_validation_of_two_methods_with_a_threshold_and_exports(opened, tmp_path, pdf_text):
    opened.click("Validation")
    opened.click("ml-lpq")
    opened.click("Measure")
    screen = opened.bench.screens.card("validation")
    first = screen.results[0]
    assert [result.basis.method for result in screen.results] == list(screen.methods)
    headline = wait_until(lambda: screen.findChild(TextTable)).cells
    figures = [headline.item(row, 1).text() for row in range(headline.rowCount())]
    assert any(text.startswith(f"{first.writer_ranks[0]:.1f}%") for text in figures)

    for place in (2, 3, 1):
        screen.tabs.setCurrentIndex(place)
        wait_until(lambda: not screen.tabs.currentWidget().widget().pending)
    opened.settle()
    chart = screen.findChild(Thresholds)
    assert chart.line.value() == first.errors.eer_threshold
    canvas, before = chart.plot.canvas, chart.rates.text()
    start, end = (
        canvas.mapFromScene(chart.plot.item.vb.mapViewToScene(QPointF(threshold, 50)))
        for threshold in (chart.line.value(), 0)
    )
    QTest.mouseMove(canvas.viewport(), start)
    QTest.mousePress(canvas.viewport(), LEFT, pos=start)
    for point in ((start + end) / 2, end):
        spin(30)  # pyqtgraph ignores moves that come faster than it draws
        QTest.mouseMove(canvas.viewport(), point)
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=end)
    assert abs(chart.threshold.value()) < 0.2 and chart.rates.text() != before

    for button, name in {"Save PDF": "v.pdf", "Save CSV": "v.csv", "Save image": "v.png"}.items():
        opened.click(button)
        opened.pick(tmp_path / name)
    assert "Tippett" in pdf_text(tmp_path / "v.pdf")
    assert Image.open(tmp_path / "v.png").width > 2000
    with (tmp_path / "v.csv").open(encoding="utf-8-sig") as rows:
        assert {row["method"] for row in csv.DictReader(rows)} == set(screen.methods)


def test_a_read_only_collection_is_searched_but_not_changed(fresh, folder, questioned, monkeypatch):
    monkeypatch.setattr("writerid_gui.store.collection.is_writable", lambda path: False)
    fresh.open(folder)
    fresh.drop(questioned["letter"][0])
    assert "Read-only" in fresh.words() and fresh.exam.subject.name == questioned["letter"][1]
    fresh.press("Ctrl+6")
    fresh.click_row(fresh.browser.writer_table, 0)
    assert not fresh.window.commands["rename"].isEnabled()
    fresh.drop(questioned["stranger"][0])
    assert "read-only" in fresh.notice


def test_a_page_is_found_by_its_id_among_writers_of_like_names(opened):
    collection = opened.bench.session.collection
    editing.rename_writer(collection, collection.writer_named("Writer 20").id, "r 1")
    page = collection.pages(collection.writer_named("r 1").id)[2]
    editing.rename_writer(collection, collection.writer_named("Writer 01").id, "Another 1")
    opened.click("Collection")
    opened.browser.find_writer(page_id=page.id)
    opened.settle()
    assert opened.browser.pages.row(opened.browser.page_table.currentIndex().row()) == page


def test_doubtful_files_are_asked_about_and_a_rule_names_only_the_selected(opened, tmp_path):
    for name in ("Case 17 - Smith.png", "Case 17 - Jones.png", "Brown_1.png"):
        Image.new("L", (9, 9)).save(tmp_path / name)
    opened.click("Collection")
    opened.drop(tmp_path)
    preview = opened.dialog()
    assert "may be two people" in opened.words(preview) and not preview.go.isEnabled()
    preview.model.setData(preview.model.index(2, 1), "Typed by hand")
    preview.guess.setCurrentText("The file’s whole name")
    preview.guess.activated.emit(preview.guess.currentIndex())
    opened.settle()
    names = [entry.writer for entry in preview.model.entries]
    assert names == ["Case 17 - Jones", "Case 17 - Smith", "Typed by hand"]
    assert preview.go.isEnabled()
    preview.reject()


def test_the_unsolved_file_is_filled_closed_and_erased(opened, questioned):
    opened.click("Collection")
    screen, collection = opened.bench.collection_screen, opened.bench.session.collection
    screen.tabs.setCurrentIndex(1)
    unsolved = screen.parts.card("unsolved")
    opened.click("Add documents")
    opened.pick(questioned["stranger"][0])
    opened.answer({"Case number": "<b>17"})
    assert unsolved.pages.row(0).document == "<b>17" and unsolved.view.sheet
    assert "20 writers, 60 pages" in opened.words()
    opened.click_row(unsolved.table, 0, 1)
    opened.click("Mark as closed")
    assert collection.unsolved_pages() == [] and unsolved.pages.rowCount() == 1
    opened.click("Erase")
    opened.answer()
    assert unsolved.pages.rowCount() == 0 and not unsolved.view.sheet


def test_a_page_in_two_hands_is_pointed_out_without_a_dialog(opened):
    page = next(one for one in examples() if one.job == "hands").paths[0]
    opened.click("Collection")
    opened.drop(page)
    opened.answer()
    assert not [one for one in opened.window.findChildren(QDialog) if one.isVisible()]
    assert "More than one hand" in opened.notice
    opened.click("Show which")
    assert opened.field("The selected page", opened.dialog()).sheet
    opened.click("Use part of this page", opened.dialog())
    assert opened.field("The page to mark", opened.dialog()).sheet


def use_part(driver, share):
    """Boxes that share of the first page, from its top left corner."""
    driver.click_row(driver.browser.page_table, 0)
    driver.menu("use_part")
    view = driver.field("The page to mark", driver.dialog())
    _, _, rows, columns = view.sheet.box
    driver.drag(view, (1, 1), (rows * share, columns * share))
    driver.answer()


def test_a_page_is_replaced_by_a_part_of_it_and_put_back(opened):
    opened.press("Ctrl+6")
    collection = opened.bench.session.collection
    before = collection.pages()
    use_part(opened, 0.6)
    (whole,), (part,) = collection.pages(withdrawn=True), {*collection.pages()} - {*before}
    assert (part.writer, part.sha256, part.details) == (whole.writer, whole.sha256, whole.details)
    assert opened.browser.view.regions == part.adjustments.regions != ()
    opened.menu("undo")
    assert collection.pages() == before
    opened.menu("redo")
    assert collection.pages(withdrawn=True) == [whole]
    opened.menu("undo")
    use_part(opened, 0.6)
    assert part in collection.pages() and verify_collection(collection.path).ok


def test_a_part_with_no_writing_leaves_the_page_as_it_is(opened):
    opened.press("Ctrl+6")
    revision = opened.bench.session.collection.revision
    use_part(opened, 0.03)
    assert "was left as it is" in opened.notice
    assert opened.bench.session.collection.revision == revision


def test_a_collection_too_small_to_measure_offers_to_enrol(fresh, tmp_path):
    fresh.click("New collection")
    fresh.pick(tmp_path / "writers")
    fresh.click("Validation")
    screen = fresh.bench.screens.card("validation")
    assert screen.enrol.isVisible() and not screen.run.isVisible()
