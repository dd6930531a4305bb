"""Who did what and when, each entry chained to the one before by its hash.

Entries hold numbers and salted hashes, never names, so an erasure leaves the chain whole.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime

import msgspec

from writerid_gui import provenance
from writerid_gui.store.database import Database, Schema
from writerid_gui.store.documents import from_json, to_json
from writerid_gui.store.files import explained, sha256
from writerid_gui.store.folders import user_folder

TABLE = """
    CREATE TABLE journal (
        number INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL, user TEXT NOT NULL,
        kind TEXT NOT NULL, revision INTEGER NOT NULL, facts TEXT NOT NULL, hash TEXT NOT NULL
    )
"""
_USER_SCHEMA = Schema("journal", int.from_bytes(b"WIDj"), 1, TABLE)


class EntryFacts(msgspec.Struct, frozen=True, omit_defaults=True):
    writer_ids: tuple[int, ...] = ()
    page_ids: tuple[int, ...] = ()
    seals: dict[str, str] = {}
    """A hash of each row that the change wrote."""
    sha256: str = ""
    """Of the questioned file."""
    page: int = 0
    method_version: str = ""
    collection_id: str = ""


@dataclass(frozen=True)
class JournalEntry:
    number: int
    time: datetime
    user: str
    kind: str
    revision: int
    """The revision that a change made, or that a search looked at."""
    facts: EntryFacts
    hash: str


def chained(previous: str, *fields: object) -> str:
    """An entry's hash, from that of the one before and its own fields."""
    return sha256(to_json([previous, *fields]))


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def __len__(self) -> int:
        return self.head()[0]

    def head(self) -> tuple[int, str]:
        """The last entry's number and hash."""
        last = self._database.rows("SELECT number, hash FROM journal ORDER BY number DESC LIMIT 1")
        return last[0] if last else (0, "")

    def holds(self, number: int, entry_hash: str) -> bool:
        found = self._database.value("SELECT hash FROM journal WHERE number = ?", number)
        return bool(found == entry_hash)

    def number_of(self, entry_hash: str) -> int | None:
        sql = "SELECT number FROM journal WHERE hash = ?"
        number: int | None = self._database.value(sql, entry_hash)
        return number

    def entries(self, offset: int = 0, limit: int = -1) -> list[JournalEntry]:
        """The newest first."""
        rows = self._database.rows(
            "SELECT * FROM journal WHERE number <= ? ORDER BY number DESC LIMIT ?",
            len(self) - offset,
            limit,
        )
        return [_entry(*row) for row in rows]

    def searches_of(self, sha256: str) -> list[EntryFacts]:
        """Every search with a page of this file."""
        sql = "SELECT * FROM journal WHERE kind = 'search' AND instr(facts, ?)"
        found = (_entry(*row).facts for row in self._database.rows(sql, sha256))
        return [facts for facts in found if facts.sha256 == sha256] if sha256 else []

    def append(self, kind: str, revision: int, facts: EntryFacts) -> None:
        with self._database.transaction() as connection:
            # Numbered by SQLite's own counter, so that entries cut from the end leave a gap.
            last = self._database.value("SELECT seq FROM sqlite_sequence WHERE name = 'journal'")
            stamp = (last or 0) + 1, provenance.now().isoformat(), provenance.user()
            fields = *stamp, kind, int(revision), to_json(facts).decode()
            connection.execute(
                "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)",
                (*fields, chained(self.head()[1], *fields)),
            )


@contextmanager
def user_journal() -> Iterator[Journal]:
    """Where searches of read-only collections are recorded."""
    folder = user_folder()
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with closing(Database(folder / "journal.sqlite", _USER_SCHEMA, create=True)) as database:
        database.create_if_blank()
        database.check()
        yield Journal(database)


def _entry(
    number: int, time: str, user: str, kind: str, revision: int, facts: str, entry_hash: str
) -> JournalEntry:
    what = f"Journal entry {number}"
    when = from_json(to_json(time), datetime, what)
    return JournalEntry(
        number, when, user, kind, revision, from_json(facts, EntryFacts, what), entry_hash
    )
