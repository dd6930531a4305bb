"""What Validation reports, measured the slow way: by a real search of each page."""

import numpy as np
import pytest

from writerid_gui import api
from writerid_gui.evidence.costs import cllr


def assert_agrees_with_searches(collection):
    found, ratios, same, named = api.validate(collection), [], [], []
    for page, writer in zip(*collection.membership(), strict=True):
        sample = api.known_sample(collection, int(page))
        withdrawal = api.withdraw_pages(collection, [int(page)])
        result = api.search(collection, sample, top=99, journal=False)
        api.undo(collection, withdrawal)
        ratios += [one.log10_lr or 0 for one in result.candidates]
        same += [one.writer_id == writer for one in result.candidates]
        named.append(result.stands_out and result.candidates[0].writer_id == writer)
    ratios, same, a_page = np.array(ratios), np.array(same), 100 / len(named)

    assert found.ratios.cllr == pytest.approx(cllr(ratios, same), abs=0.02)
    assert found.open_set.missed == pytest.approx(100 - a_page * sum(named), abs=1.01 * a_page)
    steps, above = np.array(found.ratios.log10_lrs), np.array(found.ratios.same_writer_above)
    for shift in (0.02, -0.02):  # the Tippett curve, to a fiftieth of an order of magnitude
        searched = 100 * (ratios[same, None] + shift >= steps).mean(axis=0)
        assert (np.sign(shift) * (searched - above)).min() > -0.1
