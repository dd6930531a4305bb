"""The working, observations and unchecked exemplars, where the window shows a ratio."""

from PySide6.QtWidgets import QLabel

from tests.altered_pages import backhand, one_word
from writerid_gui import api


def shows_working(driver, working):
    """Whether the open dialog has all its rows, in order and with no line cut off."""
    dialog = driver.dialog()
    cells = iter(driver.words(dialog).splitlines())
    wanted = (cell for row in api.working_rows(working) for cell in row.cells)
    wrapped = [label for label in dialog.findChildren(QLabel) if label.wordWrap()]
    return all(cell in cells for cell in wanted) and all(
        label.height() >= label.heightForWidth(label.width()) for label in wrapped
    )


def test_a_candidates_working_is_one_click_away(opened, questioned, tmp_path):
    opened.drop(backhand(questioned["letter"][0], tmp_path / "backhand.png"))
    first, second, *_ = opened.exam.result.candidates
    assert opened.words().count("Beside Writer 07: The writing leans") == 1
    opened.click("LR ")
    assert shows_working(opened, first.working) and "does not stand" not in opened.words()
    opened.answer()

    opened.click_row(opened.viewer.sidebar.list, 1)
    assert "Beside Writer 07" not in opened.words()
    opened.click("Working for no. 2")
    assert shows_working(opened, second.working)
    assert "This writer does not stand out" in opened.words(opened.dialog())


def test_a_line_up_hides_the_working_and_the_observations(opened, questioned, tmp_path):
    opened.click("Line-up mode")
    opened.drop(backhand(questioned["letter"][0], tmp_path / "backhand.png"))
    assert opened.exam.blind
    for row in range(len(opened.exam.subjects)):
        opened.click_row(opened.viewer.sidebar.list, row)
        assert opened.viewer.finding.working.isHidden() and "leans" not in opened.words()


def test_a_suspects_working_and_unchecked_exemplars(fresh, questioned, demo_pages, tmp_path):
    words = [one_word(demo_pages[f"Writer 0{n}"][0], tmp_path / f"{n}.png") for n in (2, 4)]
    fresh.click("Compare suspects")
    fresh.drop(backhand(questioned["letter"][0], tmp_path / "backhand.png"))
    for name, pages in (("Ann", demo_pages["Writer 07"][:2]), ("Bob", words)):
        fresh.drop(*pages)
        fresh.answer()
        fresh.answer({"Name or label": name})
    cards = fresh.tab("items").sections
    assert "no page seems to be in another hand" in cards["K1"].about.text()
    assert cards["K2"].about.text().endswith("K2.1 and K2.2 could not be checked against the rest")
    assert "no page seems" not in cards["K2"].about.text()

    fresh.click("Examine")
    fresh.click_row(fresh.viewer.sidebar.list, 1)
    assert "The exemplars of Bob (K2) could not be checked" in fresh.words()
    fresh.click_row(fresh.viewer.sidebar.list, 0)
    working = fresh.exam.subject.comparison.working
    assert fresh.words().count("further back than the exemplars") == 1
    for view in ("compare", "opinions"):
        fresh.tab(view)
        fresh.click("Show the working")
        assert shows_working(fresh, working)
        fresh.answer()
    assert "The exemplars of Bob (K2) could not be checked" in fresh.words()
