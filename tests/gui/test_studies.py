"""Series and Hands, through to the report and to its verification."""

import pytest
from PIL import Image

from writerid_gui.casework import hands, series
from writerid_gui.casework.hands import HandsRun, PassageRun
from writerid_gui.workflows.cases.verify import verify_case
from writerid_gui.workflows.custody.editing import rename_writer
from writerid_gui.workflows.enrolment.demo import examples


@pytest.fixture
def two_hands(demo_pages, tmp_path):
    """A page by Writer 07 above one by Writer 12. Gives it, and the row where they meet."""
    upper, lower = (Image.open(demo_pages[f"Writer {n}"][0]).convert("L") for n in ("07", "12"))
    both = Image.new("L", (max(upper.width, lower.width), upper.height + lower.height), 250)
    both.paste(upper, (0, 0))
    both.paste(lower, (0, upper.height))
    both.save(tmp_path / "two-hands.png", dpi=(300, 300))
    return tmp_path / "two-hands.png", upper.height


def draft(driver, path, pdf_text):
    driver.menu("export_draft")
    driver.pick(path)
    assert driver.model.save_now() and verify_case(driver.model.file.path).ok
    return pdf_text(path)


def test_a_series_is_grouped_weighed_regrouped_and_reported(fresh, demo_pages, tmp_path, pdf_text):
    ann, bob, cy = (demo_pages[f"Writer {n}"] for n in ("07", "12", "03"))
    fresh.drop(ann[0], bob[0], ann[1], bob[1], cy[0])
    fresh.drop(ann[2])
    fresh.answer()
    fresh.answer({"Name or label": "Ann"})
    tab = fresh.tab("series")
    fresh.click("Group the items")
    assert series.groups(fresh.model.case) == [("Q1", "Q3"), ("Q2", "Q4")]
    fresh.click_row(tab.pairs.table, 0, 1)
    assert "Q1 and Q3: " in fresh.words() and "support for the same writer" in fresh.words()
    assert fresh.viewer.pages.ids == ("Q1", "Q3") and fresh.pair.known.sheet
    fresh.click("Weigh each group")
    assert "the same writer" in tab.cards[0].findings.text()
    assert "the same writer" not in tab.cards[1].findings.text()

    fresh.click_row(tab.cards[2].sheet, 0)
    fresh.choose(tab.move_to, "Group 2")
    text = draft(fresh, tmp_path / "draft.pdf", pdf_text)
    assert "finds 2 groups: Q1 and Q3; Q2 and Q4." in text
    assert "Group 2, as the examiner has set it" in text and "taken as one sample" in text


def test_a_report_shows_the_hands_that_its_search_numbers(opened, two_hands, tmp_path, pdf_text):
    opened.drop(two_hands[0])
    text = draft(opened, tmp_path / "draft.pdf", pdf_text)
    assert not opened.model.case.all_of(HandsRun) and "the page as a whole" in text
    assert all(hand.finding in text for hand in opened.model.case.searches[0].result.hands)
    assert "Hand 1: " in text and "Hand 2: " in text


def test_two_hands_are_shown_corrected_and_made_items(opened, two_hands, tmp_path, pdf_text):
    path, seam = two_hands
    opened.drop(path)
    opened.click("Show the hands")
    view, words = opened.pair.questioned, hands.words_of(opened.model.case, "Q1")
    assert len(hands.hands_in(words)) == 2 and len(view.marks) == len(words)
    assert "Writer 07" in opened.words() and "Writer 12" in opened.words()

    opened.click("Another hand")
    top, left, bottom, right = words[0].box
    opened.drag(view, ((top + bottom) / 2, (left + right) / 2))
    assert hands.words_of(opened.model.case, "Q1")[0].hand == 2
    opened.click("Undo my corrections")

    opened.click("Passage against the rest")
    top, left, bottom, right = view.sheet.box
    opened.drag(view, (seam, left), (bottom, right))
    assert "Passage A against the rest" in opened.words()
    assert (opened.model.case.all_of(PassageRun)[0].result.log10_lr or 0) <= 0

    opened.click("Make each hand an item")
    opened.menu("fill")
    first = {
        opened.model.case.current_search(one).result.candidates[0].writer for one in ("Q1a", "Q1b")
    }
    assert first == {"Writer 07", "Writer 12"}
    text = draft(opened, tmp_path / "draft.pdf", pdf_text)
    assert "Hand 2: " in text and "Passage A against the rest" in text


@pytest.mark.parametrize("job", ["series", "hands"])
def test_a_demo_example_opens_in_the_tool_of_its_job(opened, job):
    example = next(one for one in examples() if one.job == job)
    opened.click(example.description)
    assert (opened.exam.mode, len(opened.model.case.items)) == (job, len(example.paths))
    assert job == "series" or all(writer in opened.words() for writer in example.writers)


def test_no_hand_or_group_keeps_a_name_that_was_corrected(opened, two_hands, demo_pages):
    opened.drop(two_hands[0], *demo_pages["Writer 07"][:2])
    opened.model.apply(series.regroup, ["Q2", "Q3"], ())
    opened.tab("hands")
    assert "Writer 07" in opened.words()
    opened.tab("series")
    opened.click("Weigh each group")
    assert "Search: " in opened.words() and "out of date" not in opened.words()
    session = opened.bench.session
    rename_writer(session.collection, session.collection.writer_named("Writer 07").id, "Ann")
    session.recount()
    for name in ("series", "hands"):
        opened.tab(name)
        assert "out of date" in opened.words() and "Writer 07" not in opened.words()
