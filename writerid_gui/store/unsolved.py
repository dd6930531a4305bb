"""The unsolved file: questioned pages that a collection keeps with a case number and no writer.

They lie in the same sealed tables as known pages, under a writer id that nobody has and marked as
withdrawn. So nothing that reads known writers can count them, and the journal covers them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from writerid_gui.errors import StoreError
from writerid_gui.store.collection import Collection
from writerid_gui.store.erasure import erase_pages
from writerid_gui.store.known import CLOSED, UNSOLVED, KnownPage, NewPage, tidy
from writerid_gui.store.revision import revising


def add(collection: Collection, pages: Sequence[NewPage], case_number: str) -> list[int | None]:
    """For each page its new id, or None if it is open under this case number already."""
    if not (case_number := tidy(case_number)):
        raise StoreError("An unsolved document needs its case number.")
    ids: list[int | None] = []
    with revising(collection, "file") as revision:
        for page in pages:
            wanted = UNSOLVED, case_number, page.adjustments
            twins = collection.pages_of_image(page.fingerprint)
            if any((twin.writer_id, twin.document, twin.adjustments) == wanted for twin in twins):
                ids.append(None)
                continue
            collection.originals.keep(page.sha256, page.original)
            numbered = replace(page, details=replace(page.details, document=case_number))
            ids.append(revision.add_page(numbered, is_unsolved=True))
    return ids


def close(collection: Collection, page_ids: Iterable[int], closed: bool = True) -> None:
    """Stop matching these documents, which are kept. False reopens them."""
    with revising(collection, "close" if closed else "reopen") as revision:
        for page in chosen(collection, page_ids):
            revision.change_page(page.id, {"writer_id": CLOSED if closed else UNSOLVED})


def erase(collection: Collection, page_ids: Iterable[int]) -> list[Path]:
    """Remove these documents for good. Gives any files that could not be deleted yet."""
    with revising(collection, "erase") as revision:
        if pages := chosen(collection, page_ids):
            erase_pages(revision, (page.id for page in pages))
    collection.finish_erasure()
    return collection.undeleted


def chosen(collection: Collection, page_ids: Iterable[int]) -> list[KnownPage]:
    """The unsolved pages with these ids. Raises for a known one."""
    pages = [collection.page(one) for one in page_ids]
    for page in pages:
        if not page.is_unsolved:
            raise StoreError(f"Page number {page.id} is a known page of {page.writer}.")
    return pages
