"""How often the findings on exemplars are raised, rightly and wrongly, and the characters read.

python -m tests.benchmarks.exemplars DATA
"""

import csv
import sys
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from writerid_gui.casework.suitability import TELLING_RATIO
from writerid_gui.engine.samples import prepare
from writerid_gui.errors import NoHandwritingError
from writerid_gui.explain.finding.characters import characters
from writerid_gui.jobs import Job
from writerid_gui.scans import Page, read_page
from writerid_gui.workflows.cases import suitability


@cache
def sample_of(path):
    return prepare(read_page(path))


def pages_by_writer(folder, table, **wanted):
    pages = {}
    with (folder / table).open() as file:
        for row in csv.DictReader(file):
            if wanted.items() <= row.items():
                pages.setdefault(row["writer"], []).append(folder / row["file"])
    return list(pages.values())


def backhand(sample):
    """Leaning 20° further to the left."""
    pixels = sample.page.pixels
    shear, size = np.array([[1, 0.36, 0], [0, 1, 0]]), (sum(pixels.shape[:2]), len(pixels))
    return prepare(Page(cv2.warpAffine(pixels, shear, size, borderValue=255), sample.page.dpi))


def differs(requested, collected):
    log10_lr = suitability.requested_against_collected([requested], collected, Job()) or 0
    return log10_lr <= -TELLING_RATIO or any(suitability.differing_habits([requested], collected))


def share_not_found(questioned, known):
    sought, missing = suitability.words_not_found({None: questioned}, known, Job())
    return len(missing) / sought


def main(data):
    writers = [list(map(sample_of, p[:3])) for p in pages_by_writer(data / "cvl-six", "labels.csv")]
    pairs = list(zip(writers, [*writers[1:], writers[0]], strict=True))
    for name, raised in {
        "their own": [differs(own[2], own[:2]) for own, _ in pairs],
        "their own, backhand": [differs(backhand(own[2]), own[:2]) for own, _ in pairs],
        "somebody else's": [differs(other[2], own[:2]) for own, other in pairs],
    }.items():
        print(f"requested writing said to differ, {name}: {sum(raised)} of {len(raised)}")
    for name, text in (("the same text", 1), ("another text", 2)):
        shares = [share_not_found(own[1], [other[text]]) for own, other in pairs[::2]]
        print(f"words with no counterpart in another hand, {name}: {np.mean(shares):.0%}")
    other_style = [suitability.are_of_a_kind(own[1], other[2]) for own, other in pairs]
    print(f"running hands said to differ in kind: {other_style.count(False)} of {len(pairs)}")
    for name, is_right in (("capitals", str.isalpha), ("numerals", str.isdigit)):
        samples = []
        for (path,) in pages_by_writer(data / name, "trial.csv", role="questioned"):
            try:
                samples.append(sample_of(path))
            except NoHandwritingError:
                continue
        read = [one.name for sample in samples for one in characters(sample.handwriting)]
        written = len(samples) * {"capitals": 25, "numerals": 10}[name]
        apart = [not suitability.are_of_a_kind(one, writers[0][1]) for one in samples]
        print(
            f"{name}: {len(read)} of {written} read, {sum(map(is_right, read))} as {name}; "
            f"{sum(apart)} of {len(apart)} pages said to differ in kind from a running hand"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
