import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from writerid_gui.arrays import unit
from writerid_gui.features.descriptor import BLOCKS, LENGTH
from writerid_gui.features.levels import Levels
from writerid_gui.matching.gallery import InMemory, KnownVectors, Standard
from writerid_gui.matching.sampling import MOST_FITTED, MOST_OF_A_WRITER, fit_sample
from writerid_gui.matching.whitened import RIDGE, WhitenedMatcher, Whitening


def vectors(count, seed, length=600):
    """Of unit length, and 0 beyond their first numbers."""
    drawn = np.random.default_rng(seed).normal(0.3, 1, (count, length)).astype("f4")
    return np.pad(unit(drawn), ((0, 0), (0, LENGTH - length)))


METHOD = WhitenedMatcher(Levels.of(vectors(20, 99)))


def gallery(pages, writer_ids, fitted, method=METHOD):
    known = KnownVectors(
        InMemory(pages), np.full(len(pages), 200, "f4").take, np.asarray(writer_ids)
    )
    return method.gallery(known, np.asarray(fitted))


def test_within_a_block_a_page_scores_alike_inside_and_outside_the_fit():
    pages, queries = vectors(30, 0), vectors(5, 1)
    inside, outside = (gallery(pages, range(30), range(n)).scores(queries) for n in (30, 29))
    np.testing.assert_allclose(inside.pages[:, 29], outside.pages[:, 29], atol=1e-4)


def test_a_writer_with_fifty_pages_wins_no_more_strangers_than_one_with_one():
    writers, wins = np.r_[np.zeros(50, int), 1:20], []
    for seed in range(10):
        # As in real writing, one writer's pages have about a quarter in common.
        pages = 0.5 * vectors(20, 10 + seed)[writers] + 0.85 * vectors(69, 30 + seed)
        pages[:, :600] -= 0.35 * 0.29 / 600**0.5
        scores = gallery(pages, writers, fit_sample(writers)).scores(vectors(500, seed)).writers
        wins.append((scores.argmax(axis=1) == 0).mean())
    assert np.mean(wins) < 1.5 / 20


def test_each_block_has_a_ridge_regression_of_its_own():
    fitted, queries = vectors(8, 0, LENGTH), vectors(3, 1, LENGTH)
    left = Whitening.fit(Levels.of(fitted[:5]), Levels.of(fitted[5:])).remainder(queries)
    for block in BLOCKS:
        rows, mine = fitted[:, block], queries[:, block]
        weights = np.linalg.solve(rows @ rows.T + RIDGE * np.eye(8), rows @ mine.T)
        np.testing.assert_allclose(left[:, block], mine - weights.T @ rows, atol=1e-6)


def test_a_fold_of_a_trial_scores_as_a_gallery_that_never_saw_its_pages():
    pages, writers, asked = vectors(25, 0, LENGTH), np.arange(25) // 2, np.arange(25) >= 20
    known = KnownVectors(InMemory(pages), np.full(25, 200, "f4").take, writers)
    fold = METHOD.trial(known)(np.arange(20, 25), np.arange(20), writers[:20], asked)
    fresh = gallery(pages[:20], writers[:20], range(20)).scores(pages[20:])
    np.testing.assert_allclose(fold.writers, fresh.writers, atol=1e-4)


def test_the_best_score_has_no_part_in_the_standard():
    standard = Standard.of(np.array([1, 2, np.nan, 3, 50.0]), None)
    assert (standard.centre, standard.spread) == pytest.approx((2, 1))


@given(st.integers(1, 5000), st.integers(1, 3000))
def test_the_fit_is_bounded(pages, writers):
    ids = np.random.default_rng(pages).integers(writers, size=pages)
    sample = fit_sample(ids)
    assert 0 < len(set(sample)) == len(sample) <= MOST_FITTED
    assert np.bincount(ids[sample]).max() <= MOST_OF_A_WRITER


def test_a_growing_collection_is_seldom_refitted():
    ids = np.arange(2000) // 3
    assert len({fit_sample(ids[:pages]).tobytes() for pages in range(1000, 2000)}) <= 9
