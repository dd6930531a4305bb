"""Take the percentiles of each measurement from the first page of each CSAFE writer."""

import json
from pathlib import Path

import numpy as np

from writerid_gui.engine.samples import prepare
from writerid_gui.explain.measuring import measure
from writerid_gui.explain.quantities import POPULATION_FILE, QUANTITIES, in_units
from writerid_gui.scans import read_page

CSAFE_DPI = 300


def build(csafe: Path) -> None:
    files = sorted(csafe.glob("w*_*"), reverse=True)
    firsts = {file.name.partition("_")[0]: file for file in files}
    pages = [
        in_units(measure(prepare(read_page(file)).handwriting).values, CSAFE_DPI)
        for file in firsts.values()
    ]
    figures = {"writers": [len(pages)]}
    for key in (quantity.key for quantity in QUANTITIES):
        values = [page[key] for page in pages if key in page]
        figures[key] = np.percentile(values, (5, 50, 95)).round(3).tolist()
    POPULATION_FILE.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
