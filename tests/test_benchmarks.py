"""The workings of the benchmarks, on which every published figure rests."""

import pytest

from tests.benchmarks.figures.hands import judged
from tests.benchmarks.figures.piles import pairs
from tests.benchmarks.figures.tables import markdown, with_table
from tests.benchmarks.mixed_pages import Cutting
from writerid_gui import api


def test_a_table_replaces_only_the_one_with_its_headings():
    table = markdown([{"Set": "a", "Top-1": 100.0, "Missed": None}])
    assert table == "| Set | Top-1 | Missed |\n|---|---|---|\n| a | 100 | – |\n"
    other = "Text\n\n| Set | Top-1 |\n|---|---|\n| a | 1 |\n\n"
    old = "| Set | Top-1 | Missed |\n|---|---|---|\n| b | 2 | 3 |\n| c | 4 | 5 |\n"
    assert with_table(f"{other}{old}\nMore\n", table) == f"{other}{table}\nMore\n"
    with pytest.raises(ValueError, match="0 tables"):
        with_table(other, table)


def test_pages_that_stand_alone_are_not_counted_as_linked(samples_by):
    same, linked = pairs([samples_by(1)[:2], samples_by(2)[:1], samples_by(3)[:1]])
    assert same.sum() == 1 and linked.tolist() == same.tolist()


def test_a_hand_that_is_not_told_apart_is_not_counted_as_found(questioned):
    page = api.prepare(api.read_page(questioned["letter"][0]))
    ink = page.handwriting.analysed.mask
    boxes = [word.box for word in page.handwriting.words]
    words = [Cutting(ink[top:low, left:right], top, left, 0) for top, left, low, right in boxes]
    assert judged([words]) == (True, True, 1)
    assert judged([words[:-4], words[-4:]]) == (False, False, (len(words) - 4) / len(words))
