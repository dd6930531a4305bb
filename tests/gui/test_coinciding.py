"""A page that was made from an exemplar, from the drop to the report."""

import numpy as np
import pytest
from PIL import Image

from tests.matching import forging
from writerid_gui.gui.case.viewer.coinciding import coinciding_marks


@pytest.fixture
def paste_up(demo_pages, tmp_path):
    made = forging.pasted(forging.read(demo_pages["Writer 07"][1]), np.random.default_rng(0))
    Image.fromarray(made).save(path := tmp_path / "paste-up.png")
    return path


def numbers_shown(driver):
    questioned, known = coinciding_marks(driver.exam)
    assert [mark.label for mark in questioned] == [mark.label for mark in known]
    return len(questioned)


def test_a_search_shows_the_places_and_reports_them(opened, paste_up, tmp_path, pdf_text):
    driver = opened
    driver.drop(paste_up)
    assert "Too alike" in driver.words() and numbers_shown(driver) > 5
    driver.press("Down")
    assert not numbers_shown(driver)
    driver.click("Show the places")
    assert driver.exam.subject.name == "Writer 07" and numbers_shown(driver)
    driver.click("Draft PDF…")
    driver.pick(tmp_path / "draft.pdf")
    text = pdf_text(tmp_path / "draft.pdf")
    assert "Search with Q1: Too alike" in text and "Writing that coincides" in text
    assert "of the writing of Q1 coincides" in text


def test_a_comparison_leads_to_the_exemplar_that_was_used(fresh, paste_up, demo_pages):
    driver = fresh
    driver.click("Compare suspects")
    driver.drop(paste_up)
    driver.drop(*demo_pages["Writer 07"][:2])
    driver.answer()
    driver.answer({"Name or label": "Ann", "Obtained": "Requested"})
    driver.click("Examine")
    assert driver.exam.subject.cell.finding == "Too alike: supports nobody"
    driver.click("Show the places")
    assert driver.exam.page_index == 1 and numbers_shown(driver)


def test_a_series_tells_of_the_pair_and_shows_it_either_way_round(fresh, paste_up, demo_pages):
    driver = fresh
    driver.click("Link a series")
    driver.drop(*demo_pages["Writer 07"], paste_up)
    driver.tab("series")
    driver.click("Group the items")
    assert "of Q4 coincides with Q2" in driver.words()
    for item, other in (("Q4", "Q2"), ("Q2", "Q4")):
        driver.exam.show_suspect(other, item=item, mode="compare")
        driver.settle()
        assert numbers_shown(driver)
