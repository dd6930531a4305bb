"""Splitting and joining a series' groups, and correcting an item's hands."""

from dataclasses import replace

import pytest
from skimage.measure import points_in_poly

from tests.casework.making import full_case, page, plain_case
from writerid_gui.casework import hands, items, reviewing, series
from writerid_gui.casework.hands import AttributedWord, HandsRun
from writerid_gui.casework.series import PairRatio, SeriesRun
from writerid_gui.casework.tried import studies_tried
from writerid_gui.engine.methods import DEFAULT_METHOD, method_version
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import HandSearch
from writerid_gui.ink.preparation import Region


@pytest.fixture
def grouped():
    """Five items, of which the software links Q1 with Q3, and Q2 with Q4."""
    case = items.with_items(plain_case(), map(page, (6, 7, 8)))
    basis = full_case("0").searches[0].result.basis
    run = SeriesRun(
        *(tuple(item.id for item in case.items), tuple(item.source for item in case.items)),
        *((2, 1, 2, 1, None), (), ()),
        replace(basis, method_version=method_version(DEFAULT_METHOD)),
    )
    return case.with_studies(run)


@pytest.fixture
def written_on():
    """Q1 has five lines of five words. The middle word and the last line are another hand's."""
    case = plain_case()
    words = tuple(
        AttributedWord(
            (100 * r, 200 * c, 100 * r + 80, 200 * c + 170), int(r == 4 or r == c == 2), 0.9
        )
        for r in range(5)
        for c in range(5)
    )
    found = words, ((), ("colour",)), "Two hands.", method_version(DEFAULT_METHOD)
    return case.with_studies(HandsRun(case.item("Q1").source, *found))


def test_groups_are_split_joined_and_restored(grouped):
    assert series.groups(grouped) == [("Q1", "Q3"), ("Q2", "Q4")]
    joined = series.regroup(grouped, ["Q2", "Q4"], ("Q1", "Q3"))
    assert series.groups(joined) == [("Q1", "Q2", "Q3", "Q4")]
    split = series.regroup(joined, ["Q3", "Q5"], ())
    assert series.groups(split) == [("Q1", "Q2", "Q4"), ("Q3", "Q5")]
    assert series.standing_alone(series.regroup(split, ["Q5"], None)) == ["Q3", "Q5"]
    assert (split.log[-1].old, split.log[-1].new) == ("Q1, Q2, Q3, Q4", "Q1, Q2, Q4; Q3, Q5")
    assert series.groups(series.follow_software(split)) == series.groups(grouped)
    assert not reviewing.standing_reviews(
        series.regroup(reviewing.record_review(grouped, "Examiner B", True), ["Q1"], None)
    )


def test_the_history_tells_of_groupings_and_hands(grouped, written_on):
    tried = [
        (", ".join(one.named(case)), *one.summary(case))
        for case in (grouped, written_on)
        for one in studies_tried(case)
    ]
    assert tried == [
        ("Q1, Q2, Q3, Q4, Q5", "Grouping", "Groups: Q1, Q3; Q2, Q4"),
        ("Q1", "Count of hands", "2 hands"),
    ]


def test_two_items_have_one_ratio_in_their_link_and_in_the_matrix(grouped):
    def link(*pairs):
        run = replace(
            grouped.all_of(SeriesRun)[0], links=(PairRatio("Q1", "Q3", 3.0),), pairs=pairs
        )
        return series.links_in_words(series.links_in(grouped.with_studies(run), ("Q1", "Q3")))

    assert link() == "Q1 with Q3, LR 1,000"
    assert link(PairRatio("Q1", "Q3", 2.0, (-2.0, 2.0))) == "Q1 with Q3, LR at least 100"
    assert "no evidence" in link(PairRatio("Q1", "Q3", None))


def test_the_softwares_groups_lapse_when_the_items_change(grouped):
    assert not series.groups(items.remove_item(grouped, "Q5"))
    mine = items.remove_item(series.regroup(grouped, ["Q5"], ("Q1", "Q3")), "Q3")
    assert series.groups(mine) == [("Q1", "Q5"), ("Q2", "Q4")]


def test_a_page_is_not_grouped_with_its_own_passages(grouped):
    case = items.with_passage(grouped, "Q1", Region.from_box((0, 0, 9, 9)))
    assert [item.id for item in series.members(case)] == ["Q1a", "Q2", "Q3", "Q4", "Q5"]


def test_each_hand_becomes_an_item_that_holds_its_words_and_no_others(written_on):
    words = hands.words_of(written_on, "Q1")
    case = hands.hands_as_items(hands.give_words(written_on, "Q1", words[:1], 2), "Q1")
    assert [item.id for item in case.items] == ["Q1", "Q1a", "Q1b", "Q1c", "Q2"]
    for hand, item in enumerate(case.items[1:4]):
        for word in hands.words_of(case, "Q1"):
            top, left, bottom, right = word.box
            for point in ((top + 10, left + 10), (bottom - 10, right - 10)):
                within = [
                    r.include
                    for r in item.source.adjustments.regions
                    if points_in_poly([point], r.corners)[0]
                ]
                assert (bool(within) and all(within)) == (word.hand == hand)
    assert hands.hands_as_items(case, "Q1") == case


def test_a_searchs_name_goes_only_to_the_hand_with_its_words(written_on):
    words = hands.words_of(written_on, "Q1")

    def hand(some):
        return HandSearch(tuple(word.box for word in some), 50, (), True, "Ann stands out.")

    alike = [hand([word for word in words if word.hand == n]) for n in (0, 1)]
    assert [hands.search_of(words, n, alike) for n in (0, 1, 2)] == [*alike, None]
    halves = hand(words[:12]), hand(words[12:])
    assert [hands.search_of(words, n, halves) for n in (0, 1)] == [None, None]


def described(case, hand):
    return hands.describe_hand(hands.words_of(case, "Q1"), hands.current_hands(case, "Q1"), hand)


def test_corrections_are_the_examiners_and_can_be_dropped(written_on):
    assert "Set apart by its colour" in described(written_on, 1)
    case = hands.give_words(written_on, "Q1", hands.words_of(written_on, "Q1"), 0)
    assert "25 words, 6 given to it by the examiner" in described(case, 0)
    with pytest.raises(WriterIdError, match="one hand"):
        hands.hands_as_items(case, "Q1")
    assert hands.hands_in(hands.words_of(hands.drop_corrections(case, "Q1"), "Q1")) == [0, 1]
