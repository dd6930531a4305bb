"""The chart, the measurements and the overlay, worked with the mouse and the keys."""

import shutil

import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.explain.chart_case import two_suspects
from tests.gui.driver import LEFT, PLAIN
from writerid_gui.casework.chart import Nudge
from writerid_gui.casework.chart_columns import columns_of
from writerid_gui.workflows.cases.casework import add_items

THE, AND, THREE = (405, 180), (290, 390), (150, 790)
PHRASE = (100, 480), (205, 1130)


@pytest.fixture
def driver(fresh, tmp_path, questioned, demo_pages):
    two_suspects(tmp_path / "case.widcase", questioned, demo_pages).close()
    fresh.open(tmp_path / "case.widcase")
    return fresh


@pytest.fixture
def tab(driver):
    return driver.tab("chart")


def click_page(driver, view, point, modifier=PLAIN):
    place = view.to_screen().map(QPointF(point[1], point[0])).toPoint()
    QTest.mouseClick(view, LEFT, modifier, place)
    driver.settle()


def drag(driver, widget, start, end):
    QTest.mousePress(widget, LEFT, pos=start.toPoint())
    QTest.mouseMove(widget, end.toPoint())
    widget.repaint()
    QTest.mouseRelease(widget, LEFT, pos=end.toPoint())
    driver.settle()


def instance_place(board, row, column, place):
    return board.place_of(row, board.bands[row].cells[column].placed[place].area).center()


def shown_page(driver):
    return driver.viewer.pages.ids[driver.pair.alone]


def rows(driver):
    return driver.model.case.charting.charts[0].rows


def cells(driver, row=0):
    return [column.cell(rows(driver)[row]) for column in columns_of(driver.model.case)]


def test_a_click_finds_the_word_in_every_hand_and_each_key_is_undone(driver, tab):
    finding = tab.finding
    click_page(driver, driver.pair.questioned, THE)
    assert [len(offers) for _, offers in finding.offers.lanes] == [12, 12, 12]
    driver.press("Down")
    first, second = (offer.instance for offer in finding.offers.lanes[1][1][:2])
    assert shown_page(driver) == first.source
    driver.press("X", wait=False)
    driver.press("A")
    assert rows(driver)[0].rejected == (first.spot,) and cells(driver)[1] == [second]
    assert first not in [offer.instance for offer in finding.offers.lanes[1][1]]
    underlined = [sum(one.probable for one in offers) for _, offers in finding.offers.lanes]
    expected = [len(cell) + more for cell, more in zip(cells(driver), underlined, strict=True)]
    driver.press("B")
    assert [len(cell) for cell in cells(driver)] == expected and 2 <= min(expected) <= 3
    for _ in range(4):
        driver.menu("undo")
    assert not rows(driver) and not tab.board.bands and not finding.offers.lanes


def test_picking_joins_a_row_with_shift_and_never_doubles(driver, tab):
    view = driver.pair.questioned
    for point, modifier in ((THE, PLAIN), (AND, Qt.KeyboardModifier.ShiftModifier), (THE, PLAIN)):
        click_page(driver, view, point, modifier)
    click_page(driver, view, (20, 1000))
    assert [len(row.instances) for row in rows(driver)] == [2]


def test_suggested_rows_are_marked_up_reordered_exported_and_kept(driver, tab, tmp_path, pdf_text):
    pane, board = tab, tab.board
    driver.press("S")
    before = rows(driver)
    assert len(before) > 3 and all(row.suggested for row in before)
    full = next(at for at in range(4) if len(cells(driver, at)[1]) > 1)
    one, other = cells(driver, full)[1][:2]
    drag(driver, board.viewport(), *(instance_place(board, full, 1, place) for place in (0, 1)))
    assert cells(driver, full)[1][:2] == [other, one] and shown_page(driver) == one.source
    driver.press("D")
    driver.press("W")
    tip = instance_place(board, full, 1, 1)
    drag(driver, board.viewport(), tip + QPointF(8, -12), tip)
    driver.press("Esc")
    driver.press("C")
    driver.type(pane.caption, "Open <b>loop</b> #x")
    driver.press("Return")
    marked = rows(driver)[full]
    assert marked.tags == {"K1": "difference"} and not marked.suggested and not marked.rejected
    ((row, column),) = [arrow.end for arrow in cells(driver, full)[1][1].pointers]
    assert one.form.box[0] < row < one.form.box[2] and one.form.box[1] < column < one.form.box[3]
    driver.press("Alt+Down")
    assert rows(driver)[full + 1] == marked
    driver.press("Del")
    assert rows(driver)[full + 1].rejected == (one.spot,)
    driver.press("E")
    driver.pick(tmp_path / "chart.pdf")
    text = pdf_text(tmp_path / "chart.pdf")
    assert "Open <b>loop</b> #x" in text and "Difference" in text and "not assessed" in text
    kept = driver.model.case.charting
    driver.menu("start")
    driver.open(tmp_path / "case.widcase")
    assert driver.model.case.charting == kept
    assert len(driver.tab("chart").board.bands) == len(before)


