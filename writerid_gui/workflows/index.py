"""A collection made ready to search: fitted, calibrated, and kept so between searches."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from writerid_gui import __version__
from writerid_gui.arrays import Floats
from writerid_gui.engine.methods import DEFAULT_METHOD, method_named
from writerid_gui.evidence.ratios import Calibration
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.gallery import Gallery, Memo
from writerid_gui.matching.sampling import fit_sample
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.calibrating import Difference, Evidence, calibrate, calibrate_across
from writerid_gui.workflows.population import Population

KEPT_OPEN = 3
FITTING = "Adapting to the collection"


@dataclass(frozen=True, eq=False)
class Index:
    population: Population
    gallery: Gallery
    evidence: Evidence
    _across: dict[Difference, Calibration | None] = field(default_factory=dict)

    def calibration(
        self, collection: Collection, across: Difference, job: Job
    ) -> Calibration | None:
        if not across:
            return self.evidence.calibration
        if across not in self._across:
            self._across[across] = calibrate_across(collection, self.population, across, job)
        return self._across[across]


@dataclass(eq=False)
class _Shelf:
    indexes: dict[tuple[str, int, frozenset[int]], Index] = field(default_factory=dict)
    building: Lock = field(default_factory=Lock)
    latest: int = 0


_shelves: WeakKeyDictionary[Collection, _Shelf] = WeakKeyDictionary()


def refresh(collection: Collection, job: Job | None = None) -> Index:
    """Bring descriptors, fit and calibration up to date now, so that the next search is instant."""
    return open_index(collection, DEFAULT_METHOD, None, job or Job())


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
    shelf = _shelves.setdefault(collection, _Shelf())
    if shelf.latest == latest and (index := shelf.indexes.get(key)):
        return index
    while not shelf.building.acquire(timeout=0.05):
        job.step(FITTING)
    try:
        if shelf.latest != latest:  # an old index is large, and may hold an erased writer
            shelf.indexes.clear()
        shelf.latest = latest
        if not (index := shelf.indexes.pop(key, None)):
            population = Population.load(collection, chosen, key[1], without, job)
            # A detour to leave pages out, or to the past, must not displace the stored fit.
            index = _build(collection, population, job, store=not without and key[1] == latest)
        shelf.indexes[key] = index
        for old in sorted(shelf.indexes, key=lambda k: k[1] == latest and not k[2])[:-KEPT_OPEN]:
            if old != key:
                del shelf.indexes[old]
        return index
    finally:
        shelf.building.release()


def _build(collection: Collection, population: Population, job: Job, store: bool) -> Index:
    fitted = fit_sample(population.writer_ids)
    method, page_ids, writer_ids = population.method, population.page_ids, population.writer_ids
    documents = [population.record(page)[0] for page in fitted]
    facts = (
        __version__,
        method.name,
        method.version,
        page_ids[fitted].tolist(),
        writer_ids[fitted].tolist(),
        documents,
    )
    key = f"fit-{hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:24]}"
    saved = collection.load_derived(key) or {}

    def each(work: Callable[[Any], None], batches: list[Any]) -> Iterator[None]:
        for done, _ in enumerate(
            in_parallel(work, batches) if len(batches) > 1 else map(work, batches)
        ):
            job.step(FITTING, done, len(batches))
            yield

    memo = Memo(saved["fit"], _still_valid(saved, population)) if "fit" in saved else None
    gallery = method.gallery(population.known(), fitted, memo, each)
    if saved:
        evidence = msgspec.json.decode(saved["evidence"].tobytes(), type=Evidence)
    else:
        evidence = calibrate(collection, population, job)
    members = np.array([page_ids, writer_ids])
    if store and not np.array_equal(saved.get("members", ()), members):
        encoded = np.frombuffer(msgspec.json.encode(evidence), np.uint8)
        fit = vars(gallery.memo) if gallery.memo else {}
        collection.save_derived(key, {"evidence": encoded, "members": members, **fit})
    return Index(population, gallery, evidence)


def _still_valid(saved: dict[str, Any], population: Population) -> Floats:
    """The stored rows in today's order, with NaN for each writer who has gained or lost a page."""
    (old_pages, old_writers), writer_ids = saved["members"], population.writer_ids
    place = np.minimum(np.searchsorted(old_pages, population.page_ids), len(old_pages) - 1)
    unchanged = (old_pages[place] == population.page_ids) & (old_writers[place] == writer_ids)
    changed = np.concatenate([writer_ids[~unchanged], np.delete(old_writers, place[unchanged])])
    return np.where(np.isin(writer_ids, changed)[:, None], np.nan, saved["pages"][place])
