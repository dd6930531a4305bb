"""A labels CSV: who wrote which file."""

import csv
import os
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from unicodedata import normalize

import webencodings

from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.store.files import explained
from writerid_gui.store.known import PageDetails, detail, writer_name
from writerid_gui.workflows.enrolment.entries import Entry, Plan, Skipped

_DETAILS = ("document", "date", "script", "style", "acquisition")


def read_labels(path: Path) -> Plan:
    """Columns file and writer, and any of page, document, date, script, style and acquisition."""
    entries, skipped = [], []
    for line, row in _rows(path):
        file = _located(path.absolute().parent, row["file"])
        try:
            entries.append(_entry(file, row))
        except WriterIdError as error:
            named = file if row["file"] else path
            skipped.append(Skipped(named, f"Line {line} of {path.name}: {error}"))
    return Plan(tuple(entries), tuple(skipped))


def _located(folder: Path, name: str) -> Path:
    """Windows writes backslashes, and macOS spells an accent as a character of its own."""
    name = name.replace("\\", "/")
    spellings = [folder / one for one in (name, normalize("NFC", name), normalize("NFD", name))]
    return next(filter(os.path.isfile, spellings), spellings[0])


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
    """Each row below the header, with its line number."""
    try:
        with explained(path):
            text, _ = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")
    except UnicodeDecodeError:
        raise WriterIdError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    lines = re.split(r"\r\n?|\n", text)
    first, delimiter, header = _header(path, lines)
    # Strictly, so that a stray quote cannot swallow the rows after it.
    reader = csv.reader(
        (f"{line.rstrip(' ')}\n" for line in lines[first:]),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for cells in reader:
            values = [cell.strip() for cell in cells]
            if any(values) and [value.lower() for value in values] != header:
                row = dict(zip(header, values + [""] * len(header), strict=False))
                yield first + reader.line_num, row | {"surplus": "".join(values[len(header) :])}
    except csv.Error as error:
        line = first + reader.line_num
        raise WriterIdError(f"{path} is not a CSV file: {error} at line {line}.") from None


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """Its line, the separator that it shows, and its names. Titles may come above it."""
    for (number, line), delimiter in product(enumerate(lines, 1), ",;\t|"):
        cells = next(csv.reader([line[:9999]], delimiter=delimiter, skipinitialspace=True), [])
        names = [cell.strip().lower() for cell in cells]
        if {"file", "writer"} <= set(names):
            if twice := [name for name in ("file", "writer") if names.count(name) > 1]:
                raise WriterIdError(f"{path} has two columns named {twice[0]}.")
            return number, delimiter, names
    raise WriterIdError(f"{path} needs a header row with the columns file and writer.")
