"""Scores that wait for the examiner's view, and the record of which came first."""

from dataclasses import replace

import pytest

from tests.casework.making import diary_case, full_case, page
from writerid_gui.casework import exhibits, items, suspects
from writerid_gui.casework.describing import cover, set_opinion
from writerid_gui.casework.examine_first import held_back, set_examine_first, why_held
from writerid_gui.casework.history import ComparisonRun, SearchRun
from writerid_gui.casework.precedence import first_on
from writerid_gui.casework.table import case_table, table_rows
from writerid_gui.report.order_of_work import order_of_work
from writerid_gui.workflows.cases.table import gaps_in

FIRST_PART = [f"Q{number}" for number in range(1, 8)]


@pytest.fixture
def case():
    return set_examine_first(exhibits.split_exhibit(diary_case(), "Q8"), True)


def scored(case, item_id="Q1", suspect_id="K1"):
    result = full_case("0").comparisons[0].result
    source, suspect = case.item(item_id).source, case.suspect(suspect_id)
    return case.with_studies(ComparisonRun(item_id, source, suspect, result))


def viewed(case, item_id="Q1", suspect_id="K1", term="Probable"):
    return set_opinion(case, item_id, suspect_id, conclusion=term)


def first(case, item_id="Q1", suspect_id="K1"):
    return first_on(case, case.opinion(item_id, suspect_id))


def test_a_part_is_scored_once_it_has_a_view_against_every_suspect(case):
    assert {row[3] for row in list(table_rows(case_table(case)))[1:]} == {"Held back"}
    case = viewed(viewed(case, FIRST_PART), FIRST_PART[:-1], "K2")
    assert not gaps_in(None, case).comparisons
    assert why_held(case, "Q1").endswith("your view of Q7 against K2.")
    case = viewed(case, "Q7", "K2", "No conclusion")
    assert [item.id for item, _ in gaps_in(None, case).comparisons[::2]] == FIRST_PART
    assert why_held(case, "Q9").endswith("your view of Q8 to Q12 against K1 and K2.")
    assert not held_back(set_examine_first(case, False))


def test_a_page_waits_for_the_views_of_its_passages(case):
    case = items.with_passage(items.with_passage(case, "Q13"), "Q13")
    case = viewed(viewed(case, ["Q13a", "Q13b"]), "Q13a", "K2")
    assert {"Q13", "Q13a", "Q13b"} <= held_back(case).keys()
    assert not {"Q13", "Q13a", "Q13b"} & held_back(viewed(case, "Q13b", "K2")).keys()


def test_a_later_suspect_waits_and_what_was_seen_stays(case):
    case = scored(viewed(viewed(case, "Q13"), "Q13", "K2"), "Q13")
    case = suspects.with_suspect(case, "Cy", [page(9)])
    assert held_back(case)["Q13"] == {"", "K2", "K3"}


def test_a_search_waits_only_while_there_are_suspects(case):
    assert not held_back(suspects.remove_suspect(suspects.remove_suspect(case, "K1"), "K2"))


def test_a_line_up_still_gets_its_search(case):
    case = items.with_items(items.set_line_up(case, True), [page(9)])
    assert held_back(case)["Q14"] == {"K1", "K2"}


def test_the_order_is_recorded_with_scores_held_back_or_not():
    case = diary_case()
    assert first(viewed(case)) is None
    assert first(scored(viewed(case))) == "examiner"
    assert first(viewed(scored(case))) == "software"
    assert first(viewed(scored(viewed(viewed(case), term="")))) == "software"
    assert first(scored(viewed(scored(case)))) == "software"


def test_no_undoing_or_refiling_makes_a_seen_score_unseen():
    case = diary_case()
    redone = scored(viewed(case).back_to(case)).back_to(viewed(case))
    assert first(redone) == "software"
    seen = scored(case, "Q13")
    again = items.with_items(items.remove_item(seen, "Q13"), [case.item("Q13").source])
    assert first(scored(viewed(again, "Q14"), "Q14"), "Q14") == "software"
    assert first(viewed(items.with_passage(seen, "Q13"), "Q13a"), "Q13a") == "software"
    widened = cover(viewed(seen), viewed(seen).opinion("Q1", "K1"), ["Q1", "Q13"])
    assert first(widened, "Q13") == "software"


def test_a_search_that_led_to_the_suspect_came_first():
    case = diary_case()
    found = full_case("0").searches[0].result
    case = case.with_studies(SearchRun("Q1", case.item("Q1").source, found))
    case = suspects.with_suspect(case, "Writer 01", [page(9)], writer_id=1)
    case = scored(scored(viewed(viewed(case, "Q1", "K3")), "Q1", "K3"))
    assert (first(case, "Q1", "K3"), first(case)) == ("software", "examiner")


def test_an_old_case_is_never_given_an_order_that_it_did_not_record():
    old = replace(viewed(scored(diary_case())), precedence=())
    assert first(old) == first(scored(old)) == first(viewed(old, term="Indications")) == "unknown"
    assert "does not record" in order_of_work(old)[0]


def test_the_report_names_a_view_that_was_changed_after_the_score():
    case = scored(scored(viewed(diary_case(), ["Q1", "Q2"])), "Q2")
    assert order_of_work(case) == [
        "The examiner recorded each conclusion before the software had scored the same question."
    ]
    assert order_of_work(viewed(case, term="Identification")) == [
        "The examiner recorded a view of Q1 and Q2 against K1 before the software had scored the "
        "same question.",
        "The first view of Q1 and Q2 against K1 was “Probable”. It was changed to "
        "“Identification” after the software’s result.",
    ]
    assert "was withdrawn after" in order_of_work(viewed(case, term=""))[0]
