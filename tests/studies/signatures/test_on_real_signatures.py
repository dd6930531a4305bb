import csv

import numpy as np
import pytest

from writerid_gui import api
from writerid_gui.studies.signatures.known import pattern_without_strays
from writerid_gui.studies.signatures.ratio import shipped_calibration

SIGNERS, OF_EACH_ROLE = 3, {"known": 6, "genuine": 3, "forged": 3}


def lifted(path):
    return max(api.find_signatures(api.read_page(path)), key=lambda one: len(one.path.points))


@pytest.mark.parametrize("name", ["signatures", "signatures-hindi"])
def test_practised_forgeries_get_no_support_and_genuine_signatures_do(shared, name):
    """A gate against breakage. The shipped constants have seen these signers."""
    folder, calibration = shared / "handwriting" / name, shipped_calibration()
    with (folder / "signatures.csv").open(newline="", encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    ratios = {"genuine": [], "forged": []}
    for signer in list(dict.fromkeys(row["signer"] for row in rows))[:SIGNERS]:
        files = {
            role: [folder / r["file"] for r in rows if (r["signer"], r["role"]) == (signer, role)]
            for role in OF_EACH_ROLE
        }
        own = {role: list(map(lifted, files[role][:count])) for role, count in OF_EACH_ROLE.items()}
        pattern, _ = pattern_without_strays(own["known"])
        for role, found in ratios.items():
            found += [calibration.log10_lr(pattern.features(pattern.hold(s))) for s in own[role]]
    assert max(ratios["forged"]) < 1 and min(ratios["genuine"]) > -1
    assert np.median(ratios["forged"]) <= -1 and np.mean(ratios["genuine"]) >= 0.75
