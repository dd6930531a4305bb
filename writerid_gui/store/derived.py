"""Cached fits, calibrations and validations, as plain arrays. Nothing is ever unpickled."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from writerid_gui.errors import StoreError
from writerid_gui.store.cache import Cache, file_stem
from writerid_gui.store.files import durable, remove, replacing

Arrays = dict[str, NDArray[Any]]

KEPT_OF_A_KIND = 6


class DerivedCache:
    """A key's kind is its text before the first hyphen."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._unsaved: dict[str, Arrays] = {}

    def load(self, key: str) -> Arrays | None:
        if key in self._unsaved or self._cache.database is None:
            return self._unsaved.get(key)
        try:
            with self._path(key).open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
                return {name: archive[name] for name in archive.files}
        except Exception:  # absent, or damaged in any of the ways that zipfile and NumPy report
            return None

    def save(self, key: str, arrays: Mapping[str, NDArray[Any]]) -> None:
        if not self._cache.read_only:
            with suppress(StoreError):  # a full disk must not cost the result just computed
                self._write(self._path(key), arrays)
                return
        self._unsaved[key] = dict(arrays)
        for old in [k for k in list(self._unsaved) if _kind(k) == _kind(key)][:-KEPT_OF_A_KIND]:
            self._unsaved.pop(old, None)

    def erase(self) -> list[Path]:
        """Gives the files that could not be deleted."""
        self._unsaved.clear()
        with self._cache.writing():
            return [path for path in self._cache.path("derived").glob("*") if not remove(path)]

    def _write(self, path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
        with self._cache.writing():
            path.parent.mkdir(exist_ok=True)
            with replacing(path) as partial, durable(partial) as out:
                np.savez(out, allow_pickle=False, **arrays)
            others = set(path.parent.glob(f"{path.name.partition('-')[0]}-*.npz")) - {path}
            for old in sorted(others, key=lambda p: p.lstat().st_mtime_ns)[: 1 - KEPT_OF_A_KIND]:
                remove(old)

    def _path(self, key: str) -> Path:
        return self._cache.path("derived", f"{file_stem(_kind(key))}-{file_stem(key)}.npz")


def _kind(key: str) -> str:
    return key.partition("-")[0]
