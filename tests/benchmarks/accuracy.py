"""Trials on real handwriting: known pages are enrolled, and questioned pages searched.

A trial file has the columns file, writer and role (known or questioned).
"""

import csv
import tempfile
import zlib
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from writerid_gui import api
from writerid_gui.evidence.costs import cllr
from writerid_gui.jobs import in_parallel


def rows_of(table):
    with table.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def read_trial(path):
    """The known and the questioned pages, each as (file, writer)."""
    rows = [((path.parent / r["file"]).resolve(), r["writer"], r["role"]) for r in rows_of(path)]
    return [
        [(file, writer) for file, writer, role in rows if role == wanted]
        for wanted in ("known", "questioned")
    ]


def by_writer(pages):
    writers = {}
    for path, writer in pages:
        writers.setdefault(writer, []).append(path)
    return writers


@contextmanager
def enrolled(known):
    with tempfile.TemporaryDirectory() as folder, api.Collection.create(Path(folder, "c")) as made:
        api.enrol(made, [api.Entry(path, writer) for path, writer in known])
        yield made


def changed(path, condition):
    rng = np.random.default_rng(zlib.crc32(path.name.encode()))
    return np.ascontiguousarray(condition(np.array(Image.open(path).convert("L")), rng))


def clean_sample(path):
    return api.prepare(api.read_page(path))


def changed_sample(condition, path):
    return api.prepare(api.Page(changed(path, condition)))


def readable(paths, sample_of=clean_sample):
    """{path: sample}, without the pages that are refused."""

    def attempt(path):
        try:
            return sample_of(path)
        except api.NoHandwritingError:
            return None

    samples = zip(paths, in_parallel(attempt, paths), strict=True)
    return {path: sample for path, sample in samples if sample}


def figures(collection, questioned, sample_of=clean_sample, method="strokes"):
    """Percentages, and Cllr. A refused page counts as a miss, and as no evidence."""

    def searched(path):
        try:
            return api.search(collection, sample_of(path), top=10**6, method=method, journal=False)
        except api.WriterIdError:
            return None

    names = {writer.name for writer in collection.writers() if writer.pages}
    results = list(in_parallel(searched, [path for path, _ in questioned]))
    writers = [writer for _, writer in questioned]
    ranks = np.array(
        [
            next((c.rank for c in (result.candidates if result else ()) if c.writer == writer), 1e9)
            for result, writer in zip(results, writers, strict=True)
        ]
    )
    named = np.array([bool(result and result.stands_out) for result in results])
    present = np.isin(writers, list(names))
    found = {
        "top1": ranks[present] == 1,
        "top10": ranks[present] <= 10,
        "wrong_name": (named & (ranks > 1))[present],
        "missed": ~(named & (ranks == 1))[present],
        "false_alarm": named[~present],
        "refused": np.array([result is None for result in results]),
        "called_a_copy": np.array([bool(result and result.enrolled_copies) for result in results]),
    }
    ratios = []
    for result, writer in zip(results, writers, strict=True):
        given = {one.writer: one.log10_lr for one in result.candidates} if result else {}
        ratios += [(given.get(name) or 0, name == writer) for name in names]
    rates = {name: 100 * cases.mean() for name, cases in found.items() if len(cases)}
    return rates | {"cllr": cllr(*map(np.array, zip(*ratios, strict=True)))}
