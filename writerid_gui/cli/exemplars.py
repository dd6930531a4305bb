"""writerid exemplars"""

import json
from argparse import Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from writerid_gui import provenance
from writerid_gui.casework.case import Case
from writerid_gui.casework.suitability import Suitability
from writerid_gui.casework.transcripts import transcribe
from writerid_gui.cli.case_files import open_case
from writerid_gui.cli.messages import say, tell
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.results import plain
from writerid_gui.errors import WriterIdError
from writerid_gui.paths import readable
from writerid_gui.report.request import request_text
from writerid_gui.workflows.cases.dictation import write_dictation, write_request
from writerid_gui.workflows.cases.suitability import assess_exemplars


def run(arguments: Namespace) -> int:
    with ExitStack() as stack:
        case_file, collection = open_case(stack, arguments.case, arguments.collection)
        case = case_file.case
        for page_id, text in arguments.text:
            case = transcribe(case, page_id, readable(text))
        if case != case_file.case:
            case_file.save(case)
        if arguments.suspect:
            case = replace(case, suspects=(case.suspect(arguments.suspect),))
        if not case.suspects:
            raise WriterIdError("The case has no suspect.")
        if arguments.sheets:
            _write_sheets(case, arguments)
            return 0
        with shown_job() as job:
            assessed = assess_exemplars(collection, case_file, case, job=job)
    if arguments.request:
        write_request(
            case, request_text(case, assessed, provenance.now().date()), arguments.request
        )
        tell(f"Wrote {arguments.request}")
    for one in assessed:
        _show(case, one, arguments.json)
    return 0


def _write_sheets(case: Case, arguments: Namespace) -> None:
    if len(case.suspects) > 1:
        ids = ", ".join(one.id for one in case.suspects)
        raise WriterIdError(f"Say whom the sheets are for, with --suspect: {ids}.")
    out: Path = arguments.sheets
    script = write_dictation(
        case, case.suspects[0].id, out, repeats=arguments.repeats, ruled=arguments.ruled
    )
    tell(f"Wrote {out} for the writer, and {script.name}, which they must not see.")


def _show(case: Case, assessed: Suitability, as_json: bool) -> None:
    if as_json:
        say(json.dumps(plain(assessed)))
        return
    say(case.suspect(assessed.suspect_id).name)
    for finding in assessed.findings:
        say(f"  {finding.aspect} ({finding.standing}): {finding.note.for_report}")
    if assessed.missing_words:
        say(f"  Words with no counterpart: {', '.join(assessed.missing_words)}")
