"""A collection's searched pages at one revision, as a reference."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import msgspec
import numpy as np

from writerid_gui.arrays import Bytes, Integers
from writerid_gui.engine.methods import (
    DEFAULT_METHOD,
    Extras,
    Method,
    compile_kernels,
    extract,
    method_named,
)
from writerid_gui.engine.reference import Reference
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.observations import Manner
from writerid_gui.features.quarters import QUARTERS
from writerid_gui.ink.strokes import Strokes
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.nearest_shapes import restored
from writerid_gui.matching.rows import PageRows
from writerid_gui.matching.sketch import Sketch
from writerid_gui.notes import Note
from writerid_gui.notes.warnings import UNUSABLE_PAGES
from writerid_gui.store.catalogue import Withdrawal
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.known_pages import known_sample

REBUILD_BATCH = 64
NAMED = 20
MEASURING = "Measuring the known pages for this method"


def load_reference(
    collection: Collection,
    method: Method,
    revision: int,
    job: Job,
    withdrawn: Sequence[Withdrawal] = (),
) -> Reference:
    """The collection's descriptors at a revision.

    With these `withdrawn` pages as if they were not. Descriptors that are missing or stale are
    first rebuilt from the originals.
    """
    searched, writer_ids = collection.membership(revision)
    page_ids = np.append(searched, np.array([one.page_id for one in withdrawn], np.int64))
    writer_ids = np.append(writer_ids, np.array([one.writer_id for one in withdrawn], np.int64))
    order = np.argsort(page_ids, kind="stable")
    page_ids, writer_ids = page_ids[order], writer_ids[order]
    measured, strokes = measurable_rows(collection, method_named(DEFAULT_METHOD), page_ids, job)
    warnings = _unusable(collection, searched[~np.isin(searched, measured)])
    kept = np.isin(page_ids, measured)
    page_ids, writer_ids = page_ids[kept], writer_ids[kept]
    if not len(page_ids):
        empty = "The collection has no pages yet. Enrol some known writing first."
        raise WriterIdError(warnings[0] if warnings else empty)
    rows = strokes
    if method.name != DEFAULT_METHOD:
        measured, rows = measurable_rows(collection, method, page_ids, job)
        if len(measured) < len(page_ids):
            raise WriterIdError(*_unusable(collection, np.setdiff1d(page_ids, measured)))
    records = collection.page_records(revision)
    documents = {page_id: document for page_id, (document, _) in records.items()}
    documents |= {one.page_id: one.document for one in withdrawn}
    return Reference(
        method,
        page_ids,
        writer_ids,
        rows,
        strokes,
        source=CachedPages(collection, method.model.describer.version),
        traits={page_id: traits for page_id, (_, traits) in records.items()},
        names=partial(collection.writer_names, revision=revision),
        id=collection.id,
        revision=revision,
        synthetic=collection.synthetic,
        warnings=warnings,
        documents=documents,
    )


def measurable_rows(
    collection: Collection, method: Method, page_ids: Integers, job: Job
) -> tuple[Integers, PageRows]:
    """Those of these pages that can be analysed, and their rows."""
    cached, rows = collection.descriptors(method.describer.version)
    if len(missing := page_ids[~np.isin(page_ids, cached)]):
        _rebuild(collection, method, missing, job)
        cached, rows = collection.descriptors(method.describer.version)
        page_ids = page_ids[np.isin(page_ids, cached)]
    order = np.argsort(cached, kind="stable")
    row_of = order[np.searchsorted(cached, page_ids, sorter=order)]
    return page_ids, PageRows(method.describer, rows, row_of)


def _unusable(collection: Collection, page_ids: Integers) -> tuple[Note, ...]:
    """A warning about pages that an earlier version enrolled and this one refuses."""
    pages = list(map(collection.page, page_ids.tolist()))
    for page in pages:
        collection.original(page.sha256)  # a lost original is an error, and no mere warning
    named = tuple(f"{page.label} of {page.writer} (id {page.id})" for page in pages[:NAMED])
    return (UNUSABLE_PAGES(count=len(pages), pages=named),) if pages else ()


@dataclass(frozen=True, eq=False)
class CachedPages:
    collection: Collection
    version: str

    def quarters(self, page_id: int) -> Bytes:
        return np.frombuffer(self._extras(page_id).quarters, np.uint8).reshape(QUARTERS, -1)

    def sketch(self, page_id: int) -> Sketch:
        return Sketch.from_bytes(self._extras(page_id).sketch)

    def outline(self, page_id: int) -> Strokes:
        return restored(self._extras(page_id).outline)

    def manner(self, page_id: int) -> Manner:
        return self._extras(page_id).manner

    def file(self, page_id: int) -> str:
        return self.collection.page(page_id).sha256

    def _extras(self, page_id: int) -> Extras:
        details = self.collection.feature_details(page_id, self.version)
        return msgspec.msgpack.decode(details, type=Extras)


def _rebuild(collection: Collection, method: Method, page_ids: Integers, job: Job) -> None:
    compile_kernels(job)
    batch = []
    job.step(MEASURING, 0, len(page_ids))
    measured = in_parallel(partial(_measure, collection, method), page_ids.tolist())
    for done, features in enumerate(measured, 1):
        if not isinstance(features, str):
            batch.append(features)
        if len(batch) == REBUILD_BATCH or done == len(page_ids):
            collection.put_many_features(method.describer.version, batch)
            batch = []
        job.step(MEASURING, done, len(page_ids))


def _measure(
    collection: Collection, method: Method, page_id: int
) -> tuple[int, Bytes, bytes] | str:
    """Or why the page cannot be."""
    try:
        features = extract(known_sample(collection, page_id), method.name)
    except WriterIdError as error:
        return str(error)
    return page_id, features.vector, features.details
