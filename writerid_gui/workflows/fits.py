"""A reference's fit and calibration, from the collection's cache where it has them."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.engine.calibrating import OwnCalibration, OwnTrials, is_population, own_trials
from writerid_gui.engine.index import Index
from writerid_gui.engine.reference import Reference
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import SavedFit
from writerid_gui.matching.sampling import fit_sample
from writerid_gui.matching.whitened import WhitenedGallery, WhitenedMatcher
from writerid_gui.store.collection import Collection


class SavedFits:
    """What has to be computed is stored if `saving`."""

    def __init__(
        self, collection: Collection, reference: Reference, job: Job, saving: bool
    ) -> None:
        self._collection, self._reference, self._job = collection, reference, job
        self._saving = saving
        self._fitted = fit_sample(reference.writer_ids)
        self._members = np.array([reference.page_ids, reference.writer_ids])
        page_ids, writer_ids = self._members[:, self._fitted].tolist()
        documents = [reference.documents.get(page_id, "") for page_id in page_ids]
        facts = reference.method.name, reference.method.version, page_ids, writer_ids, documents
        self._key = hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:24]

    def index(self) -> Index:
        reference, saved = self._reference, self._collection.load_derived(f"fit-{self._key}") or {}
        fit = SavedFit(saved["fit"], self._still_valid(saved)) if saved else None
        known = reference.known(reference.strokes)
        strokes, own = WhitenedMatcher().gallery(known, self._fitted, fit, self._job), None
        if saved:
            own = msgspec.json.decode(saved["calibration"].tobytes(), type=OwnCalibration | None)
        elif is_population(reference):
            own = self.trials(strokes).calibration()
        if not np.array_equal(saved.get("members", ()), self._members):
            encoded = np.frombuffer(msgspec.json.encode(own), np.uint8)
            self._save(
                "fit", {"calibration": encoded, "members": self._members, **vars(strokes.saved_fit)}
            )
        return Index.of(reference, strokes, own)

    def trials(self, strokes: WhitenedGallery) -> OwnTrials:
        if saved := self._collection.load_derived(f"trials-{self._key}"):
            return OwnTrials.from_arrays(saved)
        trials = own_trials(self._reference, strokes, self._job)
        self._save("trials", trials.to_arrays())
        return trials

    def _save(self, kind: str, arrays: Mapping[str, Any]) -> None:
        if self._saving:
            self._collection.save_derived(f"{kind}-{self._key}", arrays)

    def _still_valid(self, saved: Mapping[str, Any]) -> Floats:
        """The stored rows in today's order, with NaN for each writer who gained or lost a page."""
        (old_pages, old_writers), (page_ids, writer_ids) = saved["members"], self._members
        place = np.minimum(np.searchsorted(old_pages, page_ids), len(old_pages) - 1)
        unchanged = (old_pages[place] == page_ids) & (old_writers[place] == writer_ids)
        changed = np.concatenate([writer_ids[~unchanged], np.delete(old_writers, place[unchanged])])
        return np.where(np.isin(writer_ids, changed)[:, None], np.nan, saved["pages"][place])
