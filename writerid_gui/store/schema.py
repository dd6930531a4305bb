"""A collection's tables, and the seals that tie their rows to the journal.

Rows of `names` and `states` hold from revision `since` up to, but not including, `until`.
"""

from collections.abc import Sequence

from writerid_gui.store import journal
from writerid_gui.store.database import Schema
from writerid_gui.store.documents import to_json
from writerid_gui.store.files import sha256

COLLECTION = Schema(
    "collection",
    int.from_bytes(b"WIDc"),
    2,
    f"""
    CREATE TABLE about (
        id TEXT NOT NULL, synthetic INTEGER NOT NULL,
        revision INTEGER NOT NULL, last_erasure INTEGER NOT NULL
    );
    CREATE TABLE writers (id INTEGER PRIMARY KEY AUTOINCREMENT);
    CREATE TABLE names (
        writer_id INTEGER NOT NULL, since INTEGER NOT NULL, until INTEGER, salt TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (writer_id, since)
    ) WITHOUT ROWID;
    CREATE INDEX names_in_order ON names (name COLLATE NOCASE, until) WHERE until IS NULL;
    CREATE TABLE pages (
        id INTEGER PRIMARY KEY AUTOINCREMENT, since INTEGER NOT NULL, salt TEXT NOT NULL,
        sha256 TEXT NOT NULL, number INTEGER NOT NULL, file_name TEXT NOT NULL,
        adjustments TEXT NOT NULL, fingerprint TEXT NOT NULL, thumbnail_sha256 TEXT NOT NULL
    );
    CREATE INDEX pages_by_file ON pages (sha256, number);
    CREATE INDEX pages_by_image ON pages (fingerprint);
    CREATE TABLE states (
        page_id INTEGER NOT NULL, since INTEGER NOT NULL, until INTEGER, salt TEXT NOT NULL,
        writer_id INTEGER NOT NULL, withdrawn INTEGER NOT NULL, document TEXT NOT NULL,
        date TEXT NOT NULL, script TEXT NOT NULL, style TEXT NOT NULL, acquisition TEXT NOT NULL,
        PRIMARY KEY (page_id, since)
    ) WITHOUT ROWID;
    CREATE INDEX states_by_writer ON states (writer_id, until, withdrawn);
    CREATE TABLE thumbnails (page_id INTEGER PRIMARY KEY, jpeg BLOB NOT NULL);
    CREATE TABLE cases (id TEXT PRIMARY KEY, number TEXT NOT NULL, path TEXT NOT NULL);
    CREATE TABLE case_writers (
        writer_id INTEGER NOT NULL, case_id TEXT NOT NULL, PRIMARY KEY (writer_id, case_id)
    ) WITHOUT ROWID;
    CREATE TABLE being_erased (page_id INTEGER PRIMARY KEY);
    {journal.TABLE}
    """,
    raised_by_any_change=True,
)

STATE = ("writer_id", "withdrawn", "document", "date", "script", "style", "acquisition")
PAGE = ("sha256", "number", "file_name", "adjustments", "fingerprint", "thumbnail_sha256")

SEALED = {
    "names": ("writer_id", "since", "salt", "name"),
    "pages": ("id", "since", "salt", *PAGE),
    "states": ("page_id", "since", "salt", *STATE),
}
"""The columns that never change. A row's salt goes with it, and then its seal reveals nothing."""


def seal(row: Sequence[object]) -> str:
    """The hash by which the journal vouches for a row."""
    return sha256(to_json(row))
