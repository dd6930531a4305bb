"""writerid table"""

from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import why_held
from writerid_gui.casework.study import is_withdrawn
from writerid_gui.casework.table import Cell, ItemRow, case_table, table_rows
from writerid_gui.cli.case_files import begin_case, keep_case, open_case
from writerid_gui.cli.messages import complain, say, say_json
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.results import plain
from writerid_gui.cli.tables import say_table
from writerid_gui.engine.methods import compile_kernels
from writerid_gui.errors import UnreadableFileError, WriterIdError
from writerid_gui.report.findings import populations, remarks
from writerid_gui.store.case_file import CaseFile
from writerid_gui.workflows.cases import casework, table
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.custody.export import write_csv


def run(arguments: Namespace) -> int:
    if arguments.save_case and arguments.save_case.exists():
        raise WriterIdError(f"{arguments.save_case} already exists.")
    with ExitStack() as stack:
        if CaseFile.is_case(arguments.source):
            case_file, collection = open_case(stack, arguments.source, arguments.collection)
        else:
            case_file, collection = begin_case(stack, arguments.source)
        case = _with_pages(case_file, arguments.questioned, arguments.suspect)
        if case.blind_copy_of:
            raise WriterIdError("This is a blind copy, in which the software gives no findings.")
        if not (case.items and (case.suspects or collection)):
            raise WriterIdError("A table needs a questioned page, and a suspect or a collection.")
        with shown_job() as job:
            compile_kernels(job)
            gaps = table.gaps_in(collection, case)
            results = table.examine(CaseReader(case_file, collection), case, gaps, job)
        case = results.added_to(case)
        keep_case(collection, case_file, case, arguments.save_case)
    rows = case_table(case)
    if arguments.csv:
        write_csv(arguments.csv, table_rows(rows))
    (_say_json if arguments.json else _say_in_words)(case, rows)
    for what, why in results.problems.items():
        complain(f"{what}: {why}")
    return 1 if results.problems else 0


def _with_pages(case_file: CaseFile, questioned: list[Path], suspects: list[Path]) -> Case:
    case = case_file.case
    for path, is_suspect in (*((p, False) for p in questioned), *((p, True) for p in suspects)):
        try:
            if is_suspect:
                name = path.resolve().name if path.is_dir() else path.stem
                case = casework.add_suspect(case_file, case, name, casework.scans_at(path))
            else:
                for file in casework.scans_at(path):
                    case = casework.add_items(case_file, case, file)
        except UnreadableFileError as error:
            raise UnreadableFileError(f"{path}: {error}") from error
    return case


def _say_in_words(case: Case, rows: tuple[ItemRow, ...]) -> None:
    searched, lines = any(row.search for row in rows), []
    for row in rows:
        findings = [("the collection", row.search_finding)] if searched else []
        findings += [(cell.suspect.name, cell.in_words) for cell in row.cells]
        item = row.item.id, row.item.source.file_name
        lines += [(*(("", "") if place else item), *one) for place, one in enumerate(findings)]
    say_table(["Item", "File", "Against", "Finding"], lines)
    say()
    held = dict.fromkeys(
        why_held(case, row.item.id) for row in rows if any(c.held for c in row.cells)
    )
    for line in (*held, *remarks(case), *populations(case)):
        say(line)


def _say_json(case: Case, rows: tuple[ItemRow, ...]) -> None:
    headings, *lines = table_rows(rows)
    odd = [one for suspect in case.suspects for one in case.odd_exemplars(suspect)]
    unchecked = [one for suspect in case.suspects for one in case.unchecked_exemplars(suspect)]
    cells = {(cell.item.id, cell.suspect.id): cell for row in rows for cell in row.cells}
    say_json(
        {
            "items": {row.item.id: row.item.source.file_name for row in rows},
            "cells": [
                dict(zip(map(str, headings), line, strict=True))
                | _explained(cells.get((str(line[0]), str(line[1]))))
                for line in lines
            ],
            "odd_exemplars": {one.id: one.page.file_name for one in odd},
            "unchecked_exemplars": {one.id: one.page.file_name for one in unchecked},
            "remarks": remarks(case),
        }
    )


def _explained(cell: Cell | None) -> Any:
    result = cell.run.result if cell and cell.run else None
    if result is None or is_withdrawn(result.basis):
        return {"working": None, "observations": []}
    return plain({"working": result.working, "observations": result.observations})
