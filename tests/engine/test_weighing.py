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
    monkeypatch.setattr("writerid_gui.engine.ranking.Ranking.leaders", lambda self: self.first[:0])
    merely_first = api.compare(population, samples["letter"], samples_by(7)[:1])
    assert merely_first.score == standing_out.score


def test_a_word_on_each_side_gives_no_ratio(reference, samples, samples_by):
    known = [a_word(page, place) for page in samples_by(7) for place in (0.2, 0.5, 0.8)]
    result = api.compare(reference, a_word(samples["letter"], 0.5), known)
    assert (result.log10_lr, result.strength, result.withheld) == (
        None,
        None,
        warnings.SAME_WORDS(),
    )
    assert warnings.SAME_WORDS() in result.finding


def test_support_must_come_from_all_over_the_page(reference, samples_by):
    one, other = (beside(samples_by(n)[0], samples_by(9)[n]) for n in (1, 2))
    assert (api.compare(reference, one, [other]).log10_lr or 0) < 0.3


def test_poor_ink_never_counts_against_a_writer(samples, samples_by):
    letter = samples["letter"]
    assert api.compare(None, letter, samples_by(2)).log10_lr < -1
    poor = replace(letter.handwriting.preparation, quality=0.3)
    blurred = replace(letter, handwriting=replace(letter.handwriting, preparation=poor))
    result = api.compare(None, blurred, samples_by(2))
    assert (result.log10_lr, result.withheld) == (None, warnings.POOR_INK())


def test_a_strangers_page_among_exemplars_is_pointed_out(samples_by):
    assert api.odd_ones_out(samples_by(7)) == []
    assert api.odd_ones_out([*samples_by(7)[:2], samples_by(2)[0], samples_by(7)[2]]) == [2]


def test_a_table_holds_what_single_comparisons_give(reference, samples, samples_by):
    asked, suspects = [samples["letter"], samples_by(2)[0]], [samples_by(7), samples_by(2)[:1]]
    (first, second), (_, itself) = api.compare_all(reference, asked, suspects)
    assert [first, second] == [api.compare(reference, asked[0], known) for known in suspects]
    assert itself.log10_lr is None and itself.coinciding


def test_a_few_words_need_a_collection_that_has_calibrated_them(population, samples, samples_by):
    letter = samples["letter"]
    words = with_strokes(letter, letter.handwriting.strokes.excerpt(18, 0.5))
    assert api.compare(None, words, samples_by(7)).withheld == warnings.SAME_WORDS()
    assert api.compare(population, words, samples_by(7)).log10_lr >= 0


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
    assert warnings.KNOWN_DISAGREE() in result.finding
