"""Clean known pages, and the questioned page changed by simulation."""

from functools import partial

from tests.benchmarks.accuracy import changed_sample, figures
from tests.benchmarks.clutter import CLUTTER
from tests.benchmarks.conditions import BLEMISHES, CONDITIONS
from tests.benchmarks.figures.tables import label, trial_cells

EVERY = 5
"""Odd, since the questioned pages are English and Greek by turns."""
HARMLESS_MISSES = 10


def tables(data):
    known, questioned = data.trial("latin-greek")
    collection, some = data.collection(known), questioned[::EVERY]
    found = {
        name: figures(collection, some, partial(changed_sample, condition))
        for name, condition in (CONDITIONS | BLEMISHES | CLUTTER).items()
    }
    harmless = {name: found.pop(name) for name, rates in list(found.items()) if is_harmless(rates)}
    if runs := list(harmless.values()):
        worst = {key: max(rates[key] for rates in runs) for key in runs[0]}
        found[f"the worst of: {', '.join(harmless)}"] = worst
    yield [{"Condition": label(name)} | trial_cells(rates) for name, rates in found.items()]


def is_harmless(rates):
    return rates["top1"] == 100 and rates["missed"] <= HARMLESS_MISSES
