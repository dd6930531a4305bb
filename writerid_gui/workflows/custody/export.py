"""CSV files for spreadsheets. No text in them can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from writerid_gui.evidence.findings import SearchResult
from writerid_gui.evidence.validation import Validation
from writerid_gui.paths import readable
from writerid_gui.store.collection import Collection
from writerid_gui.store.journal import JournalEntry
from writerid_gui.store.outputs import write_output
from writerid_gui.workflows.custody.history import describe

Row = Sequence[object]

# Where a cell starts, or would start in a spreadsheet that expects another separator.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@＝＋－＠])')


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    """Write the rows as UTF-8 that a spreadsheet opens, with no cell that it would run."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    write_output(path, readable(text.getvalue()).encode("utf-8-sig"))  # Excel needs the mark


def candidate_rows(results: Iterable[tuple[str, SearchResult]]) -> Iterator[Row]:
    """Headings, and a row for each candidate, from file names with their results."""
    yield "file", "page", "stands_out", "rank", "writer", "score", "expected_by_chance", "log10_lr"
    for file, result in results:
        for one in result.candidates:
            stands_out = result.stands_out and one.stands_out  # empty where it cannot be told
            yield (
                file,
                result.questioned.page,
                stands_out,
                one.rank,
                one.writer,
                one.score,
                one.expected_by_chance,
                one.log10_lr,
            )


def validation_rows(validations: Iterable[Validation]) -> Iterator[Row]:
    """One value a row, curves included, so that methods can be set side by side."""
    yield "method", "protocol", "measure", "at", "value"
    for validation in validations:
        for measure, at, value in _measures(validation):
            yield validation.basis.method, validation.protocol, measure, at, value


def page_rows(collection: Collection, writer_id: int | None = None) -> Iterator[Row]:
    """Headings, and a row for each page of the collection or of one writer."""
    yield (
        "id",
        "writer",
        "file",
        "page",
        "document",
        "date",
        "script",
        "style",
        "acquisition",
        "withdrawn",
        "sha256",
    )
    for p in collection.pages(writer_id, withdrawn=None):
        yield (
            p.id,
            p.writer,
            p.file_name,
            p.number,
            p.document,
            p.date,
            p.traits.script,
            p.traits.style,
            p.acquisition,
            p.withdrawn,
            p.sha256,
        )


def journal_rows(
    collection: Collection, entries: Sequence[JournalEntry] | None = None
) -> Iterator[Row]:
    """Headings, and a row for each entry, by default of the collection's whole journal."""
    yield "entry", "time", "user", "kind", "revision", "what", "hash"
    for entry in reversed(collection.journal.entries() if entries is None else entries):
        stamp = entry.number, entry.time.isoformat(), entry.user
        yield *stamp, entry.kind, entry.revision, describe(collection, entry), entry.hash


def _measures(validation: Validation) -> Iterator[tuple[str, float | None, float]]:
    for name in ("soft", "hard", "retrieval", "writer_ranks"):
        yield from ((name, top, rate) for top, rate in enumerate(getattr(validation, name), 1))
    errors, spread, ratios = validation.errors, validation.distributions, validation.ratios
    single = {"queries": validation.queries, "map": validation.map, "eer": errors.eer}
    single["eer_threshold"] = errors.eer_threshold
    for name, (low, high) in validation.intervals.items():
        single |= {f"{name}_low": low, f"{name}_high": high}
    curves = {
        "far": (errors.thresholds, errors.far),
        "frr": (errors.thresholds, errors.frr),
        "same_writer_share": (spread.edges[:-1], spread.same_writer),
        "different_writer_share": (spread.edges[:-1], spread.different_writer),
    }
    if validation.open_set:
        single |= vars(validation.open_set)
    if ratios:
        single |= {"cllr": ratios.cllr, "cllr_min": ratios.cllr_min}
        curves["tippett_same_writer"] = ratios.log10_lrs, ratios.same_writer_above
        curves["tippett_different_writer"] = ratios.log10_lrs, ratios.different_writer_above
    yield from ((name, None, value) for name, value in single.items())
    for name, points in curves.items():
        yield from ((name, at, value) for at, value in zip(*points, strict=True))


def _inert(cell: object) -> object:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell
