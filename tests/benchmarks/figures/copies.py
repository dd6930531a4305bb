"""The copy detector: pages made from an exemplar, and a writer's own repeats.

Its limits were chosen on the first writers of each set, so these are the last.
"""

import csv
from functools import partial
from itertools import combinations

import cv2
import numpy as np

from tests.benchmarks.accuracy import by_writer, readable
from tests.benchmarks.figures.tables import count, label
from tests.matching import forging
from writerid_gui import api
from writerid_gui.matching.copies import coincidence
from writerid_gui.matching.sketch import Sketch

MADE_FROM = {"latin-greek": 4, "iam": 3, "cvl-six": 1, "arabic": 2}
REPEATS = {"latin-greek": 20, "cvl-six": 4, "arabic": 20, "one-word": 100, "capitals": 15}
SIGNATURES = {"signatures": 4, "signatures-dutch": 3, "signatures-hindi": 4}
"""So many writers of each."""


def tables(data):
    rng = np.random.default_rng(1)
    made = [
        made_from(*files[:2], rng)
        for name, writers in MADE_FROM.items()
        for files in last_writers(data, name, writers)
    ]
    yield [{"Page": way, "Found": count([one[way] for one in made])} for way in made[0]]
    yield [
        {"One writer's pages in": f"`{name}`", "Pairs taken for copies": count(repeats(data, name))}
        for name in REPEATS
    ]
    yield [signatures(data, name, rng) for name in SIGNATURES]


def last_writers(data, name, writers):
    return [files for files in data.writers(name).values() if len(files) > 1][-writers:]


def made_from(exemplar, other, rng):
    grey, host = forging.read(exemplar), forging.read(other)
    ways = {label(way.__name__): way for way in forging.WAYS} | {
        "Three words among the writer's own": partial(forging.pasted_among, host, count=3),
        "One word among the writer's own": partial(forging.pasted_among, host, count=1),
    }
    known = api.prepare(api.read_page(exemplar)).sketch()

    def is_found(way):
        try:
            return bool(coincidence(api.prepare(api.Page(way(grey, rng))).sketch(), known))
        except api.NoHandwritingError:
            return False

    return {name: is_found(way) for name, way in ways.items()}


def repeats(data, name):
    return [
        bool(coincidence(one.sketch(), other.sketch()))
        for files in last_writers(data, name, REPEATS[name])
        for one, other in combinations(readable(files).values(), 2)
    ]


def signatures(data, name, rng):
    """The line and the print stay on the pasted one."""

    def sketch(grey):
        smooth = cv2.GaussianBlur(grey, (0, 0), 0.7)
        return Sketch.of_ink(smooth < cv2.threshold(smooth, 0, 1, cv2.THRESH_OTSU)[0] + 15)

    with (data.folder / name / "signatures.csv").open(newline="") as rows:
        known = [
            (row["file"], row["signer"]) for row in csv.DictReader(rows) if row["role"] == "known"
        ]
    genuine, pasted, traced = [], [], []
    for files in list(by_writer(known).values())[-SIGNATURES[name] :][: data.most_writers]:
        greys = [forging.read(data.folder / name / file) for file in files[-6:]]
        sketches = list(map(sketch, greys))
        genuine += combinations(sketches, 2)
        pasted += [(sketch(forging.pasted_on_a_form(greys[n], rng)), sketches[n]) for n in range(3)]
        traced.append((sketch(forging.retraced(greys[3], rng)), sketches[3]))
    kinds = {"Pasted": pasted, "Retraced": traced, "Two genuine ones": genuine}
    return {"Signatures flagged in": f"`{name}`"} | {
        kind: count([bool(coincidence(*pair, thorough=True)) for pair in pairs])
        for kind, pairs in kinds.items()
    }
