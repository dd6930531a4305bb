"""A spreadsheet's file becomes rows of text."""

import csv
import locale
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, time
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import Any

from writerid_gui.errors import WriterIdError
from writerid_gui.paths import reachable
from writerid_gui.store.files import explained

WORKBOOKS = (".xlsx", ".xlsm")
OLDER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
SUFFIXES = (".csv", ".tsv", *WORKBOOKS, *OLDER_WORKBOOKS)

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "ascii")
# Excel's plain CSV. A few names cannot tell one Latin code page from another, so the only ones
# offered are the western one and this computer's.
_CODE_PAGES = ("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030")
_SEPARATORS = ",;\t|"

Cells = list[str]


@dataclass(frozen=True)
class Spreadsheet:
    header: Cells
    rows: list[tuple[int, Cells]]
    """Those below the header, each with its line number."""
    guessed_encoding: str = ""


def read_table(path: Path, is_header: Callable[[Cells], bool]) -> Spreadsheet | None:
    """Titles may come above the header. None if no row is one."""
    if path.suffix.lower() in OLDER_WORKBOOKS:
        raise WriterIdError(f"{path} cannot be read in this form. Save it as .xlsx or CSV.")
    with explained(path):
        data = reachable(path).read_bytes()
    read = _from_workbook if path.suffix.lower() in WORKBOOKS else _from_text
    return read(path, data, is_header)


def _from_text(path: Path, data: bytes, is_header: Callable[[Cells], bool]) -> Spreadsheet | None:
    import chardet

    offered = {*_UNICODE, *_CODE_PAGES, *re.findall(r"^cp125\d$", locale.getencoding())}
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=offered)["encoding"]
    try:
        lines = re.split(r"\r\n?|\n", data.decode(encoding or "utf-8"))
    except UnicodeError:
        raise WriterIdError(f'{path} is not plain text. Save it as .xlsx or "CSV UTF-8".') from None
    for (first, line), separator in product(enumerate(lines, 1), _SEPARATORS):
        cells = next(csv.reader([line[:9999]], delimiter=separator, skipinitialspace=True), [])
        if is_header(header := [cell.strip() for cell in cells]):
            guessed = encoding if encoding and encoding.lower() not in _UNICODE else ""
            return Spreadsheet(header, list(_csv_rows(path, lines, first, separator)), guessed)
    return None


def _csv_rows(path: Path, lines: Cells, first: int, separator: str) -> Iterator[tuple[int, Cells]]:
    # Strictly, so that a stray quote cannot swallow the rows after it.
    reader = csv.reader(
        (f"{line.rstrip(' ')}\n" for line in lines[first:]),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for cells in reader:
            yield first + reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        line = first + reader.line_num
        raise WriterIdError(f"{path} is not a CSV file: {error} at line {line}.") from None


def _from_workbook(
    path: Path, data: bytes, is_header: Callable[[Cells], bool]
) -> Spreadsheet | None:
    tables = {}
    for title, rows in _sheets(path, data).items():
        if first := next((line for line, cells in rows if is_header(cells)), 0):
            tables[title] = Spreadsheet(rows[first - 1][1], rows[first:])
    if len(tables) > 1:
        raise WriterIdError(
            f"{path} has labels on several sheets: {', '.join(tables)}. Put them on one."
        )
    return next(iter(tables.values()), None)


def _sheets(path: Path, data: bytes) -> dict[str, list[tuple[int, Cells]]]:
    import openpyxl

    sheets = {}
    try:
        with closing(openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)) as book:
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                sheets[sheet.title] = list(enumerate((list(map(_shown, r)) for r in sheet.rows), 1))
    except Exception as error:  # openpyxl raises almost any type on damaged data
        raise WriterIdError(f"{path} is damaged, encrypted or not an Excel workbook.") from error
    return sheets


def _shown(cell: Any) -> str:
    """As the spreadsheet shows it, so that writer 7 with the format 000 is 007."""
    value = cell.value
    if value is None or cell.data_type == "e":  # an error such as #N/A is nobody's name
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if type(value) in (int, float) and value == int(value):
        is_padded = re.fullmatch("0+", cell.number_format)
        return str(int(value)).zfill(len(cell.number_format) if is_padded else 0)
    return str(value).strip()
