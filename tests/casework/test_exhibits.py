"""Exhibits of several pages, and opinions that cover many items."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.casework.making import diary_case, plain_case
from writerid_gui.casework import describing, exhibits, items, reviewing, suspects
from writerid_gui.casework.spans import items_named, spanned
from writerid_gui.errors import WriterIdError


def parts(case):
    return [exhibits.parts_in_words(one) for one in exhibits.exhibits_of(case)]


def said(case):
    return [describing.in_words(case, one) for one in describing.joint_opinions(case)]


def concluded(text, case=None, subject="K1", **changes):
    case = case or diary_case()
    changes = changes or {"conclusion": "Identification", "reasons": "The g."}
    return describing.set_opinion(case, items_named(case, text), subject, **changes)


def test_the_pages_of_a_file_are_one_exhibit_with_one_number():
    case = items.describe_items(diary_case(), ["Q5"], "exhibit", "AB/1")
    assert parts(case) == ["Q1 to Q12", "Q13"] and parts(plain_case()) == ["Q1", "Q2"]
    assert [item.exhibit for item in case.items] == ["AB/1"] * 12 + [""]


def test_an_exhibit_is_split_before_a_page_or_within_one():
    case = exhibits.split_exhibit(diary_case(), "Q8")
    assert parts(case)[0] == "Q1 to Q7; Q8 to Q12"
    assert parts(items.remove_item(case, "Q8"))[0] == "Q1 to Q7; Q9 to Q12"
    case = items.with_passage(items.with_passage(case, "Q8"), "Q8")
    assert parts(case)[0] == "Q1 to Q7; Q8a, Q8b and Q9 to Q12"
    case = exhibits.split_exhibit(exhibits.split_exhibit(case, "Q8", False), "Q8b")
    assert parts(case)[0] == "Q1 to Q7 and Q8a; Q8b and Q9 to Q12"
    with pytest.raises(WriterIdError, match="begins its exhibit"):
        exhibits.split_exhibit(case, "Q1")


def test_pages_are_gathered_and_separated():
    case = exhibits.separate_pages(diary_case(), ["Q1", "Q12"])
    assert parts(case) == ["Q1", "Q2 to Q11", "Q12", "Q13"]
    case = items.describe_items(case, ["Q13"], "exhibit", "AB/2")
    gathered = exhibits.make_exhibit(case, ["Q13", "Q12"])
    assert parts(gathered)[-1] == "Q12 and Q13" and gathered.item("Q12").exhibit == "AB/2"
    with pytest.raises(WriterIdError, match="different exhibit numbers"):
        exhibits.make_exhibit(items.describe_items(case, ["Q1"], "exhibit", "X"), ["Q1", "Q13"])


def test_a_change_of_hand_is_where_the_group_changes():
    exhibit = exhibits.exhibit_of(diary_case(), "Q1")
    groups = ("Q1", "Q2", "Q4", "Q11"), ("Q6", "Q7")
    assert exhibits.changes_of_hand(exhibit, groups) == ["Q6", "Q11"]


@settings(max_examples=40)
@given(st.sets(st.integers(0, 14), min_size=1))
def test_any_items_are_read_back_from_their_words(places):
    case = items.with_passage(items.with_passage(diary_case(), "Q8"), "Q8")
    ids = [case.items[place].id for place in sorted(places)]
    assert items_named(case, spanned(ids)) == ids


def test_items_are_named_as_people_type_them():
    case = items.with_passage(items.with_passage(diary_case(), "Q3"), "Q3")
    assert items_named(case, "q5 – 4; 1") == ["Q1", "Q4", "Q5"]
    assert items_named(case, "Q1 to Q3a") == ["Q1", "Q2", "Q3a"]
    for text, cause in (("Q1-Q99", "no item Q99"), ("K1", "names no item"), (" ", "at least")):
        with pytest.raises(WriterIdError, match=cause):
            items_named(case, text)


def test_one_opinion_covers_many_and_is_changed_as_one():
    case = concluded("Q1-Q7")
    assert said(case) == ["Ann (K1) wrote Q1 to Q7"]
    assert [one.what for one in case.log[-2:]] == [
        "Q1 to Q7 with K1: conclusion",
        "Q1 to Q7 with K1: reasons",
    ]
    case = describing.set_opinion(case, "Q4", "K1", conclusion="Probable")
    assert said(case) == ["Ann (K1) probably wrote Q1 to Q7"]
    assert said(items.remove_item(case, "Q1")) == ["Ann (K1) probably wrote Q2 to Q7"]
    assert not suspects.remove_suspect(case, "K1").opinions


def test_a_list_takes_its_items_out_of_a_wider_opinion():
    case = concluded("Q7", concluded("Q1-Q7"), conclusion="Probable")
    assert said(case) == ["Ann (K1) wrote Q1 to Q6", "Ann (K1) probably wrote Q7"]
    assert case.opinion("Q7", "K1").reasons == "The g."


def test_what_is_covered_changes_without_losing_anybodys_words():
    case = concluded("Q9", concluded("Q1-Q7"), reasons="Another g.")
    opinion = case.opinion("Q1", "K1")
    moved = describing.cover(case, opinion, items_named(case, "Q2-Q8"))
    assert said(moved) == ["Ann (K1) wrote Q2 to Q8"] and moved.opinion("Q1", "K1").is_blank
    with pytest.raises(WriterIdError, match="Q9 and K1"):
        describing.cover(case, opinion, ["Q1", "Q9"])
    with pytest.raises(WriterIdError, match="Q9 and K1"):
        concluded("Q1-Q9", case, conclusion="Probable")


def test_a_new_opinion_takes_in_the_rest_of_its_part():
    case = concluded("Q12", exhibits.split_exhibit(diary_case(), "Q8"), conclusion="No conclusion")
    case = describing.edit_opinion(case, case.opinion("Q9", "K1"), conclusion="Elimination")
    assert said(case)[0] == "Ann (K1) did not write Q8 to Q11"
    alone = describing.cover(case, case.opinion("Q2", "K2"), ["Q2"])
    alone = describing.edit_opinion(alone, alone.opinion("Q2", "K2"), conclusion="Identification")
    assert said(alone)[0] == "Bob (K2) wrote Q2"


def test_an_opinion_on_two_items_keeps_its_direction():
    case = concluded("Q1-Q3", subject="Q13")
    case = describing.set_opinion(case, "Q13", "Q2", conclusion="Probable")
    assert said(case) == ["the writer of Q13 probably wrote Q1 to Q3"]


def test_a_blind_reviewer_sees_the_exhibit_and_not_the_split_and_may_divide_it_otherwise():
    case = concluded("Q1-Q7", exhibits.split_exhibit(diary_case(), "Q8"))
    copy = reviewing.blind_copy(case, dict.fromkeys(case.labelled_pages(), "0" * 64))
    assert parts(copy) == ["Q1 to Q12", "Q13"]
    copy = concluded("Q7", concluded("Q1-Q6", copy), conclusion="No conclusion")
    (review,) = reviewing.merge_blind_review(case, replace(copy, examiner="Examiner B")).reviews
    compared = reviewing.side_by_side(review.examiners_opinions, review.blind_opinions)
    assert [one.examiner.item_id for one in compared if one.differ] == ["Q7"]
