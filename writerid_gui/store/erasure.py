"""Removing a writer for good."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from writerid_gui.store.catalogue import AMONG, HAS_PAGES, id_list
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage
from writerid_gui.store.revision import Revision, are_different_parts, revising


@dataclass(frozen=True)
class AffectedCase:
    number: str
    path: str
    """Where it was last saved; empty if it never was."""


@dataclass(frozen=True)
class Erasure:
    writer: str
    pages: int
    cases: tuple[AffectedCase, ...]
    """Cases and reports lie outside the collection. They still name the writer, and show pages."""
    shared_files: tuple[KnownPage, ...]
    """Other writers' pages from the same files, which therefore stay in the collection whole."""
    erased_copies: tuple[KnownPage, ...] = ()
    """Copies of their searched pages that were withdrawn from under other names. These go too."""
    kept_copies: tuple[KnownPage, ...] = ()
    """Other copies of their pages. These stay, since the other name may be the right one."""
    undeleted: tuple[Path, ...] = ()
    """Files that are protected or open elsewhere. Each opening of the collection tries again."""


class PageCopy(NamedTuple):
    """One of the writer's pages, and a page under another name that shows the same writing."""

    own: KnownPage
    other: KnownPage


def preview_erasure(
    collection: Collection, writer_id: int, rescans: Iterable[PageCopy] = ()
) -> Erasure:
    """What erasing the writer would remove. Finding `rescans` is left to the matcher."""
    writer = collection.writer(writer_id)
    pages = collection.pages(writer_id, withdrawn=None)
    same_pixels = (
        PageCopy(own, other) for own in pages for other in collection.copies_of_image(own.id)
    )
    # Read again, since a page may have been restored or moved while the rescans were sought.
    found = ((collection.page(own.id), collection.page(other.id)) for own, other in rescans)
    copies = [
        (own, other)
        for own, other in (*same_pixels, *found)
        if own.writer_id == writer_id != other.writer_id
        and not are_different_parts(own.adjustments, other.adjustments)
    ]
    erased = {
        other.id: other
        for own, other in copies
        if other.withdrawn and not (own.withdrawn or other.is_unsolved)
    }
    kept = {other.id: other for _, other in copies if other.id not in erased}
    cases = collection.database.rows(
        "SELECT number, path FROM cases WHERE id IN "
        f"(SELECT case_id FROM case_writers WHERE writer_id {AMONG}) ORDER BY number, path",
        id_list(_holders(collection, writer_id)),
    )
    shared = (
        page
        for file in sorted({page.sha256 for page in (*pages, *erased.values())})
        for page in collection.pages_of_file(file)
        if page.writer_id != writer_id and page.id not in erased and page.id not in kept
    )
    return Erasure(
        writer.name,
        len(pages),
        tuple(AffectedCase(*case) for case in cases),
        tuple(shared),
        tuple(erased.values()),
        tuple(kept.values()),
    )


def erase_writer(
    collection: Collection, writer_id: int, rescans: Iterable[PageCopy] = ()
) -> Erasure:
    """Remove their names, pages, originals and features, and every fit, for good."""
    with revising(collection, "erase") as revision:
        erasure = preview_erasure(collection, writer_id, rescans)
        holders = _holders(collection, writer_id)
        own = collection.pages(writer_id, withdrawn=None)
        erase_pages(revision, (page.id for page in (*own, *erasure.erased_copies)))
        # Writers who were merged into this one are the same person under other names.
        sql = f"SELECT writer_id FROM names n WHERE writer_id {AMONG} AND NOT {HAS_PAGES}"
        revision.writer_ids.update(collection.database.column(sql, id_list(holders)))
        for table in ("names", "case_writers"):
            sql = f"DELETE FROM {table} WHERE writer_id {AMONG}"
            revision.connection.execute(sql, (id_list(revision.writer_ids),))
    collection.finish_erasure()
    return replace(erasure, undeleted=tuple(collection.undeleted))


def erase_pages(revision: Revision, page_ids: Iterable[int]) -> None:
    """Delete their rows. `Collection.finish_erasure` then removes their files."""
    revision.page_ids.update(page_ids)
    run, pages = revision.connection.execute, (id_list(revision.page_ids),)
    run(f"INSERT OR IGNORE INTO being_erased SELECT id FROM pages WHERE id {AMONG}", pages)
    for table, key in (("pages", "id"), ("states", "page_id"), ("thumbnails", "page_id")):
        run(f"DELETE FROM {table} WHERE {key} {AMONG}", pages)
    run("UPDATE about SET last_erasure = ?", (revision.number,))


def _holders(collection: Collection, writer_id: int) -> list[int]:
    """The writer, and all under whom one of their pages was ever filed."""
    return collection.database.column(
        "SELECT DISTINCT writer_id FROM states WHERE page_id IN "
        "(SELECT page_id FROM states WHERE writer_id = ? AND until IS NULL)",
        writer_id,
    )
