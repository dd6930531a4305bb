"""Removing a writer for good."""

from dataclasses import dataclass

from writerid_gui.store.catalogue import AMONG, HAS_PAGES, id_list
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage
from writerid_gui.store.revision import revising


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
    """Case files and their reports lie outside the collection, and still name the writer."""
    shared_files: tuple[KnownPage, ...]
    """Other writers' pages from the same files, which therefore stay in the collection whole."""


def preview_erasure(collection: Collection, writer_id: int) -> Erasure:
    """What `erase_writer` would do."""
    writer = collection.writer(writer_id)
    pages = collection.pages(writer_id, withdrawn=None)
    cases = collection.database.rows(
        "SELECT number, path FROM cases WHERE id IN "
        f"(SELECT case_id FROM case_writers WHERE writer_id {AMONG}) ORDER BY number, path",
        id_list(_holders(collection, writer_id)),
    )
    files = sorted({page.sha256 for page in pages})
    shared = (
        p for file in files for p in collection.pages_of_file(file) if p.writer_id != writer_id
    )
    return Erasure(writer.name, len(pages), tuple(AffectedCase(*c) for c in cases), tuple(shared))


def erase_writer(collection: Collection, writer_id: int) -> Erasure:
    """Their names, pages, originals and features, and every fit. It cannot be undone."""
    with revising(collection, "erase") as revision:
        erasure = preview_erasure(collection, writer_id)
        holders = _holders(collection, writer_id)
        revision.page_ids.update(page.id for page in collection.pages(writer_id, withdrawn=None))
        run, pages = revision.connection.execute, (id_list(revision.page_ids),)
        run(f"INSERT OR IGNORE INTO being_erased SELECT id FROM pages WHERE id {AMONG}", pages)
        for table, key in (("pages", "id"), ("states", "page_id"), ("thumbnails", "page_id")):
            run(f"DELETE FROM {table} WHERE {key} {AMONG}", pages)
        # Writers who were merged into this one are the same person under other names.
        sql = f"SELECT writer_id FROM names n WHERE writer_id {AMONG} AND NOT {HAS_PAGES}"
        revision.writer_ids.update(collection.database.column(sql, id_list(holders)))
        for table in ("names", "case_writers"):
            run(f"DELETE FROM {table} WHERE writer_id {AMONG}", (id_list(revision.writer_ids),))
        run("UPDATE about SET last_erasure = ?", (revision.number,))
    collection.finish_erasure()
    return erasure


def _holders(collection: Collection, writer_id: int) -> list[int]:
    """The writer, and all under whom one of their pages was ever filed."""
    return collection.database.column(
        "SELECT DISTINCT writer_id FROM states WHERE page_id IN "
        "(SELECT page_id FROM states WHERE writer_id = ? AND until IS NULL)",
        writer_id,
    )
