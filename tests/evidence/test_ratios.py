import numpy as np
import pytest
from writerid_gui.evidence.chance import Chance
from writerid_gui.evidence.ratios import Calibration, cllr, cllr_min, elub

from writerid_gui.evidence import wording
from writerid_gui.evidence.trials import Trials
from writerid_gui.notes import NO_NOTE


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


def test_calibration_finds_the_true_ratio_and_is_capped():
    """Scores are N(3, 1) against N(0, 1), so the natural log of the ratio is 3 s - 4.5."""
    rng, writer = np.random.default_rng(0), np.arange(2000) % 50
    own = np.arange(50) == writer[:, None]

    def trials(scores):
        return Trials(
            np.arange(2000), writer, scores, np.full(own.shape, 80.0), np.zeros((2000, 0))
        )

    noise = rng.normal(size=own.shape)
    model = Calibration.fit(trials(noise + 3 * own), trials(np.where(own, np.nan, noise)))
    scores = np.array([1, 1.5, 2.5])
    np.testing.assert_allclose(
        model.log10_lr(scores, 80), (3 * scores - 4.5) / np.log(10), atol=0.15
    )
    low, high = model.log10_lr(np.array([-99, 99]), 80)
    assert -np.log10(50) - 0.01 <= low < 0 < high <= np.log10(50 * 49 / 2) + 0.01
    assert 0 < model.log10_lr(np.array(99), 8) < high / 2


@pytest.mark.parametrize("writers", [100, 10_000])
def test_false_alarms_hold_in_a_collection_far_larger_than_the_fit(writers):
    rng = np.random.default_rng(0)
    model = Chance.fit(rng.laplace(size=(300, 100)))
    first_places = rng.laplace(size=(1000, writers)).max(axis=1)
    assert model.stands_out(first_places, writers).mean() <= 0.015
    assert model.expected(np.array(0.0), writers) == pytest.approx(writers / 2, rel=0.1)


def test_wording():
    assert [wording.ratio_text(r) for r in (3.09, 0.4, 0, -1.5)] == ["1,200", "2.5", "1", "1/32"]
    assert "100 times more probable if another writer" in wording.comparison_finding(
        -2, None, NO_NOTE, False
    )
    assert [wording.ratio_text(r, (-2, 3)) for r in (3, -2)] == ["at least 1,000", "at most 1/100"]
    assert "at least 1,000 times" in wording.comparison_finding(3, (-2, 3), NO_NOTE, False)
    assert wording.ratio_text(3.05, (-2, 3.0500000000000003)) == "at least 1,100"
    assert "at most 1 in 100 " in wording.chance_text(1e-6)
    assert "1 in 25 searches" in wording.chance_text(0.04)
