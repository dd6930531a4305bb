import numpy as np

from writerid_gui import api


def test_a_line_up_the_margin_is_kept(questioned):
    grey = api.read_page(questioned["letter"][0]).pixels.min(axis=2)
    pixels = np.full((1300, 2500), np.median(grey), np.uint8)
    pixels[: len(grey), :2000] = grey
    pixels[50:1250, 2300:2430] = np.rot90(grey[345:475, 90:1290])
    assert api.prepare(api.Page(pixels)).handwriting.blocks
