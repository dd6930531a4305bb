"""How much of clean pages' ink is kept, and what reading a page costs.

    python -m tests.benchmarks.ink FOLDER... [--pages N]

Kept is the share of the marks, ruling apart, that is analysed. A refused page keeps none.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.normalise import normalise
from writerid_gui.ink.practice import practice_page
from writerid_gui.ink.preparation import NOT_HANDWRITING, SPECKS, Adjustments
from writerid_gui.scans import read_page


def kept_and_seconds(page):
    started = time.process_time()
    try:
        handwriting = normalise(page, Adjustments())
    except NoHandwritingError:
        return 0, time.process_time() - started
    seconds = time.process_time() - started
    left_out = [s.mask.mean() for s in handwriting.stages if s.name in (*NOT_HANDWRITING, SPECKS)]
    analysed = handwriting.analysed.mask.mean()
    return analysed / (analysed + sum(left_out)), seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--pages", type=int, default=60, help="about so many from each folder")
    arguments = parser.parse_args()
    normalise(*practice_page())
    for folder in arguments.folders:
        files = sorted(folder.iterdir())
        some = files[:: max(1, len(files) // arguments.pages)]
        kept, seconds = np.array([kept_and_seconds(read_page(file)) for file in some]).T
        print(
            f"{folder}: {len(some)} pages, kept {100 * kept.mean():.1f}% "
            f"(least {100 * kept.min():.0f}%), {1000 * np.median(seconds):.0f} ms a page"
        )
