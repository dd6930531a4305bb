"""A labels file: who wrote which scan."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from unicodedata import normalize

from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.paths import reachable
from writerid_gui.phrases import counted
from writerid_gui.scans import Scan
from writerid_gui.store.known import PageDetails, detail, tidy, writer_name
from writerid_gui.workflows.enrolment.entries import Entry, Plan, Skipped
from writerid_gui.workflows.enrolment.headings import HEADINGS, bare, find_columns, is_header
from writerid_gui.workflows.enrolment.placeholders import is_error, is_missing, names_nobody
from writerid_gui.workflows.enrolment.rows import SheetRow
from writerid_gui.workflows.enrolment.spreadsheets import Spreadsheet, read_table

# Word processors swap these as they please, and would make two writers of one.
_AS_TYPED = str.maketrans("‘’–‐‑", "''---")
# Pasted text brings them along: a soft hyphen, spaces of no width, and marks of direction.
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SHORTENED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d\d")
_PAGE_WORD = re.compile(r"^(page|pg|p)\.?", re.IGNORECASE)
_NAMES_SHOWN = 3


def read_labels(path: Path, encoding: str | None = None) -> Plan:
    """The plan in the columns file and writer, and any of page, document, date, script, style and
    acquisition. A row that cannot be trusted is skipped, with its cause.
    """
    table = read_table(path, is_header, encoding)
    if table is None:
        raise WriterIdError(f"{path} needs a header row with the columns file and writer.")
    labels = _Labels(path, table)
    entries, skipped = [], []
    for row in labels.rows:
        try:
            entries.append(labels.entry(row))
        except WriterIdError as error:
            named = labels.file(row) if labels.text(row, "file") else path
            skipped.append(Skipped(named, f"Line {row.line} of {path.name}: {error}"))
    return Plan(tuple(entries), tuple(skipped), tuple(labels.notes()))


class _Labels:
    """Reads each row in the light of the others."""

    def __init__(self, path: Path, table: Spreadsheet) -> None:
        self._path, self._table = path, table
        self._columns = find_columns(path, table.header)
        headings = list(map(bare, table.header))
        self.rows = [
            row
            for row in table.rows
            if any(row.cells) and list(map(bare, row.cells)) != headings  # it may be repeated
        ]
        self._located, self._count_pages = cache(_located), cache(_count_pages)
        self._spellings: dict[str, str] = {}
        self._left_blank: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._counts_from_zero = any(self.text(row, "writer") in ("1", "1.0") for row in self.rows)

    def text(self, row: SheetRow, name: str) -> str:
        text = row.cell(self._columns[name]) if name in self._columns else ""
        return text if name == "file" else tidy(_UNSEEN.sub("", text))

    def file(self, row: SheetRow) -> Path:
        return self._located(self._path.absolute().parent, self.text(row, "file"))

    def entry(self, row: SheetRow) -> Entry:
        if row.is_hidden:
            raise WriterIdError("The row is hidden or filtered out. Show it, or delete it.")
        if any(row.cells[len(self._table.header) :]):
            raise WriterIdError(
                "It has more cells than the header. Head every column, and put quotes around "
                "a name with a comma."
            )
        if not self._sound(row, "file"):
            raise WriterIdError("No file is named.")
        if not _is_file(self.file(row)):
            raise WriterIdError("The file does not exist.")
        writer, page, document = self._writer(row), self._page(row), self._sound(row, "document")
        date, script, style, acquisition = (
            self._detail(row, name) for name in ("date", "script", "style", "acquisition")
        )
        document = "" if is_missing(document) else document
        details = PageDetails(document, date, Traits(script, style), acquisition)
        return Entry(self.file(row), writer, details, page)

    def notes(self) -> Iterator[str]:
        """What was not read, or may have been misread, in the rows so far."""
        name, header = self._path.name, self._table.header
        unused = [
            f"“{heading}”" if heading else f"column {place + 1}, which has no heading"
            for place, heading in enumerate(header)
            if place not in self._columns.values()
            and (heading or any(row.cell(place) for row in self.rows))
        ]
        if unused:
            yield (
                f"Not read from {name}: {', '.join(unused)}. "
                f"The columns that are read are {', '.join(HEADINGS)}."
            )
        if self._numbers_documents:
            yield (
                f"“{header[self._columns['page']]}” in {name} does not count the files' own pages, "
                "so it is read only where a file of several pages has several rows."
            )
        for column, ((line, cause), *others) in self._left_blank.items():
            rows = f" and {counted(len(others), 'other')}" if others else ""
            yield f"The {column} was left blank for line {line} of {name}{rows}. {cause}"
        if self._table.is_western:
            texts = (self.text(row, one) for one in ("writer", "file") for row in self.rows)
            accented = list(dict.fromkeys(text for text in texts if not text.isascii()))
            examples = f", giving {', '.join(accented[:_NAMES_SHOWN])}" if accented else ""
            yield (
                f"{name} was read as Western European text{examples}. "
                'If letters are wrong, name its encoding, or save it as .xlsx or "CSV UTF-8".'
            )

    def _sound(self, row: SheetRow, name: str) -> str:
        """The cell's text, unless the spreadsheet failed to give it a value."""
        text = self.text(row, name)
        if fault := row.faults.get(self._columns.get(name, -1)):
            raise WriterIdError(f"The {name} is {fault}.")
        if is_error(text) and name not in ("file", "writer"):
            raise WriterIdError(f"The {name} is the error {text}.")
        return text

    def _writer(self, row: SheetRow) -> str:
        name = writer_name(self._sound(row, "writer"))
        if names_nobody(name) or (name in ("0", "0.0") and not self._counts_from_zero):
            raise WriterIdError(f"The writer is {name!r}, which names nobody.")
        if _SHORTENED_NUMBER.fullmatch(name):
            raise WriterIdError(
                f"The writer is {name}, a long number whose last digits a spreadsheet has dropped. "
                "Format the column as text, and type it again."
            )
        return self._spellings.setdefault(name.translate(_AS_TYPED), name)

    def _page(self, row: SheetRow) -> int | None:
        file = self.file(row)
        if self._numbers_documents and (self._rows_of[file] == 1 or self._count_pages(file) == 1):
            return None
        text = self._sound(row, "page")
        number = _page_number(text)
        if text and number is None:
            raise WriterIdError(f"The page is {text!r}, and must be a number from 1.")
        return number

    def _detail(self, row: SheetRow, name: str) -> str:
        """A column under another heading was kept for another purpose, and costs no row."""
        is_failed = self._columns.get(name) in row.faults or is_error(self.text(row, name))
        try:
            text = self._sound(row, name)
            return "" if is_missing(text) else detail(name, text)
        except WriterIdError as error:
            if self._has_own_heading(name) and not is_failed:
                raise
            self._left_blank[name].append((row.line, str(error)))
            return ""

    def _has_own_heading(self, name: str) -> bool:
        return self._table.header[self._columns[name]].lower() == name

    @cached_property
    def _rows_of(self) -> Counter[Path]:
        return Counter(map(self.file, self.rows))

    @cached_property
    def _numbers_documents(self) -> bool:
        """Whether a column such as “Page No” counts a diary's pages: 14, for a file of one."""
        if "page" not in self._columns or self._has_own_heading("page"):
            return False
        texts = ((row, self.text(row, "page")) for row in self.rows)
        return any(
            self._count_pages(self.file(row)) == 1
            for row, text in texts
            if text and not (_page_number(text) == 1 or is_error(text) or is_missing(text))
        )


def _page_number(text: str) -> int | None:
    """Spreadsheets, scripts and people also write 2 as 2.0, 2,0 and p. 2."""
    with suppress(ValueError):
        number = float(_PAGE_WORD.sub("", re.sub(",00?$", "", text)))
        if number.is_integer() and number > 0:
            return int(number)
    return None


def _count_pages(file: Path) -> int:
    """0 for a file that cannot be read, which enrolment reports."""
    try:
        return Scan(file).count_pages()
    except WriterIdError:
        return 0


def _located(folder: Path, name: str) -> Path:
    """Windows writes backslashes, and macOS spells an accent as a character of its own."""
    name = name.replace("\\", "/")
    as_bytes = os.fsdecode(name.encode(errors="replace"))  # the same, except in an ASCII locale
    spellings = [folder / one for one in (as_bytes, normalize("NFC", name), normalize("NFD", name))]
    return next(filter(_is_file, spellings), spellings[0])


def _is_file(path: Path) -> bool:
    return os.path.isfile(reachable(path))  # noqa: PTH113 - Path.is_file raises on an overlong name
