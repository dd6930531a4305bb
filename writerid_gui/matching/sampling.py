"""Which pages a collection's fit rests on. It follows from the membership alone,
so a result can be recomputed at any revision.
"""

import numpy as np

from writerid_gui.arrays import Integers
from writerid_gui.matching.gallery import Grouping

FEWEST_WRITERS = 15
"""For a collection to be a population, and to have error rates of its own."""
ALWAYS_REFIT = 300
"""Up to this many pages a fit is quick, and every change renews it."""
GROWTH = 1.1
"""Beyond that, it is renewed each time the collection has grown by this factor."""
MOST_FITTED = 600
MOST_OF_A_WRITER = 8
GOLDEN_RATIO = 0.6180339887498949
"""Its multiples, less their whole parts, are a fixed and even shuffle."""


def fit_sample(writer_ids: Integers) -> Integers:
    """Positions among pages that are in order of enrolment."""
    settled = len(writer_ids)
    if settled > ALWAYS_REFIT:
        steps = int(np.log(settled / ALWAYS_REFIT) / np.log(GROWTH))
        settled = int(ALWAYS_REFIT * GROWTH**steps)
    return whole_writers(writer_ids[:settled], MOST_FITTED, MOST_OF_A_WRITER, favour_several=True)


def whole_writers(
    writer_ids: Integers, most: int, most_each: int, favour_several: bool = False
) -> Integers:
    """Up to `most` pages, of writers drawn by a fixed shuffle of their ids."""
    grouping = Grouping(writer_ids)
    priority = (grouping.ids * GOLDEN_RATIO) % 1
    if favour_several:  # only they can show how much one writer varies
        priority = priority * np.where(grouping.counts > 1, 0.05, 1)
    pages, starts = grouping.pages_of(np.argsort(priority, kind="stable"))
    return np.sort(pages[place_in_run(starts, len(pages)) < most_each][:most])


def shuffled(count: int) -> Integers:
    """The numbers below `count`, in a fixed order of which any first few are evenly spread."""
    return np.argsort(np.arange(count) * GOLDEN_RATIO % 1)


def place_in_run(starts: Integers, total: int) -> Integers:
    """Each of `total` items' place within its own run, for runs with these starts."""
    return np.arange(total) - np.repeat(starts, np.diff(starts, append=total))
