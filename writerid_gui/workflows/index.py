"""A collection's index, kept in memory between searches."""

from dataclasses import dataclass, field
from functools import partial
from threading import Lock

from writerid_gui.engine.index import Index, built_in_index
from writerid_gui.engine.methods import DEFAULT_METHOD, Method, method_named
from writerid_gui.engine.search import Indexes
from writerid_gui.errors import WriterIdError
from writerid_gui.jobs import Job
from writerid_gui.matching.sampling import ALWAYS_REFIT
from writerid_gui.matching.whitened import FITTING
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.fits import fitted_index
from writerid_gui.workflows.references import load_reference

WITHDRAWALS_TO_A_FIT = 20
"""In a large collection, fewer than this many are taken out of the fit that still holds them."""
MOST_TAKEN_OUT = 60
"""Any more, and a new fit is as quick."""
KEPT_OPEN = 3


@dataclass(eq=False)
class _Shelf:
    indexes: dict[tuple[str, int, frozenset[int]], Index] = field(default_factory=dict)
    building: Lock = field(default_factory=Lock)
    latest: int = 0


def refresh(collection: Collection, job: Job | None = None) -> Index:
    """Bring the descriptors and the fit up to date now, so that the next search is instant."""
    return open_index(collection, DEFAULT_METHOD, None, job or Job())


def indexes_of(
    collection: Collection | None, method: str, revision: int | None, job: Job
) -> Indexes:
    """All at one revision, whatever changes meanwhile. None is the built-in reference."""
    if collection is None:
        return lambda _: built_in_index(method)
    return partial(
        open_index, collection, method, collection.revision if revision is None else revision, job
    )


def open_index(
    collection: Collection,
    method: str,
    revision: int | None,
    job: Job,
    without: frozenset[int] = frozenset(),
) -> Index:
    """As if the pages `without` had never been enrolled."""
    chosen, latest = method_named(method), collection.revision
    key = chosen.name, latest if revision is None else revision, without
    shelf: _Shelf = collection.while_open.setdefault("indexes", _Shelf())
    if shelf.latest == latest and (index := shelf.indexes.get(key)):
        return index
    while not shelf.building.acquire(timeout=0.05):
        job.step(FITTING)
    try:
        if shelf.latest != latest:  # an old index is large, and may hold an erased writer
            shelf.indexes.clear()
        shelf.latest = latest
        if not (index := shelf.indexes.pop(key, None)):
            index = _build(collection, chosen, key[1], without, job)
        shelf.indexes[key] = index
        for old in sorted(shelf.indexes, key=lambda k: k[1] == latest and not k[2])[:-KEPT_OPEN]:
            if old != key:
                del shelf.indexes[old]
        return index
    finally:
        shelf.building.release()


def _build(
    collection: Collection, method: Method, revision: int, without: frozenset[int], job: Job
) -> Index:
    lately = []
    if len(collection.membership(revision)[0]) - len(without) > ALWAYS_REFIT:
        withdrawals = collection.withdrawals(revision)
        lately = withdrawals[len(withdrawals) - len(withdrawals) % WITHDRAWALS_TO_A_FIT :]
    whole = load_reference(collection, method, revision, job, lately)
    rest = whole.without([*without, *(one.page_id for one in lately)])
    if not len(rest.page_ids):
        raise WriterIdError(
            "The collection holds no page but those being compared. Enrol other known pages."
        )
    # A detour to leave pages out, or to the past, must not displace the stored fit.
    is_latest, left_out = revision == collection.revision, len(whole.page_ids) - len(rest.page_ids)
    if not 0 < left_out <= MOST_TAKEN_OUT or len(rest.page_ids) <= ALWAYS_REFIT:
        return fitted_index(collection, rest, job, saving=is_latest and not without)
    return fitted_index(collection, whole, job, saving=is_latest).reduced_to(rest, job)
