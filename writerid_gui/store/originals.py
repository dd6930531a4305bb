"""A collection's original files, byte for byte, each under its SHA-256."""

import re
from collections.abc import Set
from pathlib import Path

from writerid_gui.errors import StoreError
from writerid_gui.store.files import (
    PARTIAL,
    explained,
    inside,
    remove,
    sha256,
    sha256_of_file,
    unprotect,
    write_atomically,
)
from writerid_gui.store.folders import ORIGINALS


class Originals:
    """Changed only inside a transaction of the collection, which keeps other programs out."""

    def __init__(self, collection: Path) -> None:
        self._collection = collection

    def path(self, digest: str) -> Path:
        if not isinstance(digest, str) or not re.fullmatch("[0-9a-f]{64}", digest):
            raise StoreError(f"The collection has been altered: {digest!r} is not a SHA-256.")
        return inside(self._collection, ORIGINALS, digest[:2], digest)

    def read(self, digest: str) -> bytes:
        path = self.path(digest)
        if not path.is_file():
            raise StoreError(f"The original {path} is missing. Enrol its file again.")
        with explained(path):
            data = path.read_bytes()
        if sha256(data) != digest:
            raise StoreError(f"The original {path} has been altered. Enrol its file again.")
        return data

    def fault(self, digest: str) -> str | None:
        """What is wrong with an original, if anything."""
        try:
            path = self.path(digest)
            if not path.is_file():
                return "is missing"
            with explained(path):
                found = sha256_of_file(path)
        except StoreError as error:
            return f"cannot be read ({error})"
        return None if found == digest else "has been altered"

    def keep(self, digest: str, data: bytes) -> None:
        """Also mends a stored copy that has been lost or damaged."""
        if self.fault(digest):
            path = self.path(digest)
            with explained(path):
                for folder in (path.parent.parent, path.parent):  # never the collection's own
                    folder.mkdir(exist_ok=True)
            unprotect(path)
            write_atomically(path, data, staging=path.parent.parent)

    def remove_partial(self) -> list[Path]:
        """What a killed program was writing. Gives the files that could not be deleted."""
        partial = inside(self._collection, ORIGINALS).glob(f".*{PARTIAL}")
        return [path for path in partial if not remove(path)]

    def remove_all_but(self, digests: Set[str]) -> list[Path]:
        """Gives the files that could not be deleted."""
        unwanted = [
            path
            for group in inside(self._collection, ORIGINALS).glob("[0-9a-f][0-9a-f]")
            for path in inside(group.parent, group.name).glob("[0-9a-f]" * 64)
            if path.name not in digests
        ]
        return self.remove_partial() + [path for path in unwanted if not remove(path)]
