import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from writerid_gui.features import packing
from writerid_gui.features.vlad import Vocabulary, pool


@given(st.integers(0, 999), st.integers(100, 400))
def test_a_packed_row_keeps_its_direction_and_amount(seed, half):
    vector, query = np.random.default_rng(seed).uniform(-1, 1, (2, 2 * half)).astype("f4")
    rows, first = packing.pack(vector, 42.5, 0.5)[None], np.arange(1)
    (back,) = packing.unpack(rows, first)
    assert back @ vector / np.linalg.norm(vector) > 0.99
    assert packing.letters_and_quality(rows, first).tolist() == [[42.5], [0.5]]
    np.testing.assert_allclose(packing.products(rows, first, query), [back @ query], atol=3e-4)


def test_pooling_sums_unit_residuals_for_the_three_nearest_words():
    signs = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)], "f4")
    words = signs * np.array([4, 3], "f4")
    vocabulary = Vocabulary(np.eye(2, dtype="f4"), np.zeros(2, "f4"), words, signs)
    pooled = pool(np.array([(4, 1)], "f4"), vocabulary, np.array([1]), 2)
    assert not pooled.by_part[0].any()
    assert pooled.nearest.tolist() == [[0, 2, 1]]
    expected = [(0, -1), (0.6 * 4 / 17**0.5, -0.6 / 17**0.5), (0, 0.6), (0, 0)]
    np.testing.assert_allclose(pooled.sums, expected, atol=1e-6)
