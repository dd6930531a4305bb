"""Checking a collection's database against its journal. Each fault is one sentence."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from writerid_gui.errors import StoreError
from writerid_gui.store.database import Database
from writerid_gui.store.documents import from_json
from writerid_gui.store.files import sha256
from writerid_gui.store.journal import EntryFacts, chained
from writerid_gui.store.schema import SEALED, seal

_CHUNK = 2_000
_SUBJECTS = {
    "names": "The name of writer number {}",
    "pages": "The record of page number {}",
    "states": "The writer or details of page number {}",
}


@dataclass
class _Account:
    """What the journal says the database should hold."""

    seals: dict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    revision: int = 0
    last_erasure: int = 0

    def follow(self, kind: str, revision: int, facts: EntryFacts) -> None:
        if kind not in ("search", "compare"):
            self.revision = revision
        for key, digest in facts.seals.items():
            self.seals[key][revision] = digest
        if kind == "erase":
            self.last_erasure = revision
            gone = {"names": facts.writer_ids, "pages": facts.page_ids, "states": facts.page_ids}
            for key in (f"{table}/{one}" for table, ids in gone.items() for one in ids):
                self.seals.pop(key, None)


def database_faults(database: Database) -> Iterator[str]:
    """A sentence for each way in which the database is damaged or at odds with its journal."""
    # Only the reading holds other programs up; the journal up to `last` can no longer change.
    with database.snapshot() as connection:
        damage = [line for (line,) in connection.execute("PRAGMA integrity_check") if line != "ok"]
        about = connection.execute("SELECT * FROM about").fetchone()
        counter = connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'journal'")
        (last,) = counter.fetchone() or (0,)
        tables = {
            table: connection.execute(
                f"SELECT {', '.join(columns)}, {'NULL' if table == 'pages' else 'until'} "
                f"FROM {table} ORDER BY 1, 2"
            ).fetchall()
            for table, columns in SEALED.items()
        }
    yield from (f"The database is damaged: {line}" for line in damage)
    account = _Account()
    yield from _journal_faults(database, last, account)
    told = account.seals.pop("about", {}).get(0), account.revision, account.last_erasure
    if (seal(about[:2]), *about[2:]) != told:
        yield "The collection's id, revision or synthetic mark is not what the journal says."
    for table, rows in tables.items():
        yield from _row_faults(table, rows, account)
    for key, missing in account.seals.items():
        table, _, number = key.partition("/")
        subject = _SUBJECTS.get(table, "{}").format(number)
        yield from (f"{subject}, from revision {revision}, is missing." for revision in missing)
    yield from _thumbnail_faults(database)


def _journal_faults(database: Database, last: int, account: _Account) -> Iterator[str]:
    number, previous = 0, ""
    sql = "SELECT * FROM journal WHERE number > ? AND number <= ? ORDER BY number LIMIT ?"
    while rows := database.rows(sql, number, last, _CHUNK):
        for *fields, entry_hash in rows:
            if fields[0] != number + 1:
                yield _gap(number + 1, fields[0] - 1)
            elif chained(previous, *fields) != entry_hash:
                yield f"Journal entry {fields[0]} has been altered."
            number, _, _, kind, revision, facts = fields
            previous = entry_hash
            try:
                account.follow(
                    kind, revision, from_json(facts, EntryFacts, f"Journal entry {number}")
                )
            except StoreError as error:
                yield str(error)
    if number != last:
        yield _gap(number + 1, last)


def _gap(first: int, last: int) -> str:
    if first == last:
        return f"Journal entry {first} is missing."
    return f"Journal entries {first} to {last} are missing."


def _row_faults(table: str, rows: list[Any], account: _Account) -> Iterator[str]:
    end: Any = None, None
    for (*row, until), following in pairwise([*rows, end]):
        key, since = row[:2]
        told = account.seals.get(f"{table}/{key}", {}).pop(since, None)
        subject = _SUBJECTS[table].format(key)
        if told is None:
            yield f"{subject} was added without a journal entry."
        elif told != seal(row) or until != (following[1] if following[0] == key else None):
            yield f"{subject} has been altered since revision {since}."


def _thumbnail_faults(database: Database) -> Iterator[str]:
    page_id = 0
    sql = (
        "SELECT id, thumbnail_sha256, CAST(jpeg AS BLOB) FROM pages "
        "LEFT JOIN thumbnails ON page_id = id WHERE id > ? ORDER BY id LIMIT ?"
    )
    while rows := database.rows(sql, page_id, _CHUNK):
        for page_id, digest, jpeg in rows:
            if jpeg is None or sha256(jpeg) != digest:
                yield f"The thumbnail of page number {page_id} is altered or missing."
