"""What gives no evidence, and why. The writers are synthetic, so none of this measures accuracy."""

from dataclasses import replace

import numpy as np
import pytest

from writerid_gui import api
from writerid_gui.ink.strokes import Strokes
from writerid_gui.notes import warnings


def with_strokes(sample, strokes):
    return replace(sample, handwriting=replace(sample.handwriting, strokes=strokes))


def a_word(sample, place):
    return with_strokes(sample, sample.handwriting.strokes.excerpt(9, place))


def beside(sample, mark):
    """With another page's strokes to the right of its own, as a stamp would be."""
    own, added = sample.handwriting.strokes, mark.handwriting.strokes
    shift = (own.spine[:, 0].min(), own.spine[:, 1].max() + 60) - added.spine.min(axis=0)
    spine = np.vstack([own.spine, added.spine + shift.astype("f4")])
    return with_strokes(sample, Strokes(spine, np.vstack([own.normals, added.normals]), own.step))


@pytest.fixture(params=["built-in", "collection"])
def reference(request):
    return request.getfixturevalue("population") if request.param == "collection" else None


def test_a_suspect_is_not_explained_away_by_their_own_enrolled_pages(
    population, samples, samples_by, monkeypatch
):
    api.withdraw_pages(population, [population.pages(7)[0].id])
    standing_out = api.compare(population, samples["letter"], samples_by(7)[:1])
    monkeypatch.setattr("writerid_gui.engine.ranking.Ranking.leader", lambda self: self.first(0))
    merely_first = api.compare(population, samples["letter"], samples_by(7)[:1])
    assert (merely_first.score, merely_first.working) == (standing_out.score, standing_out.working)
    api.withdraw_pages(population, [page.id for page in population.pages(7)])
    never_enrolled = api.compare(population, samples["letter"], samples_by(7)[:1])
    assert standing_out.working.terms == pytest.approx(never_enrolled.working.terms, abs=0.02)


def test_a_ratio_does_not_depend_on_who_else_ranked_well(population, samples):
    """With the true writer's pages dealt out to others, the population is the same pages."""

    def workings(**options):
        result = api.search(population, samples["letter"], **options)
        return {one.writer: one.working for one in result.candidates}

    before = workings(top=20)
    assert workings(top=2).items() <= before.items()
    assert workings(top=20, method="ml-lpq") == before
    for number, page in enumerate(population.pages(7), 1):
        api.reassign_pages(population, [page.id], f"Writer {number:02}")
    after = workings(top=20)
    for name in after.keys() - {"Writer 01", "Writer 02", "Writer 03"}:
        assert after[name].terms == pytest.approx(before[name].terms, abs=0.005)


def test_a_word_on_each_side_gives_no_ratio(reference, samples, samples_by):
    known = [a_word(page, place) for page in samples_by(7) for place in (0.2, 0.5, 0.8)]
    result = api.compare(reference, a_word(samples["letter"], 0.5), known)
    assert (result.log10_lr, result.strength, result.withheld) == (
        None,
        None,
        warnings.SAME_WORDS(),
    )
    assert warnings.SAME_WORDS() in result.finding


def test_a_sheet_of_one_word_gives_no_ratio_but_more_varied_pages_never_take_one_away(
    samples, samples_by
):
    sheet = api.joined(12 * [a_word(samples_by(3)[0], 0.5)])
    assert sheet.letters > 100
    assert api.compare(None, samples["line"], [sheet]).withheld == warnings.SAME_WORDS()
    for pages in (1, 2, 3):
        assert api.compare(None, samples["line"], samples_by(3)[:pages]).log10_lr > 1


def test_support_must_come_from_all_over_the_page(reference, samples_by):
    one, other = (beside(samples_by(n)[0], samples_by(9)[n]) for n in (1, 2))
    assert (api.compare(reference, one, [other]).log10_lr or 0) < 0.3


@pytest.mark.parametrize("writer", [7, 2])
def test_poor_ink_caps_the_ratio_both_ways(samples, samples_by, writer):
    letter, ratios = samples["letter"], []
    for quality in (1, 0.06, 0.005):
        poor = replace(letter.handwriting.preparation, quality=quality)
        blurred = replace(letter, handwriting=replace(letter.handwriting, preparation=poor))
        ratios.append(abs(api.compare(None, blurred, samples_by(writer)).log10_lr))
    assert ratios[0] > ratios[1] > ratios[2] and ratios[2] < ratios[0] / 2


def test_a_name_or_a_recorded_difference_never_counts_against_a_writer(samples, samples_by):
    letter, theirs = samples["letter"], samples_by(2)[:1]
    assert api.compare(None, letter, theirs).log10_lr < -1
    name = api.compare(None, api.part_of(letter, [3, 4]), theirs)
    assert (name.log10_lr, name.withheld) == (None, warnings.MAY_BE_A_SIGNATURE())
    latin = [replace(one, traits=api.Traits("Latin")) for one in theirs]
    greek = api.compare(None, replace(letter, traits=api.Traits("Greek")), latin)
    assert (greek.log10_lr, greek.withheld.kind) == (None, warnings.RECORDED_APART)


def test_a_strangers_page_among_exemplars_is_pointed_out(samples_by):
    assert api.odd_ones_out(samples_by(7)) == []
    assert api.odd_ones_out([*samples_by(7)[:2], samples_by(2)[0], samples_by(7)[2]]) == [2]


def test_a_table_holds_what_single_comparisons_give(reference, samples, samples_by):
    asked, suspects = [samples["letter"], samples_by(2)[0]], [samples_by(7), samples_by(2)[:1]]
    (first, second), (_, itself) = api.compare_all(reference, asked, suspects)
    assert [first, second] == [api.compare(reference, asked[0], known) for known in suspects]
    assert itself.log10_lr is None and itself.coinciding


def test_a_few_words_are_weighed_against_a_page_within_narrower_bounds(
    reference, samples, samples_by
):
    letter, known = samples["letter"], samples_by(2)[:1]
    words = with_strokes(letter, letter.handwriting.strokes.excerpt(18, 0.5))
    brief, whole = (api.compare(reference, one, known).working for one in (words, letter))
    assert brief.features.amount < 20 < 90 < whole.features.amount
    assert whole.bounds[0] < brief.bounds[0] <= 0 <= brief.bounds[1] <= whole.bounds[1]


def test_a_misfiled_page_by_the_true_writer_lends_an_innocent_suspect_no_support(
    samples, samples_by
):
    theirs, true_writers = samples_by(6), samples_by(7)
    for known in ([*theirs[:2], true_writers[0]], [theirs[0], true_writers[0]]):
        result = api.compare(None, samples["letter"], known)
        assert (result.log10_lr, result.withheld) == (None, warnings.KNOWN_DISAGREE())
    assert api.compare(None, samples["letter"], [*true_writers[:2], theirs[0]]).log10_lr > 1


def test_a_misfiled_page_does_not_make_an_enrolled_writer_stand_out(population, samples):
    misfiled, *others = (page.id for page in population.pages(7))
    api.withdraw_pages(population, others)
    api.reassign_pages(population, [misfiled], "Writer 06")
    result = api.search(population, samples["letter"])
    assert (result.candidates[0].writer, result.stands_out) == ("Writer 06", False)
    assert (result.candidates[0].log10_lr or 0) < 1
    api.withdraw_pages(population, [population.pages(6)[0].id])
    result = api.search(population, samples["letter"])
    assert not result.stands_out and warnings.KNOWN_DISAGREE() in result.finding
