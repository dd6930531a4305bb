"""A collection's index, kept between searches: in memory, and its fit in the cache."""

import hashlib
from dataclasses import dataclass, field
from functools import partial
from threading import Lock
from typing import Any

import msgspec
import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.engine.calibrating import OwnCalibration
from writerid_gui.engine.index import Index, built_in_index
from writerid_gui.engine.methods import DEFAULT_METHOD, method_named
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.search import Indexes
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import SavedFit
from writerid_gui.matching.sampling import fit_sample
from writerid_gui.matching.whitened import FITTING
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.references import load_reference

KEPT_OPEN = 3


@dataclass(eq=False)
class _Shelf:
    indexes: dict[tuple[str, int, frozenset[int]], Index] = field(default_factory=dict)
    building: Lock = field(default_factory=Lock)
    latest: int = 0


def refresh(collection: Collection, job: Job | None = None) -> Index:
    """Bring descriptors, fit and calibration up to date now, so that the next search is instant."""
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
            reference = load_reference(collection, chosen, key[1], without, job)
            # A detour to leave pages out, or to the past, must not displace the stored fit.
            index = _build(collection, reference, job, store=not without and key[1] == latest)
        shelf.indexes[key] = index
        for old in sorted(shelf.indexes, key=lambda k: k[1] == latest and not k[2])[:-KEPT_OPEN]:
            if old != key:
                del shelf.indexes[old]
        return index
    finally:
        shelf.building.release()


def _build(collection: Collection, reference: Reference, job: Job, store: bool) -> Index:
    fitted, method = fit_sample(reference.writer_ids), reference.method
    members = np.array([reference.page_ids, reference.writer_ids])
    documents = list(map(reference.document, fitted))
    facts = method.name, method.version, members[:, fitted].tolist(), documents
    key = f"fit-{hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:24]}"
    if saved := collection.load_derived(key) or {}:
        calibration = msgspec.json.decode(
            saved["calibration"].tobytes(), type=OwnCalibration | None
        )
        fit = SavedFit(saved["fit"], _still_valid(saved, reference))
        index = Index.build(reference, job, fit, calibration)
    else:
        index = Index.build(reference, job)
    if store and not np.array_equal(saved.get("members", ()), members):
        encoded = np.frombuffer(msgspec.json.encode(index.own), np.uint8)
        arrays = {"calibration": encoded, "members": members, **vars(index.strokes.saved_fit)}
        collection.save_derived(key, arrays)
    return index


def _still_valid(saved: dict[str, Any], reference: Reference) -> Floats:
    """The stored rows in today's order, with NaN for each writer who has gained or lost a page."""
    (old_pages, old_writers), writer_ids = saved["members"], reference.writer_ids
    place = np.minimum(np.searchsorted(old_pages, reference.page_ids), len(old_pages) - 1)
    unchanged = (old_pages[place] == reference.page_ids) & (old_writers[place] == writer_ids)
    changed = np.concatenate([writer_ids[~unchanged], np.delete(old_writers, place[unchanged])])
    return np.where(np.isin(writer_ids, changed)[:, None], np.nan, saved["pages"][place])
