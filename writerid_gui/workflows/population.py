"""A collection's searched pages at one revision, with their cached descriptors."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from writerid_gui import __version__
from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.engine.methods import extract, warm_up
from writerid_gui.errors import NoHandwritingError, WriterIdError
from writerid_gui.evidence.findings import Basis, Traits
from writerid_gui.evidence.trials import Material
from writerid_gui.features.packing import letters_in
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.copies import LIKENESS, Sketch, is_copy
from writerid_gui.matching.gallery import Known
from writerid_gui.matching.method import Method, Stored
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.known_pages import known_sample

REBUILD_BATCH = 64


@dataclass(frozen=True, eq=False)
class Population:
    method: Method
    revision: int
    page_ids: Integers
    writer_ids: Integers
    stored: Stored
    records: dict[int, tuple[str, Traits]]
    """The source document and traits of the pages that have any."""

    @classmethod
    def load(
        cls,
        collection: Collection,
        method: Method,
        revision: int,
        without: frozenset[int],
        job: Job,
    ) -> "Population":
        """Descriptors that are missing or stale are first rebuilt from the originals."""
        page_ids, writer_ids = collection.membership(revision)
        kept = ~np.isin(page_ids, list(without))
        page_ids, writer_ids = page_ids[kept], writer_ids[kept]
        if not len(page_ids):
            raise WriterIdError(
                "The collection holds no page but those being compared. Enrol other known pages."
                if without
                else "The collection has no pages yet. Enrol some known writing first."
            )
        cached, rows = collection.descriptors(method.version)
        if len(missing := page_ids[~np.isin(page_ids, cached)]):
            _rebuild(collection, method, missing, job)
            cached, rows = collection.descriptors(method.version)
        order = np.argsort(cached, kind="stable")
        stored = Stored(method, rows, order[np.searchsorted(cached, page_ids, sorter=order)])
        return cls(
            method, revision, page_ids, writer_ids, stored, collection.page_records(revision)
        )

    def letters(self, pages: Integers) -> Floats:
        return letters_in(self.stored.rows[self.stored.row_of[pages], :4])

    def known(self) -> Known:
        return Known(self.stored, self.letters, self.writer_ids)

    def record(self, page: int) -> tuple[str, Traits]:
        return self.records.get(int(self.page_ids[page]), ("", Traits()))

    def basis(self, collection: Collection, writers: int) -> Basis:
        return Basis(
            *(__version__, self.method.name, self.method.version, collection.id, self.revision),
            *(writers, len(self.page_ids), collection.synthetic),
        )

    def sketch(self, collection: Collection, page: int) -> Sketch:
        return Sketch.from_bytes(self._details(collection, page)[self.stored.rows.shape[1] :])

    def copies(
        self, collection: Collection, sketch: Sketch, likeliest: Iterable[int], patience: int = 1
    ) -> list[int]:
        """Which pages are the sketched one itself. It gives up after `patience` that are not."""
        found = []
        for page in likeliest:
            if is_copy(sketch, self.sketch(collection, page)):
                found.append(page)
            elif not (patience := patience - 1):
                break
        return found

    def material(self, collection: Collection, pages: Integers, excerpts: int) -> Material:
        """These pages for trials, with excerpts of up to this many of them."""
        width = self.stored.rows.shape[1]
        cut = np.arange(len(pages))[:: -(-len(pages) // excerpts)]
        short = b"".join(self._details(collection, page)[:width] for page in pages[cut])
        rows: Bytes = np.vstack(
            [
                self.stored.rows[self.stored.row_of[pages]],
                np.frombuffer(short, np.uint8).reshape(-1, width),
            ]
        )
        method, vectors = self.method.condensed(self.method.vectors(rows, np.arange(len(rows))))
        documents = self._documents(collection, pages, vectors[: len(pages)])
        source = np.concatenate([np.arange(len(pages)), cut])
        return Material(
            method, vectors, letters_in(rows), source, self.writer_ids[pages], documents
        )

    def _documents(self, collection: Collection, pages: Integers, vectors: Floats) -> Integers:
        """A number for each page's document. A rescan or a crop joins the one that it shows."""
        numbers: dict[tuple[int, str], int] = {}
        documents = np.array(
            [numbers.setdefault(self._document(collection, page), len(numbers)) for page in pages]
        )
        writers = self.writer_ids[pages]
        for place, page in enumerate(pages):
            earlier = np.flatnonzero(
                (writers[:place] == writers[place]) & (documents[:place] != documents[place])
            )
            likeness = vectors[earlier] @ vectors[place]
            likeliest = earlier[np.argsort(-likeness)][: (likeness > LIKENESS).sum()]
            if len(likeliest):
                copies = self.copies(collection, self.sketch(collection, page), pages[likeliest])
                documents[np.isin(documents, documents[np.isin(pages, copies)])] = documents[place]
        return documents

    def _document(self, collection: Collection, page: int) -> tuple[int, str]:
        """Where none is recorded, the pages of one file are taken to be one document."""
        name = self.record(page)[0] or collection.page(int(self.page_ids[page])).sha256
        return int(self.writer_ids[page]), same_spelling(name)

    def _details(self, collection: Collection, page: int) -> bytes:
        return collection.feature_details(int(self.page_ids[page]), self.method.version)


def same_spelling(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def _rebuild(collection: Collection, method: Method, page_ids: Integers, job: Job) -> None:
    warm_up(job)
    doing, batch = "Measuring the known pages for this method", []
    job.step(doing, 0, len(page_ids))
    measured = in_parallel(partial(_measure, collection, method), page_ids.tolist())
    for done, features in enumerate(measured, 1):
        batch.append(features)
        if len(batch) == REBUILD_BATCH or done == len(page_ids):
            collection.put_many_features(method.version, batch)
            batch = []
        job.step(doing, done, len(page_ids))


def _measure(collection: Collection, method: Method, page_id: int) -> tuple[int, Bytes, bytes]:
    try:
        features = extract(known_sample(collection, page_id), method.name)
    except NoHandwritingError as error:
        page = collection.page(page_id)
        raise WriterIdError(
            f"The known page {page.file_name} of {page.writer} can no longer be analysed. "
            f"Withdraw it to go on. {error}"
        ) from error
    return page_id, features.vector, features.details