def test_options_hide_a_suspect_and_start_another_chart(driver, tab):
    def choose(text):
        menu = tab.chooser.menu()
        next(action for action in menu.actions() if action.text().startswith(text)).trigger()
        driver.settle()

    click_page(driver, driver.pair.questioned, THE)
    choose("Show B")
    assert [cell.column.id for cell in tab.board.bands[0].cells] == ["Q", "K1"]
    choose("New chart")
    assert not tab.board.bands and len(driver.model.case.charting.charts) == 2
    driver.menu("undo")
    assert len(tab.board.bands) == 1


def test_readings_are_named_and_kept_beside_the_measurements(driver):
    pane, view = driver.tab("measure"), driver.pair.questioned
    assert pane.ranges.hands == ["Q1", "K1", "K2"] and all(pane.ranges.rows[0].hands)
    assert all(len(page.marks) > 40 for page in driver.pair.views)
    driver.press("M")
    driver.drag(view, (400, 300), (400, 600))
    driver.press("T")
    driver.drag(view, (600, 400), (200, 400))
    driver.drag(view, (600, 900), (600, 400))
    pane.readings.cells.item(0).setText("Width of “signed”")
    driver.settle()
    length, angle = driver.model.case.charting.readings
    assert (length.name, angle.name) == ("Width of “signed”", "Angle 1")
    assert float(pane.readings.cells.item(0, 2).text().split()[0]) == pytest.approx(25.4, abs=0.4)
    assert float(pane.readings.cells.item(1, 2).text()[:-1]) == pytest.approx(90, abs=1)
    assert sum(bool(mark.label) for mark in view.marks) == 2
    driver.click("Remove reading")
    assert driver.model.case.charting.readings == (length,)


def test_an_overlay_is_judged_adjusted_and_undone(driver):
    pane, (below, above) = driver.tab("overlay"), driver.pair.views
    driver.drag(below, *PHRASE)
    driver.drag(above, (2, 2), (50, 400))
    assert "too little" in pane.table.placeholder and not driver.model.case.charting.overlays
    driver.drag(above, *PHRASE)
    assert "no closer than two acts of writing can" in driver.words()
    driver.click("Swap")
    driver.drag(below, (90, 470), (215, 1140))
    assert "too exactly" in driver.words()
    driver.press("Right")
    driver.press("F")
    assert pane.table.picture().ndim == 2
    (overlay,) = driver.model.case.charting.overlays
    assert overlay.nudge == Nudge(right=1)
    driver.menu("undo")
    assert pane.table.nudge == Nudge() and "too exactly" in driver.words()
    driver.click("Remove", pane)
    assert not driver.model.case.charting.overlays and pane.table.both is None


def test_going_to_another_item_s_word_keeps_the_suspect(driver, tab, questioned):
    driver.exam.show_suspect("K2")
    driver.model.edit(add_items(driver.model.file, driver.model.case, questioned["line"][0]))
    driver.exam.show(item="Q1")
    driver.viewer.pages.go_to(other := driver.model.case.items[-1].id)
    driver.settle()
    assert shown_page(driver) == other != "Q1" and driver.exam.subject.key == "K2"


def test_a_blank_page_and_an_empty_case_do_no_harm(fresh, tmp_path):
    Image.new("L", (600, 400), 255).save(tmp_path / "blank.png")
    fresh.drop(tmp_path / "blank.png")
    fresh.tab("chart")
    click_page(fresh, fresh.pair.questioned, (200, 300))
    fresh.press("S")
    assert "no handwriting" in fresh.tab("measure").about.text() and not rows(fresh)
    fresh.click("Overlay")
    fresh.menu("new_case")
    assert not fresh.model.case.items


def test_a_read_only_chart_is_exported_but_offers_no_edit(driver, tab, tmp_path):
    driver.click("Suggest rows")
    assert driver.model.save_now()
    shutil.copy(tmp_path / "case.widcase", copy := tmp_path / "copy.widcase")
    copy.chmod(0o444)
    driver.open(copy)
    pane = driver.tab("chart")
    pane.board.step(1, 0)
    driver.settle()
    edits = pane.suggest, pane.name, pane.remove, pane.finding.best, *pane.tools.values()
    assert rows(driver) and pane.export.isEnabled()
    assert not any(control.isEnabled() for control in edits)
