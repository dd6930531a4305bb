"""A collection's original files, byte for byte, each under its SHA-256."""

import hashlib
import re
from collections.abc import Set
from pathlib import Path

from writerid_gui.errors import StoreError
from writerid_gui.store.files import PARTIAL, explained, inside, sha256, write_atomically


class Originals:
    """Changed only inside a transaction of the collection, which keeps other programs out."""

    def __init__(self, collection: Path) -> None:
        self._collection = collection

    def path(self, digest: str) -> Path:
        if not isinstance(digest, str) or not re.fullmatch("[0-9a-f]{64}", digest):
            raise StoreError(f"The collection has been altered: {digest!r} is not a SHA-256.")
        return inside(self._collection, "originals", digest[:2], digest)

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
            with explained(path), path.open("rb") as file:
                found = hashlib.file_digest(file, "sha256").hexdigest()
        except StoreError as error:
            return f"cannot be read ({error})"
        return None if found == digest else "has been altered"

    def keep(self, digest: str, data: bytes) -> None:
        """Also mends a stored copy that has been lost or damaged."""
        if self.fault(digest):
            path = self.path(digest)
            with explained(path):
                path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data, staging=path.parent.parent)

    def remove_partial(self) -> None:
        """What a killed program was writing."""
        for path in inside(self._collection, "originals").glob(f".*{PARTIAL}"):
            path.unlink()

    def remove_all_but(self, digests: Set[str]) -> None:
        self.remove_partial()
        for group in inside(self._collection, "originals").glob("[0-9a-f][0-9a-f]"):
            for path in inside(group.parent, group.name).glob("[0-9a-f]" * 64):
                if path.name not in digests:
                    path.unlink()
