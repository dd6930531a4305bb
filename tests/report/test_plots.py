import numpy as np
import pytest

from writerid_gui.evidence.validation import ErrorCurve
from writerid_gui.report import plots

ERRORS = ErrorCurve((-1, 2, 5), far=(100, 1, 0), frr=(0, 1, 10), eer=1, eer_threshold=2)


def test_the_roc_is_logarithmic_in_false_acceptance():
    plot = plots.roc(ERRORS)
    assert [label for _, label in plot.y.ticks] == ["90", "92", "94", "96", "98", "100"]
    assert plot.mark == pytest.approx((0.5, 0.9))
    assert np.allclose(plot.series[0].points[:2], [(1, 1), (0.5, 0.9)])


def test_the_error_rates_cross_at_the_mark():
    plot = plots.error_rates(ERRORS)
    far, frr = plot.series
    assert far.points[1] == frr.points[1] == plot.mark == pytest.approx((0.5, 0.01))
