"""Drop a page, see ten writers, export a PDF; and what happens when that is interrupted."""

import subprocess
import sys

from PIL import Image
from PySide6.QtGui import QGuiApplication, QImage

from tests.gui.driver import wait_until
from tests.gui.test_attachments import as_outlook_drags
from writerid_gui.gui.validation.charts import Thresholds
from writerid_gui.store.case_file import CaseFile
from writerid_gui.workflows import validate
from writerid_gui.workflows.cases import casework


def test_drop_gives_ten_candidates_and_the_pdf_names_only_who_stands_out(
    opened, questioned, tmp_path, pdf_text
):
    path, writer = questioned["letter"]
    assert "Drop a questioned page here" in opened.words()
    opened.drop(path)
    shown = opened.viewer.sidebar.list
    names = [shown.item(place).text() for place in range(shown.count())]
    assert len(set(names)) == 10 and names[0] == writer
    assert f"{writer} stands out" in opened.words() and "Synthetic writing" in opened.words()
    assert opened.pair.questioned.sheet and opened.pair.known.sheet

    opened.click("Report")
    opened.click("Export a draft")
    opened.pick(tmp_path / "draft")
    text = pdf_text(tmp_path / "draft.pdf")
    assert [name for name in names if name in text] == [writer]
    assert "draft.pdf" in opened.notice

    opened.click("Name and show every candidate")
    opened.click("Export a draft")
    opened.pick(tmp_path / "full")
    assert all(name in pdf_text(tmp_path / "full.pdf") for name in names)


def test_histograms_error_rates_and_the_pdf_are_each_one_click_away(working, tmp_path):
    working.click("Block histograms")
    assert working.workspace.panel("blocks").plot.item.listDataItems()
    working.click("Draft PDF")
    working.pick(tmp_path / "draft.pdf")
    assert (tmp_path / "draft.pdf").exists()
    working.click("Error rates")
    wait_until(lambda: any(one.isVisible() for one in working.window.findChildren(Thresholds)), 30)


def test_a_stranger_makes_nobody_stand_out(opened, questioned):
    opened.drop(questioned["stranger"][0])
    assert opened.words().count("Nobody stands out") == 1
    assert len(opened.exam.subjects) == 10


def test_an_enrolled_page_is_named_as_such(opened, demo_pages):
    opened.drop(demo_pages["Writer 04"][0])
    said = opened.words(opened.viewer.finding)
    assert "Too alike" in said and "Writer 04" in said
    assert opened.viewer.finding.working.isHidden()


def test_a_second_drop_supersedes_the_first(opened, questioned, hold):
    held = hold(casework, "run_search")
    opened.drop(questioned["stranger"][0], wait=False)
    wait_until(lambda: held)
    opened.drop(questioned["letter"][0])
    assert held[0].cancelled
    assert [run.item_id for run in opened.model.case.searches] == ["Q2"]
    assert opened.exam.subject.name == questioned["letter"][1]

    opened.press("Ctrl+PgUp")
    assert opened.exam.item.id == "Q1" and "Nobody stands out" in opened.words()


def test_a_search_can_be_cancelled_and_repeated(opened, questioned, hold):
    held = hold(casework, "run_search")
    opened.drop(questioned["letter"][0], wait=False)
    wait_until(lambda: held)
    opened.click("Cancel")
    assert "Cancelled" in opened.words() and not opened.model.case.searches
    opened.click("Search again")
    assert len(opened.exam.subjects) == 10


def test_closing_mid_job_stops_it_and_loses_nothing(opened, questioned, hold):
    held = hold(casework, "run_search")
    path = questioned["letter"][0]
    opened.drop(path, wait=False)
    wait_until(lambda: held)
    saved = opened.model.file.path
    opened.close()
    assert held[0].cancelled
    with CaseFile.open(saved) as file:
        assert file.original(file.case.items[0].source.sha256) == path.read_bytes()


