"""What checking the cached descriptors adds to opening a large collection.

python -m tests.benchmarks.cache 100000
"""

import sys
import tempfile
import time

import numpy as np

from writerid_gui.engine.methods import extract
from writerid_gui.engine.samples import prepare
from writerid_gui.resources import RESOURCES
from writerid_gui.scans import read_page
from writerid_gui.store.collection import Collection
from writerid_gui.store.features import PageFeatures

BATCH = 5_000


def main(pages):
    real = extract(prepare(read_page(RESOURCES / "demo" / "questioned" / "synthetic-letter.png")))
    with tempfile.TemporaryDirectory() as folder:
        with Collection.create(folder) as collection:
            for ids in np.array_split(np.arange(1, pages + 1), -(-pages // BATCH)):
                rows = [PageFeatures(int(one), real.vector, b"") for one in ids]
                collection.features.put(real.version, rows)
        with Collection.open(folder) as collection:
            for when in ("first", "later"):
                start = time.process_time()
                whole = (collection.descriptors(real.version)[0] > 0).sum()
                spent = 1000 * (time.process_time() - start)
                print(
                    f"{whole:,} rows of {real.vector.size:,} bytes, {when}: {spent:.0f} ms of CPU"
                )


if __name__ == "__main__":
    main(int(sys.argv[1]))
