"""A guess may split one person in two, or ask. It never makes one writer of two people."""

from pathlib import Path

import pytest

from writerid_gui.workflows.enrolment.guessing import guess_writers

ROOT = Path("/known")


def guessed(names, guess="auto", root=ROOT):
    return list(guess_writers({root / f"{name}.png": root for name in names}, guess).values())


TWO_PEOPLE = [
    ("Case 17 - Smith", "Case 17 - Jones"),
    ("17_Smith_1", "17_Jones_1"),
    ("Дело 17 - Иванов", "Дело 17 - Петров"),
    ("17_王", "17_李"),
    ("Case 17 - Suspect 1", "Case 17 - Suspect 2"),
    ("Case 17 - A", "Case 17 - B"),
    ("Case_17", "Case_18"),
    ("Smith_J", "Smith_A"),
    ("Suspect_A", "Suspect_B"),
    ("letter_1", "letter_2"),
    ("2020-01-02 Smith", "2020-03-04 Jones"),
    ("2020-01-02", "2020-03-04"),
    ("20200102_1", "20200102_2"),
    ("02.01.2020 Smith", "02.01.2020 Jones"),
    ("2 Jan 2020_1", "2 Jan 2020_2"),
    ("2020_Smith", "2020_Jones"),
    ("AD78_0002-0", "AD78_0003-1"),
    ("Case17/Smith/1", "Case17/Jones/2"),
    ("Writers/Smith/1", "Writers/Jones/1"),
    ("Case17/Smith", "Case17/Jones"),
    ("Operation Heron/Smith/1", "Operation Heron/Jones/1"),
    ("Leeds/001/a", "Leeds/002/a"),
    ("Leeds/Writer 1/a", "Leeds/Writer 2/a"),
    ("2020-01-02/1", "2020-01-02/2"),
    ("IMG_0001", "IMG_0002"),
    ("scan_1", "scan_2", "Smith/1"),
    ("1", "2", "Smith/1", "Jones/1"),
    ("1-1", "1-2", "Smith/a"),
]


@pytest.mark.parametrize("names", TWO_PEOPLE)
def test_two_people_are_kept_apart_or_asked_about(names):
    one, other, *_ = guessed(names)
    assert one.writer != other.writer or (one.doubt and other.doubt)


@pytest.mark.parametrize(
    ("names", "writer"),
    [
        (("0001-1-cropped", "0001-2-cropped", "0001-3"), "0001"),
        (("w0001_s01_pLND_r01", "w0001_s02_pWOZ_r01"), "w0001"),
        (("01_1_631", "01_2_281", "02_1_632"), "01"),
        (("w07_a", "w07_b"), "w07"),
        (("007_letter", "007_diary p2"), "007"),
        (("Smith_1", "Smith-p2", "Smith (3)", "Smith"), "Smith"),
        (("Smith_a", "Smith_b"), "Smith"),
        (("May_1", "May_2"), "May"),
        (("Smith_1", "Smith_2", "Jones/1"), "Smith"),
        (("Smith/diary/1", "Smith/letters 2019/1", "Smith/shopping list", "Smith/2020/1"), "Smith"),
        (("Writer 07/bank/1", "Writer 07/school/1"), "Writer 07"),
        (("K1/1", "K1/2"), "K1"),
    ],
)
def test_one_persons_files_need_no_question(names, writer):
    found = guessed(names)
    assert [one.writer for one in found[:2]] == [writer] * 2
    assert not any(one.doubt for one in found)


def test_loose_files_are_doubted_and_the_folders_beside_them_are_not():
    assert [bool(one.doubt) for one in guessed(["001", "Smith/001"])] == [True, False]
    assert [bool(one.doubt) for one in guessed(["IMG_1", "Smith_1"], root=Path("/Leeds"))] == [1, 0]


@pytest.mark.parametrize(
    ("guess", "names", "writers"),
    [
        ("whole-names", ["Case 17 - Smith_2", "Case 17"], ["Case 17 - Smith", "Case 17"]),
        ("whole-names", ["2020-01-02 Smith (2)", "2020-01-02"], ["Smith", "2020-01-02"]),
        ("whole-names", ["Suspect 1", "Suspect 2_1"], ["Suspect 1", "Suspect 2"]),
        ("inner-folders", ["Case17/Smith/1", "Jones/1"], ["Case17/Smith", "Jones"]),
        ("folders", ["Smith/bank/1", "Smith/school/1"], ["Smith", "Smith"]),
        ("folders", ["Item 4/1", "Item 4/2"], ["Item 4", "Item 4"]),
        ("names", ["0001_bank", "0001_school"], ["0001", "0001"]),
    ],
)
def test_a_chosen_rule_settles_it(guess, names, writers):
    assert guessed(names, guess) == [(writer, "") for writer in writers]


@pytest.mark.parametrize(
    ("guess", "names"),
    [
        ("names", ["Case 17 - Smith", "Case 17 - Jones"]),
        ("names", ["2020-01-02 Smith", "2020-01-03 Jones"]),
        ("folders", ["Case17/Smith/1", "Case17/Jones/1"]),
    ],
)
def test_a_chosen_rule_that_is_plainly_misled_still_stops(guess, names):
    assert all(one.doubt for one in guessed(names, guess))
