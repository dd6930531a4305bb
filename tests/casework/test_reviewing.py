from dataclasses import replace

import pytest

from tests.casework.making import full_case, page, plain_case
from writerid_gui.casework import describing, items, suspects
from writerid_gui.casework.reviewing import (
    blind_copy,
    merge_blind_review,
    record_review,
    side_by_side,
    standing_reviews,
)
from writerid_gui.errors import WriterIdError
from writerid_gui.store.case_json import case_from_json, laid_out
from writerid_gui.store.documents import to_json


def concluding(case, **terms):
    for suspect_id, term in terms.items():
        case = describing.set_opinion(case, "Q1", suspect_id, conclusion=term)
    return case


def copy_of(case, reviewer="Examiner B"):
    images = {one: f"{n:064x}" for n, one in enumerate(case.labelled_pages(), 100)}
    return replace(blind_copy(case, images), examiner=reviewer)


@pytest.mark.parametrize(
    "change",
    [
        lambda case: concluding(case, K1="Elimination"),
        lambda case: describing.set_opinion(case, "Q1", "K1", reasons="Others."),
        lambda case: describing.set_opinion(case, "Q1", "K1", original=False),
        lambda case: describing.set_detail(case, "examiner", "Examiner B"),
        lambda case: suspects.rename_suspect(case, "K1", "Somebody else"),
        lambda case: suspects.with_exemplars(case, "K1", [page(9)]),
        lambda case: items.with_items(case, [page(9)]),
        lambda case: items.unpin(case, "Q1", case.items[0].pairs[0]),
        lambda case: case.with_run(
            replace(run := case.comparisons[0], result=replace(run.result, log10_lr=-1.0))
        ),
    ],
)
def test_a_review_lapses_when_the_case_changes(change):
    case = full_case("0" * 64)
    assert standing_reviews(case) and not standing_reviews(change(case))
    assert standing_reviews(change(case).back_to(case)) or change(case).runs() != case.runs()


def test_a_review_outlives_saving_looking_and_bench_notes():
    case = describing.set_detail(full_case("0" * 64), "notes", "Ring the customer.")
    case = describing.choose_annex(case, "record", True)
    case = replace(case.with_item(replace(case.items[0], view={})), view={"mode": "why"})
    assert standing_reviews(case_from_json(to_json(laid_out(case)), "The case"))


@pytest.mark.parametrize("name", ["Examiner A", " examiner  a", "A, Examiner", "", "."])
def test_the_examiner_cannot_review_their_own_case(name):
    case = concluding(plain_case(), K1="Probable")
    with pytest.raises(WriterIdError):
        record_review(case, name, True)
    with pytest.raises(WriterIdError):
        merge_blind_review(case, concluding(copy_of(case, name), K1="Probable"))


def test_a_blind_copy_holds_nothing_but_the_pages():
    case = describing.set_detail(full_case("0" * 64), "question", "Did the nephew write it?")
    stored = to_json(replace(copy_of(case), conclusion_scale="")).decode()
    for secret in (
        "nephew",
        "Suspect A",
        "Writer 01",
        "Examiner A",
        "письмо",
        "Probable",
        "letter",
    ):
        assert secret not in stored
    with pytest.raises(WriterIdError, match="blind copy"):
        suspects.move_pages(copy_of(case), ["K1.1"], None)


def test_merging_shows_where_the_two_differ():
    case = concluding(plain_case(), K1="Strong probability", K2="Elimination")
    copy = concluding(copy_of(case), K1="No conclusion", K2="Elimination")
    merged = merge_blind_review(case, copy)
    (review,) = standing_reviews(merged)
    compared = side_by_side(review.examiners_opinions, review.blind_opinions)
    assert review.agrees is False and [one.differ for one in compared] == [True, False]
    with pytest.raises(WriterIdError, match="already"):
        merge_blind_review(merged, copy)


def test_a_blind_review_agrees_only_if_it_covers_every_conclusion():
    case = concluding(plain_case(), K1="Probable", K2="Elimination")
    part = concluding(copy_of(case), K1="Probable")
    assert merge_blind_review(case, part).reviews[0].agrees is None
    assert merge_blind_review(case, concluding(part, K2="Elimination")).reviews[0].agrees


def test_conclusions_on_pages_that_have_since_changed_are_left_out():
    case = concluding(plain_case(), K1="Probable", K2="Elimination")
    copy = concluding(copy_of(case), K1="Probable", K2="Elimination")
    (review,) = merge_blind_review(suspects.remove_pages(case, ["K1.2"]), copy).reviews
    assert [one.subject_id for one in review.blind_opinions] == ["K2"]
    assert review.agrees is None and "K1 changed" in review.notes


def test_only_this_cases_finished_copy_is_merged_and_only_after_the_examiner_concluded():
    case = plain_case()
    copy = concluding(copy_of(case), K1="Probable")
    for mine, theirs, cause in (
        (case, copy, "your own conclusions"),
        (concluding(case, K1="Probable"), copy_of(case), "no conclusion"),
        (concluding(plain_case(), K1="Probable"), copy, "another case"),
        (case, case, "whole case"),
    ):
        with pytest.raises(WriterIdError, match=cause):
            merge_blind_review(mine, theirs)
