from dataclasses import replace

import pytest

from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.case import Case
from writerid_gui.casework.chart import Instance, Reading, Row
from writerid_gui.casework.chart_columns import columns_of, shown_instances
from writerid_gui.casework.chart_readings import reading_text
from writerid_gui.casework.pages import CasePage, Exemplar, Item, Suspect
from writerid_gui.explain.cutting import Form

AT = edits.RowAt(0, 0)


def instance(source, left):
    return Instance(source, Form((0, left, 9, left + 9), (), (4, left), 0, 5))


@pytest.fixture
def case():
    pages = [CasePage(str(number), "page.png") for number in range(3)]
    suspects = tuple(Suspect(f"K{n}", "S", (Exemplar(f"K{n}.1", pages[n]),)) for n in (1, 2))
    row = Row(tuple(map(instance, ("Q1", "K1.1", "Q1", "K2.1", "Q1"), range(5))), suggested=True)
    return edits.add_rows(Case(items=(Item("Q1", pages[0]),), suspects=suspects), 0, [row])


def lefts(case):
    shown = shown_instances(case.charting.charts[0], columns_of(case))
    return [one.form.box[1] for one in shown]


def test_an_instance_moves_only_within_its_cell(case):
    assert lefts(edits.move_instance(case, AT, instance("Q1", 0).spot, 9)) == [2, 4, 0, 1, 3]
    assert edits.move_instance(case, AT, instance("K1.1", 1).spot, -1) is case


def test_a_rejected_instance_can_be_taken_back(case):
    wrong = instance("K1.1", 1)
    case = edits.reject(case, AT, wrong.spot)
    assert 1 not in lefts(case) and AT.of(case).rejected == (wrong.spot,)
    case = edits.accept(case, AT, [wrong])
    assert 1 in lefts(case) and not AT.of(case).rejected


def test_a_tag_is_for_one_suspect_and_ends_the_suggestion(case):
    case = edits.toggle_tag(edits.toggle_tag(case, AT, "K1", "likeness"), AT, "K2", "difference")
    assert not AT.of(case).suggested
    assert AT.of(edits.toggle_tag(case, AT, "K1", "likeness")).tags == {"K2": "difference"}


def test_instances_follow_their_page_and_are_hidden_without_it(case):
    assert lefts(replace(case, suspects=case.suspects[1:])) == [0, 2, 4, 3]
    moved = edits.with_page_renamed(edits.toggle_tag(case, AT, "K2", "likeness"), "K1.1", "K2.1")
    assert [len(column.cell(AT.of(moved))) for column in columns_of(moved)] == [3, 0, 2]
    assert not AT.of(moved).tags


def test_readings_get_free_names(case):
    for _ in range(2):
        case = edits.with_reading(case, "Q1", [(0, 0), (0, 1)])
    case = edits.with_reading(edits.remove_reading(case, 0), "Q1", [(0, 0), (0, 1)])
    assert [one.name for one in case.charting.readings] == ["Length 2", "Length 1"]


@pytest.mark.parametrize(
    ("points", "dpi", "rotation", "text"),
    [
        (((0, 0), (0, 300)), 300, 0, "25.4 mm at 0°"),
        (((30, 0), (0, 30)), None, 10, "42 px at 55°"),
        (((0, 0), (0, 9), (0, 0), (9, -9)), None, 0, "135.0°"),
        (((0, 9), (0, 0), (9, -9), (0, 0)), None, 0, "135.0°"),
        (((0, 9), (0, 0), (0, 0), (9, 9)), None, 33, "45.0°"),
    ],
)
def test_what_a_reading_says(points, dpi, rotation, text):
    assert reading_text(Reading("", "Q1", points), dpi, rotation) == text
