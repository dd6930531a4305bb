"""Grouping a pile of pages by writer, with no collection."""

import numpy as np

from tests.benchmarks.accuracy import readable
from tests.benchmarks.figures.tables import count, percent
from writerid_gui import api

SETS = ("iam", "arabic", "ruled", "cvl-six", "latin-greek")
LARGE, SMALL = 40, 5
"""Writers in a pile."""
MOST_PAGES = 4


def tables(data):
    yield [row(name, list(data.writers(name, LARGE).values())) for name in SETS]


def row(name, writers):
    samples = readable([file for files in writers for file in files[:MOST_PAGES]])
    writers = [[samples[file] for file in files if file in samples] for files in writers]
    # In a small pile the writers have one to four pages by turns, so that some stand alone.
    uneven = [pages[: 1 + place % MOST_PAGES] for place, pages in enumerate(writers)]
    small = np.hstack([pairs(uneven[at : at + SMALL]) for at in range(0, len(uneven), SMALL)])
    large = pairs(writers)
    same, linked = np.hstack([small, large])
    return {
        "Pile from": f"`{name}`",
        "Found, five writers": percent(small[1, small[0]]),
        "Found, one large pile": percent(large[1, large[0]]),
        "Wrong links": count(linked[~same]),
    }


def pairs(writers):
    """(2, pairs of pages): whether they are by one writer, and whether they were linked."""
    pile = [(writer, page) for writer, pages in enumerate(writers) for page in pages]
    owners, pages = zip(
        *(pile[at] for at in np.random.default_rng(0).permutation(len(pile))), strict=True
    )
    groups = api.group(None, pages, matrix=False).groups
    # A page that stands alone is NaN, which equals nothing.
    labels = np.array([owners, groups], float)
    one, other = np.triu_indices(len(pages), 1)
    return labels[:, one] == labels[:, other]