def test_a_bad_file_is_named_and_the_rest_go_on(opened, questioned, tmp_path):
    broken = tmp_path / "broken.png"
    broken.write_bytes(questioned["letter"][0].read_bytes()[:2000])
    opened.drop(tmp_path / "missing.png", questioned["letter"][0], broken)
    assert opened.exam.subject.name == questioned["letter"][1]
    assert "missing.png was not added" in opened.notice
    opened.press("Ctrl+PgDown")
    assert "truncated" in opened.viewer.finding.text.text()
    opened.menu("remove_item")
    assert opened.exam.item.id == "Q1"


def test_a_blank_page_is_shown_and_refused(opened, tmp_path):
    Image.new("L", (900, 600), 255).save(tmp_path / "blank.png")
    opened.drop(tmp_path / "blank.png")
    assert "Nothing to search" in opened.words() and opened.pair.questioned.sheet
    assert not opened.model.case.searches
    opened.click("Mark the writing")
    assert opened.exam.mode == "prepare"


def test_a_pasted_image_has_no_scale(opened, questioned):
    path, writer = questioned["letter"]
    QGuiApplication.clipboard().setImage(QImage(str(path)))
    opened.press("Ctrl+V")
    QGuiApplication.clipboard().clear()
    assert opened.exam.subject.name == writer
    assert opened.pair.questioned.sheet.dpi is None


def test_an_attachment_dragged_from_outlook_is_searched(opened, questioned):
    path, writer = questioned["letter"]
    opened.drop_data(as_outlook_drags([("letter.png", path.read_bytes())]))
    assert (opened.exam.item.source.file_name, opened.exam.subject.name) == ("letter.png", writer)


def test_a_file_of_several_pages_offers_them(opened, questioned, tmp_path):
    first, second = (Image.open(questioned[name][0]) for name in ("stranger", "letter"))
    first.save(tmp_path / "two.tif", save_all=True, append_images=[second])
    opened.click("Choose a file")
    opened.pick(tmp_path / "two.tif")
    pages = opened.dialog().list
    assert pages.count() == 2 and not pages.item(1).icon().isNull()
    opened.click_row(pages, 0)
    opened.answer()
    assert [item.source.page for item in opened.model.case.items] == [2]
    assert opened.exam.subject.name == questioned["letter"][1]


def test_the_first_screen_loads_nothing_heavy():
    heavy = "{'numba', 'scipy', 'pyqtgraph', 'cv2', 'typst'}"
    code = f"import sys, writerid_gui.gui.shell.window; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


_UNBUILT_TYPES = """
from PySide6 import QtCore, QtGui, QtWidgets
from writerid_gui.gui.shell.window import Window

def unbuilt():
    return sum(len({*dir(module)} - {*vars(module)}) for module in (QtCore, QtGui, QtWidgets))

app, before = QtWidgets.QApplication([]), unbuilt()
window = Window()
print(before > 0, unbuilt())
"""


def test_no_worker_is_left_to_build_a_qt_class():
    said = subprocess.check_output([sys.executable, "-c", _UNBUILT_TYPES], text=True)
    assert said.split() == ["True", "0"]


_RUN_UNTIL_SEARCHED = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from writerid_gui.gui import main

def look():
    for window in app.topLevelWidgets():
        if (bench := getattr(window, "bench", None)) and bench.desk.exam.subject:
            print(bench.desk.exam.subject.name)
            window.close()

app = QApplication([])
QTimer(app, interval=50, timeout=look).start()
sys.exit(main(sys.argv[1:]))
"""


def test_the_program_searches_the_file_it_is_given_and_exits_cleanly(folder, questioned):
    path, writer = questioned["letter"]
    command = [sys.executable, "-c", _RUN_UNTIL_SEARCHED, folder, path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert (done.returncode, done.stdout.strip()) == (0, writer), done.stderr
    assert "Traceback" not in done.stderr


def test_the_collection_is_validated_once_while_the_examiner_concludes(
    working, tmp_path, monkeypatch
):
    real, calls = validate.engine.validate, []
    monkeypatch.setattr(validate.engine, "validate", lambda *a: calls.append(a) or real(*a))
    working.click("Suitability")
    assert not calls
    working.click("Conclude")
    assert len(calls) == 1
    working.menu("export_draft")
    working.pick(tmp_path / "draft.pdf")
    assert (tmp_path / "draft.pdf").exists() and len(calls) == 1
