"""The model on literal inputs, with results worked by hand. Nothing here is fitted."""

import math
from dataclasses import replace

import pytest

from writerid_gui.evidence.calibration import Calibration, inputs, least_to_stand_out
from writerid_gui.matching.likeness import PairFeatures

PAIR = PairFeatures(
    likeness=0.2,
    self_likeness=0.16,
    unfamiliarity=0.1,
    known_explained=0.02,
    questioned_explained=0.06,
    difference=0.25,
    amount=50,
    quality=1,
)
USUAL = replace(PAIR, unfamiliarity=0, known_explained=0, difference=0)
MODEL = Calibration(
    weights=(-2, 6, 10, -1, -4, 0.4, -1, 0.8),
    bounds={
        "usual": ((-1, 2), (-1.4, 2.4), (-2, 3), (-3, 4)),
        "unfamiliar": ((-1, 1), (-1, 1), (-1, 2), (-4, 2)),
        "different": ((0, 0), (0, 0), (-0.4, 1), (-0.4, 1)),
        "poor": ((0, 1), (-1, 2), (-1, 2.2), (-1, 2.2)),
    },
    chance=(-1.5, 1.25),
    writers=10,
)


def test_inputs():
    assert inputs(PAIR) == pytest.approx((1, 0.5, 0.08, math.log(0.64), 0.03, 0.25, 0.75, 0.25))
    faint = replace(PAIR, likeness=-0.02, known_explained=0.5, questioned_explained=0.5)
    assert inputs(faint) == pytest.approx((1, -0.05, -0.02, math.log(0.64), 0, 1, 1, 0.25))


def test_the_terms_add_up_to_the_ratio():
    working = MODEL.weigh(PAIR)
    assert working.terms == {
        "base": -2,
        "likeness": 3.8,
        "self_likeness": 0.446,
        "unfamiliarity": -0.12,
        "collection": -0.65,
        "difference": 0.2,
    }
    assert working.log10_lr == working.unbounded == 1.676


def test_the_ratio_follows_from_the_features_as_they_are_printed():
    assert MODEL.weigh(replace(PAIR, likeness=0.20004)) == MODEL.weigh(PAIR)


@pytest.mark.parametrize(("likeness", "ratio"), [(0.9, 3), (-0.3, -2)])
def test_no_ratio_passes_its_bounds(likeness, ratio):
    working = MODEL.weigh(replace(USUAL, likeness=likeness))
    assert working.log10_lr == ratio and abs(working.unbounded) > 5


@pytest.mark.parametrize(
    ("amount", "bounds"),
    [
        (2, (-0.5, 1)),
        (8, (-1, 2)),
        (20, (-1.4, 2.4)),
        (math.sqrt(20 * 50), (-1.7, 2.7)),
        (50, (-2, 3)),
        (math.sqrt(50 * 120), (-2.5, 3.5)),
        (120, (-3, 4)),
        (5000, (-3, 4)),
    ],
)
def test_bounds_widen_with_the_amount_of_writing(amount, bounds):
    assert MODEL.bounds_for(replace(USUAL, amount=amount)) == bounds


@pytest.mark.parametrize(
    ("kind", "bounds"),
    [
        ({"unfamiliarity": 0.1}, (-1.5, 2.5)),
        ({"unfamiliarity": 0.9}, (-1, 2)),
        ({"unfamiliarity": 0.2, "known_explained": 0.04}, (-1.5, 2.5)),
        ({"unfamiliarity": 0.9, "known_explained": 0.08}, (-2, 3)),
        ({"quality": 0.75}, (-1.5, 2.6)),
        ({"quality": 0.06}, (-1, 2.2)),
        ({"difference": 1}, (-0.4, 1)),
        ({"unfamiliarity": 0.2, "difference": 0.6}, (-1, 1.8)),
        ({"unfamiliarity": 0.2, "amount": 120}, (-3, 2)),
    ],
)
def test_each_bound_is_the_tightest_that_the_pairs_kinds_give(kind, bounds):
    assert MODEL.bounds_for(replace(USUAL, **kind)) == bounds


@pytest.mark.parametrize(("searched", "ratio"), [(0, 20), (1, 20), (8, 40), (1000, 200)])
def test_standing_out_needs_more_among_more(searched, ratio):
    assert 10 ** least_to_stand_out(searched) == pytest.approx(ratio)


def test_no_more_are_expected_by_chance_than_were_searched():
    assert MODEL.expected_by_chance(2, 500) == pytest.approx(0.05)
    assert MODEL.expected_by_chance(-3, 500) == 500
