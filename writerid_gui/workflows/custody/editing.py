"""Corrections to a collection. Each is journalled, and returns the edit that would undo it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from writerid_gui.errors import WriterIdError
from writerid_gui.store.collection import Collection
from writerid_gui.store.revision import Revision, State, revising


@dataclass(frozen=True)
class Edit:
    """The values that a change replaced."""

    description: str
    names: dict[int, str] = field(default_factory=dict)
    pages: dict[int, State] = field(default_factory=dict)


def rename_writer(collection: Collection, writer_id: int, name: str) -> Edit:
    """Give the writer that name. Like each edit here, it returns what `undo` takes."""
    with revising(collection, "rename") as revision:
        return _apply(revision, Edit("Rename writer", names={writer_id: name}))


def merge_writers(collection: Collection, writer_ids: Iterable[int], into: int) -> Edit:
    """Move all their pages to the writer `into`, whose name stays."""
    with revising(collection, "merge") as revision:
        kept = collection.writer(into)
        pages = [page for one in writer_ids for page in collection.pages(one, withdrawn=None)]
        return _change(revision, "Merge writers", (p.id for p in pages), {"writer_id": kept.id})


def reassign_pages(collection: Collection, page_ids: Iterable[int], writer: str) -> Edit:
    """Move the pages to the writer with this name, who is added if there is none."""
    page_ids = list(page_ids)
    if not page_ids:
        raise WriterIdError("Choose the pages to reassign.")
    with revising(collection, "reassign") as revision:
        changes = {"writer_id": revision.writer_id(writer)}
        return _change(revision, "Reassign pages", page_ids, changes)


def withdraw_pages(collection: Collection, page_ids: Iterable[int], withdrawn: bool = True) -> Edit:
    """Keep the pages out of searches. False restores them."""
    kind = "withdraw" if withdrawn else "restore"
    with revising(collection, kind) as revision:
        return _change(revision, f"{kind.title()} pages", page_ids, {"withdrawn": withdrawn})


def describe_pages(
    collection: Collection,
    page_ids: Iterable[int],
    *,
    document: str | None = None,
    date: str | None = None,
    script: str | None = None,
    style: str | None = None,
    acquisition: str | None = None,
) -> Edit:
    """Set the pages' details. Those left as None stay as they are on each page."""
    given = {
        "document": document,
        "date": date,
        "script": script,
        "style": style,
        "acquisition": acquisition,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    with revising(collection, "describe") as revision:
        return _change(revision, "Edit page details", page_ids, changes)


def undo(collection: Collection, edit: Edit) -> Edit:
    """Reverse the edit, as a change like any other. Undo the edit that it returns to redo."""
    with revising(collection, "undo") as revision:
        return _apply(revision, edit)


def _change(revision: Revision, description: str, page_ids: Iterable[int], changes: State) -> Edit:
    return _apply(revision, Edit(description, pages=dict.fromkeys(page_ids, changes)))


def _apply(revision: Revision, edit: Edit) -> Edit:
    names = {int(one): revision.rename(int(one), name) for one, name in edit.names.items()}
    pages = {int(one): revision.change_page(int(one), new) for one, new in edit.pages.items()}
    # Undone last first, since a page is restored only once the part that replaced it has gone.
    return Edit(edit.description, names, dict(reversed(pages.items())))
