"""Decoding in this process, by whichever library the content calls for."""

from typing import Protocol

from writerid_gui.arrays import Bytes


class Decoder(Protocol):
    def count_pages(self, data: bytes) -> int: ...

    def decode(self, data: bytes, number: int) -> tuple[Bytes, float | None]:
        """A page's pixels and the dpi that its file claims."""


def decoder_for(data: bytes) -> Decoder:
    # Each library is imported on first use: a search of one PNG should not wait for PDFium.
    if _is_pdf(data):
        from writerid_gui.scans import pdf

        return pdf
    from writerid_gui.scans import raster

    return raster


def is_known_format(data: bytes) -> bool:
    from writerid_gui.scans import raster

    return _is_pdf(data) or raster.format_of(data) is not None


def _is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]
