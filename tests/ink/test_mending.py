import cv2
import numpy as np
import pytest
from PIL import Image

from tests.ink.sheets import BLACK, BLUE, cover, likeness, read, sheet, steps
from writerid_gui.ink.fax import in_register
from writerid_gui.ink.pose import downstroke_size
from writerid_gui.ink.preparation import MENDING
from writerid_gui.ink.screens import is_dithered, screen_of
from writerid_gui.ink.strokes import Strokes
from writerid_gui.scans import read_page


def shaken(ink, end=(12, 6)):
    path = cv2.line(np.zeros((13, 13), np.float32), (12 - end[0], 12 - end[1]), end, 1)
    return cv2.filter2D(ink, -1, path / path.sum())


def shaken_aslant(ink):
    return shaken(ink, (9, 12))


def defocused(ink):
    return cv2.GaussianBlur(ink, (0, 0), 3.0)


def skipping(ink):
    rng = np.random.default_rng(0)
    dry = cv2.resize(rng.standard_normal(np.array(ink.shape) // 7, "f4"), ink.shape[::-1])
    return ink * (dry < 0.55)


def with_hairlines(ink):
    downstrokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((9, 1), np.uint8))
    return np.maximum(0.27 * ink, downstrokes)


def marker(ink):
    return cv2.dilate(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9)))


@pytest.mark.parametrize(
    ("fault", "step"),
    [
        (shaken, "Blur"),
        (shaken_aslant, "Blur"),
        (defocused, "Blur"),
        (skipping, "Gaps"),
        (with_hairlines, "Hairlines"),
        (marker, "Marker"),
    ],
)
def test_mending_brings_the_writing_nearer_to_what_was_written(written, fault, step):
    page = sheet((fault(cover(written)), BLUE))
    mended, left = read(page), read(page, undone=MENDING)
    assert step in steps(mended)
    assert likeness(mended, read(written)) > likeness(left, read(written)) + 0.02


@pytest.mark.parametrize(
    ("fault", "told"),
    [(shaken, "camera shook"), (defocused, "focus"), (skipping, "broken"), (marker, "thick")],
)
def test_a_fault_lowers_the_quality_and_the_examiner_is_told_what_to_ask_for(written, fault, told):
    preparation = read(sheet((fault(cover(written)), BLACK))).preparation
    assert preparation.quality < 0.85
    assert any(told in warning and "Ask for" in warning for warning in preparation.warnings)


def test_a_printed_patterns_period_is_not_taken_for_a_shake(written):
    rows, columns = np.indices(written.shape)
    lattice = ((rows + 25 * np.cos(columns / 33)) % 23 < 2).astype("f4")
    soft = cv2.GaussianBlur(cover(written), (1, 5), 0)
    page = sheet((lattice, (225, 170, 160)), (soft, BLUE))
    assert "Blur" not in steps(read(page))


def test_fine_strokes_that_crumbled_in_a_black_and_white_scan_are_joined_up(written):
    depth = cv2.distanceTransform((written < 128).view(np.uint8), cv2.DIST_L2, 5)
    spine = (depth > 0) & (depth >= cv2.dilate(depth, np.ones((3, 3), np.uint8)) - 0.3)
    page = np.where(spine, 0, 255).astype(np.uint8)
    mended, left = read(page), read(page, undone=MENDING)
    assert likeness(mended, read(written)) > likeness(left, read(written)) + 0.02


def test_dust_on_a_black_and_white_scan_is_not_taken_for_crumbled_strokes(written):
    dust = np.random.default_rng(0).random(written.shape) < 0.003
    assert "Gaps" not in steps(read(np.where((written < 128) | dust, 0, 255).astype(np.uint8)))


