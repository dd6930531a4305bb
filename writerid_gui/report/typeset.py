"""A document becomes PDF/A bytes, entirely in memory."""

import json
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime, time
from functools import cache
from typing import Any

import typst

from writerid_gui.errors import WriterIdError
from writerid_gui.report.blocks import Document, note
from writerid_gui.resources import RESOURCES
from writerid_gui.store.documents import to_worded_json

# These would reorder the report's own words around a name, unseen.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_SPELLING = note(
    "A code in the form [U+…] stands for one Unicode character that is a control code, or that "
    "no font on the computer that made this report could draw."
)
_LEAST_LAST_PAGE = 35
"""Millimetres of text above the marked end: about seven lines."""
_SHORTENINGS = (0, -4, 8, 16, 28, 40)
"""Millimetres taken from every page's text, tried in turn until the last page holds enough."""


def typeset(document: Document, template: str = "main.typ", png_ppi: int | None = None) -> bytes:
    """A PDF or, with `png_ppi`, a picture of a document of one page.

    The same document and fonts give the same bytes.
    """
    data = json.loads(to_worded_json(document))
    characters = set().union(*(set(text) for text in _unusual_strings(data)))
    if spelled := {ord(c): f"[U+{ord(c):04X}]" for c in _unprintable(characters)}:
        data = _translated(data, spelled)
        data["body"] = [data["body"], json.loads(to_worded_json(_SPELLING))]
    source, inputs = str(RESOURCES / "report" / template), {"document": json.dumps(data)}
    if png_ppi:
        png = typst.compile(
            source, font_paths=_fonts(), sys_inputs=inputs, format="png", ppi=png_ppi
        )
        if not isinstance(png, bytes):
            raise WriterIdError("This takes more than one page, so export it as a PDF.")
        return png
    compiler, pdfs = typst.Compiler(source, font_paths=_fonts()), {}
    for shortening in _SHORTENINGS:
        pdf = compiler.compile(
            sys_inputs=inputs | {"shortening": str(shortening)},
            pdf_standards=["a-2b"],
            timestamp=datetime.combine(document.date, time(), UTC),
        )
        assert isinstance(pdf, bytes)
        depth = min(json.loads(compiler.query("<overrun>", "value")), default=_LEAST_LAST_PAGE)
        if depth >= _LEAST_LAST_PAGE:
            return pdf
        pdfs[depth] = pdf
    return pdfs[max(pdfs)]


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(font_paths=[str(RESOURCES / "fonts")])


def _unusual_strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        if not (data.isascii() and data.isprintable()):
            yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _unusual_strings(part)


def _translated(data: Any, table: dict[int, str]) -> Any:
    if isinstance(data, dict):
        return {key: _translated(part, table) for key, part in data.items()}
    if isinstance(data, list):
        return [_translated(part, table) for part in data]
    return data.translate(table) if isinstance(data, str) else data


def _unprintable(characters: set[str]) -> set[str]:
    controls = {
        character
        for character in characters - set("\r\n\t")
        # Private-use characters have glyphs in some fonts, but no agreed meaning.
        if unicodedata.category(character) in ("Cc", "Co")
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    }
    return controls | set(_undrawable(sorted(characters - controls)))


def _undrawable(characters: list[str]) -> list[str]:
    """PDF/A forbids the glyph for a missing character, so halving a trial text finds them."""
    try:
        typst.compile(
            b"#sys.inputs.text",
            font_paths=_fonts(),
            sys_inputs={"text": " ".join(characters)},
            pdf_standards=["a-2b"],
            timestamp=0,
        )
    except typst.TypstError:
        half = len(characters) // 2
        if not half:
            return characters
        return _undrawable(characters[:half]) + _undrawable(characters[half:])
    return []
