"""writerid report"""

from argparse import Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from writerid_gui.casework.case import Case
from writerid_gui.cli import reading
from writerid_gui.cli.messages import complain, place, tell
from writerid_gui.cli.progress import shown_job
from writerid_gui.engine.methods import DEFAULT_METHOD, warm_up
from writerid_gui.errors import NoHandwritingError, UnreadableFileError, WriterIdError
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.jobs import Job
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import storable
from writerid_gui.store.record import record_path
from writerid_gui.workflows.cases import casework, reports


def run(arguments: Namespace) -> int:
    is_case = CaseFile.is_case(arguments.file)
    _check(arguments, is_case)
    with ExitStack() as stack:
        if is_case:
            case_file = stack.enter_context(CaseFile.open(arguments.file))
            location = arguments.collection or case_file.case.collection_path
            collection = stack.enter_context(Collection.open(location))
            case = case_file.case
            if case.collection_id != collection.id:
                raise WriterIdError(f"The case was worked with another collection than {location}.")
        else:
            collection = stack.enter_context(Collection.open(arguments.collection))
            case_file = stack.enter_context(CaseFile.create(None, casework.new_case(collection)))
            case = _with_pages(case_file, arguments)
        job = stack.enter_context(shown_job())
        case = _with_heading(case, arguments)
        case, status = _searched(collection, case_file, case, arguments.method, job)
        if arguments.save_case:
            case_file.save_as(arguments.save_case, case)
        elif not case_file.read_only:
            case_file.save(case)
        casework.register(collection, case_file, case)
        if arguments.issue:
            who, why = arguments.examiner or case.examiner, arguments.reason
            reports.issue(
                collection,
                case_file,
                case,
                arguments.output,
                authorised_by=who,
                reason=why,
                job=job,
            )
        else:
            reports.write_draft(collection, case_file, case, arguments.output, job=job)
    tell(f"Wrote {arguments.output} and {record_path(arguments.output).name}")
    return status


def _check(arguments: Namespace, is_case: bool) -> None:
    output: Path = arguments.output
    if output.resolve() == arguments.file.resolve() or output.suffix.lower() != ".pdf":
        raise WriterIdError("The report needs a file of its own whose name ends in .pdf.")
    if arguments.save_case and arguments.save_case.exists():
        raise WriterIdError(f"{arguments.save_case} already exists.")
    if is_case:
        described = arguments.page or arguments.script or arguments.style
        if described or reading.adjustments(arguments) != Adjustments():
            raise WriterIdError(
                "A saved case says how its pages are read. Change that in the window."
            )
    elif arguments.collection is None:
        raise WriterIdError(
            f"{arguments.file} is not a saved case, so name a collection before it."
        )
    elif arguments.issue and not arguments.save_case:
        raise WriterIdError("An issued report is frozen in its case. Add --save-case.")


def _with_pages(case_file: CaseFile, arguments: Namespace) -> Case:
    try:
        pages = casework.take_in(
            *(case_file, arguments.file, [arguments.page] if arguments.page else None),
            adjustments=reading.adjustments(arguments),
            traits=reading.traits(arguments.script, arguments.style),
        )
    except UnreadableFileError as error:
        raise UnreadableFileError(f"{arguments.file}: {error}") from error
    return casework.with_items(case_file.case, pages)


def _with_heading(case: Case, arguments: Namespace) -> Case:
    number, examiner = arguments.case_number or case.number, arguments.examiner or case.examiner
    if (number, examiner) == (case.number, case.examiner):
        return case
    case = replace(case, number=storable(number), examiner=storable(examiner))
    return case.noting("Set the case number or examiner")


def _searched(
    collection: Collection, case_file: CaseFile, case: Case, method: str | None, job: Job
) -> tuple[Case, int]:
    """With a search of each item that has no result, or none by the method that was asked for."""
    warm_up(job)
    status = 0
    for item in case.items:
        last = case.current_search(item.id)
        if last and method in (None, last.result.basis.method):
            continue
        if not last and case.current_comparisons(item.id):
            continue
        try:
            run = casework.run_search(
                collection, case_file, item, method=method or DEFAULT_METHOD, job=job
            )
        except (UnreadableFileError, NoHandwritingError) as error:
            complain(f"{place(item.source.file_name, item.source.page)}: {error}")
            status = 1
        else:
            case = case.with_run(run)
    if not case.runs():
        raise WriterIdError("There is no result to report.")
    return case, status
