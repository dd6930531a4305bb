"""A few writers with one page each. Their other pages are searched, and as many strangers'."""

import numpy as np

from tests.benchmarks.accuracy import by_writer, enrolled, figures, readable
from tests.benchmarks.figures.tables import trial_cells

SIZES = (5, 15)


def tables(data):
    known, questioned = data.trial("latin-greek/one-known-page.csv")
    samples = readable([path for path, _ in questioned])
    yield [row(known, questioned, samples, size) for size in SIZES if 2 * size <= len(known)]


def row(known, questioned, samples, size):
    names, runs = list(by_writer(known)), []
    groups = [names[start : start + size] for start in range(0, len(names) - size + 1, size)]
    for group, strangers in zip(groups, groups[1:] + groups[:1], strict=True):
        asked = [page for page in questioned if page[1] in group + strangers]
        with enrolled([page for page in known if page[1] in group]) as collection:
            runs.append(figures(collection, asked, samples.get))
    means = {name: float(np.mean([run[name] for run in runs])) for name in runs[0]}
    sizes = {"Writers enrolled": size, "Collections": len(runs)}
    return sizes | trial_cells(means, without=("Top-10",))
