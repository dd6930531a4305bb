import numpy as np
import pytest

from writerid_gui.features.levels import Levels


@pytest.mark.parametrize("rows", [1, 4, 7])
@pytest.mark.parametrize("count", [1, 2, 3, 40])
def test_whole_numbers_multiply_as_the_vectors_that_they_stand_for(rows, count):
    draw = np.random.default_rng(0)
    held = Levels(draw.integers(-63, 64, (rows, 50), np.int8), draw.random(rows, np.float32))
    vectors, weights = draw.random((count, 50), np.float32), draw.random((count, rows))
    plain = held.levels * held.steps[:, None].astype(np.float64)
    np.testing.assert_allclose(held.products(vectors), vectors @ plain.T, atol=1e-3)
    tails = vectors[:, 30:]
    np.testing.assert_allclose(held.products(tails, 30), tails @ plain[:, 30:].T, atol=1e-3)
    np.testing.assert_allclose(
        held.sums(weights, slice(10, 40)), weights @ plain[:, 10:40], atol=1e-3
    )
