import math

import pytest

from writerid_gui.evidence.observations import Manner, observed
from writerid_gui.notes.observations import LEANS, SIZE, WIDTH


def manner(degrees=0, width=1, millimetres=3):
    return Manner(math.tan(math.radians(degrees)), math.log(width) / 2, millimetres)


@pytest.mark.parametrize(
    ("questioned", "said"),
    [
        (manner(11, 1.29, 3.8), ()),
        (manner(-28), (LEANS(degrees=-28),)),
        (manner(13), (LEANS(degrees=13),)),
        (manner(width=0.7), (WIDTH(times=0.7),)),
        (manner(millimetres=6), (SIZE(times=2.0),)),
        (manner(20, 1.4, 1.5), (LEANS(degrees=20), WIDTH(times=1.4), SIZE(times=0.5))),
    ],
)
def test_only_a_notable_difference_is_observed(questioned, said):
    assert observed(questioned, 100, [manner()]) == said


def test_a_backhand_is_said_to_lean_back():
    (note,) = observed(manner(-8), 100, [manner(20)])
    assert "leans 28° further back than the exemplars" in note


def test_it_must_differ_from_every_exemplar_and_is_told_against_their_middle():
    assert not observed(manner(30, 2, 9), 100, [manner(), manner(25, 1.9, 8)])
    assert observed(manner(30), 100, [manner(), manner(4), manner(15)]) == (LEANS(degrees=26),)


def test_exemplars_on_both_sides_of_it_are_no_difference():
    known = [manner(-15, 0.7, 2), manner(15, 1.4, 4.5)]
    assert not observed(manner(), 100, known)


def test_nothing_is_observed_without_the_means():
    assert observed(manner(30), 20, [manner()]) and not observed(manner(30), 19, [manner()])
    assert not observed(manner(30), 100, [])
    assert not observed(manner(millimetres=None), 100, [manner()])
    assert not observed(manner(millimetres=9), 100, [manner(millimetres=None)])
