"""Keeping questioned documents in a collection's unsolved file, and offering them for matching."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from writerid_gui.engine.index import Index
from writerid_gui.engine.methods import DEFAULT_METHOD, compile_kernels, method_named
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.unsolved import written_by
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Traits, UnsolvedMatch
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.scans import Scan
from writerid_gui.store import unsolved
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import PageDetails
from writerid_gui.workflows.enrolment.analysis import PageTask, analyse
from writerid_gui.workflows.enrolment.entries import Entry, Skipped
from writerid_gui.workflows.references import CachedPages, measurable_rows

_UNADJUSTED, _UNRECORDED = Adjustments(), Traits()


@dataclass
class Filing:
    page_ids: list[int] = field(default_factory=list)
    """The pages that were added."""
    already_filed: int = 0
    skipped: list[Skipped] = field(default_factory=list)


@dataclass(frozen=True)
class Lead:
    """A known writer who stands out for an unsolved document."""

    writer: str
    match: UnsolvedMatch


def file_unsolved(
    collection: Collection,
    files: Iterable[Path],
    case_number: str,
    *,
    page: int | None = None,
    adjustments: Adjustments = _UNADJUSTED,
    traits: Traits = _UNRECORDED,
    job: Job | None = None,
) -> Filing:
    """Add each page of each file, or only `page`. A bad one is skipped with its reason."""
    job, filing = job or Job(), Filing()
    unsolved.add(collection, [], case_number)  # refuses a read-only collection before the work
    compile_kernels(job)
    details = PageDetails(traits=traits)
    entries = [Entry(Path(file), "", details, page, adjustments) for file in files]
    for done, result in enumerate(in_parallel(analyse, _tasks(entries, filing.skipped))):
        job.step("Filing as unsolved", done, max(done, len(entries)))
        if isinstance(result, Skipped):
            filing.skipped.append(result)
        elif page_id := unsolved.add(collection, [result.page], case_number)[0]:
            features = result.features
            collection.put_features(page_id, features.version, features.vector, features.details)
            filing.page_ids.append(page_id)
        else:
            collection.mend_original(result.page.sha256, result.page.original)
            filing.already_filed += 1
    return filing


def _tasks(entries: Iterable[Entry], skipped: list[Skipped]) -> Iterator[PageTask]:
    for entry in entries:
        try:
            scan = Scan(entry.path)
            numbers = [entry.page] if entry.page else range(1, scan.count_pages() + 1)
        except WriterIdError as error:
            skipped.append(Skipped(entry.path, str(error)))
        else:
            yield from (PageTask(entry, scan, number, len(numbers) > 1) for number in numbers)


def leads_for(
    collection: Collection, index: Index, page_ids: Sequence[int], job: Job
) -> list[Lead]:
    """The unsolved documents that the writers of these known pages may have written."""
    known = index.reference
    documents = unsolved_reference(collection, known.revision, job)
    if documents is None:
        return []
    writer_ids = np.unique(known.writer_ids[np.isin(known.page_ids, page_ids)]).tolist()
    return [
        Lead(known.names(np.array([writer_id]))[0], match)
        for writer_id, match in written_by(index, writer_ids, documents, job)
    ]


def unsolved_reference(collection: Collection, revision: int, job: Job) -> Reference | None:
    """The documents that were open at that revision, each page as a writer of its own."""
    key = revision, collection.revision
    kept_for, reference = collection.while_open.get("unsolved", (None, None))
    if kept_for != key:
        reference = _load(collection, revision, job)
        collection.while_open["unsolved"] = key, reference
    assert reference is None or isinstance(reference, Reference)
    return reference


def _load(collection: Collection, revision: int, job: Job) -> Reference | None:
    pages = {page.id: page for page in collection.unsolved_pages(revision)}
    if not pages:
        return None
    method = method_named(DEFAULT_METHOD)
    page_ids, rows = measurable_rows(collection, method, np.array(list(pages), np.int64), job)
    if not len(page_ids):
        return None
    return Reference(
        method,
        page_ids,
        page_ids,
        rows,
        rows,
        source=CachedPages(collection, method.describer.version),
        traits={page.id: page.traits for page in pages.values()},
        names=lambda ids: [pages[int(one)].unsolved_label for one in ids],
        id=collection.id,
        revision=revision,
        synthetic=collection.synthetic,
    )
