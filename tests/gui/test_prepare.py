"""Prepare: which ink is analysed, and the examiner's say over it."""

import math

import numpy as np
import pytest
from PIL import Image

from tests.benchmarks.conditions import printed
from tests.ink.sheets import BLACK, BLUE, RED, cover, sheet, stacked
from writerid_gui.gui.widgets.sheet import enclosing


def test_a_region_reruns_the_search_is_recorded_and_can_be_undone(working):
    working.click("Suitability")
    view, whole = working.workspace.panel("prepare").view, working.exam.result
    assert view.overlays
    top, left, bottom, right = view.sheet.box
    working.click("Leave out")
    working.drag(view, (top - 9, left - 9), (bottom + 9, (left + right) / 2))
    half = working.exam.result.questioned.preparation
    assert 0.3 < half.letters / whole.questioned.preparation.letters < 0.7
    assert len(working.model.case.searches) == 2 and len(view.marks) == 1

    working.press("Ctrl+Z")
    assert working.exam.result == whole and not view.marks
    log = [change.what for change in working.model.case.log]
    assert log[-2:] == ["Q1: leave out a region", "Undone: Q1: leave out a region"]
    working.menu("redo")
    working.click("Remove")
    assert working.exam.result == whole and len(working.model.case.searches) == 2


def test_lasso_turn_level_and_reset(working):
    working.press("Ctrl+2")
    view = working.workspace.panel("prepare").view
    top, left, bottom, right = view.sheet.box
    working.press("I")
    working.press("L")
    working.drag(view, (top, left), (top, right), (bottom, left))
    (region,) = working.exam.item.source.adjustments.regions
    assert region.include and len(region.corners) == 3
    assert enclosing(region.corners) == pytest.approx((top, left, bottom, right), abs=5)

    working.click("Level")
    working.drag(view, (top, left), (top + 1000 * math.tan(math.radians(5)), left + 1000))
    assert view.sheet.rotation == pytest.approx(5, abs=0.4)
    working.press("[")
    assert view.sheet.rotation == pytest.approx(95, abs=0.4)
    working.click("Reset")
    assert working.exam.result == working.model.case.searches[0].result


def test_ink_is_picked_by_colour_brushed_and_put_back(opened, questioned, demo_pages, tmp_path):
    pages = (questioned["letter"][0], demo_pages["Writer 03"][0])
    blue, red, type_ = stacked(
        *(cover(np.array(Image.open(p).convert("L"))) for p in pages), cover(printed())
    )
    Image.fromarray(sheet((blue, BLUE), (red, RED), (type_, BLACK))).save(tmp_path / "two.bmp")
    opened.drop(tmp_path / "two.bmp")
    opened.press("Ctrl+2")
    prepare = opened.workspace.panel("prepare")

    def letters():
        return opened.exam.result.questioned.preparation.letters

    both = letters()
    opened.click("Drop colour")
    opened.drag(prepare.view, np.argwhere(red > 0.8)[3000])
    assert opened.exam.result.candidates[0].writer == questioned["letter"][1]
    assert (one := letters()) < 0.7 * both

    opened.press("E")
    row = np.argwhere(blue > 0.8)[:, 0].min() + 45
    opened.drag(prepare.view, (row, 0), (row, 900), (row, 1800))
    assert (fewer := letters()) < one - 10

    opened.field("Put back: Print").click()
    opened.settle()
    assert letters() > fewer + 100
    assert [change.what.split(": ")[1][:12] for change in opened.model.case.log[-3:]] == [
        "drop the ink",
        "brush ink ou",
        "undo the ste",
    ]
    for _ in range(3):
        opened.press("Ctrl+Z")
    assert letters() == both


def test_the_threshold_is_recorded_and_contrast_changes_only_the_view(working):
    working.press("Ctrl+2")
    view, case = working.workspace.panel("prepare").view, working.model.case
    working.field("Contrast").setValue(8)
    working.settle()
    assert view.enhanced.levels[-1].std() > view.sheet.pyramid.levels[-1].std()
    assert working.model.case is case

    working.field("Threshold").setValue(5)
    working.settle()
    assert working.exam.result.questioned.preparation.adjustments.threshold == 0.5
    working.press("Ctrl+Z")
    assert working.field("Threshold").value() == 0


def test_a_page_refused_as_print_can_be_used_all_the_same(opened, tmp_path):
    Image.fromarray(printed()).save(tmp_path / "typed.png")
    opened.drop(tmp_path / "typed.png")
    assert opened.exam.result is None
    opened.press("Ctrl+2")
    opened.click("Use every mark")
    assert opened.exam.result.questioned.preparation.letters > 100


def test_the_name_of_what_is_shown_fits_its_box(working):
    working.click("Suitability")
    shown = working.field("Show")
    padding_and_arrow = 40
    width = shown.fontMetrics().horizontalAdvance(shown.currentText())
    assert width <= shown.width() - padding_and_arrow
