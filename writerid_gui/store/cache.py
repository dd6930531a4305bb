"""The folder of all that can be worked out again from the originals."""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection, DatabaseError

from writerid_gui.errors import StoreError
from writerid_gui.store.database import Database, Schema
from writerid_gui.store.files import explained, inside, sha256
from writerid_gui.store.folders import CACHE
from writerid_gui.store.journal import Journal

_SCHEMA = Schema(
    "cache",
    int.from_bytes(b"WIDf"),
    2,
    """
    CREATE TABLE anchor (entry INTEGER NOT NULL, hash TEXT NOT NULL);
    CREATE TABLE versions (
        version TEXT PRIMARY KEY, width INTEGER NOT NULL, slots INTEGER NOT NULL
    );
    CREATE TABLE features (
        page_id INTEGER NOT NULL, version TEXT NOT NULL, slot INTEGER NOT NULL,
        details_crc32 INTEGER NOT NULL, details BLOB NOT NULL, PRIMARY KEY (page_id, version)
    )
    """,
)
_CONDEMNED = "damaged"  # a file that has the next opening rebuild the cache
_SAMPLED = 32
_DETAILS = "SELECT details_crc32, details FROM features"


def file_stem(text: str) -> str:
    """A file name for a key or version, which may hold characters that a name may not."""
    return sha256(text.encode())[:24]


class Cache:
    """Anchored to an entry of the journal.

    A database restored from a backup would give old page ids to new pages. A cache that knows
    of an entry that the journal lacks is therefore thrown away.
    """

    def __init__(self, collection: Path, journal: Journal, read_only: bool) -> None:
        self.read_only = read_only
        self._collection, self._journal = collection, journal
        self.database: Database | None = None
        """None where a read-only collection has no cache that can be used."""
        path = self.path("features.sqlite")
        try:
            self.database = self._open(path)
        except StoreError as error:
            if read_only:
                return
            if not _is_beyond_use(error):
                raise
            with explained(path.parent):
                shutil.rmtree(path.parent)
            self.database = self._open(path)

    def path(self, *parts: str) -> Path:
        return inside(self._collection, CACHE, *parts)

    def details(self, page_id: int, version: str) -> bytes | None:
        """Checked on every reading."""
        sql = f"{_DETAILS} WHERE page_id = ? AND version = ?"
        try:
            rows = self.database.rows(sql, page_id, version) if self.database else []
            return _checked(*rows[0]) if rows else None
        except StoreError as error:
            if not _is_beyond_use(error):
                raise
            if not self.read_only:
                with suppress(OSError):
                    self.path(_CONDEMNED).touch()
            raise StoreError(
                f"The cache in {self.path()} is damaged. It will be rebuilt from the originals "
                "when the collection is next opened by somebody who may change it."
            ) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        assert self.database is not None
        with self.database.transaction() as connection:
            connection.execute(
                "REPLACE INTO anchor (rowid, entry, hash) VALUES (1, ?, ?)", self._journal.head()
            )
            yield connection

    def close(self) -> None:
        if self.database:
            self.database.close()

    def _open(self, path: Path) -> Database:
        if not self.read_only:
            with explained(path.parent):
                path.parent.mkdir(exist_ok=True)
        database = Database(path, _SCHEMA, read_only=self.read_only, create=True)
        try:
            database.create_if_blank()
            database.check()
            if not all(self._journal.holds(*row) for row in database.rows("SELECT * FROM anchor")):
                raise StoreError("The cache belongs to another state of the collection.")
            if self.path(_CONDEMNED).exists():
                raise StoreError("The cache was found to be damaged.")
            _check_sample(database)
        except StoreError:
            database.close()
            raise
        return database


def _check_sample(database: Database) -> None:
    """Rows from end to end of the file: an interrupted copy damages long stretches of it."""
    last = database.value("SELECT max(rowid) FROM features") or 0
    with database.snapshot() as reader:
        for rowid in range(last, 0, -max(last // _SAMPLED, 1)):
            for row in reader.execute(f"{_DETAILS} WHERE rowid >= ? LIMIT 1", (rowid,)):
                _checked(*row)


def _checked(crc32: int, details: bytes) -> bytes:
    if not isinstance(details, bytes) or zlib.crc32(details) != crc32:
        raise StoreError("A page's cached details are damaged.")
    return details


def _is_beyond_use(error: StoreError) -> bool:
    """As against a passing trouble such as a full disk, for which hours of work should be kept."""
    cause = error.__cause__
    return cause is None or type(cause) is DatabaseError
