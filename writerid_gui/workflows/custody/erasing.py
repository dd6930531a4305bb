"""Erasing a writer, with the copies of their pages that lie under other names."""

import numpy as np

from writerid_gui.jobs import Job
from writerid_gui.store import erasure
from writerid_gui.store.collection import Collection
from writerid_gui.store.erasure import Erasure, PageCopy
from writerid_gui.workflows.enrolment.doubts import doubt, doubted_ids
from writerid_gui.workflows.enrolment.twins import copies_among


def preview_erasure(collection: Collection, writer_id: int, *, job: Job | None = None) -> Erasure:
    """What `erase_writer` would do."""
    return erasure.preview_erasure(
        collection, writer_id, _rescans(collection, writer_id, job or Job())
    )


def erase_writer(collection: Collection, writer_id: int, *, job: Job | None = None) -> Erasure:
    """Remove their names, pages, originals and features, and every fit, for good."""
    doubted = doubted_ids(collection)  # they are kept among the fits, which all go
    copies = _rescans(collection, writer_id, job or Job())
    erased = erasure.erase_writer(collection, writer_id, copies)
    doubt(collection, doubted.intersection(collection.page_ids()))
    return erased


def _rescans(collection: Collection, writer_id: int, job: Job) -> list[PageCopy]:
    own = [page.id for page in collection.pages(writer_id, withdrawn=None)]
    others = np.setdiff1d(collection.page_ids(), own).tolist()
    pairs = copies_among(collection, own, others, job) if own and others else []
    return [PageCopy(pair.page, pair.other) for pair in pairs]
