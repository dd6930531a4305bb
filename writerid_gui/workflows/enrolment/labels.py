"""A labels file: who wrote which scan."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.paths import reachable
from writerid_gui.store.known import PageDetails, detail, writer_name
from writerid_gui.workflows.enrolment.entries import Entry, Plan, Skipped
from writerid_gui.workflows.enrolment.spreadsheets import Cells, Spreadsheet, read_table

_DETAILS = ("document", "date", "script", "style", "acquisition")
# What each column may be headed, without capitals, spaces or punctuation.
_HEADINGS = {
    "file": "(file|image|scan)(file)?(name|path)?s?|path",
    "writer": "(writer|author|scribe|person|subject)(id|name|no|number|code)?s?",
    "page": "page(no|number)?",
    "document": "(source)?doc(ument)?(id|name)?",
    "date": "date(written)?",
    "script": "script",
    "style": "(writing)?style",
    "acquisition": "acquisition",
}
_REQUIRED = ("file", "writer")
# A failed look-up, or a word for not knowing, would otherwise make one writer of many people.
_NOBODY = re.compile(
    r"#[A-Z/0]+[!?]|NaN|NULL|[-–—?]+|(?i:#?n/a|unknown|unidentified|not known|anonymous|tb[cd])"
)
# Word processors swap these as they please, and would make two writers of one.
_AS_TYPED = str.maketrans("‘’–‐‑", "''---")
_NAMES_SHOWN = 3


def read_labels(path: Path) -> Plan:
    """Columns file and writer, and any of page, document, date, script, style and acquisition."""
    table = read_table(path, _is_header)
    if table is None:
        raise WriterIdError(f"{path} needs a header row with the columns file and writer.")
    columns = _columns(path, table.header)
    entries, skipped = [], []
    spellings: dict[str, str] = {}
    for line, cells in table.rows:
        if not any(cells) or list(map(_bare, cells)) == list(map(_bare, table.header)):
            continue
        row = {name: "".join(cells[place : place + 1]) for name, place in columns.items()}
        row["writer"] = spellings.setdefault(row["writer"].translate(_AS_TYPED), row["writer"])
        file = _located(path.absolute().parent, row["file"])
        try:
            if any(cells[len(table.header) :]):
                raise WriterIdError(
                    "It has more cells than the header. Head every column, and put quotes around "
                    "a name with a comma."
                )
            entries.append(_entry(file, row))
        except WriterIdError as error:
            named = file if row["file"] else path
            skipped.append(Skipped(named, f"Line {line} of {path.name}: {error}"))
    return Plan(tuple(entries), tuple(skipped), tuple(_notes(path, table, columns, entries)))


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).lower()


def _places(header: Cells, name: str) -> list[int]:
    """The column's own name wins over any other that it goes by."""
    headings = list(map(_bare, header))
    exact = [place for place, heading in enumerate(headings) if heading == name]
    return exact or [p for p, one in enumerate(headings) if re.fullmatch(_HEADINGS[name], one)]


def _is_header(cells: Cells) -> bool:
    return all(_places(cells, name) for name in _REQUIRED)


def _columns(path: Path, header: Cells) -> dict[str, int]:
    columns = {}
    for name in _HEADINGS:
        places = _places(header, name)
        if len(places) > 1:
            raise WriterIdError(
                f"{path} has two columns that could be the {name}: {header[places[0]]} and "
                f"{header[places[1]]}. Head just the right one “{name}”."
            )
        if places:
            columns[name] = places[0]
    return columns


def _notes(
    path: Path, table: Spreadsheet, columns: dict[str, int], entries: list[Entry]
) -> Iterator[str]:
    unused = [
        f"“{heading}”" if heading else f"column {place + 1}, which has no heading"
        for place, heading in enumerate(table.header)
        if place not in columns.values()
        and (heading or any(any(cells[place : place + 1]) for _, cells in table.rows))
    ]
    if unused:
        yield (
            f"Not read from {path.name}: {', '.join(unused)}. "
            f"The columns that are read are {', '.join(_HEADINGS)}."
        )
    if table.guessed_encoding:
        texts = (text for one in entries for text in (one.writer, one.details.document))
        accented = list(dict.fromkeys(text for text in texts if not text.isascii()))
        examples = f", giving {', '.join(accented[:_NAMES_SHOWN])}" if accented else ""
        yield (
            f"{path.name} was read as {table.guessed_encoding}{examples}. "
            'If letters are wrong, save it as .xlsx or "CSV UTF-8".'
        )


def _located(folder: Path, name: str) -> Path:
    """Windows writes backslashes, and macOS spells an accent as a character of its own."""
    name = name.replace("\\", "/")
    as_bytes = os.fsdecode(name.encode())  # the same, except in an ASCII locale
    spellings = [folder / one for one in (as_bytes, normalize("NFC", name), normalize("NFD", name))]
    return next(filter(_is_file, spellings), spellings[0])


def _is_file(path: Path) -> bool:
    return os.path.isfile(reachable(path))  # noqa: PTH113 - Path.is_file raises on an overlong name


def _entry(file: Path, row: dict[str, str]) -> Entry:
    if not row["file"]:
        raise WriterIdError("No file is named.")
    if not _is_file(file):
        raise WriterIdError("The file does not exist.")
    if _NOBODY.fullmatch(row["writer"]):
        raise WriterIdError(f"The writer is {row['writer']!r}, which names nobody.")
    page = _page(row["page"]) if row.get("page") else None
    document, date, script, style, acquisition = (detail(n, row.get(n, "")) for n in _DETAILS)
    details = PageDetails(document, date, Traits(script, style), acquisition)
    return Entry(file, writer_name(row["writer"]), details, page)


def _page(text: str) -> int:
    """Spreadsheets and scripts also write 2 as 2.0."""
    with suppress(ValueError):
        if float(text).is_integer() and float(text) > 0:
            return int(float(text))
    raise WriterIdError(f"The page is {text!r}, and must be a number from 1.")
