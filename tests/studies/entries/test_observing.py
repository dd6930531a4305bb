import cv2
import numpy as np
import pytest

from tests.benchmarks import entries as benchmark
from tests.studies.entries.inked import OTHER_BLUE, infrared, page_with, writing
from writerid_gui import api
from writerid_gui.studies.entries import dividing, wording
from writerid_gui.studies.entries.observing import Observation, Observed, observe
from writerid_gui.studies.entries.registering import laid_on, register
from writerid_gui.studies.entries.views import COLOUR_VIEWS, InkView


def observed(pixels, layers=(), divide=dividing.rows):
    sample = api.prepare(api.Page(pixels))
    return observe(sample, divide(sample.handwriting), layers)


def on_added_words(box):
    top, left, bottom, right = writing()[1]
    return top < (box[0] + box[2]) / 2 < bottom and left < (box[1] + box[3]) / 2 < right


def test_one_pen_gives_no_observation_even_in_uneven_light():
    pixels = page_with()
    shade = np.linspace((1, 1, 1), (0.75, 0.7, 0.6), pixels.shape[1])
    for page in (pixels, (pixels * shade).astype(np.uint8)):
        found = observed(page)
        assert found.measurable and found.in_colour and not found.observations


@pytest.mark.parametrize(
    ("change", "aspect", "way"),
    [({"ink": OTHER_BLUE}, "ink", "greener"), ({"broader": True}, "pen", "broader")],
)
def test_added_words_are_pointed_out_with_how_they_differ(change, aspect, way):
    (one,) = (o for o in observed(page_with(**change)).observations if o.aspect != "hand")
    assert (one.entry, one.aspect, one.whole) == (2, aspect, False) and way in one.ways
    assert all(map(on_added_words, one.boxes))


def test_a_boxed_entry_differs_as_a_whole():
    boxed = [dividing.PageEntry("Q1a", (api.Region.from_box(writing()[1]),))]
    found = observed(page_with(OTHER_BLUE), divide=lambda _: boxed)
    assert [(one.entry, one.whole) for one in found.observations] == [(0, True)]


def test_what_could_not_be_compared_is_said():
    grey = observed(cv2.cvtColor(page_with(OTHER_BLUE), cv2.COLOR_RGB2GRAY))
    assert not grey.in_colour and not any(one.aspect == "ink" for one in grey.observations)
    top, left, bottom, _ = writing()[1]
    few = observed(page_with()[top - 8 : bottom + 8, left - 8 : left + 400].copy())
    said = wording.finding([dividing.PageEntry("Row 1", ())] * len(few.letters), few)
    assert not few.measurable and "too little" in said and "No entry" not in said


def test_many_entries_that_differ_are_counted():
    entries = [dividing.PageEntry(f"Field {n}", ()) for n in range(20)]

    def said(*places):
        found = tuple(Observation(place, "ink", (), True) for place in places)
        return wording.finding(entries, Observed(found, (5,) * 20, True, True))

    assert said(1, 2).endswith(": Field 1 and Field 2.")
    assert said(*range(8), None).endswith(": 8 of the 20 entries, and other writing.")


def test_wide_gaps_part_fields():
    pixels = page_with()
    spaced = np.hstack([pixels, np.full_like(pixels[:, :300], (246, 243, 235)), pixels])
    handwriting = api.prepare(api.Page(spaced)).handwriting
    assert len(dividing.fields(handwriting)) == 2 * len(dividing.rows(handwriting))


@pytest.mark.parametrize("glowing", [False, True])
def test_a_layer_is_registered_and_parts_inks_of_one_colour(glowing):
    pixels, image = page_with(), 255 - infrared() if glowing else infrared()
    layer = laid_on(pixels.shape, image, register(pixels, image))
    assert abs(np.corrcoef(layer[0].ravel(), pixels[..., 0].ravel())[0, 1]) > 0.9
    (one,) = observed(pixels, [layer]).observations
    assert (one.aspect, one.ways) == ("layer", ("darker" if glowing else "lighter",))
    assert all(map(on_added_words, one.boxes))


def test_another_page_is_not_registered(demo_pages):
    for other in (api.read_page(demo_pages["Writer 07"][1]).pixels, np.full((90, 90), 9, np.uint8)):
        with pytest.raises(api.WriterIdError, match="could not be laid"):
            register(page_with(), other)


def test_the_views_part_the_two_inks():
    sample, (cover, _, added) = api.prepare(api.Page(page_with(OTHER_BLUE))), writing()
    own, rest = (cover > 0.8) & added, (cover > 0.8) & ~added
    picks = tuple(tuple(np.argwhere(ink)[ink.sum() // 2].tolist()) for ink in (own, rest))
    kept = InkView("deconvolved", picks).of(sample)
    assert np.median(kept[own]) < 140 and np.median(kept[rest]) > 240
    vividness = np.ptp(InkView("stretch").of(sample), axis=2)
    assert np.median(vividness[own]) > 100 and np.median(vividness[rest]) < 25
    for name in COLOUR_VIEWS.keys() - {"deconvolved", "stretch"}:
        assert InkView(name).of(sample).shape == cover.shape
    for wrong, cause in (((picks[0], picks[0]), "one hue"), ((picks[0], (1, 1)), "no ink")):
        with pytest.raises(api.WriterIdError, match=cause):
            InkView("deconvolved", wrong).of(sample)


def test_real_words_in_another_blue_pen(shared):
    page, donor = (
        benchmark.sample_of(shared / "handwriting" / "cvl" / "pages" / f"{name}-cropped.jpg")
        for name in ("0004-2", "0014-1")
    )
    jpeg, box = benchmark.pasted(page, donor, 3, np.random.default_rng(0))
    middles, _ = benchmark.pointed_out(jpeg)
    assert len(middles) and ((middles >= box[:2]) & (middles <= box[2:])).all()
    assert not len(benchmark.pointed_out(benchmark.as_jpeg(page.page.pixels))[0])


@pytest.mark.parametrize("pitch", [34, 110], ids=["in words", "in boxes"])
def test_one_digit_in_another_ink_is_found_among_a_few(pitch):
    pixels = np.full((500, 1600, 3), 245, np.uint8)
    for row, line in enumerate(("4250 83967 52", "98 3560 247 38")):
        for column, digit in enumerate(line):
            ink = (60, 55, 55) if (row, column) == (1, 3) else (70, 70, 170)
            place = 30 + pitch * column, 150 + 200 * row
            cv2.putText(pixels, digit, place, cv2.FONT_HERSHEY_SIMPLEX, 1.8, ink, 1, cv2.LINE_AA)
    everything = api.Adjustments(rotation=0.0, brushes=(api.Brush(((250, 0), (250, 1600)), 500),))
    sample = api.prepare(api.Page(pixels), everything)
    found = observe(sample, dividing.rows(sample.handwriting))
    ((_, left, _, right),) = (b for o in found.observations if o.aspect == "ink" for b in o.boxes)
    assert left < 45 + 3 * pitch < right < left + 80


def test_a_forms_ticks_are_not_in_another_hand(shared):
    sample = api.prepare(api.read_page(shared / "documents/comb-form.jpg"))
    entries = dividing.fields(sample.handwriting)
    found = observe(sample, entries)
    assert all(found.letters[one.entry] >= 4 for one in found.observations if one.aspect == "hand")
    assert max(bottom - top for top, _, bottom, _ in (one.box for one in entries)) < 100
