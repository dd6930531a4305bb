"""The journal in words. Names are looked up as they stood, since the entries hold only ids."""

from writerid_gui.phrases import counted
from writerid_gui.store.collection import Collection
from writerid_gui.store.journal import JournalEntry

_NAMES_SHOWN = 3
_CHANGES = {
    "enrol": "Enrolled {pages} of {writers}",
    "merge": "Merged {writers}, moving {pages}",
    "reassign": "Reassigned {pages} among {writers}",
    "withdraw": "Withdrew {pages} of {writers}",
    "restore": "Restored {pages} of {writers}",
    "describe": "Edited the details of {pages} of {writers}",
    "undo": "Undid or redid a change to {writers}",
    "erase": "Erased a writer for good, with {pages}",
    "file": "Added {pages} to the unsolved file",
    "close": "Closed {pages} of the unsolved file",
    "reopen": "Reopened {pages} of the unsolved file",
}


def describe(collection: Collection, entry: JournalEntry) -> str:
    """A journal entry in words."""
    facts = entry.facts
    shown = facts.writer_ids[:_NAMES_SHOWN]
    names = collection.writer_names(shown, entry.revision)
    more = len(facts.writer_ids) - len(shown)
    writers = ", ".join(names) + (f" and {more:,} more" if more else "")
    questioned = f"page {facts.page} of the file with SHA-256 {facts.sha256[:16]}…"
    match entry.kind:
        case "create":
            return "Created the collection"
        case "search":
            return f"Searched for {questioned}" + (f"; listed {writers}" if shown else "")
        case "compare":
            return f"Compared {questioned} with " + (writers or "a suspect's samples")
        case "rename":
            former = collection.writer_names(shown, entry.revision - 1)
            return f"Renamed {', '.join(former)} to {writers}"
        case "erase" if not facts.writer_ids:
            return f"Erased {counted(len(facts.page_ids), 'page')} of the unsolved file for good"
    sentence = _CHANGES.get(entry.kind)
    pages = counted(len(facts.page_ids), "page")
    return sentence.format(pages=pages, writers=writers) if sentence else entry.kind
