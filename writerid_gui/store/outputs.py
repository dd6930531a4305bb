"""The one guard that every report, export and picture passes on its way to the user's folders.

An output replaces a file only if that is our own earlier draft or export, byte for byte, or if the
user says so. It never replaces an input, a stored file or an issued report.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from writerid_gui.errors import StoreError
from writerid_gui.paths import open_to_read
from writerid_gui.store.database import application_id
from writerid_gui.store.files import explained, sha256, sha256_of_file, write_atomically
from writerid_gui.store.folders import COLLECTION_PARTS, DATABASE, user_folder

# Each of our databases has an SQLite application id that begins with these letters.
_OUR_LETTERS = int.from_bytes(b"WID")
# An issued PDF's title ends with its id, and its record has a number where a draft's has null.
_ISSUED_PDF = re.compile(rb"<dc:title>[^/]* [0-9A-F]{10}(-A\d+)?</rdf:li>")
_ISSUED_RECORD = re.compile(rb'"report_id":\s*"[^"]*",\s*"amendment":\s*\d')
_HEAD = 512


@dataclass(frozen=True)
class _Terms:
    inputs: tuple[Path, ...] = ()
    overwrite: tuple[Path, ...] = ()
    how_to_insist: str = ""


_terms: ContextVar[_Terms | None] = ContextVar("terms", default=None)


@contextmanager
def output_terms(
    *, inputs: Iterable[Path] = (), overwrite: Iterable[Path] = (), how_to_insist: str = ""
) -> Iterator[None]:
    """For this thread's outputs: the files and folders being read, and what may be replaced."""
    outer = _terms.get() or _Terms()
    token = _terms.set(
        _Terms(
            (*outer.inputs, *map(Path, inputs)),
            (*outer.overwrite, *(Path(path).resolve() for path in overwrite)),
            how_to_insist or outer.how_to_insist,
        )
    )
    try:
        yield
    finally:
        _terms.reset(token)


def check_output(path: Path, *, originals: Iterable[str] = (), data: bytes | None = None) -> None:
    """Raises unless `path` may be written. Call it before long work, and before any of a set.

    `originals` are the SHA-256 of the scans that the output is about. A file that already holds
    `data` is no obstacle.
    """
    terms = _terms.get() or _Terms()
    with explained(path):
        target = path.resolve()
        if not target.parent.is_dir():
            raise StoreError(f"Cannot write {path}: there is no folder {path.parent}.")
        if _is_stored(target):
            raise _refusal(path, "belongs to a collection or a case")
        if not target.exists():
            return
        if not target.is_file():
            raise _refusal(path, "is not a file")
        digest = sha256_of_file(target)
        if data is not None and digest == sha256(data):
            return
        is_ours = _mark(digest).exists() or target.stat().st_size == 0
        if digest in set(originals) or _is_input(target, terms.inputs, is_ours):
            raise _refusal(path, "is one of the originals or other inputs")
        if is_ours:
            return
        if _is_issued(target):
            raise _refusal(path, "belongs to an issued report")
        if target.parent == user_folder().resolve():
            raise _refusal(path, "is among writerid’s own files")
        if target not in terms.overwrite and not _is_draft(target, digest):
            raise StoreError(
                f"{path} already exists, and is not a draft or export as writerid left it. "
                f"Choose another name{terms.how_to_insist}."
            )


def write_output(path: Path, data: bytes, *, originals: Iterable[str] = ()) -> None:
    """Checks, then writes whole or not at all."""
    check_output(path, originals=originals, data=data)
    with explained(path):
        target = path.resolve()
        if not (target.exists() and sha256_of_file(target) == sha256(data)):
            write_atomically(target, data)
        if not _is_issued(target):
            with suppress(OSError):  # without its mark, the file is only the better protected
                mark = _mark(sha256(data))
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()


def _refusal(path: Path, why: str) -> StoreError:
    return StoreError(f"{path} {why}, and is never replaced. Choose another name.")


def _mark(digest: str) -> Path:
    """An empty file that says: we wrote these bytes as a draft or an export."""
    return user_folder() / "exports" / digest


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with open_to_read(path) as file:
        return file.read(_HEAD)


def _is_stored(target: Path) -> bool:
    database = target.with_name(target.name.removesuffix("-journal") or target.name)
    return (application_id(database) or 0) >> 8 == _OUR_LETTERS or any(
        part.name.lower() in COLLECTION_PARTS and (part.parent / DATABASE).exists()
        for part in (target, *target.parents)
    )


def _is_input(target: Path, inputs: Iterable[Path], is_ours: bool) -> bool:
    for one in inputs:
        if one.is_file() and one.samefile(target):
            return True
        # Of a folder's files, only a table of ours cannot have been read as a scan.
        is_scans = one.is_dir() and not (one / DATABASE).exists()
        is_our_table = is_ours and target.suffix.lower() == ".csv"
        if is_scans and not is_our_table and target.is_relative_to(one.resolve()):
            return True
    return False


def _is_issued(target: Path) -> bool:
    head = _head(target)
    if head.startswith(b"%PDF-"):
        return bool(_ISSUED_PDF.search(target.read_bytes()))
    return bool(_ISSUED_RECORD.search(head))


def _is_draft(target: Path, digest: str) -> bool:
    """A draft's record vouches for the pair, whichever computer wrote it."""
    from writerid_gui.store.record import Record, record_path

    is_pdf = target.suffix.lower() == ".pdf"
    try:
        record = Record.load(record_path(target) if is_pdf else target)
    except StoreError:
        return False
    return record.amendment is None and (not is_pdf or record.pdf_sha256 == digest)
