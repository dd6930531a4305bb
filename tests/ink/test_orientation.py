import numpy as np
import pytest

from tests.ink.sheets import read
from writerid_gui import api
from writerid_gui.ink.level import turned
from writerid_gui.ink.strokes import Strokes
from writerid_gui.ink.way_up import glance, quarter_turned


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_turning_a_neighbourhood_is_turning_the_page(written, quarters):
    strokes, degrees = read(written).strokes, 90 * quarters
    page = Strokes(turned(strokes.spine, degrees), turned(strokes.normals, degrees), strokes.step)
    predicted = quarter_turned(glance(strokes, 31))[quarters]
    assert (predicted * glance(page, 31)).sum(axis=1).min() > 1.9


@pytest.mark.parametrize("axis", [0, 1])
def test_an_unknown_script_is_left_as_it_lies_and_tried_both_ways(written, axis):
    handwriting = read(np.flip(written, axis))
    assert abs(handwriting.preparation.rotation) < 5
    assert not handwriting.surely_upright


@pytest.mark.parametrize(
    "pattern", ["handwriting/hebrew/pages/*", "documents/japanese-vertical.png"]
)
def test_upright_pages_in_other_scripts_are_not_turned(shared, pattern):
    pages = [api.read_page(path).pixels for path in shared.glob(pattern)]
    assert max(abs(read(pixels).preparation.rotation) for pixels in pages) < 5


def test_a_script_that_lies_on_its_side_is_levelled(shared):
    page = api.read_page(shared / "handwriting/hebrew/pages/0.jpg").pixels
    assert abs(read(np.rot90(page)).preparation.rotation) == pytest.approx(90, abs=5)


def test_a_signatures_long_strokes_do_not_tilt_the_lines_above_it(shared):
    page = api.read_page(shared / "handwriting/wills/pages/AN_0021-1.jpg").pixels
    assert abs(read(page).preparation.rotation) < 5
