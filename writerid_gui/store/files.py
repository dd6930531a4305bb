"""Writing that survives a kill or a power cut, and storage errors in the examiner's words."""

import errno
import hashlib
import os
import sqlite3
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from writerid_gui.errors import StoreError
from writerid_gui.paths import open_to_read, reachable
from writerid_gui.provenance import new_id

PARTIAL = ".partial"

# Of Windows' reparse points, those that stand for another name: links, but not cloud files.
_NAME_SURROGATE = 0x20000000
# As some network shares answer. The file itself has been flushed.
_CANNOT_FLUSH_A_FOLDER = (errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EBADF)

_FULL = "the disk is full. Free some space and try again; nothing was lost"
MOVED = (
    "it has been moved, renamed or deleted since it was opened. Open it where it now is, or save "
    "a case under another name"
)
_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_BUSY: "another program is keeping it busy. Try again when that has finished",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_READONLY_DBMOVED: MOVED,
    sqlite3.SQLITE_CORRUPT: "it is damaged. Restore it from a backup",
    sqlite3.SQLITE_NOTADB: "it is damaged, or was not made by writerid",
    sqlite3.SQLITE_IOERR: "the disk is full, faulty or disconnected",
}


def sha256(data: bytes | memoryview) -> str:
    """The hash in hexadecimal."""
    return hashlib.sha256(data).hexdigest()


def sha256_of_file(path: Path) -> str:
    """The hash of the file's bytes, in hexadecimal."""
    with open_to_read(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def explained(path: Path | str) -> Iterator[None]:
    """Turns the system's and SQLite's errors into a StoreError that names the cause."""
    try:
        yield
    except OSError as error:
        cause = _FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else error.strerror or error
        culprit = error.filename if isinstance(error.filename, str) else PARTIAL
        named = path if culprit.endswith(PARTIAL) else culprit
        raise StoreError(f"Cannot use {named}: {cause}.") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        cause = _CAUSES.get(code) or _CAUSES.get(code & 0xFF) or str(error)
        raise StoreError(f"Cannot use {path}: {cause}.") from error


@contextmanager
def replacing(path: Path, staging: Path | None = None) -> Iterator[Path]:
    """A path to write to, which then takes the place of `path` whole or not at all."""
    partial = reachable((staging or path.parent) / f".{new_id()}{PARTIAL}")
    with explained(path):
        try:
            yield partial
            partial.replace(reachable(path))
            _flush_folder(path.parent)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def durable(path: Path) -> Iterator[BinaryIO]:
    """A new file, which is on the disk when the block ends."""
    with path.open("xb") as out:
        yield out
        out.flush()
        os.fsync(out.fileno())


def write_atomically(path: Path, data: bytes, staging: Path | None = None) -> None:
    """Write the file whole or not at all."""
    with replacing(path, staging) as partial, durable(partial) as out:
        out.write(data)


def _flush_folder(folder: Path) -> None:
    if sys.platform != "win32":  # which cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno not in _CANNOT_FLUSH_A_FOLDER:
                raise
        finally:
            os.close(descriptor)


def unprotect(path: Path) -> None:
    """Clear a file's read-only mark, with which Windows will neither delete nor replace it."""
    if sys.platform == "win32" and not _is_link(path):
        with suppress(OSError):
            path.chmod(stat.S_IWRITE)


def remove(path: Path) -> bool:
    """Delete the file; False if it is still there."""
    unprotect(path)
    with suppress(OSError):
        path.unlink()
    return not os.path.lexists(path)


def inside(folder: Path, *parts: str) -> Path:
    """A path in a folder that may be a stranger's, whose links could lead a write elsewhere."""
    path = folder
    for part in parts:
        path = reachable(path / part)
        # Each part is asked itself: Windows resolves redirected folders elsewhere with no link.
        if _is_link(path):
            raise StoreError(f"{path} is a link. A collection must hold its own files.")
    return path


def _is_link(path: Path) -> bool:
    try:
        status = path.lstat()
    except OSError:
        return False
    is_junction = getattr(status, "st_reparse_tag", 0) & _NAME_SURROGATE
    return stat.S_ISLNK(status.st_mode) or bool(is_junction)


def is_writable(path: Path) -> bool:
    """Whether a file, and the journal that SQLite puts beside it, may be written."""
    if sys.platform == "win32":
        # Only trying tells: os.access knows nothing of access lists, and Windows marks Documents
        # and Desktop read-only and ignores the mark.
        probe = reachable(path.with_name(f".{new_id()}{PARTIAL}"))
        try:
            reachable(path).open("r+b").close()
            probe.touch()
            probe.unlink()
        except OSError:
            return False
    # The mode bits are honoured even for an administrator, who could ignore them.
    marked = (reachable(path),) if sys.platform == "win32" else (path, path.parent)
    return all(os.access(one, os.W_OK) and one.stat().st_mode & 0o222 for one in marked)
