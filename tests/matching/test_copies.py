import itertools

import cv2
import numpy as np
import pytest

from tests.matching import forging
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.normalise import normalise
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.matching.copies import closeness, coincidence, is_copy
from writerid_gui.matching.sketch import Sketch
from writerid_gui.scans import Page


def sketch(grey):
    return Sketch.of(normalise(Page(grey), Adjustments()))


@pytest.fixture(scope="module")
def pages(demo_pages):
    return [forging.read(path) for path in demo_pages["Writer 07"]]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("way", forging.WAYS)
def test_a_page_made_from_an_exemplar_coincides_with_that_one_alone(pages, way, rng):
    made = sketch(way(pages[0], rng))
    assert coincidence(made, sketch(pages[0])).share > 0.3
    assert coincidence(made, sketch(pages[1])) is None


def test_a_writers_own_pages_do_not(demo_pages):
    for paths in list(demo_pages.values())[:6]:
        sketches = [sketch(forging.read(path)) for path in paths]
        assert not any(itertools.starmap(coincidence, itertools.permutations(sketches, 2)))


def test_a_pasted_phrase_is_placed_on_both_pages(pages):
    source, host = pages[:2]
    rows, columns = np.nonzero(source < 128)
    top, left = rows.min(), columns.min()
    phrase = cv2.resize(source[top : top + 100, left : left + 400], None, fx=1.2, fy=1.1)
    made = np.pad(host, ((0, 200), (0, 0)), constant_values=255)
    made[len(host) : len(host) + 110, 100:580] = phrase
    found = coincidence(sketch(made), Sketch.from_bytes(sketch(source).to_bytes()))
    place = found.places[0]
    assert place.known == pytest.approx((top, left, top + 100, left + 400), abs=45)
    assert place.questioned == pytest.approx((len(host), 100, len(host) + 110, 580), abs=50)
    assert 0.02 < found.share < 0.3 and not found.is_whole


def test_a_crop_is_the_same_writing_whichever_is_asked_about(pages, rng):
    whole, crop = sketch(pages[0]), sketch(forging.cropped(pages[0], rng))
    assert is_copy(whole, crop) and is_copy(crop, whole)
    found = coincidence(crop, whole)
    assert found.share > 0.8 > 0.4 > found.known_share


def test_a_stored_sketch_gives_the_same_finding(pages, rng):
    both = sketch(forging.pasted(pages[0], rng)), sketch(pages[0])
    assert coincidence(*both) == coincidence(*(Sketch.from_bytes(one.to_bytes()) for one in both))


def test_shared_ruling_is_no_coincidence():
    ruled = np.zeros((400, 1500), bool)
    for row in range(20, 400, 60):
        ruled[row : row + 3, 10:-10] = True
    assert coincidence(Sketch.of_ink(ruled), Sketch.of_ink(ruled), thorough=True) is None


@pytest.mark.parametrize("turn", [0, 50, 170])
def test_lifted_ink_is_found_at_any_angle(pages, turn):
    first, second = sorted(forging.cut_words(pages[0]), key=lambda word: -word.shape[1])[:2]
    moved = forging.warped(first, forging.turning(turn) @ np.diag([1.5, 1.2]))
    copy, original, other = (Sketch.of_ink(one < 128) for one in (moved, first, second))
    assert coincidence(copy, original, thorough=True).is_whole
    assert closeness(copy, original) > 1 > closeness(copy, other)


@pytest.mark.parametrize("specks", [0, 1])
def test_a_mask_without_writing_is_refused(specks):
    with pytest.raises(NoHandwritingError):
        Sketch.of_ink(np.pad(np.full((2, 2), specks, bool), 9))
