"""Pair features of made-up samples, with results worked by hand.

Each quarter of a sample is half a unit of its hand, and a unit of its own text along an axis that
nothing else has. So the whole is (2 hand + four texts) / √8, and its likeness to itself is 1/2.
"""

from dataclasses import astuple
from itertools import count

import numpy as np
import pytest

from writerid_gui.arrays import unit
from writerid_gui.features.descriptor import LENGTH, SHAPE_LENGTH
from writerid_gui.features.levels import Levels
from writerid_gui.features.symmetry import PARTS
from writerid_gui.matching.kinds import KindAxes
from writerid_gui.matching.likeness import Pair, Population, Profile, usual_self_likeness
from writerid_gui.matching.whitened import RIDGE, Whitening

NO_ROWS = np.arange(0)
_unused_axes = count()


def new_axis():
    """A unit vector with as much in each part, and at right angles to every earlier one."""
    parts = np.zeros((PARTS, SHAPE_LENGTH // PARTS), np.float32)
    parts[:, next(_unused_axes)] = PARTS**-0.5
    return parts.ravel()


def in_first_part(vector):
    return vector * (np.arange(SHAPE_LENGTH) < SHAPE_LENGTH // PARTS)


ANN, BOB, COMMON, SCRIPT, LATIN = (new_axis() for _ in range(5))
STEADIED = 2 / 3 * 0.5 + 1 / 3 * (0.4 * 2 / 3)
"""A hundred letters' likeness to itself: two thirds as measured, and a third what is usual."""


def page(*hands):
    """Its whole and its quarters, from one hand or from each quarter's."""
    quarters = np.array([hand / 2 + new_axis() for hand in hands * (4 // len(hands))])
    return np.vstack([unit(quarters.sum(axis=0)), quarters])


def profile(*hands, letters=100, quality=1, quartered=True):
    return Profile.pooled(page(*hands)[None], np.array([letters]), np.array([quality]), quartered)


def rows(*shapes):
    return Levels.of(np.pad(np.array(shapes, np.float32), ((0, 0), (0, LENGTH - SHAPE_LENGTH))))


def population(*pages, usual_latin=0):
    kinds = KindAxes(("script",), SCRIPT[None], LATIN, usual_latin)
    background = Whitening.fit(rows(COMMON))
    whitening = Whitening.fit(rows(COMMON), rows(*pages)) if pages else background
    return Population(whitening, background, kinds)


def features(questioned, known, among=None, without=NO_ROWS):
    among = among or population()
    return among.features([Pair(*among.regressed([questioned, known]), without)])[0]


def test_two_pages_in_one_hand_and_in_two():
    own, other = (features(profile(ANN), profile(hand, quartered=False)) for hand in (ANN, BOB))
    assert astuple(own) == pytest.approx((0.5, STEADIED, 0, 0, 0, 0, 50, 1), abs=1e-5)
    assert astuple(other) == pytest.approx((0, STEADIED, 0, 0, 0, 0, 50, 1), abs=1e-5)


@pytest.mark.parametrize(("letters", "usual"), [(0, 0), (50, 0.2), (150, 0.3)])
def test_a_longer_text_is_more_like_itself(letters, usual):
    assert usual_self_likeness(letters) == pytest.approx(usual)


def test_the_amount_is_of_legible_letters_and_follows_the_shorter_side():
    found = features(profile(ANN, letters=60, quality=0.5), profile(ANN, letters=120))
    assert found.amount == pytest.approx(1 / (1 / 30 + 1 / 120))
    assert found.quality == 0.5


def test_pages_pool_by_their_length():
    pages = np.array([page(ANN), page(BOB)])
    pooled = Profile.pooled(pages, np.array([160.0, 40]), np.array([1, 0.5]), quartered=False)
    assert (len(pooled.vectors), pooled.letters, pooled.quality) == (3, 200, 0.9)
    assert pooled.vectors[0] @ ANN == pytest.approx(2 * pooled.vectors[0] @ BOB)


def test_what_the_background_holds_is_no_likeness():
    """The ridge leaves a share `left` of it, against the texts' 4 and its own 2²."""
    left = RIDGE / (RIDGE + 1 / PARTS)
    found = features(profile(COMMON), profile(COMMON))
    assert found.likeness == pytest.approx(left / (left + 1), abs=1e-5)


def test_a_blemish_that_a_mirror_keeps_is_no_likeness():
    jitter = 3 * in_first_part(new_axis())
    shared = features(profile(ANN + jitter), profile(BOB + jitter))
    assert (shared.likeness, shared.difference) == pytest.approx((0, 0), abs=1e-5)
    assert features(profile(ANN + jitter), profile(ANN)).difference > 0.9


def test_likeness_in_half_the_page_is_worth_no_more_than_chance_unevenness():
    for hands in [(ANN, ANN, BOB, BOB), (ANN, BOB, BOB, ANN)]:
        assert features(profile(*hands), profile(ANN)).likeness == pytest.approx(0.04, abs=1e-5)


@pytest.mark.parametrize(("share", "is_near"), [(0.68, False), (0.72, True)])
def test_a_page_that_may_be_in_the_known_hand_is_kept_out_of_the_population(share, is_near):
    cosine = share * STEADIED * 2**0.5
    among = population(cosine * ANN + (1 - cosine**2) ** 0.5 * new_axis())
    found = features(profile(ANN), profile(ANN), among)
    assert (found.likeness == pytest.approx(0.5, abs=1e-5)) == is_near
    assert (found.known_explained > 0.01) == (found.questioned_explained > 0.01) == (not is_near)


def test_leaving_out_a_page_is_as_if_it_had_never_been_fitted():
    pages = [unit(ANN + BOB + 5 * new_axis()), unit(ANN - BOB + 4 * new_axis()), BOB]
    pair = profile(ANN + BOB), profile(ANN, quartered=False)
    left_out = features(*pair, population(*pages), without=np.array([2]))
    never = features(*pair, population(pages[0], pages[2]))
    assert astuple(left_out) == pytest.approx(astuple(never), abs=1e-5)
    assert left_out.likeness != pytest.approx(features(*pair, population(*pages)).likeness)


def test_a_page_left_out_for_every_pair_is_as_one_that_each_leaves_out():
    """The last page is near the known writing too, and the pair names the first again."""
    among = population(unit(ANN + BOB + 5 * new_axis()), unit(ANN - BOB + 4 * new_axis()), ANN)
    pair, every_row = (profile(ANN + BOB), profile(ANN, quartered=False)), np.array([1, 2, 3])
    by_each = features(*pair, among, without=every_row)
    for_all = features(*pair, among.without(every_row[[0, 2]]), without=every_row[:2])
    assert astuple(for_all) == pytest.approx(astuple(by_each), abs=1e-5)


def test_a_script_on_one_side_is_a_difference_and_on_both_is_unfamiliar():
    """The whole lies 0.6 / √(4 + 4 (1 + 0.3²)) along the axis, and a long text would 1.16 times
    as far, squared.
    """
    place = 0.6 / 8.36**0.5 * 1.16**0.5
    greek, other_greek = (profile(hand + 0.3 * SCRIPT) for hand in (ANN, BOB))
    both, one = features(greek, other_greek), features(greek, profile(ANN))
    assert (both.unfamiliarity, both.difference) == pytest.approx((place / 2, 0), abs=1e-5)
    noise = (0.05**2 + 0.6 * 2 / 100) ** 0.5
    difference = (place / 1.5 - noise) / 0.15
    assert (one.unfamiliarity, one.difference) == pytest.approx((0, difference), abs=1e-5)


def test_writing_that_points_away_from_small_latin_letters_is_unfamiliar():
    among = population(usual_latin=0.3)
    assert features(profile(ANN), profile(BOB), among).unfamiliarity == pytest.approx(0.15)
    assert features(profile(LATIN), profile(LATIN), among).unfamiliarity == 0
