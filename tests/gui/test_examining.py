"""The viewer: its list, its pages, the heat map and the block histograms."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def test_arrow_keys_step_through_candidates_and_their_pages(working):
    second = working.exam.result.candidates[1]
    working.press("Down")
    assert working.pair.panes[1].title.text() == second.writer
    working.press("Right")
    assert working.desk.pages.known.source.page_id == second.page_ids[1]
    working.pair.known.setFocus()
    working.press("Up")
    assert working.viewer.sidebar.list.currentRow() == 0

    working.press("Down", wait=False)
    assert working.pair.known.sheet is not None, "the neighbour was not loaded ahead"
    working.click("Show ten more")
    assert working.viewer.sidebar.list.count() == 20 and working.exam.subject.name == second.writer


def test_pages_share_a_scale_and_move_together_until_unlinked(working):
    questioned, known = working.pair.views
    ratio = questioned.sheet.pixels_per(known.sheet)
    anchor = QPoint(120, 150)
    under, scale = questioned.to_page(QPointF(anchor)), questioned.scale
    working.wheel(questioned, 3, anchor)
    assert questioned.scale == pytest.approx(scale * 1.25**3)
    assert questioned.to_page(QPointF(anchor)) == pytest.approx(under)
    assert known.scale == pytest.approx(questioned.scale * ratio)

    before = known.centre
    working.drag(questioned, under, (under[0], under[1] + 100))
    assert (before - known.centre).x() == pytest.approx(100 / ratio, abs=5)
    working.press("K")
    before = known.centre
    working.drag(questioned, under, (under[0], under[1] - 100))
    assert known.centre == before
    working.press("0")
    assert questioned.scale == pytest.approx(scale, rel=0.1)


def test_every_tool_keeps_the_pages_the_zoom_and_the_selection(working):
    working.click("Make a suspect")
    working.press("Right")
    view = working.pair.questioned
    working.wheel(view, 4, QPoint(120, 150))
    before = view.sheet, view.centre, view.scale, working.exam.subject.key, working.exam.page_key
    for key in "23456781":
        working.press(key)
        now = view.sheet, view.centre, view.scale, working.exam.subject.key, working.exam.page_key
        assert now == before and view.isVisible(), working.exam.mode


def test_suspects_candidates_and_other_items_share_one_list(working, questioned):
    working.click("Make a suspect")
    working.press("Down")
    working.drop(questioned["stranger"][0])
    shown = working.viewer.sidebar.list
    headings = {place: text for place in range(shown.count()) if (text := shown.heading(place))}
    assert headings == {0: "Suspects", 1: "Candidates in collection", 11: "Other items"}
    working.click_row(shown, 11)
    assert working.pair.panes[1].title.text() == "Questioned Q1" and working.pair.known.sheet
    working.click("Conclude")
    working.choose(working.field("Conclusion"), "Elimination")
    assert working.model.case.opinion("Q2", "Q1").conclusion == "Elimination"


def test_millimetres_appear_once_the_scale_is_set(opened, questioned):
    opened.drop(questioned["photo"][0])
    row, column = middle(opened.pair.questioned.sheet.box)
    line = (row, column - 250), (row, column + 250)
    opened.click("Ruler")
    opened.drag(view := opened.pair.questioned, *line)
    assert " px" in view.marks[0].label and len(opened.model.case.charting.readings) == 1

    opened.press("Ctrl+2")
    opened.click("Set scale")
    opened.drag(opened.workspace.panel("prepare").view, *line)
    opened.answer({"Millimetres": "50"})
    assert opened.exam.item.source.adjustments.dpi == pytest.approx(254, rel=0.03)
    opened.press("Ctrl+3")
    length, unit, angle = view.sheet.measure(*line).split()
    assert (float(length), unit) == (pytest.approx(50, rel=0.03), "mm")
    assert angle == f"{round(view.sheet.rotation) % 180}°"


def test_a_pair_of_letterforms_zooms_both_pages_and_can_be_pinned(working):
    working.click("Heat map")
    why, explanation = (
        working.workspace.panel("why"),
        working.desk.reasons.explained.explanation,
    )
    assert working.pair.questioned.overlays and why.chart.count() == len(explanation.pairs) > 1
    working.click_row(why.chart, 1)
    found = explanation.pairs[1]
    for view, box in zip(working.pair.views, (found.questioned, found.known), strict=True):
        assert view.to_page(QPointF(view.rect().center())) == pytest.approx(middle(box), abs=4)

    assert why.note.isHidden() and why.parts.width() >= why.parts.sizeHint().width()
    working.click("Pin")
    working.type(why.note, "Looped descender")
    (pinned,) = working.exam.item.pairs
    assert (pinned.questioned_box, pinned.note) == (found.questioned, "Looped descender")
    assert pinned.known.page_id == working.exam.page_key and not pinned.drawn_by_examiner
    working.click("Colour the strokes")
    assert not working.pair.questioned.overlays


def test_the_examiner_can_draw_a_pair(working):
    working.press("2")
    working.press("D")
    for view in working.pair.views:
        row, column = middle(view.sheet.box)
        working.drag(view, (row, column), (row + 90, column + 120))
    (pinned,) = working.exam.item.pairs
    assert pinned.drawn_by_examiner
    assert pinned.known_box == pytest.approx((row, column, row + 90, column + 120), abs=6)
    assert working.workspace.panel("why").note.hasFocus()


def test_a_block_shows_its_histograms_and_a_code_lights_its_pixels(working):
    working.click("Block histograms")
    blocks, view = working.workspace.panel("blocks"), working.pair.questioned
    working.choose(blocks.level, "3")
    wanted = blocks.grid()[5]
    working.drag(view, tuple(np.mean(wanted.questioned_outlines[0], axis=0)))
    assert blocks.block.currentText() == "Row 2, column 3" and len(view.marks) == 9 + 1
    assert f"{wanted.distance:.3f}" in working.words()
    assert f"{wanted.contribution:+.2f}" in working.words() and "layout" in working.words()
    curves = blocks.plot.item.listDataItems()
    assert np.array_equal(curves[1].yData, wanted.known_histogram)

    code, canvas = int(wanted.questioned_histogram[1:].argmax()) + 1, blocks.plot.canvas
    at = canvas.mapFromScene(blocks.plot.item.vb.mapViewToScene(QPointF(code, 0.001)))
    QTest.mouseMove(canvas.viewport(), at)
    working.settle()
    assert blocks.code.value() == code
    lit = view.overlays[0].levels[0] > 0
    assert lit[working.desk.reasons.explained.explanation.questioned_codes.codes == code].all()
    assert 0 < lit.mean() < 0.2


def test_a_line_up_hides_names_and_scores_until_a_view_is_recorded(opened, questioned):
    path, writer = questioned["letter"]
    opened.click("Line-up mode")
    opened.drop(path)
    shown = opened.viewer.sidebar.list
    listed = "".join(shown.item(n).text() + shown.item(n).toolTip() for n in range(10))
    assert not any(word in opened.words() + listed for word in ("Writer ", "stands out", "Score"))
    assert "synthetic-0" not in opened.words() and "synthetic-1" not in opened.words()
    ranks = [subject.candidate.rank for subject in opened.exam.subjects]
    assert ranks != sorted(ranks)
    closed = "why", "blocks", "report", "journal_screen", "export_draft", "line_up", "more"
    assert not any(opened.window.commands[name].isEnabled() for name in closed)

    opened.click("Record my view")
    picked = opened.exam.subjects[ranks.index(1)].name
    opened.answer({"Most like the questioned writing": picked, "Your reasons": "The slant"})
    view = opened.exam.item.line_up.view
    assert (view.writer, view.note) == (writer, "The slant")
    assert f"{writer} stands out" in opened.words()
    opened.press("Ctrl+Z")
    opened.menu("redo")
    assert opened.exam.item.line_up.view == view


def test_one_to_one_with_a_suspect_and_with_a_candidate(working, demo_pages):
    working.press("2")
    working.click_row(working.workspace.panel("why").chart, 0)
    working.click("Pin")
    working.click("Make a suspect")
    assert any(tile.pinned for tile in working.workspace.panel("why").chart.tiles)
    assert "⚠" not in working.words()
    comparison = working.exam.subject.comparison
    assert comparison.found_by_search and "one piece of evidence" in working.words()
    assert comparison.finding.partition(". ")[0] in working.words()
    assert comparison.strength in working.words()
    working.press("2")
    assert working.pair.questioned.overlays

    working.drop(demo_pages["Writer 15"][0])
    working.answer()
    working.answer({"Name or label": "Suspect B"})
    other = working.exam.subject
    assert other.name == "Suspect B" and not other.comparison.found_by_search
    assert other.comparison.score < comparison.score
    assert working.bench.session.collection.count_pages() == 60

    working.press("Ctrl+2")
    working.click_row(working.field("Pages to check"), 1)
    working.type(field := working.field("Turned by"), "2")
    QTest.keyClick(field, Qt.Key.Key_Return)
    working.settle()
    assert working.exam.subject.comparison.known[0].preparation.rotation == 2
    assert working.exam.item.source.adjustments.rotation is None
