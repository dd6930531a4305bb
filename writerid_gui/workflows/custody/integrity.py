"""Checking that a collection is as its journal says."""

from pathlib import Path

from writerid_gui.errors import StoreError
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.phrases import counted
from writerid_gui.store.audit import database_faults
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody.outcome import Verification


def verify_collection(path: Path, *, head: str = "", job: Job | None = None) -> Verification:
    """What a check of its journal, rows, originals and cache finds.

    `head` is a journal hash noted earlier: if it is still there, so is all that came before.
    """
    job, found = job or Job(), Verification()
    with Collection.open(path) as collection:
        job.step("Checking the database and journal")
        try:
            for fault in database_faults(collection.database):
                found.problems.append(fault)
            entries, last = collection.journal.head()
            found.checked.append(f"The database, at revision {collection.revision}")
            found.checked.append(f"The journal, up to entry {entries:,} with hash {last}")
            if head and not collection.journal.number_of(head.strip().lower()):
                found.problems.append(f"The journal has no entry with hash {head}.")
            _check_originals(collection, found, job)
            found.problems += (
                f"{path} belongs to an erased writer, and could not be deleted."
                for path in collection.undeleted
            )
            job.step("Checking the cache")
            found.problems += (
                f"The cached features of page number {page_id} are damaged. The next search "
                "rebuilds them from the original."
                for page_id in collection.features.damaged_pages()
            )
        except StoreError as error:
            found.problems.append(str(error))
    return found


def _check_originals(collection: Collection, found: Verification, job: Job) -> None:
    files = collection.file_names()
    faults = in_parallel(collection.originals.fault, files)
    for done, ((digest, name), fault) in enumerate(zip(files.items(), faults, strict=True)):
        job.step("Checking the originals", done, len(files))
        if fault:
            writers = ", ".join(sorted({p.writer for p in collection.pages_of_file(digest)}))
            found.problems.append(f"The original {name} of {writers} {fault} (SHA-256 {digest}).")
    found.checked.append(counted(len(files), "original"))
