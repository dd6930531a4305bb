import numpy as np
import pytest

from writerid_gui.evidence.metrics import error_curve, interval, retrieval


def test_retrieval_measures_of_a_case_worked_on_paper():
    """Ranked pages, 1 for the query's writer:  1 1 0 0,  0 1 0 1,  1 0 0 and one not scored."""
    scores = np.array([[4, 3, 2, 1], [4, 3, 2, 1], [4, 3, 2, np.nan]])
    found = retrieval(scores, np.array([[1, 1, 0, 0], [0, 1, 0, 1], [1, 0, 0, 1]], bool))
    assert found.soft == pytest.approx([200 / 3] + [100] * 9)
    assert found.hard == pytest.approx([200 / 3, 50])
    assert found.retrieval[:5] == pytest.approx([200 / 3, 200 / 3, 400 / 9, 500 / 12, 100 / 3])
    assert found.average_precisions.tolist() == pytest.approx([100, 50, 100])


def test_a_tie_is_no_success():
    assert retrieval(np.ones((1, 2)), np.array([[True, False]])).soft[0] == 0


def test_equal_error_rate_of_a_case_worked_on_paper():
    curve = error_curve(np.array([3, 6, 7, 8.0]), np.array([1, 2, 4, 5.0]))
    assert (curve.eer, curve.eer_threshold) == (25, 5)
    rates = dict(zip(curve.thresholds, zip(curve.far, curve.frr, strict=True), strict=True))
    assert [rates[t] for t in (1, 3, 5, 6)] == [(100, 0), (50, 0), (25, 25), (0, 25)]
    assert (curve.far[-1], curve.frr[-1]) == (0, 100)


def test_a_run_without_errors_still_has_an_interval():
    assert interval(np.full(50, 100.0), writers=100) == pytest.approx((97.05, 100), abs=0.01)
