"""Clean known pages, and the questioned page changed by simulation."""

from functools import partial

from tests.benchmarks.accuracy import changed_sample, figures
from tests.benchmarks.clutter import CLUTTER
from tests.benchmarks.conditions import BLEMISHES, CONDITIONS
from tests.benchmarks.figures.tables import label, trial_cells

EVERY = 5
"""Odd, since the questioned pages are English and Greek by turns."""


def tables(data):
    known, questioned = data.trial("latin-greek")
    collection, some = data.collection(known), questioned[::EVERY]
    yield [
        {"Condition": label(name)}
        | trial_cells(figures(collection, some, partial(changed_sample, condition)))
        for name, condition in (CONDITIONS | BLEMISHES | CLUTTER).items()
    ]