def test_dithered_paper_is_recognised_under_strokes_too_fine_to_hold_pinholes(written):
    fine = cv2.resize(written, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    dotted = Image.fromarray((fine * 0.9).astype(np.uint8)).convert("1").convert("L")
    assert is_dithered(np.asarray(dotted))
    assert not is_dithered(np.where(fine < 128, 0, 255).astype(np.uint8))


def test_a_good_page_is_left_as_it_is(written):
    handwriting = read(sheet((cover(written), BLUE)))
    assert not steps(handwriting) & set(MENDING)
    assert (handwriting.preparation.quality, handwriting.preparation.warnings) == (1, ())


def test_bare_downstrokes_give_the_size_that_their_spacing_hides(written):
    heights = np.tile([30, 30, 30, 70], 15)
    spine = np.vstack(
        [[(-row, 9 * at) for row in range(tall + 1)] for at, tall in enumerate(heights)]
    )
    marks = np.repeat(np.arange(len(heights)), heights + 1)
    minims = Strokes(spine.astype("f4"), np.zeros_like(spine, "f4"), 1.0, marks)
    assert downstroke_size(minims, judged=20) == 30
    assert downstroke_size(read(written).strokes, judged=24) is None


@pytest.mark.parametrize("writer", ["Writer 02", "Writer 05", "Writer 11"])
def test_a_markers_blobs_are_not_bridged_as_if_it_had_skipped(demo_pages, writer):
    small = cv2.resize(cv2.imread(str(demo_pages[writer][0]), 0), None, fx=0.8, fy=0.8)
    assert steps(read(sheet((marker(cover(small)), BLACK)))) & {"Gaps", "Marker"} == {"Marker"}


def test_a_broad_nib_is_taken_off_along_its_own_edge(written):
    page = cv2.erode(written, np.eye(9, dtype=np.uint8))
    mended, left = read(page), read(page, undone=MENDING)
    assert likeness(mended, read(written)) > likeness(left, read(written)) + 0.05


def test_a_faxs_slipped_lines_are_set_back_in_register():
    stems = np.tile(np.arange(300) % 20 < 6, (120, 1)).astype(np.uint8)
    stems[::3, 1] = stems[1::3, 1] = 0
    slips = np.random.default_rng(0).integers(-2, 3, len(stems))
    slipped = np.array([np.roll(line, slip) for line, slip in zip(stems, slips, strict=True)])

    def steps_between(lines):
        return np.count_nonzero(lines[1:] != lines[:-1])

    assert steps_between(in_register(slipped)) < steps_between(slipped) / 3
    assert in_register(stems) is stems


def test_an_enlarged_fax_is_smoothed(written):
    lines = cv2.resize(written, None, fx=1, fy=1 / 3, interpolation=cv2.INTER_AREA) > 190
    page = np.repeat(np.uint8(255) * lines, 3, axis=0)
    mended, left = read(page), read(page, undone=MENDING)
    assert likeness(mended, read(written)) > likeness(left, read(written)) + 0.02


def test_a_halftone_screen_is_measured_and_boxes_are_not_taken_for_one(written):
    rows, columns = np.indices(written.shape)
    dots = np.hypot((rows + columns) % 7 - 3, (rows - columns) % 7 - 3)
    screened = np.uint8(255) * (dots**2 >= 11 * cover(cv2.GaussianBlur(written, (0, 0), 1)))
    assert np.abs(screen_of(screened)) == pytest.approx((3.5, 3.5), abs=0.2)
    assert read(screened).strokes.letters == pytest.approx(read(written).strokes.letters, rel=0.2)
    assert screen_of(written) is None
    assert screen_of(np.uint8(255) * ((rows % 40 > 2) & (columns % 40 > 2))) is None


def test_an_even_slanting_hand_is_not_taken_for_a_shake(shared):
    page = read_page(shared / "handwriting/cvl-six/pages/0029_4.jpg")
    assert "Blur" not in steps(read(page.pixels))


def test_hairlines_are_followed_on_a_fine_scan_that_is_reduced(shared):
    assert "Hairlines" in steps(read(read_page(shared / "documents/cyrillic-spread.jpg").pixels))
