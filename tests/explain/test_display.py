import numpy as np
from skimage.measure import points_in_poly

from writerid_gui.engine.samples import prepare
from writerid_gui.explain.display import Coded
from writerid_gui.scans import Page
from writerid_gui.workflows.find import find, index_words


def test_writing_that_runs_its_own_way_is_shown_and_found_where_it_lies(letter):
    grey = letter.page.pixels.min(axis=2)
    pixels = np.full((1300, 2500), np.median(grey), np.uint8)
    pixels[: len(grey), :2000] = grey
    pixels[50:1250, 2200:2450] = np.rot90(grey[225:475, 90:1290])
    sample = prepare(Page(pixels))
    writing = sample.handwriting
    assert writing.blocks
    coded = Coded(writing, 15, 3)
    codes, spine = coded.image().codes, writing.strokes.spine[::40]
    for *_, area in coded.blocks:
        first, last = coded.canvas.in_frame(np.array([(s.start + 1, s.stop - 1) for s in area]).T)
        own = writing.on_page(spine)[((spine > first) & (spine < last)).all(axis=1)]
        outlined = [points_in_poly(own, outline) for outline in coded.outlines(area)]
        assert not len(own) or np.any(outlined, axis=0).all()
    aside = writing.points[writing.points[:, 1] > 2200]
    assert (codes[tuple((aside * codes.shape / pixels.shape).astype(int).T)] > 0).mean() > 0.9
    page = index_words(sample)
    assert any(hit.box[1] > 2200 for hit in find(page, (361, 114, 447, 244), [page], top=5))
