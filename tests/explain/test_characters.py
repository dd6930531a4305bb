import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from writerid_gui import api
from writerid_gui.explain.finding.characters import characters
from writerid_gui.resources import RESOURCES


def read(*lines):
    """In a font that the network never saw, boxed and brushed in so that it counts as writing."""
    image, font = Image.new("L", (1500, 420), 255), RESOURCES / "fonts" / "NotoSans-Regular.ttf"
    for row, line in enumerate(lines):
        for column, character in enumerate(line):
            place = 60 + 52 * column, 60 + 110 * row
            ImageDraw.Draw(image).text(place, character, 0, ImageFont.truetype(font, 56))
    everything = api.Brush(((210, 0), (210, 1500)), 420)
    adjustments = api.Adjustments(rotation=0.0, brushes=(everything,))
    return characters(api.prepare(api.Page(np.array(image)), adjustments).handwriting)


@pytest.mark.parametrize(
    "lines", [("4058  2703  96", "3690  8524"), ("BOSTON  HARD", "PLUM  FOXY")]
)
def test_a_ring_is_read_by_the_company_that_it_keeps(lines):
    assert "".join(one.name for one in read(*lines)) == "".join(lines).replace(" ", "")


def test_running_writing_gives_few(samples):
    assert len(characters(samples["letter"].handwriting)) < 0.05 * samples["letter"].letters
