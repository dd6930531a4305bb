"""The five steps, and the jobs on the start screen."""

import pytest

from writerid_gui.gui.shell.action_table import STEPS


def standing(driver):
    return [(driver.step(name).text, driver.step(name).done) for name in STEPS]


def test_each_step_says_what_is_done_and_what_is_missing_and_none_is_a_gate(working):
    assert standing(working) == [
        ("1 item", True),
        ("Check the ink of Q1", False),
        ("Searched", True),
        ("No opinion yet", False),
        ("Details missing", False),
    ]
    for number, step in reversed(list(enumerate(STEPS, 1))):
        working.press(f"Ctrl+{number}")
        assert working.exam.view.step == step
    assert working.step("suitability").done
    working.click("Conclude")
    working.click("Make Writer 07 a suspect")
    working.choose(working.field("Conclusion"), "Probable")
    assert working.step("conclude").text == "Reasons missing"
    working.type(working.field("Reasons"), "Loops")
    assert standing(working)[3] == ("1 opinion", True)


def test_a_step_opens_on_the_view_that_was_left(working):
    for name in ("Block histograms", "Exhibits", "Collection", "Examine"):
        working.click(name)
    assert working.workspace.panel("blocks").isVisible()


def test_a_view_that_is_out_of_sight_does_not_widen_the_window(fresh, questioned):
    fresh.click("Compare suspects")
    fresh.drop(questioned["line"][0])
    narrowest = fresh.window.minimumSizeHint().width()
    fresh.workspace.panel("statement").setMinimumWidth(3000)
    fresh.settle()
    assert fresh.window.minimumSizeHint().width() == narrowest <= 950


def test_four_items_are_concluded_on_without_scrolling_on_a_small_screen(fresh, demo_pages):
    fresh.click("Compare suspects")
    fresh.drop(*demo_pages["Writer 07"], demo_pages["Writer 12"][0])
    tab = fresh.tab("opinions")
    assert tab.form.isVisible() and tab.table.table.verticalScrollBar().maximum() == 0
    reasons, limitations = (fresh.field(name) for name in ("Reasons", "Limitations"))
    assert reasons.height() > limitations.height() and fresh.window.height() == 700


def test_a_first_page_is_searched_whichever_step_it_is_dropped_on(opened, questioned):
    opened.click("Exhibits")
    opened.drop(questioned["letter"][0])
    assert opened.exam.subject.name == questioned["letter"][1] and opened.pair.known.isVisible()


@pytest.mark.parametrize(
    ("job", "mode"),
    [
        ("Link a series", "series"),
        ("Find the hands", "hands"),
        ("Make a chart", "chart"),
        ("Examine entries", "entries"),
    ],
)
def test_a_job_shows_its_first_page_in_its_own_tool(fresh, questioned, job, mode):
    fresh.click(job)
    fresh.drop(questioned["line"][0])
    assert fresh.workspace.panel(mode).isVisible()


def test_searching_opens_the_collection_last_used_and_reviewing_a_case(working, folder):
    case = working.model.file.path
    working.menu("start")
    working.click("Search a collection")
    assert working.model.collection.path == folder and not working.model.case.items
    working.menu("start")
    working.click("Review and report")
    working.pick(case)
    assert working.workspace.panel("report").isVisible()


def test_a_case_is_worked_with_the_keyboard_alone(fresh, questioned, demo_pages):
    for keys in ("Tab", "Return", "Ctrl+I"):
        fresh.press(keys)
    fresh.pick(questioned["letter"][0])
    fresh.drop(*(demo_pages[writer][0].parent for writer in ("Writer 07", "Writer 12")))
    for keys in ("Ctrl+3", "Up", "Right", "F6"):
        fresh.press(keys)
    assert (fresh.exam.mode, fresh.viewer.pages.ids) == ("why", ("Q1", "K1.2"))
    for keys in ("Ctrl+4", "Right"):
        fresh.press(keys)
    for _ in range(20):
        if not fresh.field("Conclusion").hasFocus():
            fresh.press("Tab")
    fresh.press("Down")
    assert fresh.model.case.opinion("Q1", "K2").conclusion
