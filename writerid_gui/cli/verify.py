"""writerid verify"""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from writerid_gui.cli.messages import say, say_json
from writerid_gui.cli.progress import shown_job
from writerid_gui.errors import StoreError, WriterIdError
from writerid_gui.jobs import Job
from writerid_gui.store.case_file import SUFFIX, CaseFile
from writerid_gui.store.record import record_path
from writerid_gui.workflows.custody.integrity import verify_collection
from writerid_gui.workflows.custody.outcome import Verification

_INCOMPLETE = 3


def run(arguments: Namespace) -> int:
    with shown_job() as job:
        try:
            found = _verify(arguments, job)
        except StoreError as error:  # too damaged to open
            found = Verification(problems=[str(error)])
    if arguments.json:
        say_json({"ok": found.ok, **asdict(found)})
    else:
        lists = {"Checked": found.checked, "Not checked": found.not_repeated}
        for label, lines in (lists | {"PROBLEM": found.problems}).items():
            for line in lines:
                say(f"{label}: {line}")
        if found.ok:
            say("Nothing has been altered.")
    return 1 if found.problems else _INCOMPLETE if found.not_repeated else 0


def _verify(arguments: Namespace, job: Job) -> Verification:
    path: Path = arguments.path
    if path.is_dir():
        return verify_collection(path, head=arguments.head, job=job)
    if not path.exists():
        raise WriterIdError(f"There is no collection, case or record at {path}.")
    if arguments.head:
        raise WriterIdError("--head is for a collection.")
    from writerid_gui.workflows.cases.verify import verify_case, verify_record

    if path.suffix == SUFFIX or CaseFile.is_case(path):
        return verify_case(path, arguments.collection, job=job)
    record = record_path(path) if path.suffix.lower() == ".pdf" else path
    return verify_record(record, arguments.collection, arguments.originals, job=job)
