"""What a PDF page is made from, where PDFium does not say: its unit, its masks, its damage."""

import io
import logging
import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from copy import copy
from typing import Any

import pypdf
import pypdfium2 as pdfium
from pypdf.filters import decode_stream_data

from writerid_gui.scans import damage, jbig2, jpeg, limits

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would remark on harmless oddities

_COMPONENTS = {"/DeviceRGB": 3, "/DeviceCMYK": 4}
_UNDRAWN = ("/Link", "/Popup")
_HIDDEN = 0b10  # of an annotation's flags

Size = tuple[int, int]


def within_our_limits() -> AbstractContextManager[object]:
    """A context for `PageSources`. pypdf's own limits are 75 MB a picture, and 100,000 points to
    a pen's stroke.
    """
    return pypdf.apply_configuration(
        maximum_declared_stream_length=limits.MAX_BYTES,
        array_maximum_element_count=limits.MAX_BYTES,
    )


def is_portfolio(data: bytes) -> bool:
    """Whether a viewer would show the file's attachments instead of its pages."""
    try:
        return "/Collection" in pypdf.PdfReader(io.BytesIO(data)).root_object
    except (pypdf.errors.PyPdfError, pypdf.errors.DependencyError):  # PDFium reads more than pypdf
        return False


class PageSources:
    def __init__(self, document: pdfium.PdfDocument, number: int) -> None:
        # PDFium's own copy of the page is well formed and not encrypted, whatever the file is.
        with closing(pdfium.PdfDocument.new()) as single:
            single.import_pages(document, [number - 1])
            single.save(saved := io.BytesIO())
        page = pypdf.PdfReader(saved).pages[0]
        unit = _value(page, "/UserUnit")
        self.unit = float(unit) if isinstance(unit, int | float) and unit > 0 else 1.0
        """The length of the page's unit, in points."""
        self.is_annotated = any(map(_is_drawn, _value(page, "/Annots") or ()))
        self._pictures: dict[Size, list[Any]] = {}
        for picture in _pictures(page, set()):
            self._pictures.setdefault(_size(picture), []).append(picture)

    def finest_size(self, picture: pdfium.PdfImage) -> Size:
        """Columns and rows of the picture or its mask. Scanners keep the ink in a finer mask."""
        return max([picture.get_px_size(), *map(_size, self._masks(picture))], key=math.prod)

    def is_symbol_coded(self, picture: pdfium.PdfImage) -> bool:
        """Whether the picture or its mask is a JBIG2 that may have put one mark for another."""
        return any(map(_is_symbol_coded, [*self._like(picture), *self._masks(picture)]))

    def is_whole(self, picture: pdfium.PdfImage) -> bool:
        filters, like = picture.get_filters(), self._like(picture)
        least = min(map(_least_bytes, like), default=0)
        if filters == ["FlateDecode"] and like:
            return damage.is_whole_zlib(bytes(picture.get_data()), least)
        data = bytes(picture.get_data(decode_simple=True))
        match filters[-1:]:
            case ["DCTDecode"]:
                return jpeg.is_whole(data)
            case ["JPXDecode"]:
                return damage.is_whole_jpeg2000(data)
            case ["CCITTFaxDecode"] if like and all(map(_is_group_4, like)):
                return damage.is_whole_group_4(data, lambda: picture.get_bitmap().to_numpy().copy())
            case ["JBIG2Decode"]:
                return not damage.is_zeroed(data)
            case ["CCITTFaxDecode"]:
                return True  # the older codings may be padded with any number of zeros
        return len(data) >= least

    def _masks(self, picture: pdfium.PdfImage) -> list[Any]:
        masks = (_value(one, key) for one in self._like(picture) for key in ("/Mask", "/SMask"))
        return [one for one in masks if isinstance(one, dict)]

    def _like(self, picture: pdfium.PdfImage) -> list[Any]:
        """PDFium does not say which object it has drawn, so it is known by its size."""
        return self._pictures.get(picture.get_px_size(), [])


def _value(holder: Any, key: str) -> Any:
    """With any reference followed, and None for what is absent or null."""
    found = holder[key] if isinstance(holder, dict) and key in holder else None
    return None if isinstance(found, pypdf.generic.NullObject) else found


def _pictures(holder: Any, seen: set[int]) -> Iterator[Any]:
    objects = _value(_value(holder, "/Resources"), "/XObject")
    for name in objects if isinstance(objects, dict) else ():
        if id(one := _value(objects, name)) not in seen:
            seen.add(id(one))
            yield from [one] if _value(one, "/Subtype") == "/Image" else _pictures(one, seen)


def _size(picture: Any) -> Size:
    return int(_value(picture, "/Width") or 0), int(_value(picture, "/Height") or 0)


def _least_bytes(picture: Any) -> int:
    columns, rows = _size(picture)
    components = _COMPONENTS.get(str(_value(picture, "/ColorSpace")), 1)
    bits = components * int(_value(picture, "/BitsPerComponent") or 1)
    return rows * math.ceil(columns * bits / 8)


def _is_symbol_coded(picture: Any) -> bool:
    named = _value(picture, "/Filter")
    *outer, last = named if named and isinstance(named, list) else [named]
    if last != "/JBIG2Decode":
        return False
    coded = copy(picture)  # with that filter, pypdf would start an outside program
    coded[pypdf.generic.NameObject("/Filter")] = pypdf.generic.ArrayObject(outer)
    return jbig2.is_symbol_coded(decode_stream_data(coded))


def _is_group_4(picture: Any) -> bool:
    settings = _value(picture, "/DecodeParms")
    last = settings[-1].get_object() if settings and isinstance(settings, list) else settings
    return bool((_value(last, "/K") or 0) < 0 and not _is_true(_value(last, "/EncodedByteAlign")))


def _is_true(flag: Any) -> bool:
    return isinstance(flag, pypdf.generic.BooleanObject) and bool(flag.value)


def _is_drawn(reference: Any) -> bool:
    annotation = reference.get_object()
    is_hidden = int(_value(annotation, "/F") or 0) & _HIDDEN
    return _value(annotation, "/Subtype") not in (None, *_UNDRAWN) and not is_hidden
