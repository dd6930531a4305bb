"""Pages pieced together from the demo's writers. They test the workings, and not accuracy."""

from dataclasses import replace

import numpy as np
import pytest

from tests.benchmarks.mixed_pages import CHANGES
from tests.matching import forging
from writerid_gui import api
from writerid_gui.engine.hands import several_hands

INKS = (20, 20, 20), (20, 40, 200)


def stacked(*parts):
    width = max(part.shape[1] for part in parts)
    pads = [((0, 0), (0, width - part.shape[1]), *[(0, 0)] * (part.ndim - 2)) for part in parts]
    pixels = np.vstack([np.pad(part, pad, "edge") for part, pad in zip(parts, pads, strict=True)])
    return api.prepare(api.Page(pixels)), len(parts[0])


def in_ink(grey, colour):
    cover = 1 - grey / np.float32(255)
    return (255 * (1 - cover) + np.float32(colour) * cover).astype(np.uint8)


@pytest.fixture(scope="module")
def two_hands(samples, samples_by):
    return stacked(samples["letter"].page.pixels, samples_by(3)[0].page.pixels)


def test_one_hand_is_not_split(samples_by):
    found = api.tell_hands(None, stacked(*(one.page.pixels for one in samples_by(4)[:2]))[0])
    assert [hand.rests_on for hand in found.hands] == [()]
    assert found.finding.startswith("No second hand")


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("writer", ["Writer 04", "Writer 07"])
def test_nor_is_it_split_by_size_blur_or_a_cameras_angle(demo_pages, writer, change):
    page = change(forging.read(demo_pages[writer][0]), np.random.default_rng(0))
    sample = api.prepare(api.Page(page))
    assert len(api.tell_hands(None, sample).hands) == 1 and not several_hands(sample)


def test_a_search_that_turns_the_page_keeps_the_hands_that_were_told(demo_collection, two_hands):
    found = two_hands[0]
    doubtful = replace(found.handwriting.upside_down(), surely_upright=False)
    sample = replace(found, handwriting=doubtful)
    result = api.search(demo_collection, sample, journal=False)
    assert sample.as_in(result.questioned) is not sample
    assert [one.boxes for one in result.hands] == [
        h.boxes for h in api.tell_hands(None, sample).hands
    ]
    assert {one.candidates[0].writer for one in result.hands} == {"Writer 03", "Writer 07"}


def test_each_word_goes_to_its_hand(two_hands):
    sample, join = two_hands
    found = api.tell_hands(None, sample)
    assert len(found.hands) == 2
    assert "shapes" in found.hands[1].rests_on
    assert len({(word.box[0] < join, word.hand) for word in found.words}) == 2


def test_a_change_of_pen_is_said_to_be_no_more(samples_by):
    one, other = (page.page.pixels for page in samples_by(4)[:2])
    found = api.tell_hands(None, stacked(in_ink(one, INKS[0]), in_ink(other, INKS[1]))[0])
    assert [hand.rests_on for hand in found.hands] == [("colour",), ("colour",)]
    assert "may change pens" in found.finding


def test_a_search_gives_the_candidates_for_each_hand_and_rejects_nobody(population, two_hands):
    api.withdraw_pages(population, [population.pages(3)[0].id])
    result = api.search(population, two_hands[0], top=20)
    named = [hand.candidates[0].writer if hand.stands_out else "" for hand in result.hands]
    assert sorted(named) == ["Writer 03", "Writer 07"]
    assert "several hands" in result.finding and "Writer 07" in result.finding
    assert all((candidate.log10_lr or 0) >= 0 for candidate in result.candidates)


def test_a_comparison_never_rejects_the_writer_of_a_part(two_hands, samples_by):
    result = api.compare(None, two_hands[0], samples_by(7))
    assert (result.log10_lr or 0) >= 0
    assert any("more than one hand" in warning for warning in result.warnings)


def test_a_passage_is_weighed_against_the_rest(two_hands, samples):
    sample, join = two_hands
    other = api.passage_against_rest(None, sample, api.Region.from_box((join, 0, 9999, 9999)))
    own = api.passage_against_rest(None, samples["letter"], api.Region.from_box((0, 0, 9999, 900)))
    assert (other.log10_lr or 0) <= 0 < own.log10_lr
    with pytest.raises(api.WriterIdError, match="not all of them"):
        api.passage_against_rest(None, sample, api.Region.from_box((0, 0, 9999, 9999)))


@pytest.mark.xfail(strict=True, reason="the ratio for one writer is too weak to rejoin this run")
def test_a_search_raises_no_hand_for_a_run_of_words_that_share_a_letter(samples_by):
    assert not several_hands(samples_by(8)[2])  # "muddy. You may borrow my bicycle if you"


def test_a_search_numbers_the_hands_as_they_are_told(demo_collection, samples_by):
    black, blue = (in_ink(samples_by(4)[n].page.pixels, ink) for n, ink in enumerate(INKS))
    page, _ = stacked(black, blue, in_ink(samples_by(7)[0].page.pixels, INKS[0]))
    searched = api.search(demo_collection, page, journal=False).hands
    assert len(searched) == 3
    assert [one.boxes for one in searched] == [h.boxes for h in api.tell_hands(None, page).hands]


@pytest.mark.parametrize("form", ["a04-000", "a06-039", "b03-092"])
def test_a_name_in_capitals_is_no_second_hand(shared, form):
    page = api.prepare(api.read_page(shared / f"handwriting/iam/pages/{form}.png"))
    assert len(api.tell_hands(None, page).hands) == 1


def test_an_envelope_in_three_hands_is_found_mixed(shared):
    page = api.read_page(shared / "handwriting/wills/pages/AD78_0003-1.jpg")
    assert len(several_hands(api.prepare(page))) > 1
