"""Validate a collection, keeping the outcome in its cache."""

import hashlib
from threading import Lock

import numpy as np

from writerid_gui import __version__
from writerid_gui.engine import validate as engine
from writerid_gui.engine.methods import DEFAULT_METHOD, method_named
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.validation import Validation
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.store.documents import from_json, to_json
from writerid_gui.workflows.index import open_index

WAITING = "Measuring the collection's error rates"


def validate(
    collection: Collection,
    *,
    method: str = DEFAULT_METHOD,
    protocol: str = "leave-one-out",
    seed: int = 0,
    revision: int | None = None,
    job: Job | None = None,
) -> Validation:
    """`seed` picks each writer's known page in the one-known-page protocol."""
    if protocol not in engine.PROTOCOLS:
        raise WriterIdError(
            f"There is no protocol {protocol!r}. They are {' and '.join(engine.PROTOCOLS)}."
        )
    if seed < 0:
        raise WriterIdError(f"The seed must be 0 or more, not {seed}.")
    chosen, job = method_named(method), job or Job()
    latest = collection.revision
    revision = latest if revision is None else revision
    facts = repr((__version__, chosen.name, chosen.version, protocol, seed, revision))
    key = f"validation-{hashlib.sha256(facts.encode()).hexdigest()[:24]}"

    def labels(page_id: int) -> tuple[str, str]:
        page = collection.page(page_id)
        return page.file_name, page.date

    # The window may have begun this very one, ahead of a report.
    with job.holding(collection.while_open.setdefault(key, Lock()), WAITING):
        if saved := collection.load_derived(key):
            return from_json(saved["json"].tobytes(), Validation, "The cached validation")
        index = open_index(collection, method, revision, job)
        validation = engine.validate(index, labels, protocol, seed, job)
        if collection.revision == latest:  # or it might name a writer who was erased meanwhile
            collection.save_derived(key, {"json": np.frombuffer(to_json(validation), np.uint8)})
        return validation
