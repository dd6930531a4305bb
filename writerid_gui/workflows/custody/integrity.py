"""Checking that a collection is as its journal says."""

from pathlib import Path

from writerid_gui.errors import StoreError
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.report.phrases import counted
from writerid_gui.store.audit import database_faults
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody.outcome import Verification


def verify_collection(path: Path, *, head: str = "", job: Job | None = None) -> Verification:
    """`head` is a journal hash noted earlier: if it is still there, so is all that came before."""
    job, found = job or Job(), Verification()
    with Collection.open(path) as collection:
        job.step("Checking the database and journal")
        try:
            for fault in database_faults(collection.database):
                found.problems.append(fault)
            entries, last = collection.journal.head()
            found.checked.append(f"The database, at revision {collection.revision}")
            found.checked.append(f"The journal, up to entry {entries:,} with hash {last}")
            sql = "SELECT number FROM journal WHERE hash = ?"
            if head and not collection.database.value(sql, head.strip().lower()):
                found.problems.append(f"The journal has no entry with hash {head}.")
            _check_originals(collection, found, job)
            job.step("Checking the cache")
            found.problems += (
                f"The cached features of page number {page_id} are damaged. Delete the folder "
                "named cache, and it will be rebuilt from the originals."
                for page_id in collection.features.damaged_pages()
            )
        except StoreError as error:
            found.problems.append(str(error))
    return found


def _check_originals(collection: Collection, found: Verification, job: Job) -> None:
    files = collection.database.rows("SELECT sha256, min(file_name) FROM pages GROUP BY sha256")
    faults = in_parallel(collection.originals.fault, (digest for digest, _ in files))
    for done, ((digest, name), fault) in enumerate(zip(files, faults, strict=True)):
        job.step("Checking the originals", done, len(files))
        if fault:
            writers = ", ".join(sorted({p.writer for p in collection.pages_of_file(digest)}))
            found.problems.append(f"The original {name} of {writers} {fault} (SHA-256 {digest}).")
    found.checked.append(counted(len(files), "original"))
