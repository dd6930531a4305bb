import numpy as np
import pytest

from tests.workflows.searched import assert_agrees_with_searches
from writerid_gui import api
from writerid_gui.engine.scoring import NEAREST_SHAPES
from writerid_gui.evidence.trials import one_known_page
from writerid_gui.workflows import validate


def relabel(collection, writers):
    for writer in sorted(set(writers)):
        api.reassign_pages(collection, 1 + np.flatnonzero(np.array(writers) == writer), writer)


def test_a_sound_collection_validates_well(demo_collection):
    found = api.validate(demo_collection)
    assert (found.queries, len(found.soft), len(found.hard)) == (60, 10, 2)
    assert found.soft[0] > 95
    assert found.intervals["top1"][0] < found.writer_ranks[0] <= found.intervals["top1"][1]
    assert found.ratios.cllr_min <= found.ratios.cllr < 0.2
    assert found.open_set.wrong_name == 0 < found.intervals["wrong_name"][1]
    assert not found.doubtful_pages
    assert any("one sitting" in note for note in found.notes)


@pytest.mark.parametrize("protocol", ["leave-one-out", "one-known-page"])
def test_shuffled_labels_get_chance(own_collection, protocol):
    relabel(own_collection, [f"W{n}" for n in np.random.default_rng(0).permutation(60) // 3])
    found = api.validate(own_collection, protocol=protocol)
    assert found.soft[0] < 15
    assert 35 < found.errors.eer < 65


def test_the_ratios_are_those_that_searches_print(population):
    api.withdraw_pages(population, [*range(1, 49, 3), *range(49, 61)])
    for page, writer in ((2, "Writer 02"), (5, "Writer 01")):  # so that some pages fail
        api.reassign_pages(population, [page], writer)
    assert_agrees_with_searches(population)


def test_one_known_page_agrees_with_real_searches_on_the_same_split(own_collection):
    relabel(own_collection, [f"W{n % 30 // 2}" for n in range(60)])  # so that some pages fail
    found = api.validate(own_collection, protocol="one-known-page", seed=3)
    page_ids, writer_ids = own_collection.membership()
    asked = ~one_known_page(writer_ids, 3)
    api.withdraw_pages(own_collection, page_ids[asked])
    ranks, before_close_calls = [], []
    for page, writer in zip(page_ids[asked], writer_ids[asked], strict=True):
        result = api.search(own_collection, api.known_sample(own_collection, int(page)), top=99)
        scores = {c.writer_id: c.score - c.parts.get(NEAREST_SHAPES, 0) for c in result.candidates}
        ranks += [c.rank for c in result.candidates if c.writer_id == writer]
        before_close_calls.append(sum(score >= scores[writer] for score in scores.values()))
    assert 0 < found.writer_ranks[0] < 100

    def pages_apart(some):
        searched = [100 * np.mean(np.array(some) <= n) for n in (1, 2, 3)]
        return (
            (np.abs(np.subtract(found.writer_ranks[:3], searched)) * len(some) / 100).round().max()
        )

    assert pages_apart(before_close_calls) == 0
    if pages_apart(ranks) > 2:
        pytest.xfail("Validation ranks without a search's second look at close calls")


def test_a_mislabelled_page_and_a_writer_enrolled_twice_are_listed(own_collection):
    api.reassign_pages(own_collection, [own_collection.pages(3)[0].id], "Writer 12")
    api.reassign_pages(own_collection, [own_collection.pages(7)[0].id], "Alias")
    found = api.validate(own_collection)
    assert [(p.writer, p.resembles) for p in found.doubtful_pages] == [("Writer 12", "Writer 03")]
    assert [(p.writer, p.other) for p in found.doubtful_pairs] == [("Writer 07", "Alias")]


def test_rates_from_one_document_each_say_so_and_give_no_ratios(own_collection):
    api.describe_pages(own_collection, range(1, 61), document="Statement")
    found = api.validate(own_collection)
    assert found.ratios is None
    assert "rest on one sitting" in found.notes[-1]


def test_rescans_are_no_second_documents(tmp_path, demo_pages, rescan):
    entries = [
        api.Entry(path, writer)
        for writer, (first, *_) in demo_pages.items()
        for path in (first, rescan(first))
    ]
    with api.Collection.create(tmp_path / "collection") as collection:
        assert len(api.enrol(collection, entries).page_ids) == 40
        assert "rest on one sitting" in api.validate(collection).notes[-1]


@pytest.mark.parametrize("protocol", ["leave-one-out", "one-known-page"])
@pytest.mark.parametrize("method", ["strokes", "ml-lpq"])
def test_the_smallest_collection_that_can_be_validated(own_collection, protocol, method):
    api.withdraw_pages(own_collection, [3, *range(5, 61)])
    found = api.validate(own_collection, protocol=protocol, method=method)
    assert (found.open_set, found.ratios) == (None, None)
    assert "1 of the 2 writers" in found.notes[1]
    api.withdraw_pages(own_collection, [2])
    with pytest.raises(api.WriterIdError, match="one writer with two pages"):
        api.validate(own_collection)


def test_a_validation_that_an_erasure_overtakes_is_not_kept(own_collection, monkeypatch):
    real, revision, saved = validate.engine.validate, own_collection.revision, []

    def overtaken(*arguments):
        found = real(*arguments)
        api.erase_writer(own_collection, 1)
        monkeypatch.setattr(own_collection, "save_derived", lambda key, _: saved.append(key))
        return found

    monkeypatch.setattr(validate.engine, "validate", overtaken)
    assert api.validate(own_collection).basis.revision == revision
    assert not saved
