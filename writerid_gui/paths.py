"""File names and paths, as each system needs them."""

import errno
import os
import re
import sys
from io import BufferedReader
from pathlib import Path
from threading import Lock
from weakref import WeakKeyDictionary

# Windows stops at 260 characters. This leaves room for the names that a collection adds.
_LONGEST_PLAIN = 160
_EXTENDED = "\\\\?\\"

_live: WeakKeyDictionary[object, tuple[tuple[int, int] | None, int]] = WeakKeyDictionary()
_noting = Lock()


def reachable(path: Path) -> Path:
    """The same file, in Windows' extended spelling where the plain one could be too long."""
    if sys.platform == "win32":
        text = os.path.abspath(path)  # noqa: PTH100 - the extended spelling allows no ".."
        if len(text) > _LONGEST_PLAIN and not text.startswith(_EXTENDED):
            return Path(_EXTENDED + (f"UNC{text[1:]}" if text.startswith("\\\\") else text))
    return path


def identity(path: Path) -> tuple[int, int] | None:
    """What a file is known by under any of its names; None if there is none there."""
    try:
        status = reachable(path).stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def open_to_read(path: Path) -> BufferedReader:
    """A file that somebody else named, opened unless it is a database in use here.

    On POSIX, closing any descriptor of a file drops all the process's locks on it, SQLite's too.
    """
    if live_database(path) is not None:
        raise OSError(errno.EBUSY, "it is a case or a collection that is open", str(path))
    return reachable(path).open("rb")


def live_database(path: Path) -> int | None:
    """The application id of the file, if it is a database that this process has open."""
    with _noting:
        return dict(_live.values()).get(identity(path))


def note_live_database(user: object, path: Path, application_id: int) -> None:
    """Record that `user` has this database open, so that nothing else here opens its file."""
    with _noting:
        if file := identity(path):
            _live[user] = file, application_id


def forget_live_database(user: object) -> None:
    """Record that `user` has closed its database."""
    with _noting:
        _live.pop(user, None)


def readable(text: str) -> str:
    """Valid Unicode, where a file name's bytes were not in the locale's encoding.

    What is not UTF-8 either is spelled out, so that two names stay two.
    """
    without_halves = re.sub("[\ud800-\udc7f\udd00-\udfff]", "?", text)
    return without_halves.encode(errors="surrogateescape").decode(errors="backslashreplace")


def natural_order(name: str) -> tuple[str, str]:
    """A key that sorts page 2 before page 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name), name
