"""PDF pages as a viewer shows them, at the resolution of the finest layer."""

import math
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from writerid_gui.arrays import Bytes
from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans import limits
from writerid_gui.scans.page import Page
from writerid_gui.scans.pdf_sources import PageSources, is_portfolio, within_our_limits

_POINTS_PER_INCH = 72
_COMPOSED_DPI = (300, 600)  # for a page that is not one scan: layers, pasted pictures, pen input
_PDFIUM = Lock()  # it is not thread-safe
_INSET = 0.05  # pixels
_END = b"%%EOF"
_OBJECT = re.compile(rb"\d \d+ obj")
# An attachment's end is followed by the end of its stream, and a joined file's is not.
_JOINED = re.compile(rb"%%EOF(?:(?!endstream).){0,1024}?%PDF-\d", re.DOTALL)


def count_pages(data: bytes) -> int:
    """How many pages the PDF has."""
    with _opened(data) as document:
        return len(document)


def decode(data: bytes, number: int) -> Page:
    """That page, from 1, as a viewer shows it."""
    with _opened(data) as document, within_our_limits():
        limits.check_page_number(number, len(document))
        sources = PageSources(document, number)
        page = document[number - 1]
        dpi = _resolution(page, sources)
        pictures = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        is_symbol_coded = any(map(sources.is_symbol_coded, pictures))
        if not all(map(sources.is_whole, pictures)):
            raise UnreadableFileError(
                "A picture on this page of the PDF file is damaged, so part of it would be missing."
            )
        pixels = _render(page, dpi * sources.unit / _POINTS_PER_INCH)
    red, green, blue = np.moveaxis(pixels, 2, 0)
    is_grey = np.array_equal(red, green) and np.array_equal(red, blue)
    pixels = np.ascontiguousarray(red if is_grey else pixels)
    return Page(pixels, round(dpi, 1), is_symbol_coded=is_symbol_coded)


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(_one_whole_file(data))) as document:
            limits.check_pages(len(document))
            if document.count_attachments() and is_portfolio(data):
                raise UnreadableFileError(
                    "The PDF file is a portfolio, whose page is only a cover for the files "
                    "attached to it. Save those out of it first."
                )
            yield document
    except (UnreadableFileError, MemoryError):
        raise
    except Exception as error:  # pypdf raises almost any type on damaged data
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableFileError(
                "The PDF file is encrypted. Open it with its password and save a copy without one."
            ) from error
        raise UnreadableFileError("The PDF file is damaged.") from error


def _one_whole_file(data: bytes) -> bytes:
    """Without any padding. PDFium would salvage a part, and the missing pages go unnoticed."""
    end = data.rfind(_END)
    if end < 0 or _OBJECT.search(data, end):
        raise UnreadableFileError("The PDF file is truncated (cut short).")
    if _JOINED.search(data):
        raise UnreadableFileError("The file is several PDF files joined end to end. Split it.")
    return data[: end + len(_END) + 2]


def _resolution(page: pdfium.PdfPage, sources: PageSources) -> float:
    inch = _POINTS_PER_INCH / sources.unit
    page_area = math.prod(page.get_size())
    pictures = [_measure(one, sources) for one in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    finest = inch * max((density for density, _ in pictures), default=0)
    is_drawn_on = sources.is_annotated or any(page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
    if len(pictures) == 1 and pictures[0][1] > page_area / 2 and not is_drawn_on:
        return finest
    least, most = _COMPOSED_DPI
    # Some programs give a photograph's page one point for each pixel.
    fitting = inch * math.sqrt(limits.MAX_PIXELS / 4 / max(page_area, 1))
    return max(min(finest, most), min(least, max(fitting, inch)))


def _measure(picture: pdfium.PdfImage, sources: PageSources) -> tuple[float, float]:
    """Its pixels for each unit of the page, and the area that it covers."""
    columns, rows = sources.finest_size(picture)
    limits.check_pixels(columns, rows)
    placing, form = picture.get_matrix(), picture.container
    while form is not None:
        placing, form = placing.multiply(form.get_matrix()), form.container
    width, height = math.hypot(placing.a, placing.b), math.hypot(placing.c, placing.d)
    if not (width and height):
        return 0, 0
    return max(columns / width, rows / height), width * height


def _render(page: pdfium.PdfPage, scale: float) -> Bytes:
    width, height = (side * scale for side in page.get_size())
    limits.check_pixels(width, height)
    # PdfPage.render rounds sizes up, and one extra pixel would resample and blur the whole scan.
    size = max(round(width), 1), max(round(height), 1)
    with closing(pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
        placing, whole = _just_inside(page, size), raw.FS_RECTF(0, 0, *size)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, placing, whole, flags)
        with _form_filler(page) as filler:
            raw.FPDF_FFLDraw(filler, bitmap, page, 0, 0, *size, 0, flags)
        pixels: Bytes = bitmap.to_numpy()  # a native bitmap's memory is Python's, and outlives it
    return pixels


def _just_inside(page: pdfium.PdfPage, size: tuple[int, int]) -> object:
    """PDFium rounds a picture's edges outwards, so the least error would add such a pixel too."""
    across, down = (
        (pixels - 2 * _INSET) / side for pixels, side in zip(size, page.get_size(), strict=True)
    )
    return raw.FS_MATRIX(across, 0, 0, down, _INSET, _INSET)


@contextmanager
def _form_filler(page: pdfium.PdfPage) -> Iterator[object]:
    """It draws signatures and fields. `init_forms` would miss those of a page cut from its form."""
    settings = raw.FPDF_FORMFILLINFO(version=2)
    filler = raw.FPDFDOC_InitFormFillEnvironment(page.pdf, settings)
    raw.FORM_OnAfterLoadPage(page, filler)
    try:
        yield filler
    finally:
        raw.FORM_OnBeforeClosePage(page, filler)
        raw.FPDFDOC_ExitFormFillEnvironment(filler)
