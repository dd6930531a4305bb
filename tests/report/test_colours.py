import numpy as np

from writerid_gui.report.colours import AGAINST, FOR, NEUTRAL, heat_colours


def test_heat_runs_from_against_through_grey_to_for():
    colours = heat_colours(np.array([[-2, -1, 0, 1, 2]], np.float32))
    assert np.array_equal(colours, [[AGAINST, AGAINST, NEUTRAL, FOR, FOR]])
