"""One SQLite file: shared by threads and programs, durable, and distrusted until checked."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import RLock, get_ident
from typing import Any
from urllib.parse import quote

from writerid_gui.errors import StoreError
from writerid_gui.paths import (
    forget_live_database,
    identity,
    live_database,
    note_live_database,
    open_to_read,
    reachable,
)
from writerid_gui.store.documents import check_format
from writerid_gui.store.files import MOVED, explained

_WAIT_SECONDS = 60.0  # for another program's transaction
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_SETTINGS = """
    PRAGMA trusted_schema = OFF;
    PRAGMA cell_size_check = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA synchronous = EXTRA;
    PRAGMA fullfsync = ON;
    PRAGMA cache_size = -16000;
"""


@dataclass(frozen=True)
class Schema:
    name: str
    application_id: int
    format: int
    statements: str
    raised_by_any_change: bool = False
    """Whether an earlier format needs nothing but the new number, which a change then gives it."""

    def create(self, connection: sqlite3.Connection) -> None:
        for statement in self.statements.split(";"):
            connection.execute(" ".join(statement.split()))
        connection.execute(f"PRAGMA application_id = {self.application_id}")
        connection.execute(f"PRAGMA user_version = {self.format}")


class Database:
    """Uses the rollback journal, since WAL works on neither network shares nor read-only media.

    Each read in progress has a connection of its own, so a quick one never waits for a slow one.
    """

    def __init__(
        self, path: Path | None, schema: Schema, *, read_only: bool = False, create: bool = False
    ) -> None:
        self.path, self.schema, self.read_only = path, schema, read_only
        self._label = str(path or f"the unsaved {schema.name}")
        self._write_lock = RLock()
        self._idle_readers: list[sqlite3.Connection] = []
        self._is_closed = False
        self._writing_thread: int | None = None
        with explained(self._label):
            _refuse_planted_journal(path)
            self._writer = self._connect("ro" if read_only else "rwc" if create else "rw")
        self._identity = identity(path) if path else None
        if path:
            note_live_database(self, path, schema.application_id)

    def has_moved(self) -> bool:
        """Whether its file has been moved, replaced or deleted since it was opened."""
        return self.path is not None and identity(self.path) != self._identity

    def is_blank(self) -> bool:
        """True of a new file, and of one whose creation was interrupted."""
        return not self.value("SELECT count(*) FROM sqlite_master")

    def create_if_blank(self) -> None:
        if self.is_blank():
            with self.transaction() as connection:
                if self.is_blank():
                    self.schema.create(connection)

    def check(self) -> None:
        """Refuse any layout but ours, so that no stranger's trigger or view is ever run."""
        if self.value("PRAGMA application_id") != self.schema.application_id:
            raise StoreError(f"{self._label} is not a writerid {self.schema.name}.")
        check_format(self.value("PRAGMA user_version"), self.schema.format, self._label)
        layout = (
            "SELECT sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_stat?' OR type != 'table'"
        )
        with closing(sqlite3.connect(":memory:")) as model:
            self.schema.create(model)
            if set(self.rows(layout)) != set(model.execute(layout)):
                raise StoreError(f"{self._label} has been altered: its tables are not writerid's.")

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._reader() as reader:
            return reader.execute(sql, values).fetchall()

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(sql, *values)), None)

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Reads that all see one state, whatever other programs are doing."""
        with self._reader() as reader:
            reader.execute("BEGIN")
            try:
                yield reader
            finally:
                reader.rollback()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and the only writer among all programs while it lasts. It nests."""
        if self.read_only:
            raise StoreError(f"The {self.schema.name} is read-only, so it cannot be changed.")
        if self._writing_thread == get_ident():
            yield self._writer
            return
        with explained(self._label), self._write_lock:
            if self.has_moved():
                raise StoreError(f"Cannot use {self._label}: {MOVED}.")
            self._writer.execute("BEGIN IMMEDIATE")
            self._writing_thread = get_ident()
            try:
                self._keep_format()
                yield self._writer
                self._writer.commit()
            finally:
                self._writing_thread = None
                self._writer.rollback()

    def copy_to(self, path: Path) -> None:
        with explained(path), self._write_lock, closing(sqlite3.connect(path)) as copy:
            self._writer.backup(copy)

    def close(self) -> None:
        with self._write_lock:
            self._is_closed = True
            self._writer.close()
            self._close_readers()
            forget_live_database(self)

    def _keep_format(self) -> None:
        found = self.value("PRAGMA user_version")
        check_format(found, self.schema.format, self._label)  # a newer version may have it open too
        if self.schema.raised_by_any_change and found < self.schema.format:
            self._writer.execute(f"PRAGMA user_version = {self.schema.format}")

    @contextmanager
    def _reader(self) -> Iterator[sqlite3.Connection]:
        with explained(self._label):
            is_writing = self._writing_thread == get_ident()
            unreachable = self.path is None or (not self._idle_readers and self.has_moved())
            if is_writing or unreachable or self._is_closed:
                with self._write_lock:
                    yield self._writer
                return
            try:
                reader = self._idle_readers.pop()
            except IndexError:
                reader = self._connect("ro" if self.read_only else "rw")
            try:
                yield reader
            finally:
                self._idle_readers.append(reader)
                if self._is_closed:
                    self._close_readers()

    def _close_readers(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle_readers.pop().close()

    def _connect(self, mode: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{_address(self.path)}?mode={mode}" if self.path else ":memory:",
            timeout=_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        try:
            connection.executescript(_SETTINGS)
        except sqlite3.Error:
            connection.close()  # or Windows could not delete a garbled file
            raise
        return connection


def application_id(path: Path) -> int | None:
    """What an SQLite file says that it is; None for any other file."""
    if (live := live_database(path)) is not None or not path.is_file():
        return live
    with open_to_read(path) as file:
        header = file.read(72)
    return int.from_bytes(header[68:]) if header.startswith(b"SQLite format 3\0") else None


def _address(path: Path) -> str:
    """The system's own spelling, wholly escaped, so shares and long paths need no URI form."""
    return "file:" + quote(os.fsencode(reachable(path.absolute())), safe="")


def _refuse_planted_journal(path: Path | None) -> None:
    """A journal may end by naming a file, which SQLite then deletes. Ours never do."""
    if path is None:
        return
    with suppress(OSError), Path(f"{path}-journal").open("rb") as journal:
        journal.seek(-len(_JOURNAL_MAGIC), os.SEEK_END)
        if journal.read(len(_JOURNAL_MAGIC)) == _JOURNAL_MAGIC:
            raise StoreError(f"{journal.name} was not written by writerid. Remove it.")
