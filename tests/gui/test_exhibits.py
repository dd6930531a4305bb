"""A diary in two hands, examined before the software is heard, from the drop to the report."""

import pytest
from PIL import Image
from PySide6.QtCore import Qt

from writerid_gui import api, studies
from writerid_gui.casework import items
from writerid_gui.casework.exhibits import exhibits_of, parts_in_words
from writerid_gui.store.user import Laboratory


def parts(driver):
    return [parts_in_words(one) for one in exhibits_of(driver.model.case)]


def add_suspect(driver, name, page):
    driver.drop(page)
    driver.answer()
    driver.answer({"Name or label": name})


def conclude(driver, row, column, term):
    driver.click_row(driver.tab("opinions").table.table, row, column)
    driver.choose(driver.field("Conclusion"), term)


@pytest.fixture
def diary(demo_pages, tmp_path):
    first, *rest = (Image.open(p) for w in ("Writer 07", "Writer 12") for p in demo_pages[w][:2])
    first.save(tmp_path / "diary.tif", save_all=True, append_images=rest, dpi=first.info["dpi"])
    for page in (first, *rest):
        page.close()
    return tmp_path / "diary.tif"


def test_a_diary_in_two_hands_is_issued_with_two_opinions(fresh, diary, demo_pages, pdf_text):
    driver, out = fresh, diary.with_name("issued.pdf")
    driver.click("Compare suspects")
    driver.drop(diary)
    driver.answer()
    add_suspect(driver, "Ann", demo_pages["Writer 07"][2])
    add_suspect(driver, "Bob", demo_pages["Writer 12"][2])
    driver.click("Hold back scores")
    card = driver.tab("items").sections["E1"]
    driver.click_row(card.sheet, 2)
    driver.type(driver.field("Exhibit"), "AB/1")
    driver.type(driver.field("Written"), "May 1998")
    driver.click("Split the exhibit before Q3")
    assert parts(driver) == ["Q1 and Q2; Q3 and Q4"] and "Exhibit AB/1" in driver.words()

    driver.menu("why")
    assert "until you record your view of Q3 and Q4 against K1 and K2" in driver.words()
    driver.click("Record my view")
    conclude(driver, 0, 1, "Probable")
    driver.type(driver.field("Reasons"), "The looped g.")
    conclude(driver, 3, 2, "Identification")
    driver.menu("fill")
    assert "Q1 and Q2 against K2" in driver.notice and not driver.model.case.comparisons
    driver.click("Hold back scores", driver.tab("items"))
    conclude(driver, 1, 1, "Identification")
    leanings = [
        [cell.leaning > 0 for cell in row.cells] for row in api.case_table(driver.model.case)
    ]
    assert leanings == [[True, False]] * 2 + [[False, True]] * 2
    assert "Your view came before" in driver.words()

    assert driver.window.width() == 1366
    driver.tab("report")
    driver.click("Issue the report")
    driver.answer({"Laboratory": "Document Laboratory", "Authorised by": "Examiner A"})
    driver.pick(out)
    text = pdf_text(out)
    for words in (
        "exhibit AB/1, of 4 pages",
        "Q3: diary.tif, dated May 1998",
        "split it into: Q1 and Q2; Q3 and Q4",
        "Ann (K1) wrote Q1 and Q2. The looped g.",
        "Bob (K2) wrote Q3 and Q4.",
        "before the software had scored the same question",
        "The first view of Q1 and Q2 against K1 was “Probable”.",
    ):
        assert words in text


def test_the_software_says_where_the_hand_changes(fresh, diary):
    fresh.click("Compare suspects")
    fresh.drop(diary)
    fresh.answer()
    fresh.click("Look for a change of hand")
    assert "seems to change at Q3" in fresh.words()
    fresh.click("Split there")
    assert parts(fresh) == ["Q1 and Q2; Q3 and Q4"] and "seems to change" not in fresh.words()


def test_loose_pages_become_an_exhibit_and_an_opinion_covers_some(fresh, demo_pages):
    *pages, later = demo_pages["Writer 07"]
    fresh.click("Compare suspects")
    fresh.drop(*pages)
    sections = fresh.tab("items").sections
    fresh.click_row(sections[""].sheet, 1, modifier=Qt.KeyboardModifier.ShiftModifier)
    fresh.click("Make one exhibit")
    fresh.drop(later, on=next(card for key, card in sections.items() if key).title)
    assert parts(fresh) == ["Q1 to Q3"]
    fresh.click("Hold back scores")
    add_suspect(fresh, "Ann", demo_pages["Writer 12"][0])
    conclude(fresh, 0, 1, "Elimination")
    fresh.choose(fresh.field("Covers"), "Other items")
    fresh.answer({"Items": "1, 3"})
    assert "Ann (K1) did not write Q1 and Q3" in fresh.words()
    assert fresh.model.case.opinion("Q2", "K1").is_blank


def test_a_laboratory_holds_back_every_score_until_it_is_asked_for(fresh, folder, questioned):
    driver = fresh
    driver.menu("laboratory")
    driver.click("Hold back scores", driver.dialog())
    driver.answer()
    assert Laboratory.load().examine_first
    driver.open(folder)
    driver.drop(questioned["letter"][0])
    assert driver.exam.result  # with no suspect, a search is not held back
    driver.click("Make a suspect")
    driver.drop(questioned["stranger"][0], on=driver.tab("items").sections[""].title)
    for view in ("compare", "why", "blocks", "hands", "opinions"):
        driver.menu(view)
    conclude(driver, 1, 2, "Identification")
    case = driver.model.case
    assert not case.comparisons and len(case.searches) == 1
    driver.click("Show the scores")
    assert [run.item_id for run in driver.model.case.comparisons] == ["Q2"]
    assert "Your view came before" in driver.words()
    conclude(driver, 0, 2, "Identification")
    assert "The software’s result came before" in driver.words()


def test_a_registered_topic_is_concluded_on_in_its_own_terms(monkeypatch, launch, questioned):
    driver = launch()
    monkeypatch.setattr(studies, "PACKAGES", (*studies.PACKAGES, "tests.studies.toy"))
    driver.click("Compare suspects")
    driver.drop(questioned["line"][0])
    driver.model.apply(items.ask, ["Q1"], "age")
    driver.exam.show(mode="opinions", topic="age")
    driver.choose(driver.field("Conclusion"), "Yellowed")
    assert "The report will say “Yellowed: Q1 has yellowed.”" in driver.words()
    assert driver.model.case.opinion("Q1", "", "age").conclusion == "Yellowed"
