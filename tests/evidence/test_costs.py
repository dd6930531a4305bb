import numpy as np
import pytest

from writerid_gui.evidence.costs import balance, cllr, cllr_min
from writerid_gui.evidence.fitting import elub, logistic


@pytest.mark.parametrize(
    ("seed", "same", "different", "gap", "cost", "least_cost", "bounds"),
    [
        (1, 40, 400, 1.5, 0.222377812, 0.168828544, (-1.14, 2.03)),
        (2, 200, 5000, 2.5, 0.040825074, 0.011402573, (-2.11, 3.14)),
        (3, 15, 15, 0.5, 1.327621161, 0.842670130, (-0.05, 0.14)),
    ],
)
def test_costs_and_bounds_are_those_of_lir(seed, same, different, gap, cost, least_cost, bounds):
    """The expected values are from the Netherlands Forensic Institute's lir 1.8.0."""
    rng = np.random.default_rng(seed)
    ratios = np.r_[rng.normal(gap, 1, same), rng.normal(-gap, 1, different)]
    labels = np.arange(len(ratios)) < same
    assert cllr(ratios, labels) == pytest.approx(cost)
    assert cllr_min(ratios, labels) == pytest.approx(least_cost)
    assert elub(ratios, labels) == pytest.approx(bounds)


def test_costs_worked_by_hand():
    same = np.array([True, False, False])
    assert balance(same).tolist() == [0.5, 0.25, 0.25]
    assert cllr(np.zeros(3), same) == pytest.approx(1)
    ratios = np.log10([3, 1 / 7, 3])
    assert cllr(ratios, same) == pytest.approx(np.log2(4 / 3) / 2 + np.log2(8 / 7) / 4 + 2 / 4)
    assert cllr_min(np.array([9.0, 8, 7]), same) == pytest.approx(0, abs=1e-9)


def test_the_fit_finds_the_true_ratio_however_rare_true_writers_are():
    """Scores are N(3, 1) against N(0, 1), so the natural log of the ratio is 3 s - 4.5."""
    same = np.arange(40_000) % 10 == 0
    scores = np.random.default_rng(0).normal(3 * same)
    weights = logistic(np.column_stack([np.ones(len(same)), scores]), same, balance(same), 0)
    np.testing.assert_allclose(weights * np.log(10), (-4.5, 3), rtol=0.04)


def test_the_ridge_keeps_a_fit_to_separable_pairs_finite():
    same, inputs = np.array([True, False]), np.array([(1.0, 1), (1, -1)])
    level, slope = logistic(inputs, same, balance(same), 0.1) * np.log(10)
    assert level == pytest.approx(0, abs=1e-6)
    assert 1 / (1 + np.exp(slope)) == pytest.approx(0.1 * slope)
