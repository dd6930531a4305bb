import cv2
import numpy as np
import pytest

from writerid_gui import api
from writerid_gui.store.collection import Collection


@pytest.fixture(scope="module")
def samples(questioned):
    return {name: api.prepare(api.read_page(path)) for name, (path, _) in questioned.items()}


def collection_of(folder, demo_pages, writers, pages):
    collection = api.Collection.create(folder / "collection")
    chosen = [name for name in demo_pages if int(name[-2:]) in writers]
    api.enrol(collection, [api.Entry(p, name) for name in chosen for p in demo_pages[name][:pages]])
    return collection


@pytest.mark.parametrize("method", ["strokes", "ml-lpq", "ml-lpq:distance=chi-square,levels=2"])
def test_the_writer_comes_first_and_the_parts_make_the_score(demo_collection, samples, method):
    result = api.search(demo_collection, samples["letter"], method=method)
    assert [c.rank for c in result.candidates] == list(range(1, 11))
    assert result.candidates[0].writer == "Writer 07"
    assert all(sum(c.parts.values()) == pytest.approx(c.score, abs=0.01) for c in result.candidates)
    assert api.search(demo_collection, samples["letter"], method=result.basis.method) == result


@pytest.mark.parametrize("name", ["letter", "photo", "line", "stranger"])
def test_only_a_present_writer_stands_out(demo_collection, samples, questioned, name):
    result, writer = api.search(demo_collection, samples[name]), questioned[name][1]
    assert result.stands_out == (writer is not None)
    assert result.finding.startswith(f"{writer or 'Nobody'} stands out")
    assert not result.enrolled_copies


@pytest.mark.parametrize("writers", [[7], [6, 7, 8]])
@pytest.mark.parametrize("method", ["strokes", "ml-lpq"])
def test_a_tiny_collection_ranks_but_claims_nothing(tmp_path, demo_pages, samples, writers, method):
    with collection_of(tmp_path, demo_pages, writers, 1) as collection:
        result = api.search(collection, samples["letter"], method=method)
    first = result.candidates[0]
    assert (first.writer, first.log10_lr, first.expected_by_chance) == ("Writer 07", None, None)
    assert result.stands_out is None
    assert "at least 15 writers" in result.ratio_note


def test_one_page_a_writer_is_enough_to_stand_out_but_not_for_ratios(tmp_path, demo_pages, samples):
    with collection_of(tmp_path, demo_pages, range(1, 21), 1) as collection:
        result = api.search(collection, samples["letter"])
    assert result.stands_out
    assert result.candidates[0].log10_lr is None


@pytest.mark.parametrize(
    "change",
    [
        lambda pixels: pixels,
        lambda pixels: pixels[: len(pixels) // 2, 500:],
        lambda pixels: np.rot90(cv2.resize(pixels, None, fx=0.7, fy=0.7)),
    ],
    ids=["itself", "crop", "rescan"],
)
def test_an_enrolled_page_is_named_and_is_not_its_own_evidence(own_collection, change):
    pixels = api.known_sample(own_collection, 5).page.pixels
    sample = api.prepare(api.Page(np.ascontiguousarray(change(pixels))))
    result = api.search(own_collection, sample)
    assert [copy.page_id for copy in result.enrolled_copies] == [5]
    api.withdraw_pages(own_collection, [5])
    assert api.search(own_collection, sample).candidates == result.candidates


def test_a_result_is_repeated_after_the_collection_has_changed(own_collection, samples, questioned):
    before = api.search(own_collection, samples["letter"])
    api.enrol(own_collection, [api.Entry(questioned["stranger"][0], "Writer 21")])
    api.merge_writers(own_collection, [1], into=2)
    with Collection.open(own_collection.path) as reopened:
        assert api.search(reopened, samples["letter"]).candidates != before.candidates
        assert api.search(reopened, samples["letter"], revision=before.basis.revision) == before


def test_pages_added_between_fits_score_as_after_a_fresh_start(
    own_collection, samples, questioned, monkeypatch
):
    monkeypatch.setattr("writerid_gui.matching.sampling.ALWAYS_REFIT", 60)
    api.search(own_collection, samples["letter"])
    api.enrol(own_collection, [api.Entry(questioned["stranger"][0], "Writer 07")])
    grown = api.search(own_collection, samples["letter"]).candidates
    monkeypatch.setattr(Collection, "load_derived", lambda *_: None)
    with Collection.open(own_collection.path) as reopened:
        fresh = api.search(reopened, samples["letter"]).candidates
    assert [c.score for c in grown] == pytest.approx([c.score for c in fresh], abs=1e-3)


def test_the_ratio_is_withheld_across_scripts_until_the_collection_can_validate_it(
    own_collection, samples
):
    greek = api.Sample(samples["letter"].page, samples["letter"].handwriting, api.Traits("greek"))
    api.describe_pages(own_collection, range(1, 61), script="Latin")
    result = api.search(own_collection, greek)
    assert result.candidates[0].log10_lr is None
    assert "withheld" in result.ratio_note
    others = [w.id for w in own_collection.writers() if w.name != "Writer 07"]
    api.describe_pages(
        own_collection, [own_collection.pages(w)[0].id for w in others], script="Greek"
    )
    result = api.search(own_collection, greek)
    assert result.candidates[0].log10_lr > 0
    assert "across scripts" in result.ratio_note


def test_parts_of_one_document_give_no_ratios(own_collection, samples):
    api.describe_pages(own_collection, range(1, 61), document="Statement")
    assert api.search(own_collection, samples["letter"]).candidates[0].log10_lr is None


@pytest.mark.parametrize("method", ["sift", "ml-lpq:window=8", "ml-lpq:size=3"])
def test_a_wrong_method_is_answered_with_the_choices(demo_collection, samples, method):
    with pytest.raises(api.WriterIdError, match=r"strokes and ml-lpq|one of 3, 5|window, levels"):
        api.search(demo_collection, samples["letter"], method=method)


def test_a_comparison_supports_the_writer_and_not_another(demo_collection, samples, demo_pages):
    def against(writer, **options):
        known = [api.prepare(api.read_page(path)) for path in demo_pages[writer][:2]]
        return api.compare(demo_collection, samples["letter"], known, **options)

    same, other = against("Writer 07", found_by_search=True), against("Writer 02")
    assert other.log10_lr < 0 < same.log10_lr <= same.log10_lr_bounds[1]
    assert same.strength.endswith("support for the same writer")
    assert "found by searching" in same.finding
    assert same.basis.writers == 19  # an enrolled suspect is no part of the population
    assert any("likelier writer" in warning for warning in other.warnings)


def test_a_page_is_no_known_sample_for_itself(demo_collection, samples):
    with pytest.raises(api.WriterIdError, match="copy of the questioned page"):
        api.compare(demo_collection, samples["letter"], [samples["letter"]])
