"""Whether one page by the true writer, filed under an innocent suspect, gives support."""

from tests.benchmarks.accuracy import clean_sample
from tests.benchmarks.figures.tables import count
from writerid_gui import api

SETS = ("latin-greek", "arabic", "ruled", "cvl-six")
WRITERS = 16
MIXTURES = {
    "Two by the true writer": (0, 2),
    "Two by the suspect, one misfiled": (2, 1),
    "One by the suspect, one misfiled": (1, 1),
}
"""The numbers of the suspect's pages and of the true writer's."""


def tables(data):
    yield [row(name, data.writers(name, WRITERS).values()) for name in SETS]


def row(name, files):
    writers = [list(map(clean_sample, own[:3])) for own in files]
    cells = {"Samples from": f"`{name}`"}
    for title, (innocent, misfiled) in MIXTURES.items():
        comparisons = [
            api.compare(None, true[2], suspect[:innocent] + true[:misfiled])
            for true, suspect in zip(writers, writers[1:] + writers[:1], strict=True)
        ]
        cells[title] = count([(one.log10_lr or 0) >= 1 for one in comparisons])
    return cells
