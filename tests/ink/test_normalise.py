import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.benchmarks.conditions import CONDITIONS, printed
from tests.ink.sheets import cover, read, share_analysed, vector
from writerid_gui.errors import NoHandwritingError, WriterIdError
from writerid_gui.ink.normalise import normalise
from writerid_gui.ink.preparation import Adjustments, Region
from writerid_gui.ink.ruling import without_ruling
from writerid_gui.ink.strokes import Strokes, mirrored
from writerid_gui.scans import Page


@pytest.mark.parametrize(
    ("condition", "stages"),
    [
        ("pencil", set()),
        ("on_a_desk", {"Pictures", "Perspective"}),
        ("stamped", {"Print"}),
        ("stained", {"Stains"}),
        ("photocopied", {"Pictures"}),
        ("in_a_form", {"Ruling", "Print"}),
    ],
)
def test_what_is_not_handwriting_goes_in_a_named_stage(written, condition, stages):
    clean, spoiled = read(written), read(CONDITIONS[condition](written, np.random.default_rng(1)))
    assert stages <= {step.name for step in spoiled.preparation.steps}
    assert stages - {"Perspective"} <= {layer.name for layer in spoiled.stages if layer.mask.any()}
    assert spoiled.preparation.letters == pytest.approx(clean.preparation.letters, rel=0.2)
    assert vector(spoiled) @ vector(clean) > 0.55


@pytest.mark.parametrize("degrees", [7, -25, 90, 180, 264])
def test_a_turned_page_is_turned_back(written, degrees):
    turned = Image.fromarray(written).rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=255)
    found = read(np.array(turned)).preparation.rotation - read(written).preparation.rotation
    assert abs((found + degrees + 180) % 360 - 180) < 0.7


@pytest.mark.parametrize("zoom", [0.5, 1.5, 2.5])
def test_size_is_judged_from_the_writing(written, zoom):
    scaled = read(cv2.resize(written, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    expected = zoom * read(written).preparation.letter_size
    assert scaled.preparation.letter_size == pytest.approx(expected, rel=0.1)


def test_a_negative_reads_as_its_positive(written):
    assert vector(read(~written)) @ vector(read(written)) > 0.95


def test_a_tag_serves_the_ruler_only_if_plausible_and_never_the_match(written):
    readings = [read(written, dpi) for dpi in (300, 72, 1200, None)]
    assert [r.preparation.dpi for r in readings] == [300, None, None, None]
    assert all(np.array_equal(vector(r), vector(readings[0])) for r in readings)


def test_the_examiner_overrides_scale_rotation_and_region(written):
    rows, columns = written.shape
    regions = (
        Region.from_box((0, 0, rows, columns // 2)),
        Region.from_box((0, 0, rows // 2, columns), include=False),
    )
    handwriting = normalise(Page(written, 72), Adjustments(regions, 180, 290))
    preparation = handwriting.preparation
    assert (preparation.rotation, preparation.dpi, preparation.dpi_source) == (180, 290, "examiner")
    assert handwriting.points[:, 0].min() > rows / 2 - 3
    assert handwriting.points[:, 1].max() < columns / 2 + 3


def test_points_map_back_onto_the_ink(written):
    page = np.ascontiguousarray(np.rot90(written))
    rows, columns = np.rint(read(page).points).astype(int).T
    assert (page[rows, columns] < 190).mean() > 0.9


@pytest.mark.parametrize(
    ("pixels", "cause"),
    [
        (np.full((500, 700), 255), "blank"),
        (np.random.default_rng(0).normal(200, 9, (500, 700)), "blank"),
        (np.zeros((4, 900)), "too small"),
        (printed(), "machine print"),
        (np.vstack([printed()] * 9), "machine print"),
    ],
)
def test_pages_without_handwriting_are_refused_with_the_cause(pixels, cause):
    with pytest.raises(NoHandwritingError, match=cause):
        read(pixels.astype(np.uint8))


def test_writing_copied_twice_onto_a_sheet_is_not_print(written):
    twice = np.vstack([written, written])
    assert share_analysed(read(twice), cover(twice)) > 0.99


def test_little_writing_is_warned_of(written):
    whole = read(written)
    word = Region.from_box(whole.box_on_page(whole.strokes.excerpt(9, 0.5).spine))
    assert not whole.preparation.warnings
    assert "little writing" in read(written, regions=(word,)).preparation.warnings[0]


@pytest.mark.parametrize("adjustments", [{"dpi": 0}, {"dpi": np.nan}, {"rotation": np.inf}])
def test_senseless_overrides_are_refused(written, adjustments):
    with pytest.raises(WriterIdError, match=r"dpi|ordinary numbers"):
        normalise(Page(written), Adjustments(**adjustments))


@settings(max_examples=60)
@given(st.integers(0, 9999), st.integers(1, 400), st.integers(1, 700), st.integers(1, 40))
def test_any_picture_is_read_or_refused(seed, rows, columns, grain):
    rng = np.random.default_rng(seed)
    coarse = rng.integers(0, 256, (rows // grain + 1, columns // grain + 1, 3), np.uint8)
    picture = cv2.resize(coarse, (columns, rows))
    picture = [picture, picture[..., 0], np.uint8(255) * (picture[..., 0] > seed % 200)][seed % 3]
    try:
        handwriting = read(picture)
    except NoHandwritingError:
        return
    assert np.linalg.norm(vector(handwriting)) == pytest.approx(1, abs=1e-3)


def test_ruling_goes_and_the_stroke_that_crosses_it_stays():
    stroke = np.zeros((60, 400), np.uint8)
    stroke[15:45, 200:204] = 1
    ruled = stroke.copy()
    ruled[30:32] = 1
    unruled, lines = without_ruling(ruled, 255 * ruled)
    assert lines == 1
    assert np.array_equal(unruled, stroke)


def test_half_turning_a_neighbourhood_is_turning_the_page(written):
    strokes = read(written).strokes
    at = strokes.spread(200)
    predicted = mirrored(strokes.neighbourhoods(at, 6.0), True, True)
    assert (predicted * strokes.upside_down().neighbourhoods(at, 6.0)).sum(axis=1).min() > 0.97


def test_a_straight_edge_fills_one_direction_of_the_middle_rows():
    spine = np.column_stack([np.zeros(100), np.arange(100)]).astype("f4")
    edge = Strokes(spine, np.tile(np.float32([1, 0]), (100, 1)), 1.0)
    shares = edge.neighbourhoods(np.array([50]), 4.0).reshape(4, 4, 8) ** 2
    np.testing.assert_allclose(shares[1:3, :, 2], 0.12, atol=0.02)
    assert shares[..., 2].sum() == pytest.approx(1, abs=1e-3)
