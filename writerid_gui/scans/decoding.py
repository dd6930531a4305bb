"""Decoding in this process, by whichever library the content calls for."""

import re
from typing import Protocol

from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans.page import Page

# zip, 7z, rar, gzip, Microsoft's compound files, and tar
_ARCHIVE = re.compile(
    rb"PK\x03\x04|7z\xbc\xaf|Rar!\x1a|\x1f\x8b\x08|\xd0\xcf\x11\xe0|.{257}ustar[ \0]", re.DOTALL
)


class Decoder(Protocol):
    def count_pages(self, data: bytes) -> int: ...

    def decode(self, data: bytes, number: int) -> Page:
        """The page, as yet without its number and its file's hash."""


def decoder_for(data: bytes) -> Decoder:
    """The decoder for the file's content. Raises for an archive."""
    if _ARCHIVE.match(data):
        raise UnreadableFileError(
            "The file is an archive or an office document, not an image or PDF. "
            "Take the scans out of it first."
        )
    # Each library is imported on first use: a search of one PNG should not wait for PDFium.
    if _is_pdf(data):
        from writerid_gui.scans import pdf

        return pdf
    from writerid_gui.scans import raster

    return raster


def is_known_format(data: bytes) -> bool:
    """Whether the file begins as a PDF or a picture that can be read."""
    from writerid_gui.scans import raster

    return _is_pdf(data) or raster.format_of(data) is not None


def _is_pdf(data: bytes) -> bool:
    """Its mark may follow some junk, but not the start of an image or of an archive of PDFs."""
    if data.startswith(b"%PDF-"):
        return True
    if b"%PDF-" not in data[:1024] or _ARCHIVE.match(data):
        return False
    from writerid_gui.scans import raster

    return raster.format_of(data) is None
