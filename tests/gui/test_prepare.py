"""Prepare: which ink is analysed, and the examiner's say over it."""

import math

import pytest

from writerid_gui.gui.widgets.sheet import enclosing


def test_a_region_reruns_the_search_is_recorded_and_can_be_undone(working):
    working.click("Prepare")
    view, whole = working.item_view.views.card("prepare").view, working.exam.result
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
    working.press("1")
    view = working.item_view.views.card("prepare").view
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
