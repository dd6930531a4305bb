"""Time and memory of linking a pile, beyond reading it. Descriptors are generated, four a writer.

python -m tests.benchmarks.series 1000
"""

import sys
import time

import numpy as np

from tests.benchmarks.scale import peak_mb
from writerid_gui.engine.grouping import link
from writerid_gui.engine.index import built_in_index
from writerid_gui.engine.methods import warm_up
from writerid_gui.engine.profiles import ProfiledPages
from writerid_gui.features.descriptor import LENGTH, SHAPE_LENGTH
from writerid_gui.features.packing import pack
from writerid_gui.jobs import Job
from writerid_gui.matching.rows import PageRows


def main(pages):
    rng, rows, parts = np.random.default_rng(0), [], []
    for page in range(pages):
        if page % 4 == 0:
            writer = 0.8 * rng.standard_normal(LENGTH, np.float32)
        quarters = writer + 2 * rng.standard_normal((4, LENGTH), np.float32)
        rows.append(pack(quarters.sum(axis=0), 200))
        parts.append(np.array([pack(quarter[:SHAPE_LENGTH]) for quarter in quarters]))
    warm_up()
    index, started = built_in_index("strokes"), time.perf_counter()
    described = PageRows.of(index.reference.method.describer, np.array(rows))
    groups, _ = link(ProfiledPages(described, parts.__getitem__), index, Job())
    seconds = time.perf_counter() - started
    print(f"{pages} pages in {len(groups)} groups: {seconds:.1f} s, peak {peak_mb():.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]))
