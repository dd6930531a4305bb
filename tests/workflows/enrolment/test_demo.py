import shutil

import pytest

from writerid_gui import api
from writerid_gui.jobs import Job
from writerid_gui.workflows.enrolment.demo import examples, finding_of, open_demo


def examples_of(job):
    return [example for example in examples() if example.job == job]


def prepared(example):
    return [api.prepare(api.read_page(path)) for path in example.paths]


def named(result):
    return result.candidates[0].writer if result.stands_out else None


def test_the_demo_is_marked_synthetic_and_reopens_unchanged(demo_folder, tmp_path, demo_collection):
    with open_demo(folder=shutil.copytree(demo_folder, tmp_path / "demo")).collection as reopened:
        assert reopened.synthetic
        assert (reopened.count_writers(), reopened.count_pages()) == (20, 60)
        assert reopened.revision == demo_collection.revision


@pytest.mark.parametrize("example", examples_of("search"), ids=lambda one: one.files[0])
def test_a_search_finds_the_writer_and_names_no_other(demo_collection, example):
    result, (writer,) = (
        api.search(demo_collection, *prepared(example), journal=False),
        example.writers,
    )
    assert writer in (result.candidates[0].writer, None)
    assert named(result) in (writer, None)
    assert not result.hands


@pytest.mark.xfail(strict=True, reason="one digit of the stamp passes for handwriting")
def test_of_the_envelope_only_the_address_is_read():
    (envelope,) = prepared(examples_of("search")[-1])
    top, left, bottom, _ = envelope.handwriting.preparation.box
    assert top > 580 and left > 600 and bottom < 1200


def test_the_envelope_is_matched_by_its_address(demo_collection):
    (envelope,) = prepared(example := examples_of("search")[-1])
    rows, columns = envelope.handwriting.points.T
    assert ((rows > 580) & (rows < 1200) & (columns > 600)).mean() > 0.98
    assert (named(api.search(demo_collection, envelope, journal=False)),) == example.writers


def test_both_hands_of_the_page_are_found_and_named(demo_collection):
    (example,) = examples_of("hands")
    (page,) = prepared(example)
    hands = [word.hand for word in api.tell_hands(None, page).words]
    assert hands == sorted(hands) and set(hands) == {0, 1}
    result = api.search(demo_collection, page, journal=False)
    assert tuple(map(named, result.hands)) == example.writers


def test_the_letters_by_one_hand_are_linked_and_no_others(demo_collection):
    (example,) = examples_of("series")
    assert example.writers == ("Writer 09", None, "Writer 09", "Writer 02", "Writer 09")
    assert api.group(demo_collection, prepared(example)).groups == (1, None, 1, None, 1)
    said = finding_of(example, demo_collection, Job())
    assert said.startswith("Letters 1, 3 and 5 are linked. Writer 09")
