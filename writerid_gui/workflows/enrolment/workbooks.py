"""An Excel workbook's sheets, as Excel shows them."""

import warnings
from collections import defaultdict
from datetime import datetime, time
from io import BytesIO
from pathlib import Path
from typing import Any

import openpyxl

from writerid_gui.errors import WriterIdError
from writerid_gui.workflows.enrolment.number_formats import formatted
from writerid_gui.workflows.enrolment.rows import SheetRow

warnings.filterwarnings("ignore", module=r"openpyxl\.")  # of what it would lose on saving


def read_sheets(path: Path, data: bytes) -> dict[str, list[SheetRow]]:
    """The rows that hold anything, by the title of each sheet that is not hidden."""
    try:
        # openpyxl gives either the formulas or their results.
        results, typed = (openpyxl.load_workbook(BytesIO(data), data_only=d) for d in (True, False))
    except Exception as error:  # it raises almost any type on damaged data
        raise WriterIdError(f"{path} is damaged, encrypted or not an Excel workbook.") from error
    return {
        sheet.title: _rows(sheet, typed[sheet.title])
        for sheet in results.worksheets
        if sheet.sheet_state == "visible"
    }


def _rows(sheet: Any, typed: Any) -> list[SheetRow]:
    lines: dict[int, dict[int, tuple[str, str]]] = defaultdict(dict)
    # `iter_rows` would create every empty cell, out to the furthest that was ever coloured.
    for (line, column), cell in sheet._cells.items():
        content = _content(cell, is_formula=typed.cell(line, column).data_type == "f")
        if any(content):
            lines[line][column] = content
    for merged in sheet.merged_cells.ranges:
        if first := lines.get(merged.min_row, {}).get(merged.min_col):
            for line in filter(lines.__contains__, range(merged.min_row, merged.max_row + 1)):
                lines[line][merged.min_col] = first
    rows = []
    for line, contents in sorted(lines.items()):
        cells = [contents.get(column, ("", ""))[0] for column in range(1, max(contents) + 1)]
        faults = {column - 1: fault for column, (_, fault) in contents.items() if fault}
        look = sheet.row_dimensions[line]
        rows.append(SheetRow(line, cells, faults, is_hidden=look.hidden or look.height == 0))
    return rows


def _content(cell: Any, is_formula: bool) -> tuple[str, str]:
    """Its text, and its fault if it has one."""
    value = cell.value
    if cell.data_type == "e":
        return "", f"the error {value}"
    if value is None:  # a formula that gave empty text is marked as text
        is_uncomputed = is_formula and cell.data_type == "n"
        return "", "a formula that was never computed" if is_uncomputed else ""
    if isinstance(value, bool):
        return str(value).upper(), ""
    if is_formula and value in (0, time()):
        return "", "a formula's 0, which is what a look-up gives for an empty cell"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat(), ""
    if not isinstance(value, int | float | str):
        return str(value), ""
    text = formatted(value, cell.number_format)
    if text is None:
        return "", f"a number in the format {cell.number_format}, which cannot be read"
    return text, ""
