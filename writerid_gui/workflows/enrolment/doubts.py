"""Pages that enrolment found to be in another hand, kept in mind until somebody settles them."""

from collections.abc import Iterable

import numpy as np

from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage
from writerid_gui.workflows.enrolment.twins import stray_pages
from writerid_gui.workflows.index import open_index

_KEY = "doubted"


def doubted_ids(collection: Collection) -> set[int]:
    """The ids of the pages that were ever doubted, and that nobody has vouched for."""
    saved = collection.load_derived(_KEY)
    return set(saved["page_ids"].tolist()) if saved else set()


def doubt(collection: Collection, page_ids: Iterable[int]) -> None:
    """Note these pages as seeming to be in another hand than their writer's."""
    if added := set(page_ids):
        _keep(collection, doubted_ids(collection) | added)


def vouch_for(collection: Collection, page_id: int) -> None:
    """The page is its writer's, however unlike their others."""
    _keep(collection, doubted_ids(collection) - {page_id})


def still_doubted(collection: Collection, job: Job, revision: int | None = None) -> list[KnownPage]:
    """Those that are strays at that revision, by default the latest: a correction clears one."""
    page_ids = sorted(doubted_ids(collection))
    if not (page_ids and collection.count_pages()):
        return []
    reference = open_index(collection, DEFAULT_METHOD, revision, job).reference
    return stray_pages(collection, reference, page_ids, job)


def _keep(collection: Collection, page_ids: set[int]) -> None:
    collection.save_derived(_KEY, {"page_ids": np.array(sorted(page_ids), np.int64)})
