"""Writing that was made from an exemplar frames nobody, by any route."""

from dataclasses import replace

import numpy as np
import pytest

from tests.matching import forging
from writerid_gui import api
from writerid_gui.engine import unsolved
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.repeat import differences
from writerid_gui.ink.preparation import Region
from writerid_gui.notes import copies, warnings
from writerid_gui.workflows.index import refresh

WAYS = (forging.rescanned, forging.stretched, forging.retraced, forging.pasted)


@pytest.fixture(scope="module")
def exemplars(demo_pages):
    return [forging.read(path) for path in demo_pages["Writer 07"]]


@pytest.fixture(scope="module")
def made(exemplars):
    """From Writer 07's second page."""
    rng = np.random.default_rng(0)
    return {way: api.prepare(api.Page(way(exemplars[1], rng))) for way in WAYS}


@pytest.mark.parametrize("way", WAYS)
def test_a_comparison_says_first_that_it_is_too_alike(made, samples_by, way):
    result = api.compare(None, made[way], samples_by(7))
    assert (result.log10_lr, result.working, result.withheld.kind) == (None, None, copies.COINCIDES)
    assert result.finding.parts[0] == copies.TOO_ALIKE()
    assert [one.page for one in result.coinciding] == [1]
    assert result.warnings[0] == warnings.OF_KNOWN(number=2, note=copies.WITH_THIS_SAMPLE())


@pytest.mark.parametrize("way", WAYS)
def test_a_search_supports_nobody_and_names_the_source(demo_collection, made, way):
    result = api.search(demo_collection, made[way])
    (source,) = result.coinciding
    assert result.finding.parts[0] == copies.TOO_ALIKE() and not result.stands_out
    assert {one.log10_lr for one in result.candidates} == {None}
    assert (source.writer, source.page) == ("Writer 07", result.candidates[0].page_ids[0])
    assert len(result.enrolled_copies) == source.is_whole


def test_the_writers_own_page_keeps_its_support(demo_collection, samples, samples_by):
    searched = api.search(demo_collection, samples["letter"])
    compared = api.compare(demo_collection, samples["letter"], samples_by(7))
    assert searched.stands_out and compared.log10_lr > 1
    assert searched.coinciding == compared.coinciding == ()


def test_a_few_pasted_words_are_found_in_anybodys_writing(exemplars, demo_pages, samples_by):
    host = forging.read(demo_pages["Writer 02"][0])
    page = forging.pasted_among(host, exemplars[2], np.random.default_rng(0))
    result = api.compare(None, api.prepare(api.Page(page)), samples_by(7))
    (found,) = result.coinciding
    assert (found.page, found.is_whole, result.log10_lr) == (2, False, None)
    assert result.withheld.values["percent"] < 25


def test_what_lies_on_two_scans_of_a_page_counts_once(own_collection, made, demo_pages, rescan):
    before = api.search(own_collection, made[forging.pasted]).candidates[0].withheld
    api.enrol(own_collection, [api.Entry(rescan(demo_pages["Writer 07"][1]), "Writer 07")])
    result = api.search(own_collection, made[forging.pasted])
    assert len(result.coinciding) == 2
    assert 0 <= result.candidates[0].withheld.values["percent"] - before.values["percent"] < 15


def test_a_tracing_of_an_enrolled_page_is_not_weighed_against_others_by_its_writer(
    demo_collection, made, samples
):
    tracing, other = made[forging.retraced], [samples["letter"]]
    assert api.compare(None, tracing, other).log10_lr > 0
    result = api.compare(demo_collection, tracing, other)
    assert result.log10_lr is None and copies.WITH_COLLECTION() in result.warnings


def test_a_table_withholds_the_one_cell(made, samples, samples_by):
    rows = api.compare_all(
        None, [made[forging.pasted], samples["letter"]], [samples_by(7), samples_by(2)]
    )
    assert [[cell.log10_lr is None for cell in row] for row in rows] == [[True, False], [False] * 2]


@pytest.mark.parametrize("way", [forging.rescanned, forging.pasted])
def test_a_series_links_neither_of_two_pages_that_coincide(made, samples_by, way):
    found = api.group(None, [*samples_by(7), made[way], *samples_by(2)[:2]])
    assert found.groups == (1, None, 1, None, 2, 2)
    assert [(one.part, one.page) for one in found.coinciding] == [(3, 1)]
    assert np.isnan(found.log10_lrs[3]).all() and found.log10_lrs[0, 2] > 0


def test_an_unsolved_tracing_is_not_laid_at_its_victims_door(own_collection, made, samples):
    index = refresh(own_collection)
    pile = [made[forging.retraced], samples["letter"]]
    documents = Reference.of_samples(pile, index.reference.method, np.arange(2))
    everybody = index.strokes.grouping.ids.tolist()
    found = unsolved.written_by(index, everybody, documents, api.Job())
    assert [match.page_id for _, match in found] == [1]


def test_a_passage_of_an_enrolled_page_is_still_weighed(demo_collection, samples_by):
    sample = samples_by(7)[0]
    rows, columns = sample.page.pixels.shape[:2]
    upper = Region.from_box((0, 0, rows // 2, columns))
    assert api.passage_against_rest(demo_collection, sample, upper).log10_lr > 0


def test_a_finding_that_was_taken_out_of_a_record_is_noticed(made, samples_by):
    result = api.compare(None, made[forging.pasted], samples_by(7))
    assert not differences(result, result)
    assert "pages that coincide" in differences(replace(result, coinciding=()), result)[0]
