import cv2
import numpy as np
import pytest

from writerid_gui import api
from writerid_gui.store.collection import Collection
from writerid_gui.store.files import sha256
from writerid_gui.store.known import NewPage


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
def test_the_built_in_reference_backs_a_tiny_collection(
    tmp_path, demo_pages, samples, samples_by, writers, method
):
    with collection_of(tmp_path, demo_pages, writers, 1) as collection:
        result = api.search(collection, samples["letter"], method=method)
        assert api.search(collection, samples["stranger"], method=method).stands_out is False
    first = result.candidates[0]
    assert (first.writer, result.stands_out) == ("Writer 07", True)
    assert first.log10_lr == api.compare(None, samples["letter"], samples_by(7)[:1]).log10_lr > 2
    assert (first.expected_by_chance, result.false_alarm_rate) == (None, None)
    assert "built-in reference" in result.basis.population


def test_one_page_a_writer_makes_a_population(tmp_path, demo_pages, samples):
    with collection_of(tmp_path, demo_pages, range(1, 21), 1) as collection:
        result = api.search(collection, samples["letter"])
    assert result.stands_out
    assert result.candidates[0].log10_lr > 2 > 0 > result.candidates[-1].log10_lr
    assert "20 writers enrolled" in result.basis.population


def test_synthetic_writers_are_never_the_population(demo_collection, samples, samples_by):
    found = api.search(demo_collection, samples["letter"]).candidates[0]
    alone = api.compare(None, samples["letter"], samples_by(7))
    assert found.log10_lr == alone.log10_lr
    assert alone.basis.collection_id == "built-in"


@pytest.mark.parametrize("method", ["strokes", "ml-lpq"])
@pytest.mark.parametrize("writer", [7, 2])
def test_the_same_pages_give_one_ratio(population, samples, samples_by, writer, method):
    listed = api.search(population, samples["line"], top=20, method=method).candidates
    found = next(one for one in listed if one.writer == f"Writer {writer:02}")
    compared = api.compare(population, samples["line"], samples_by(writer), method=method)
    assert (compared.score, compared.log10_lr) == (found.score, found.log10_lr)


def test_every_name_of_one_person_stands_out(population, samples):
    for number, page in enumerate(population.pages(7)[1:]):
        api.reassign_pages(population, [page.id], f"Alias {number}")
    result, names = api.search(population, samples["letter"]), {"Writer 07", "Alias 0", "Alias 1"}
    assert {c.writer for c in result.candidates if c.stands_out} == names
    assert "probably one writer" in result.finding
    pairs = api.validate(population).doubtful_pairs
    assert {name for pair in pairs for name in (pair.writer, pair.other)} == names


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
    assert not result.stands_out and result.finding.startswith("Too alike")
    api.withdraw_pages(own_collection, [5])
    assert api.search(own_collection, sample).stands_out


def test_a_result_is_repeated_after_the_collection_has_changed(own_collection, samples, questioned):
    before = api.search(own_collection, samples["letter"])
    api.enrol(own_collection, [api.Entry(questioned["stranger"][0], "Writer 21")])
    api.merge_writers(own_collection, [1], into=2)
    with Collection.open(own_collection.path) as reopened:
        assert api.search(reopened, samples["letter"]).candidates != before.candidates
        assert api.search(reopened, samples["letter"], revision=before.basis.revision) == before


def test_pages_added_between_fits_score_as_after_a_fresh_start(
    population, samples, questioned, monkeypatch
):
    monkeypatch.setattr("writerid_gui.matching.sampling.ALWAYS_REFIT", 60)
    api.search(population, samples["letter"])
    api.enrol(population, [api.Entry(questioned["stranger"][0], "Writer 07")])
    grown = api.search(population, samples["letter"]).candidates
    monkeypatch.setattr(Collection, "load_derived", lambda *_: None)
    with Collection.open(population.path) as reopened:
        fresh = api.search(reopened, samples["letter"]).candidates
    assert [c.score for c in grown] == pytest.approx([c.score for c in fresh], rel=5e-4, abs=1e-3)


def test_another_recorded_script_counts_against_nobody_who_has_no_page_in_it(population, samples):
    greek = api.Sample(samples["letter"].page, samples["letter"].handwriting, api.Traits("greek"))
    api.describe_pages(population, range(1, 61), script="Latin")
    api.describe_pages(population, [population.pages(2)[0].id], script="Greek")
    found = {one.writer: one for one in api.search(population, greek, top=20).candidates}
    assert found.pop("Writer 02").log10_lr < 0
    assert all((one.log10_lr or 0) >= 0 for one in found.values())
    assert "scripts (greek against latin) differ" in list(found.values())[-1].withheld


@pytest.mark.parametrize("method", ["sift", "ml-lpq:window=8", "ml-lpq:size=3"])
def test_a_wrong_method_is_answered_with_the_choices(demo_collection, samples, method):
    with pytest.raises(api.WriterIdError, match=r"strokes and ml-lpq|one of 3, 5|window, levels"):
        api.search(demo_collection, samples["letter"], method=method)


def test_a_comparison_supports_the_writer_and_not_another(population, samples, demo_pages):
    def against(writer, **options):
        known = [api.prepare(api.read_page(path)) for path in demo_pages[writer][:2]]
        return api.compare(population, samples["letter"], known, **options)

    same, other = against("Writer 07", found_by_search=True), against("Writer 02")
    assert other.log10_lr < 0 < same.log10_lr <= same.log10_lr_bounds[1]
    assert same.strength.endswith("support for the same writer")
    assert "found by searching" in same.finding
    assert any("left out of the reference population" in warning for warning in same.warnings)
    assert any("likelier writer" in warning for warning in other.warnings)


def test_a_suspect_whom_a_search_listed_is_said_to_be_found_by_it(population, samples, samples_by):
    def is_found(page, writer, **options):
        return api.compare(population, samples[page], samples_by(writer), **options).found_by_search

    assert not is_found("letter", 7)
    api.search(population, samples["letter"], top=1)
    assert is_found("letter", 7) and not is_found("letter", 7, found_by_search=False)
    assert not is_found("letter", 2) and not is_found("line", 7)


def test_a_page_is_no_known_sample_for_itself(demo_collection, samples):
    result = api.compare(demo_collection, samples["letter"], [samples["letter"]])
    assert result.log10_lr is None and result.coinciding[0].is_whole


def test_a_page_that_an_earlier_version_enrolled_does_not_stop_a_search(own_collection, samples):
    blank = cv2.imencode(".png", np.full((400, 400), 255, np.uint8))[1].tobytes()
    own_collection.add_pages([NewPage("Nobody", blank, sha256(blank), 1, "blank.png", "", b"")])
    result = api.search(own_collection, samples["letter"])
    assert (result.candidates[0].writer, result.basis.writers) == ("Writer 07", 20)
    assert any("blank.png of Nobody" in warning for warning in result.warnings)
