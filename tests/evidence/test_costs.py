import numpy as np
import pytest

from writerid_gui.evidence.costs import cllr, cllr_min
from writerid_gui.evidence.fitting import elub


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
