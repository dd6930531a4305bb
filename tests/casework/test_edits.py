"""Items, exemplars, opinions and the history that their edits leave."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.casework.making import full_case, page, plain_case
from writerid_gui.casework import describing, items, suspects
from writerid_gui.casework.case import Case
from writerid_gui.casework.history import ExemplarCheck, by_whom
from writerid_gui.casework.pages import PinnedPair
from writerid_gui.casework.scale import meaning, terms
from writerid_gui.engine.methods import method_version
from writerid_gui.errors import WriterIdError
from writerid_gui.ink.preparation import Adjustments, Region
from writerid_gui.store.documents import from_json, to_json

BOX = (0, 0, 50, 50)


def test_passages_follow_their_page_and_keep_what_it_leaves_out():
    stamp, first, second = (Region.from_box((n, 0, n + 9, 9), n > 0) for n in range(3))
    case = plain_case()
    adjusted = replace(case.item("Q1").source, adjustments=Adjustments((stamp,), rotation=90))
    case = items.read_as(case, "Q1", "turn", adjusted)
    case = items.with_passage(items.with_passage(case, "Q1", first), "Q1a", second)
    assert [item.id for item in case.items] == ["Q1", "Q1a", "Q1b", "Q2"]
    assert case.item("Q1b").source.adjustments == Adjustments((second, stamp), rotation=90)
    assert case.item("Q1b").source.is_page(case.item("Q1").source)


def test_a_moved_exemplar_keeps_its_particulars_and_takes_a_new_id():
    case = suspects.describe_exemplars(plain_case(), ["K1.2"], "exhibit", "7")
    case = suspects.move_pages(case, ["K1.2"], "K2")
    assert [(one.id, one.exhibit) for one in case.suspect("K2").exemplars] == [
        ("K2.1", ""),
        ("K2.2", "7"),
    ]
    case = suspects.move_pages(case, ["K2.2"], None)
    assert (case.items[-1].id, case.items[-1].exhibit, case.items[-1].source) == (
        "Q3",
        "7",
        page(4),
    )
    assert [(one.old, one.new) for one in case.log if one.what.startswith("Moved")] == [
        ("K1.2", "K2.2"),
        ("K2.2", "Q3"),
    ]


def test_a_result_survives_a_renaming_but_not_a_change_of_pages():
    case = suspects.rename_suspect(full_case("0" * 64), "K1", "  Ann   Lee ")
    case = suspects.describe_exemplars(case, ["K1.1"], "date", "May 2020")
    assert case.suspect("K1").label == "Ann Lee" and list(case.current_comparisons("Q1")) == ["K1"]
    check = ExemplarCheck(case.suspect("K1").samples, (0,), "a withdrawn method")
    assert not case.with_run(check).current_check(case.suspect("K1"))
    case = case.with_run(replace(check, method_version=method_version("strokes")))
    assert [one.id for one in case.odd_exemplars(case.suspect("K1"))] == ["K1.1"]
    case = suspects.with_exemplars(case, "K1", [page(9)])
    assert not case.current_comparisons("Q1") and not case.odd_exemplars(case.suspect("K1"))


def test_a_pinned_pair_goes_with_its_page():
    case = items.pin(plain_case(), "Q1", PinnedPair("Ann", page(4), BOX, BOX))
    moved = suspects.move_pages(case, ["K1.2"], "K2")
    assert moved.owner(moved.item("Q1").pairs[0].known).label == "Bob"
    assert not suspects.remove_pages(case, ["K1.2"]).item("Q1").pairs


@pytest.mark.parametrize(
    ("name", "subject", "term", "printed"),
    [
        ("de Vries", "K1", "Probable", "de Vries (K1) probably wrote Q1"),
        ("Ann", "K1", "Probably did not", "Ann (K1) probably did not write Q1"),
        ("Ann", "K1", "Strong probability", "there is a strong probability that Ann (K1) wrote Q1"),
        ("Ann", "Q2", "Probably did not", "the writer of Q2 probably did not write Q1"),
    ],
)
def test_every_conclusion_is_led_by_its_term(name, subject, term, printed):
    case = plain_case()
    case = case.with_suspect(replace(case.suspect("K1"), label=name))
    case = describing.set_opinion(case, "Q1", subject, conclusion=term)
    assert describing.as_sentence(case, *describing.concluded(case)) == f"{term}: {printed}."


def test_one_suspect_wrote_it_and_another_is_eliminated():
    case = describing.set_opinion(plain_case(), "Q1", "K2", conclusion="Elimination")
    case = describing.set_opinion(case, "Q1", "K1", conclusion="Identification")
    case = describing.set_opinion(case, "Q2", "Q1", conclusion="Probable")
    assert [describing.in_words(case, one) for one in describing.concluded(case)] == [
        "Ann (K1) wrote Q1",
        "Bob (K2) did not write Q1",
        "the writer of Q1 probably wrote Q2",
    ]
    assert case.opinion("Q1", "Q2").conclusion == "Probable"
    assert [one.subject_id for one in suspects.remove_suspect(case, "K1").opinions] == ["K2", "Q1"]
    assert not items.remove_item(case, "Q1").opinions


@pytest.mark.parametrize(
    ("subject", "term"), [("Q1", "Probable"), ("K9", "Probable"), ("K1", "Sure")]
)
def test_an_opinion_needs_a_subject_and_a_term_of_the_scale(subject, term):
    with pytest.raises(WriterIdError):
        describing.set_opinion(plain_case(), "Q1", subject, conclusion=term)


def test_the_history_has_old_and_new_values_and_the_examiners_name():
    case = plain_case()
    for term in ("Strong probability", "Elimination"):
        case = describing.set_opinion(case, "Q1", "K1", conclusion=term)
    for typed in ("S", "Sl", "Slant"):
        case = describing.set_opinion(case, "Q1", "K1", reasons=typed)
    assert [(one.what, one.old, one.new) for one in case.log[-2:]] == [
        ("Q1 and K1: conclusion", "Strong probability", "Elimination"),
        ("Q1 and K1: reasons", "", "Slant"),
    ]
    assert by_whom(case.log[-1]) == f"Examiner A ({case.log[-1].user})"


def test_the_history_says_how_the_ink_was_overridden():
    case = plain_case()
    darker = replace(case.item("Q1").source, adjustments=Adjustments(threshold=0.2))
    change = items.read_as(case, "Q1", "move the threshold", darker).log[-1]
    assert (change.old, change.new) == ("as scanned", "threshold moved to +0.20")


def test_a_laboratorys_scale_is_kept_once_a_case_has_concluded():
    own = "Support = the findings support that {writer} wrote {item}.\nInconclusive"
    case = describing.set_opinion(
        describing.adopt_scale(plain_case(), own), "Q1", "K1", conclusion="Support"
    )
    assert describing.adopt_scale(case, "Yes; No") == case
    assert meaning(own, "Support", "{item}", "Q1") == "the findings support that {item} wrote Q1"
    assert "whether Ann wrote Q1" in meaning(own, "Inconclusive", "Ann", "Q1")


@pytest.mark.parametrize(
    "scale", ["", "Yes", "Yes; Yes", "Yes = it is so; No", "= {writer} {item}; No"]
)
def test_a_faulty_scale_is_refused(scale):
    with pytest.raises(WriterIdError):
        terms(scale)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 99), st.integers(0, 99)), max_size=25))
def test_any_edits_leave_a_sound_case_in_which_no_id_returns(steps):
    case = before = plain_case()
    meant = {}
    for number, (kind, first, second) in enumerate(steps, 10):
        if not (case.items and case.suspects):
            break
        ids = list(case.labelled_pages())
        item, page_id = case.items[first % len(case.items)].id, ids[first % len(ids)]
        suspect, earlier = case.suspects[second % len(case.suspects)].id, case
        match kind:
            case 0:
                case = items.with_items(case, [page(number)])
            case 1:
                case = suspects.with_suspect(case, "Cy", [page(number)])
            case 2:
                case = suspects.move_pages(case, [page_id], suspect if second % 3 else None)
            case 3:
                case = suspects.remove_pages(case, [page_id])
            case 4:
                case = suspects.remove_suspect(case, suspect)
            case 5:
                case = items.with_passage(case, item, Region.from_box((number, 0, 99, 99)))
            case 6:
                case = describing.set_opinion(case, item, suspect, conclusion="Probable")
            case 7:
                case = case.back_to(before)
        before = earlier
        for one, source in case.labelled_pages().items():
            assert meant.setdefault(one, source) == source
        assert case.log[: len(earlier.log)] == earlier.log
        assert all(describing.in_words(case, opinion) for opinion in describing.concluded(case))
    assert from_json(to_json(case), Case, "The case") == case


def test_a_semicolon_within_a_meaning_makes_no_term():
    scale = "Yes = {writer} wrote {item}; no doubt remains\nNo;"
    assert terms(scale) == {"Yes": "{writer} wrote {item}; no doubt remains", "No": ""}
    assert list(terms("Yes; No\n")) == ["Yes", "No"]


def test_a_date_follows_its_page_into_a_passage_and_to_another_card():
    case = items.describe_items(plain_case(), ["Q1"], "date", "spring 1998")
    assert items.with_passage(case, "Q1").item("Q1a").date == "spring 1998"
    case = suspects.move_pages(case, ["Q1"], "K2")
    assert case.exemplar("K2.2")[1].date == "spring 1998"
    assert suspects.move_pages(case, ["K2.2"], None).item("Q3").date == "spring 1998"
