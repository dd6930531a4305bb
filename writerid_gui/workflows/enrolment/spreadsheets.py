"""A spreadsheet's file becomes a header and rows of text."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from writerid_gui.errors import WriterIdError
from writerid_gui.paths import open_to_read
from writerid_gui.store.files import explained
from writerid_gui.workflows.enrolment.rows import SheetRow

WORKBOOKS = (".xlsx", ".xlsm")
OLDER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
SUFFIXES = (".csv", ".tsv", *WORKBOOKS, *OLDER_WORKBOOKS)

_SEPARATORS = ",;\t|"
# How a workbook stores a line break in a cell. Scripts carry it over into CSV files.
_ESCAPED_BREAK = re.compile("_x000[A-D]_", re.IGNORECASE)

IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Spreadsheet:
    header: list[str]
    rows: list[SheetRow]
    """Those below the header."""
    is_western: bool = False
    """The file does not say its encoding, and was taken for Western European text."""


def read_table(path: Path, is_header: IsHeader, encoding: str | None = None) -> Spreadsheet | None:
    """The table, or None if no row is a header. Titles may come above it."""
    if path.suffix.lower() in OLDER_WORKBOOKS:
        raise WriterIdError(f"{path} cannot be read in this form. Save it as .xlsx or CSV.")
    with explained(path), open_to_read(path) as file:
        data = file.read()
    if path.suffix.lower() in WORKBOOKS:
        return _from_workbook(path, data, is_header)
    return _from_text(path, data, is_header, encoding)


def _from_text(
    path: Path, data: bytes, is_header: IsHeader, encoding: str | None
) -> Spreadsheet | None:
    from ftfy import guess_bytes

    advice = 'Save it as .xlsx or "CSV UTF-8", or name its encoding.'
    try:
        text, read_as = (data.decode(encoding), encoding) if encoding else guess_bytes(data)
    except LookupError:
        raise WriterIdError(f"{encoding!r} is not an encoding, as windows-1250 is.") from None
    except UnicodeError:
        raise WriterIdError(f"{path} is not {encoding or 'plain'} text. {advice}") from None
    if "\0" in text:
        raise WriterIdError(f"{path} is not plain text, or is UTF-16 with no mark. {advice}")
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    for (first, line), separator in product(enumerate(lines, 1), _SEPARATORS):
        cells = next(csv.reader([line[:9999]], delimiter=separator, skipinitialspace=True), [])
        if is_header(header := _trimmed(cells)):
            rows = list(_csv_rows(path, lines, first, separator))
            return Spreadsheet(header, rows, not encoding and not read_as.startswith("utf"))
    return None


def _csv_rows(path: Path, lines: list[str], first: int, separator: str) -> Iterator[SheetRow]:
    # Strictly, so that a stray quote cannot swallow the rows after it.
    reader = csv.reader(
        (f"{line.rstrip(' ')}\n" for line in lines[first:]),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for cells in reader:
            yield SheetRow(first + reader.line_num, _trimmed(cells))
    except csv.Error as error:
        line = first + reader.line_num
        raise WriterIdError(f"{path} is not a CSV file: {error} at line {line}.") from None


def _from_workbook(path: Path, data: bytes, is_header: IsHeader) -> Spreadsheet | None:
    from writerid_gui.workflows.enrolment.workbooks import read_sheets

    tables = {}
    for title, untrimmed in read_sheets(path, data).items():
        rows = (replace(row, cells=_trimmed(row.cells)) for row in untrimmed)
        if header := next((row for row in rows if is_header(row.cells)), None):
            tables[title] = Spreadsheet(header.cells, list(rows))
    if len(tables) > 1:
        raise WriterIdError(
            f"{path} has labels on several sheets: {', '.join(tables)}. Put them on one."
        )
    return next(iter(tables.values()), None)


def _trimmed(cells: list[str]) -> list[str]:
    return [_ESCAPED_BREAK.sub(" ", cell).strip() for cell in cells]
