"""Cached features. Each method version's vectors lie in one flat file that a search maps.

The cache's database says how many rows count, so a kill leaves at most unused bytes at the end.
A second file labels each row with its page and a checksum, so a damaged row is never offered.
"""

import gc
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from writerid_gui.arrays import Bytes, Mask
from writerid_gui.errors import StoreError
from writerid_gui.store.cache import Cache, file_stem
from writerid_gui.store.catalogue import AMONG, Ids, id_list
from writerid_gui.store.files import explained, remove

NO_PAGE = -1
"""The page id of a row that is damaged or erased."""

_WORD = np.dtype("<i8")
_LABEL_BYTES = 2 * _WORD.itemsize
# Mixed into each checksum, so that a row of zeros never matches a label of zeros.
_SALT = 0x5752495445524944
_ZEROS = bytes(1 << 20)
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
        self._checked: dict[str, Ids] = {}  # labels whose rows have been found whole

    def descriptors(self, version: str) -> tuple[Ids, Bytes]:
        ids, matrix = self._whole_rows(version)
        if unsaved := list(self._unsaved.get(version, {}).values()):
            kept = ~np.isin(ids, [NO_PAGE, *(new_ids := [one.page_id for one in unsaved])])
            ids = np.concatenate([ids[kept], new_ids])
            matrix = np.stack(
                [*(matrix[i] for i in np.flatnonzero(kept)), *(u.vector for u in unsaved)]
            )
            matrix.flags.writeable = False
        return ids, matrix

    def details(self, page_id: int, version: str) -> bytes:
        if unsaved := self._unsaved.get(version, {}).get(page_id):
            return unsaved.details
        found = self._cache.details(page_id, version)
        if found is None:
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
            vectors, labels = {}, {}
            for page_id, vector, details in pages:
                if vector.dtype != np.uint8 or vector.shape != (width,):
                    raise ValueError(f"vector must be {width} values of uint8 for {version}")
                (slot,) = connection.execute(_SLOT, (page_id, version)).fetchone() or (slots,)
                slots = max(slots, slot + 1)
                vectors[slot] = vector.tobytes()
                (checksum,) = _checksums(np.array([page_id]), np.ascontiguousarray(vector)[None])
                labels[slot] = np.array([page_id, checksum], _WORD).tobytes()
                connection.execute(
                    "REPLACE INTO features VALUES (?, ?, ?, ?, ?)",
                    (page_id, version, slot, zlib.crc32(details), details),
                )
            for path, rows in zip(self._files(version), (labels, vectors), strict=True):
                _write_rows(path, rows)
            connection.execute("REPLACE INTO versions VALUES (?, ?, ?)", (version, width, slots))

    def erase(self, page_ids: Sequence[int]) -> None:
        """Vectors are overwritten where they lie: Windows cannot cut or delete a mapped file."""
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
                    erased = [slot for slot in slots_of.get(version, []) if 0 <= slot < slots]
                    for path, size in zip(files, (_LABEL_BYTES, width), strict=True):
                        _write_rows(path, dict.fromkeys(erased, bytes(size)))
                        _blank_from(path, size * slots)  # left by a kill
            for path in set(self._cache.path().glob("*.vectors")) - in_use:
                _blank_from(self._cache.path(path.name), 0)
                remove(path)

    def damaged_pages(self) -> Iterator[int]:
        """It reads every byte."""
        database = self._cache.database
        if database is None:
            return
        self._checked.clear()
        for version in database.column("SELECT version FROM versions"):
            sql = "SELECT page_id FROM features WHERE version = ?"
            page_ids = database.column(sql, version)
            whole = set(self._whole_rows(version)[0].tolist())
            for page_id in page_ids if whole else ():
                try:
                    if self._cache.details(page_id, version) is not None and page_id not in whole:
                        yield page_id
                except StoreError:
                    yield page_id

    def close(self) -> None:
        """Lets the files go, which Windows needs before the folder can be moved or deleted."""
        if self._maps:
            gc.collect()  # an array that only a reference cycle holds still maps its file

    def _whole_rows(self, version: str) -> tuple[Ids, Bytes]:
        width, slots = self._shape(version)
        if not slots:
            return np.empty(0, np.int64), np.empty((0, 0), np.uint8)
        labels_file, vectors = self._files(version)
        with explained(vectors), vectors.open("rb") as file:
            fresh = np.asarray(np.memmap(file, np.uint8, "r", shape=(slots, width)))
            # A second map of the same file would count as memory in use again.
            matrix = self._maps.setdefault((version, vectors.stat().st_ino, slots), fresh)
            labels = np.fromfile(labels_file, _WORD, 2 * slots).reshape(-1, 2)
        ids, checksums = labels.T
        # Each row is summed once while the collection is open, and again if its label changes.
        checked = self._checked.get(version, labels[:0])[:slots]
        is_whole = np.zeros(slots, np.bool_)
        is_whole[: len(checked)] = (checked == labels[: len(checked)]).all(axis=1)
        for rows in _runs(~is_whole):
            is_whole[rows] = _checksums(ids[rows], matrix[rows]) == checksums[rows]
        self._checked[version] = np.where(is_whole[:, None], labels, NO_PAGE)
        return np.where(is_whole, ids, NO_PAGE), matrix

    def _shape(self, version: str) -> tuple[int, int]:
        """Width and rows. Files that are missing or short count as none, and so are rebuilt."""
        sql = "SELECT width, slots FROM versions WHERE version = ? AND width > 0 AND slots > 0"
        for width, slots in self._cache.database.rows(sql, version) if self._cache.database else ():
            with suppress(FileNotFoundError):
                labels, vectors = (path.stat().st_size for path in self._files(version))
                if labels >= slots * _LABEL_BYTES and vectors >= slots * width:
                    return width, slots
        return 0, 0

    def _files(self, version: str) -> tuple[Path, Path]:
        stem = file_stem(version)
        return self._cache.path(f"{stem}.labels"), self._cache.path(f"{stem}.vectors")


def _checksums(page_ids: Ids, rows: Bytes) -> Ids:
    """A wrapping sum of each row's 64-bit words, which runs at the speed of memory."""
    whole_words = rows.shape[1] - rows.shape[1] % _WORD.itemsize
    words = rows[:, :whole_words].view(_WORD).sum(axis=1)
    rest = rows[:, whole_words:].sum(axis=1, dtype=np.int64)
    sums: Ids = words + rest + (page_ids ^ _SALT)
    return sums


def _runs(chosen: Mask) -> Iterable[slice]:
    """Slices, since picking rows by number would copy them."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False))
    return map(slice, edges[::2], edges[1::2])


def _write_rows(path: Path, rows: dict[int, bytes]) -> None:
    path.touch()
    with path.open("r+b") as out:
        for slot, row in rows.items():
            out.seek(slot * len(row))
            out.write(row)
        out.flush()
        os.fsync(out.fileno())


def _blank_from(path: Path, start: int) -> None:
    end = path.stat().st_size
    with path.open("r+b") as out:
        out.seek(start)
        for place in range(start, end, len(_ZEROS)):
            out.write(_ZEROS[: end - place])
        out.flush()
        os.fsync(out.fileno())
