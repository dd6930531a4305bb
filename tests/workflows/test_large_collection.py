"""Beyond a few hundred pages, a page is taken out of the fit that holds it."""

import numpy as np
import pytest

from writerid_gui import api
from writerid_gui.matching.whitened import Whitening
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.index import refresh


@pytest.fixture
def large(population, monkeypatch):
    """The sixty pages count as many, and their fit is stored."""
    monkeypatch.setattr("writerid_gui.workflows.index.ALWAYS_REFIT", 30)
    monkeypatch.setattr("writerid_gui.workflows.index.WITHDRAWALS_TO_A_FIT", 3)
    assert refresh(population).population
    return population


@pytest.fixture
def fits(monkeypatch):
    made, fit = [], Whitening.fit
    monkeypatch.setattr(Whitening, "fit", lambda *given: made.append(1) or fit(*given))
    return made


def scores(result):
    return {one.writer: one.score for one in result.candidates}


def likenesses(result):
    return {one.writer: one.working.features.likeness for one in result.candidates if one.working}


@pytest.mark.parametrize("method", ["strokes", "ml-lpq"])
def test_a_withdrawn_page_scores_as_against_a_fit_that_never_saw_it(large, monkeypatch, method):
    sample = api.known_sample(large, 5)
    api.withdraw_pages(large, [5])
    reduced = api.search(large, sample, top=20, method=method)
    monkeypatch.setattr("writerid_gui.workflows.index.ALWAYS_REFIT", 300)
    with Collection.open(large.path) as reopened:
        fresh = api.search(reopened, sample, top=20, method=method)
    assert scores(reduced) == pytest.approx(scores(fresh), rel=0.005, abs=0.02)
    assert likenesses(reduced) == pytest.approx(likenesses(fresh), abs=0.001)
    assert reduced.stands_out == fresh.stands_out
    assert reduced.basis == fresh.basis


def test_a_withdrawn_page_leaves_the_fit_without_a_new_one(large, fits):
    whole = refresh(large)
    api.withdraw_pages(large, [5])
    reduced = refresh(large)
    assert len(reduced.strokes.whitening.fitted) == len(whole.strokes.whitening.fitted) - 1
    assert 5 not in reduced.reference.page_ids and not fits


def test_many_withdrawals_renew_the_fit(large, samples, fits):
    for count, page_id in enumerate([4, 5, 6, 10], 1):
        api.withdraw_pages(large, [page_id])
        result = api.search(large, samples["letter"], top=20)
        assert (result.basis.pages, len(fits)) == (60 - count, count // 3)
    assert "Writer 02" not in scores(result)


def test_a_result_after_a_withdrawal_needs_no_cache(large, samples, monkeypatch):
    api.withdraw_pages(large, [19])
    before = api.search(large, samples["letter"])
    api.withdraw_pages(large, [2, 3])
    monkeypatch.setattr(Collection, "load_derived", lambda *_: None)
    with Collection.open(large.path) as reopened:
        again = api.search(reopened, samples["letter"], revision=before.basis.revision)
    for mine, theirs in zip(again.candidates, before.candidates, strict=True):
        assert mine.page_ids == theirs.page_ids
        np.testing.assert_allclose(mine.log10_lr, theirs.log10_lr, atol=0.002)
