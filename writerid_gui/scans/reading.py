"""The way in: a file, or its bytes, becomes pages."""

import errno
import hashlib
import stat
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from writerid_gui.errors import UnreadableFileError
from writerid_gui.paths import open_to_read, reachable
from writerid_gui.scans import limits
from writerid_gui.scans.decoding import Decoder, decoder_for, is_known_format
from writerid_gui.scans.page import Page

_isolated: Decoder | None = None


def isolate() -> None:
    """From now on, decode in child processes, where a crash or a hang is survivable."""
    from writerid_gui.scans.isolation import IsolatedDecoder

    global _isolated
    _isolated = _isolated or IsolatedDecoder()


class Scan:
    """A file, read and hashed once, whose pages any thread may decode."""

    def __init__(self, source: Path | str | bytes) -> None:
        self.data = source if isinstance(source, bytes) else _read(Path(source))
        limits.check_bytes(len(self.data))
        self.sha256 = hashlib.sha256(self.data).hexdigest()
        self._decoder = _isolated or decoder_for(self.data)

    def count_pages(self) -> int:
        pages = self._decoder.count_pages(self.data)
        if not pages:
            raise UnreadableFileError("The file has no pages.")
        return pages

    def page(self, number: int = 1) -> Page:
        page = self._decoder.decode(self.data, number)
        page.pixels.flags.writeable = False  # alike for every format, so kernels are compiled once
        return replace(page, number=number, sha256=self.sha256)


def read_page(source: Path | str | bytes, number: int = 1) -> Page:
    """One page of a file, or of its bytes, counted from 1."""
    return Scan(source).page(number)


def read_pages(source: Path | str | bytes) -> Iterator[Page]:
    """Every page of a file, or of its bytes, each decoded when it is reached."""
    scan = Scan(source)
    return map(scan.page, range(1, scan.count_pages() + 1))


def looks_like_scan(path: Path) -> bool:
    """Whether a file begins as one of the formats does. Nothing is decoded."""
    if not path.is_file():
        return False
    try:
        with open_to_read(path) as file:
            return is_known_format(file.read(1024))
    except OSError:
        return False


def _read(path: Path) -> bytes:
    try:
        path = reachable(path)
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFileError("This is a folder or a device, not a file.")
        limits.check_bytes(status.st_size)
        with open_to_read(path) as file:
            return file.read()
    except FileNotFoundError:
        raise UnreadableFileError("The file does not exist.") from None
    except OSError as error:
        if error.errno == errno.EINVAL:  # Windows, of a name such as *.png
            raise UnreadableFileError("The file does not exist.") from None
        raise UnreadableFileError(f"The file cannot be read: {error.strerror}.") from error
    except ValueError:
        raise UnreadableFileError("This is not a valid file name.") from None
