"""One person under several names. Each name explains the others away, so none would stand out."""

import numpy as np

from writerid_gui.arrays import Floats, Integers, unit
from writerid_gui.engine.index import Index
from writerid_gui.engine.questioned import FEW_WORDS
from writerid_gui.engine.reference import MOST_POOLED
from writerid_gui.engine.weighing import BEYOND_LOOK_ALIKES
from writerid_gui.evidence.look_alikes import shipped_calibration
from writerid_gui.jobs import Job
from writerid_gui.matching.likeness import Placed, built_in_population, likeness
from writerid_gui.matching.whitened import background

CONSIDERED = 16
"""Of the likeliest writers."""
PROPOSED = 0.7
"""A writer is tested if a page of theirs shares this much of what the sample shares with itself."""
NEAR = 0.22
"""Two writers are tested if what is peculiar to each has this cosine."""
FEW_WRITERS = 8


def matching_writers(index: Index, sample: Placed, likeliest: Integers) -> Integers:
    """Those of these writers who are as like the sample as it is like itself, once all who might
    be have left the population. Empty unless there are several.
    """
    proposed = _proposed(index, sample, likeliest)
    if len(proposed) < 2:
        return proposed[:0]
    matching = proposed[_support(index, sample, proposed) >= BEYOND_LOOK_ALIKES]
    return matching if len(matching) > 1 else matching[:0]


def enrolled_twice(index: Index, pages: Integers, job: Job) -> list[tuple[int, int, float]]:
    """Pairs among the writers of these pages who are probably one, with their log10 ratio."""
    reference, grouping = index.reference, index.strokes.grouping
    writers = np.unique(grouping.writer_of[pages])
    own, starts = grouping.pages_of(writers)
    of_writer = np.split(own, starts[1:])
    # Taking off what all these writers share keeps a common script from proposing everybody.
    hands = unit(
        np.array([reference.strokes.take(some[:MOST_POOLED]).sum(axis=0) for some in of_writer])
    )
    hands = unit(background().remainder(hands - hands.mean(axis=0) * (len(hands) > FEW_WRITERS)))
    cosines = hands @ hands.T
    pairs = {}
    for place in np.flatnonzero((cosines > NEAR).sum(axis=1) > 1):
        job.step("Looking for writers enrolled twice")
        near = np.argsort(-cosines[place], kind="stable")[
            : min((cosines[place] > NEAR).sum(), CONSIDERED)
        ]
        (profile,) = index.placed([reference.profile(of_writer[place])])
        if profile.profile.letters < FEW_WORDS:
            continue
        others = np.setdiff1d(_proposed(index, profile, writers[near]), writers[place])
        if not len(others):
            continue
        together = np.append(others, writers[place])
        for other, support in zip(together, _support(index, profile, together), strict=True):
            if other != writers[place] and support >= BEYOND_LOOK_ALIKES:
                pair = sorted((int(writers[place]), int(other)))
                pairs[pair[0], pair[1]] = min(float(support), shipped_calibration().bounds[1])
    return [(*pair, support) for pair, support in sorted(pairs.items())]


def _proposed(index: Index, sample: Placed, writers: Integers) -> Integers:
    """Those who are worth the test, by a far quicker one."""
    pages, starts = index.strokes.grouping.pages_of(writers)
    peculiar = background().remainder(sample.profile.vectors[:1])
    shared = np.maximum.reduceat(index.reference.strokes.products(peculiar, pages)[0], starts)
    return writers[shared > PROPOSED * sample.own(built_in_population())]


def _support(index: Index, sample: Placed, writers: Integers) -> Floats:
    """The look-alike log10 ratio for each, with all of them out of the population."""
    pages, starts = index.strokes.grouping.pages_of(writers)
    population = index.population(pages)
    profiles = index.placed(list(map(index.reference.profile, np.split(pages, starts[1:]))))
    likenesses = (likeness(sample, one, population) for one in profiles)
    return np.array(list(map(shipped_calibration().log10_support, likenesses)))
