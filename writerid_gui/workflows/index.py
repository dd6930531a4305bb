"""A collection's index, kept in memory between searches."""

from dataclasses import dataclass, field
from threading import Lock

from writerid_gui.engine.index import Index, built_in_index
from writerid_gui.engine.methods import DEFAULT_METHOD, Method, method_named
from writerid_gui.jobs import Job
from writerid_gui.matching.sampling import ALWAYS_REFIT
from writerid_gui.matching.whitened import FITTING
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.fits import fitted_index
from writerid_gui.workflows.references import load_reference

WITHDRAWALS_TO_A_FIT = 20
"""In a large collection, fewer than this many are taken out of the fit that still holds them."""
KEPT_OPEN = 3


@dataclass(eq=False)
class _Shelf:
    indexes: dict[tuple[str, int], Index] = field(default_factory=dict)
    building: Lock = field(default_factory=Lock)
    latest: int = 0


def refresh(collection: Collection, job: Job | None = None) -> Index:
    """Bring the descriptors and the fit up to date now, so that the next search is instant."""
    return open_index(collection, DEFAULT_METHOD, None, job or Job())


def index_of(collection: Collection | None, method: str, revision: int | None, job: Job) -> Index:
    """The collection's or, for None, that of the built-in reference."""
    if collection is None:
        return built_in_index(method)
    return open_index(collection, method, revision, job)


def open_index(collection: Collection, method: str, revision: int | None, job: Job) -> Index:
    """As the collection stood at that revision, by default the latest."""
    chosen, latest = method_named(method), collection.revision
    key = chosen.name, latest if revision is None else revision
    shelf: _Shelf = collection.while_open.setdefault("indexes", _Shelf())
    if shelf.latest == latest and (index := shelf.indexes.get(key)):
        return index
    with job.holding(shelf.building, FITTING):
        if shelf.latest != latest:  # an old index is large, and may hold an erased writer
            shelf.indexes.clear()
        shelf.latest = latest
        if not (index := shelf.indexes.pop(key, None)):
            index = _build(collection, chosen, key[1], job)
        shelf.indexes[key] = index
        for old in sorted(shelf.indexes, key=lambda k: k[1] == latest)[:-KEPT_OPEN]:
            if old != key:
                del shelf.indexes[old]
        return index


def _build(collection: Collection, method: Method, revision: int, job: Job) -> Index:
    lately = []
    if len(collection.membership(revision)[0]) > ALWAYS_REFIT:
        withdrawals = collection.withdrawals(revision)
        lately = withdrawals[len(withdrawals) - len(withdrawals) % WITHDRAWALS_TO_A_FIT :]
    whole = load_reference(collection, method, revision, job, lately)
    rest = whole.without(one.page_id for one in lately)
    # A detour to the past must not displace the stored fit.
    is_latest = revision == collection.revision
    if len(rest.page_ids) == len(whole.page_ids) or len(rest.page_ids) <= ALWAYS_REFIT:
        return fitted_index(collection, rest, job, saving=is_latest)
    return fitted_index(collection, whole, job, saving=is_latest).reduced_to(rest, job)
