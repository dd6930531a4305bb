import numpy as np

from writerid_gui.engine.samples import prepare
from writerid_gui.explain.display import Coded
from writerid_gui.scans import Page
from writerid_gui.workflows.find import find, index_words


def test_writing_that_runs_its_own_way_is_shown_and_found_where_it_lies(letter):
    grey = letter.page.pixels.min(axis=2)
    pixels = np.full((1300, 2500), np.median(grey), np.uint8)
    pixels[: len(grey), :2000] = grey
    pixels[50:1250, 2300:2430] = np.rot90(grey[345:475, 90:1290])
    sample = prepare(Page(pixels))
    writing = sample.handwriting
    assert writing.blocks
    codes = Coded(writing, 15, 1).image().codes
    aside = writing.points[writing.points[:, 1] > 2200]
    assert (codes[tuple((aside * codes.shape / pixels.shape).astype(int).T)] > 0).mean() > 0.9
    page = index_words(sample)
    assert any(hit.box[1] > 2200 for hit in find(page, (361, 114, 447, 244), [page], top=5))
