"""PDF pages as a viewer shows them, at the resolution of the scan inside."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from writerid_gui.arrays import Bytes
from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans import limits

_POINTS_PER_INCH = 72
_COMPOSED_DPI = (300, 600)  # for a page that is not one scan: layers, pasted pictures, pen input
_PDFIUM = Lock()  # it is not thread-safe


def count_pages(data: bytes) -> int:
    with _opened(data) as document:
        return len(document)


def decode(data: bytes, number: int) -> tuple[Bytes, float | None]:
    with _opened(data) as document:
        limits.check_page_number(number, len(document))
        page = document[number - 1]
        dpi = _resolution(page)
        pixels = _render(page, dpi)
    red, green, blue = np.moveaxis(pixels, 2, 0)
    is_grey = np.array_equal(red, green) and np.array_equal(red, blue)
    return np.ascontiguousarray(red if is_grey else pixels), round(dpi, 1)


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    # PDFium would salvage what is left, and the missing pages would go unnoticed.
    if b"%%EOF" not in data[-65536:]:
        raise UnreadableFileError("The PDF file is truncated (cut short).")
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            limits.check_pages(len(document))
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableFileError(
                "The PDF file is encrypted. Open it with its password and save a copy without one."
            ) from error
        raise UnreadableFileError("The PDF file is damaged.") from error


def _resolution(page: pdfium.PdfPage) -> float:
    page_area = math.prod(page.get_size())
    pictures = [_measure(found) for found in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    finest = max((dpi for dpi, _ in pictures), default=0)
    is_drawn_on = next(page.get_objects([raw.FPDF_PAGEOBJ_PATH]), None) is not None
    if len(pictures) == 1 and pictures[0][1] > page_area / 2 and not is_drawn_on:
        return finest
    least, most = _COMPOSED_DPI
    # Some programs give a photograph's page one point for each pixel.
    fitting = _POINTS_PER_INCH * math.sqrt(limits.MAX_PIXELS / 4 / max(page_area, 1))
    return max(min(finest, most), min(least, max(fitting, _POINTS_PER_INCH)))


def _measure(picture: pdfium.PdfImage) -> tuple[float, float]:
    """Its dots per inch as placed on the page, and the area that it covers."""
    columns, rows = picture.get_px_size()
    limits.check_pixels(columns, rows)
    placing, form = picture.get_matrix(), picture.container
    while form is not None:
        placing, form = placing.multiply(form.get_matrix()), form.container
    width, height = math.hypot(placing.a, placing.b), math.hypot(placing.c, placing.d)
    if not (width and height):
        return 0, 0
    return _POINTS_PER_INCH * max(columns / width, rows / height), width * height


def _render(page: pdfium.PdfPage, dpi: float) -> Bytes:
    width, height = (side * dpi / _POINTS_PER_INCH for side in page.get_size())
    limits.check_pixels(width, height)
    # PdfPage.render rounds sizes up, and one extra pixel would resample and blur the whole scan.
    size = max(round(width), 1), max(round(height), 1)
    with closing(pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, flags)
        pixels: Bytes = bitmap.to_numpy()  # a native bitmap's memory is Python's, and outlives it
    return pixels
