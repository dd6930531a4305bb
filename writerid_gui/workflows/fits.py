"""A reference's fit, from the collection's cache where it has them."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.index import Index
from writerid_gui.engine.reference import Reference
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import SavedFit
from writerid_gui.matching.sampling import fit_sample
from writerid_gui.store.collection import Collection


def fitted_index(collection: Collection, reference: Reference, job: Job, saving: bool) -> Index:
    """The reference's index. What has to be computed is stored if `saving`."""
    fitted, model = fit_sample(reference.writer_ids), reference.method.model
    members = np.array([reference.page_ids, reference.writer_ids])
    facts = model.describer.version, model.evidence_version, reference.page_ids[fitted].tolist()
    key = f"fit-{hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:24]}"
    saved, fit = collection.load_derived(key) or {}, None
    if saved:
        fit = SavedFit(saved["inverse"], saved["overlap"], _still_valid(saved, members))
    strokes = model.matcher.gallery(reference.known(reference.strokes), fitted, fit, job)
    if saving and not np.array_equal(saved.get("members", ()), members):
        collection.save_derived(key, {"members": members, **vars(strokes.saved_fit)})
    return Index.of(reference, strokes)


def _still_valid(saved: Mapping[str, Any], members: Integers) -> Floats:
    """The stored gains in today's order, with NaN for each writer who gained or lost a page."""
    (old_pages, old_writers), (page_ids, writer_ids) = saved["members"], members
    place = np.minimum(np.searchsorted(old_pages, page_ids), len(old_pages) - 1)
    unchanged = (old_pages[place] == page_ids) & (old_writers[place] == writer_ids)
    changed = np.concatenate([writer_ids[~unchanged], np.delete(old_writers, place[unchanged])])
    return np.where(np.isin(writer_ids, changed)[:, None], np.nan, saved["gains"][place])
