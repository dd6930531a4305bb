import cv2
import numpy as np
import pytest

from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.preparation import Adjustments, Region
from writerid_gui.scans import Page
from writerid_gui.studies.signatures.lifting import find_signatures
from writerid_gui.studies.signatures.measuring import measure_signature
from writerid_gui.studies.signatures.pen_path import follow


def drawn(*lines, shape=(300, 600), width=5):
    ink = np.zeros(shape, np.uint8)
    for line in lines:
        cv2.polylines(ink, [np.int32(16 * np.array(line))], False, 255, width, cv2.LINE_AA, 4)
    return ink


def loops(wobble=0.0):
    turns = np.linspace(0, 8 * np.pi, 1500)
    reach = 70 + wobble * np.sin(22 * turns)
    return np.c_[100 + 16 * turns - 0.6 * reach * np.sin(turns), 150 + reach * np.cos(turns)]


def lifted(ink, dpi=300):
    (signature,) = find_signatures(Page(245 - (0.8 * ink).astype(np.uint8), dpi))
    return signature


def test_strokes_are_followed_through_a_crossing():
    ink = drawn([(50, 50), (350, 250)], [(50, 250), (350, 50)])
    path = follow((ink > 127).view(np.uint8), ink)
    assert np.diff(path.starts) == pytest.approx([361, 361], abs=8)
    assert path.free_ends.all()


def test_a_sheet_gives_each_specimen_without_its_box_or_heading(specimens):
    assert [one.box[1] > 1000 for one in specimens] == [False, True] * 4
    assert all(35 < measure_signature(one)["Length"] < 50 for one in specimens)


@pytest.mark.parametrize("grey", [False, True])
def test_a_signature_is_lifted_from_its_line_and_caption(pages, grey):
    pixels = pages["genuine"].pixels
    (signature,) = find_signatures(Page(pixels[..., 0].copy() if grey else pixels, 300))
    blue = pixels[..., 2].astype(int) - pixels[..., 0] > 40
    left, top, width, height = cv2.boundingRect(blue.view(np.uint8))
    assert signature.box == pytest.approx((top, left, top + height, left + width), abs=14)
    assert signature.mask.sum() == pytest.approx(blue.sum(), rel=0.25)
    assert signature.line is not None


def test_the_angle_is_to_the_printed_line_however_the_page_lay(pages):
    pixels = pages["genuine"].pixels
    turn = cv2.getRotationMatrix2D((900, 550), 4, 1)
    askew = cv2.warpAffine(pixels, turn, (1800, 1100), borderMode=cv2.BORDER_REPLICATE)
    level, turned = (measure_signature(find_signatures(Page(p, 300))[0]) for p in (pixels, askew))
    assert turned["Angle"] == pytest.approx(level["Angle"], abs=1)
    assert turned["Length"] == pytest.approx(level["Length"], abs=1)


def test_a_straight_flourish_is_not_taken_for_ruling():
    flourish = [(150, 262), (450, 232)]
    with_it, without = lifted(drawn(loops(), flourish)), lifted(drawn(loops()))
    longer, shorter = (len(one.path.points) / one.zoom for one in (with_it, without))
    assert longer - shorter == pytest.approx(300, abs=25)


@pytest.mark.parametrize(
    "frame",
    [
        [[(60, 110), (60, 240), (540, 240), (540, 110)]],
        [[(60, 70), (62, 230)]],
    ],
    ids=["short sides", "edge of a crop"],
)
def test_what_is_left_of_a_printed_box_is_no_stroke(frame):
    found = lifted(np.maximum(drawn(loops()), drawn(*frame, width=3)))
    assert found.box == pytest.approx(lifted(drawn(loops())).box, abs=3)


def test_an_upright_first_stroke_is_no_side_of_a_box():
    stem = np.c_[60 + 4 * np.sin(np.linspace(0, 3, 50)), np.linspace(70, 230, 50)]
    assert lifted(drawn(loops(), stem)).box[1] < 62


def test_ink_that_lies_on_the_printed_line_is_not_measured(pages):
    (signature,) = find_signatures(pages["genuine"])
    on_the_line = np.abs(signature.path.points[:, 0] - signature.line) < 1.5
    assert on_the_line.any() and not signature.path.alone[on_the_line].any()


def test_each_box_of_the_examiners_holds_one_signature(sheet, specimens):
    regions = tuple(Region.from_box(np.add(one.box, (-9, -9, 9, 9))) for one in specimens[:2])
    found = find_signatures(sheet, Adjustments(regions))
    assert [one.box for one in found] == [one.box for one in specimens[:2]]


def test_blank_paper_and_print_alone_have_no_signature(pages):
    for pixels in (np.full((400, 400), 240, np.uint8), pages["genuine"].pixels[:520]):
        with pytest.raises(NoHandwritingError, match="No signature was found"):
            find_signatures(Page(pixels))


def test_measurements_are_true_and_need_a_believable_scale():
    ink = drawn(loops())
    found = measure_signature(lifted(ink))
    assert found["Height"] == pytest.approx(146 * 25.4 / 300, abs=0.3)
    assert (found["Strokes"], found["Pen lifts"], found["Tapering"]) == (1, 0, 0)
    assert measure_signature(lifted(ink, dpi=72))["Height"] is None
    leaning = drawn(loops() @ np.array([(1, 0), (-0.4, 1)]) + (60, 0))
    assert measure_signature(lifted(leaning))["Slant"] > found["Slant"] + 12


def test_tremor_lifts_patching_and_tapering_are_found_where_they_are():
    fluent, shaky = lifted(drawn(loops())).quality, lifted(drawn(loops(wobble=2))).quality
    assert shaky.tremor > 2 * fluent.tremor
    assert shaky.trembling().mean() > 0.2 > 0.02 > fluent.trembling().mean()
    assert not (len(fluent.lifts()) or fluent.patching().any() or fluent.tapering().any())

    line = loops()
    assert len(lifted(drawn(line[:420], line[432:])).quality.lifts()) == 1
    gone_over = np.maximum(0.7 * drawn(line), drawn(line[380:470], width=7))
    assert lifted(gone_over).quality.patching().sum() > 25
    fading = drawn(line) * np.interp(np.arange(600), (480, 505), (1, 0.3))
    assert sorted(lifted(fading).quality.tapering()) == [False, True]
