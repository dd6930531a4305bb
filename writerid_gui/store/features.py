"""Cached features. Each method version's vectors lie in one flat file that a search maps.

The cache's database says how many rows count, so a kill leaves at most unused bytes at the end.
"""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.errors import StoreError
from writerid_gui.store.cache import Cache, file_stem
from writerid_gui.store.catalogue import AMONG, Ids, id_list
from writerid_gui.store.files import explained

_ID = np.dtype("<i8")
_SLOT = "SELECT slot FROM features WHERE page_id = ? AND version = ?"


class PageFeatures(NamedTuple):
    page_id: int
    vector: Bytes
    details: bytes


class FeatureCache:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._unsaved: dict[str, dict[int, PageFeatures]] = {}  # of a read-only collection
        self._maps: WeakValueDictionary[tuple[str, int, int], Bytes] = WeakValueDictionary()

    def descriptors(self, version: str) -> tuple[Ids, Bytes]:
        ids, matrix = self._mapped(version)
        if unsaved := list(self._unsaved.get(version, {}).values()):
            kept = ~np.isin(ids, new_ids := [one.page_id for one in unsaved])
            ids = np.concatenate([ids[kept], new_ids])
            matrix = np.stack(
                [*(matrix[i] for i in np.flatnonzero(kept)), *(u.vector for u in unsaved)]
            )
            matrix.flags.writeable = False
        return ids, matrix

    def details(self, page_id: int, version: str) -> bytes:
        if unsaved := self._unsaved.get(version, {}).get(page_id):
            return unsaved.details
        sql = "SELECT details FROM features WHERE page_id = ? AND version = ?"
        found = self._cache.database and self._cache.database.value(sql, page_id, version)
        if not isinstance(found, bytes):
            raise StoreError(f"Page number {page_id} has no features of version {version}.")
        return found

    def put(self, version: str, pages: Sequence[PageFeatures]) -> None:
        if self._cache.read_only:
            self._unsaved.setdefault(version, {}).update({page.page_id: page for page in pages})
            return
        if not pages:
            return
        with self._cache.writing() as connection:
            width, slots = self._shape(version)
            if not slots:
                width = pages[0].vector.size
                connection.execute("DELETE FROM features WHERE version = ?", (version,))
            vectors, ids = {}, {}
            for page_id, vector, details in pages:
                if vector.dtype != np.uint8 or vector.shape != (width,):
                    raise ValueError(f"vector must be {width} values of uint8 for {version}")
                (slot,) = connection.execute(_SLOT, (page_id, version)).fetchone() or (slots,)
                slots = max(slots, slot + 1)
                vectors[slot], ids[slot] = vector.tobytes(), np.array(page_id, _ID).tobytes()
                connection.execute(
                    "REPLACE INTO features VALUES (?, ?, ?, ?, ?)",
                    (page_id, version, slot, _checksum(vectors[slot], details), details),
                )
            for path, rows in zip(self._files(version), (ids, vectors), strict=True):
                _write_rows(path, rows)
            connection.execute("REPLACE INTO versions VALUES (?, ?, ?)", (version, width, slots))

    def erase(self, page_ids: Sequence[int]) -> None:
        """Vectors are overwritten where they lie: a file that a search has mapped cannot move."""
        with self._cache.writing() as connection:
            chosen = f"FROM features WHERE page_id {AMONG}"
            rows = connection.execute(f"SELECT version, slot {chosen}", (id_list(page_ids),))
            slots_of: dict[str, list[int]] = {}
            for version, slot in rows.fetchall():
                slots_of.setdefault(version, []).append(slot)
            connection.execute(f"DELETE {chosen}", (id_list(page_ids),))
            in_use: set[Path] = set()
            for (version,) in connection.execute("SELECT version FROM versions").fetchall():
                width, slots = self._shape(version)
                if slots:
                    in_use.update(files := self._files(version))
                    erased = (slot for slot in slots_of.get(version, []) if 0 <= slot < slots)
                    _write_rows(files[1], dict.fromkeys(erased, bytes(width)))
                    if files[1].stat().st_size > width * slots:  # left by a kill
                        os.truncate(files[1], width * slots)
            for path in set(self._cache.path().glob("*.vectors")) - in_use:
                path.unlink()

    def damaged_pages(self) -> Iterator[int]:
        database = self._cache.database
        if database is None:
            return
        for version in database.column("SELECT version FROM versions"):
            sql = "SELECT page_id FROM features WHERE version = ?"
            page_ids = database.column(sql, version)
            ids, matrix = self._mapped(version)
            for page_id in page_ids if len(ids) else ():
                sql = "SELECT slot, crc32, details FROM features WHERE page_id = ? AND version = ?"
                for slot, crc32, details in database.rows(sql, page_id, version):
                    in_place = slot in range(len(ids)) and ids[slot] == page_id
                    if not in_place or _checksum(matrix[slot].tobytes(), details) != crc32:
                        yield page_id

    def _mapped(self, version: str) -> tuple[Ids, Bytes]:
        width, slots = self._shape(version)
        if not slots:
            return np.empty(0, np.int64), np.empty((0, 0), np.uint8)
        ids, vectors = self._files(version)
        with explained(vectors):
            fresh = np.asarray(np.memmap(vectors, np.uint8, "r", shape=(slots, width)))
            # A second map of the same file would count as memory in use again.
            matrix = self._maps.setdefault((version, vectors.stat().st_ino, slots), fresh)
            return np.fromfile(ids, _ID, slots), matrix

    def _shape(self, version: str) -> tuple[int, int]:
        """Width and rows. Files that are missing or short count as none, and so are rebuilt."""
        sql = "SELECT width, slots FROM versions WHERE version = ? AND width > 0 AND slots > 0"
        for width, slots in self._cache.database.rows(sql, version) if self._cache.database else ():
            with suppress(FileNotFoundError):
                ids, vectors = (path.stat().st_size for path in self._files(version))
                if ids >= slots * _ID.itemsize and vectors >= slots * width:
                    return width, slots
        return 0, 0

    def _files(self, version: str) -> tuple[Path, Path]:
        stem = file_stem(version)
        return self._cache.path(f"{stem}.ids"), self._cache.path(f"{stem}.vectors")


def _checksum(vector: bytes, details: bytes) -> int:
    return zlib.crc32(details, zlib.crc32(vector))


def _write_rows(path: Path, rows: dict[int, bytes]) -> None:
    path.touch()
    with path.open("r+b") as out:
        for slot, row in rows.items():
            out.seek(slot * len(row))
            out.write(row)
        out.flush()
        os.fsync(out.fileno())
