import cv2
import numpy as np
import pytest

from writerid_gui.engine.samples import prepare
from writerid_gui.explain.measuring import measure
from writerid_gui.explain.quantities import QUANTITIES, compared
from writerid_gui.explain.slant import lean
from writerid_gui.scans import Page


def measured(pixels):
    return measure(prepare(Page(np.ascontiguousarray(pixels))).handwriting)


def test_the_lean_of_straight_strokes_is_exact():
    normal = np.array([0.3, 1]) / np.hypot(0.3, 1)
    assert lean(np.array([normal, -normal, (1, 0)])) == pytest.approx(0.3)
    assert lean(np.array([(1.0, 0.0)])) == 0


def test_values_follow_a_shear_and_a_scaling(letter):
    pixels, before = letter.page.pixels, measure(letter.handwriting).values
    matrix = 0.8 * np.array([(1, -0.25, 250), (0, 1, 0)])
    after = measured(cv2.warpAffine(pixels, matrix, (1900, 800), borderValue=(250,) * 3)).values
    slant = np.degrees(np.arctan(np.tan(np.radians(before["slant"])) + 0.25))
    assert after["slant"] == pytest.approx(slant, abs=2)
    assert after["height"] == pytest.approx(0.8 * before["height"], rel=0.05)
    for key in ("ascenders", "width", "word_spacing", "line_spacing"):
        assert after[key] == pytest.approx(before[key], rel=0.05)


def test_guides_lie_on_the_page_and_agree_with_the_values(letter):
    found = measure(letter.handwriting)
    assert found.guides.keys() == found.values.keys() == {one.key for one in QUANTITIES}
    for key in ("word_spacing", "line_spacing", "ascenders"):
        lengths = [np.hypot(*np.subtract(*path)) for path in found.guides[key]]
        expected = found.values[key] * found.values["height"]
        assert np.median(lengths) == pytest.approx(expected, rel=0.1)


def test_one_word_has_no_spacing(letter):
    values = measured(letter.page.pixels[100:205, 670:900]).values
    assert "slant" in values and not {"word_spacing", "line_spacing", "drift"} & values.keys()


def test_millimetres_need_a_trusted_scale(letter):
    found = measure(letter.handwriting)
    rows = {
        row.quantity.key: row for row in compared({"Q1": [(found, None)], "K1": [(found, 254)]})
    }
    unknown, known = rows["height"].hands
    assert unknown is None and known.typical == pytest.approx(found.values["height"] / 10)
    assert all(hand.low < hand.typical < hand.high for hand in rows["slant"].hands)
