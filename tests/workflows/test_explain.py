from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import KDTree

from writerid_gui import api
from writerid_gui.engine.samples import cut


def explained(collection, path, method="strokes"):
    sample = api.prepare(api.read_page(path))
    result = api.search(collection, sample, method=method)
    first = result.candidates[0]
    known = api.known_sample(collection, first.page_ids[0])
    return sample, first, api.explain(collection, sample, result, first, known)


@pytest.mark.parametrize("method", ["strokes", "ml-lpq"])
def test_strokes_and_blocks_add_up_to_the_real_score(demo_collection, questioned, method):
    _, first, why = explained(demo_collection, questioned["photo"][0], method)
    assert why.score == pytest.approx(first.score, abs=1e-3)
    assert abs(why.heat.baseline) < 0.2 * why.score
    for level in range(1, 5):
        blocks = [block for block in why.blocks if block.level == level]
        assert len(blocks) == level**2
        total = sum(block.contribution for block in blocks) + why.heat.baseline
        assert total == pytest.approx(why.score, abs=0.01)


@pytest.mark.parametrize("name", ["letter", "photo", "line"])
def test_the_heat_map_is_faithful(demo_collection, questioned, name):
    """Removing the third of the strokes that the picture marks most costs more than any third
    taken at random, which costs more than the third that it marks least.
    """
    sample, first, why = explained(demo_collection, questioned[name][0])
    handwriting, image = sample.handwriting, why.heat.image
    pixels = (handwriting.points * image.shape / handwriting.page_shape).astype(int)
    points = handwriting.strokes.spine
    patch = KDTree(points[::40]).query(points)[1]
    warmth = np.bincount(patch, image[pixels[:, 0], pixels[:, 1]]) / np.bincount(patch)

    def score_without(order):
        kept = ~np.isin(patch, order[: len(order) // 3])
        rest = handwriting.strokes.only(kept)
        thinned = replace(sample, handwriting=replace(handwriting, strokes=rest))
        found = api.search(demo_collection, thinned, top=20, journal=False).candidates
        return next(c.score for c in found if c.writer == first.writer)

    rng = np.random.default_rng(0)
    at_random = [score_without(rng.permutation(len(warmth))) for _ in range(5)]
    assert score_without(np.argsort(-warmth)) < min(at_random)
    assert score_without(np.argsort(warmth)) > np.mean(at_random)


def test_letterforms_and_codes_lie_on_the_original_ink(demo_collection, questioned):
    sample, _, why = explained(demo_collection, questioned["letter"][0])
    assert len(why.pairs) == 12
    assert all((cut(sample.page, pair.questioned, 0) < 128).mean() > 0.03 for pair in why.pairs)
    codes = why.questioned_codes.codes
    rows, columns = (
        (sample.handwriting.points * codes.shape / sample.handwriting.page_shape).astype(int).T
    )
    assert (codes[rows, columns] > 0).mean() > 0.95
    assert (codes > 0).mean() < 0.5
