from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.benchmarks.lpq import scipy_codes
from writerid_gui.features.lpq import block_histograms, lpq_codes

# A generated image, and the codes that Ojansivu and Heikkilä's own implementation gives for it.
REFERENCE = Path(__file__).with_name("lpq-reference")


@pytest.mark.parametrize("path", sorted(REFERENCE.glob("window*.png")), ids=lambda path: path.stem)
def test_codes_match_the_reference_implementation(path):
    window, kind = path.stem.removeprefix("window").split("-")
    image = np.array(Image.open(REFERENCE / "input.png"))
    codes = lpq_codes(image, int(window), decorrelate=kind == "decorrelated")
    assert (codes == np.array(Image.open(path))).mean() >= 0.999


@given(st.integers(9, 40), st.integers(9, 300), st.sampled_from([3, 5, 9]), st.integers(0, 99))
def test_codes_match_plain_convolution_across_tiles_and_flat_stretches(rows, columns, window, seed):
    image = np.random.default_rng(seed).integers(0, 256, (rows, columns), np.uint8)
    image[seed % rows : seed % rows + 14] = seed
    assert (lpq_codes(image, window) != scipy_codes(image, window)).sum() <= 1


def test_flat_paper_has_code_zero():
    assert not lpq_codes(np.full((30, 200), 217, np.uint8), 7).any()


@pytest.mark.parametrize(
    ("shape", "window", "named"), [((9, 9), 4, "window"), ((5, 9), 7, "image")]
)
def test_errors_name_the_argument(shape, window, named):
    with pytest.raises(ValueError, match=named):
        lpq_codes(np.zeros(shape, np.uint8), window)


def test_block_histograms_go_level_by_level_and_skip_blank_paper():
    codes = np.array([[1, 1, 2, 0], [1, 1, 0, 0], [0, 0, 3, 3], [0, 0, 3, 1]], np.uint8)
    histograms = block_histograms(codes, 2)
    expected = [[0, 5 / 9, 1 / 9, 3 / 9], [0, 1, 0, 0], [0, 0, 1, 0], [0] * 4, [0, 0.25, 0, 0.75]]
    np.testing.assert_allclose(histograms[:, :4], expected, atol=1e-7)
    assert block_histograms(codes, 4).shape == (1 + 4 + 9 + 16, 256)
