"""A labels CSV: who wrote which file."""

import csv
import io
import os
from collections.abc import Iterator
from pathlib import Path

from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.store.files import explained
from writerid_gui.store.known import PageDetails, detail, writer_name
from writerid_gui.workflows.entries import Entry, Plan, Skipped

_DETAILS = ("document", "date", "script", "style", "acquisition")


def read_labels(path: Path) -> Plan:
    """Columns file and writer, and any of page, document, date, script, style and acquisition."""
    entries, skipped = [], []
    for line, row in _rows(path):
        file = path.absolute().parent / row["file"].replace("\\", "/")
        try:
            entries.append(_entry(file, row))
        except WriterIdError as error:
            named = file if row["file"] else path
            skipped.append(Skipped(named, f"Line {line} of {path.name}: {error}"))
    return Plan(tuple(entries), tuple(skipped))


def _entry(file: Path, row: dict[str, str]) -> Entry:
    if not row["file"]:
        raise WriterIdError("No file is named.")
    if row.get("surplus"):
        raise WriterIdError("It has more cells than the header. Put quotes around such a name.")
    if not os.path.isfile(file):  # noqa: PTH113 - Path.is_file raises on an overlong name
        raise WriterIdError("The file does not exist.")
    page = row.get("page", "")
    if page and not (page.isdecimal() and int(page) > 0):
        raise WriterIdError(f"The page is {page!r}, and must be a number from 1.")
    document, date, script, style, acquisition = (detail(n, row.get(n, "")) for n in _DETAILS)
    details = PageDetails(document, date, Traits(script, style), acquisition)
    return Entry(file, writer_name(row["writer"]), details, int(page) if page else None)


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below the header with its line number. The header shows what separates cells."""
    try:
        with explained(path):
            text = path.read_text(encoding="utf-8-sig")
        for delimiter in ",;\t|":
            reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            for cells in reader:
                header = [cell.strip().lower() for cell in cells]
                if {"file", "writer"} <= set(header):
                    if twice := [n for n in ("file", "writer") if header.count(n) > 1]:
                        raise WriterIdError(f"{path} has two columns named {twice[0]}.")
                    for cells in reader:
                        values = [cell.strip() for cell in cells]
                        if any(values) and [value.lower() for value in values] != header:
                            row = dict(zip(header, values + [""] * len(header), strict=False))
                            yield reader.line_num, row | {"surplus": "".join(values[len(header) :])}
                    return
    except UnicodeDecodeError:
        raise WriterIdError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    except csv.Error as error:
        raise WriterIdError(f"{path} is not a CSV file: {error}.") from None
    raise WriterIdError(f"{path} needs a header row with the columns file and writer.")
