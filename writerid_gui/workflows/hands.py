"""The hands on one page."""

from dataclasses import replace

import cv2
import numpy as np

from writerid_gui.engine import hands
from writerid_gui.engine.hands import Hands
from writerid_gui.engine.samples import Sample, part_of
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence import wording
from writerid_gui.evidence.findings import Comparison
from writerid_gui.ink.preparation import Region
from writerid_gui.jobs import Job
from writerid_gui.notes.copies import WITH_COLLECTION
from writerid_gui.notes.warnings import CHOSEN_PASSAGE
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.compare import compare


def tell_hands(collection: Collection | None, sample: Sample, *, job: Job | None = None) -> Hands:
    """The page's hands. It is its own evidence, so they are the same with any collection."""
    (job or Job()).step("Telling the hands apart")
    return hands.tell_hands(sample)


def passage_against_rest(
    collection: Collection | None, sample: Sample, region: Region, *, job: Job | None = None
) -> Comparison:
    """The words whose middles lie in the region, as questioned, against all the others as known."""
    middles = (
        np.array([word.box for word in sample.handwriting.words]).reshape(-1, 2, 2).mean(axis=1)
    )
    outline = np.array(region.corners, np.float32)
    inside = np.array([cv2.pointPolygonTest(outline, at, False) >= 0 for at in middles.tolist()])
    if inside.all() or not inside.any():
        raise WriterIdError("Draw the region around some of the page's words, and not all of them.")
    passage, rest = (part_of(sample, np.flatnonzero(side).tolist()) for side in (inside, ~inside))
    result = compare(collection, passage, [rest], found_by_search=False, journal=False, job=job)
    if WITH_COLLECTION() in result.warnings:  # the page is enrolled, and so among the population
        result = compare(None, passage, [rest], job=job)
    finding = wording.passage_finding(result.log10_lr, result.log10_lr_bounds, result.withheld)
    return replace(result, finding=finding, warnings=(*result.warnings, CHOSEN_PASSAGE()))
