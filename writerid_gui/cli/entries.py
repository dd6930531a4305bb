"""writerid entries"""

from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from writerid_gui.casework.case import Case
from writerid_gui.casework.items import with_items
from writerid_gui.cli.case_files import begin_case, open_case
from writerid_gui.cli.messages import place, say, say_json
from writerid_gui.cli.results import plain
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import BUILT_IN
from writerid_gui.notes import Note
from writerid_gui.store.case_file import CaseFile
from writerid_gui.studies.entries import wording
from writerid_gui.studies.entries.layers import add_layer
from writerid_gui.studies.entries.study import EntriesRun, examine_entries
from writerid_gui.studies.entries.views import LIGHTS
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.cases.reader import CaseReader


def run(arguments: Namespace) -> int:
    with ExitStack() as stack:
        if CaseFile.is_case(arguments.file):
            case_file, collection = open_case(stack, arguments.file, None)
            case = case_file.case
        else:
            case_file, collection = begin_case(stack, Path(BUILT_IN))
            pages = casework.take_in(case_file, arguments.file, [arguments.page])
            case = with_items(case_file.case, pages)
        reader, item_id = CaseReader(case_file, collection), _item_id(case, arguments.item)
        images = [(path, light) for light in LIGHTS for path in getattr(arguments, light)]
        for path, light in images:
            found = add_layer(reader, case, item_id, path, light, arguments.by, arguments.aligned)
            case = case.with_studies(found)
        if not images:
            case = case.with_studies(found := examine_entries(reader, case, item_id, arguments.by))
        if case_file.path and not case_file.read_only:
            case_file.save(case)
        warnings = reader.sample(found.source).handwriting.preparation.warnings
    (_say_json if arguments.json else _say)(found, warnings)
    return 0


def _item_id(case: Case, named: str | None) -> str:
    pages = [item.id for item in case.items if not item.passage_of]
    if not named and len(pages) != 1:
        raise WriterIdError(f"Say which item to examine, with --item: {', '.join(pages)}.")
    return named or pages[0]


def _say(found: EntriesRun, warnings: tuple[Note, ...]) -> None:
    say(f"{place(found.source.file_name, found.source.page)}: {found.finding}")
    for at in dict.fromkeys(one.entry for one in found.observed.observations):
        top, left, bottom, right = found.observed.of_entry(at)[0].boxes[0]
        where = f"x {left} to {right}, y {top} to {bottom}"
        say(f"  {wording.entry_name(found.entries, at)} ({where}): {found.described(at)}")
    for warning in warnings:
        say(f"Warning: {warning}")
    say(wording.CAUTION)


def _say_json(found: EntriesRun, warnings: tuple[Note, ...]) -> None:
    entries = [
        {"name": one.name, "box": one.box, "letters": letters}
        for one, letters in zip(found.entries, found.observed.letters, strict=True)
    ]
    say_json(
        {
            "file": found.source.file_name,
            "page": found.source.page,
            "finding": found.finding,
            "entries": entries,
            "observations": plain(found.observed.observations),
            "in_colour": found.observed.in_colour,
            "measurable": found.observed.measurable,
            "warnings": plain(warnings),
        }
    )
