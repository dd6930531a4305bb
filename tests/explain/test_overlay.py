import cv2
import numpy as np
import pytest

from tests.matching import forging
from writerid_gui.errors import NoHandwritingError
from writerid_gui.explain.superimposing import Piece, in_two_colours, superimposed

PHRASE = (100, 480, 205, 1130)


def piece(sample, box):
    return Piece(sample.page.pixels, box, sample.handwriting)


@pytest.mark.parametrize(("turn", "zoom"), [(5, 0.7), (-30, 1.3), (180, 1), (92, 0.9)])
def test_a_pasted_copy_is_fitted_and_flagged(letter, turn, zoom):
    top, left, bottom, right = PHRASE
    matrix = cv2.getRotationMatrix2D((325, 52), turn, zoom) + np.array([(0, 0, 175), (0, 0, 448)])
    crop = letter.page.pixels[top:bottom, left:right]
    copy = cv2.warpAffine(crop, matrix, (1000, 1000), borderValue=crop[0, 0].tolist())
    both = superimposed(piece(letter, PHRASE), Piece(copy, (0, 0, 1000, 1000), None))
    assert both.alignment.verdict == "too exact"
    assert both.alignment.zoom == pytest.approx(1 / zoom, rel=0.02)
    assert both.upper[both.lower > 200].mean() > 170
    assert both.moved(25, 0, 0, 1)[both.lower > 200].mean() < 100


def test_a_stretched_copy_across_a_line_and_print_is_flagged(letter):
    top, left, bottom, right = PHRASE
    crop = letter.page.pixels[top:bottom, left:right]
    grey = crop.min(axis=2) if crop.ndim == 3 else crop
    white = cv2.divide(grey, np.full_like(grey, np.median(grey)), scale=255)
    wide = cv2.resize(white, None, fx=1.2, fy=1)
    copy = forging.pasted_on_a_form(wide, np.random.default_rng(1))
    both = superimposed(piece(letter, PHRASE), Piece(copy, (0, 0, *copy.shape), None))
    assert both.alignment.verdict == "too exact"
    assert both.upper[both.lower > 200].mean() > 150


def test_other_words_by_the_same_hand_are_not(letter):
    both = superimposed(piece(letter, PHRASE), piece(letter, (240, 300, 340, 950)))
    assert both.alignment.verdict == "separate"


def test_a_letter_or_two_can_coincide_by_chance(letter):
    box = (361, 114, 447, 200)
    assert superimposed(piece(letter, box), piece(letter, box)).alignment.verdict == "too little"


@pytest.mark.parametrize("box", [(0, 0, 60, 300), (120, 700, 121, 701), (9000, 0, 9100, 100)])
def test_a_box_without_writing_is_refused(letter, box):
    with pytest.raises(NoHandwritingError):
        superimposed(piece(letter, PHRASE), piece(letter, box))


def test_colours_darken_where_both_have_ink():
    lower, upper = np.uint8([[0, 255, 0, 255]]), np.uint8([[0, 0, 255, 255]])
    paper, blue, orange, both = in_two_colours(lower, upper)[0].tolist()
    assert paper == [255] * 3 and blue[2] > blue[0] and orange[0] > orange[2] and max(both) < 60
    assert in_two_colours(lower, upper, 0)[0, 2].tolist() == paper
