"""writerid report"""

from argparse import Namespace
from contextlib import ExitStack

from writerid_gui.casework import describing
from writerid_gui.casework.case import Case
from writerid_gui.casework.disagreements import open_disagreement
from writerid_gui.casework.examine_first import held_back
from writerid_gui.casework.items import with_items
from writerid_gui.cli import reading
from writerid_gui.cli.case_files import begin_case, keep_case, open_case
from writerid_gui.cli.messages import complain, place, tell
from writerid_gui.cli.progress import shown_job
from writerid_gui.engine.methods import DEFAULT_METHOD, compile_kernels
from writerid_gui.errors import NoHandwritingError, UnreadableFileError, WriterIdError
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.jobs import Job
from writerid_gui.paths import readable
from writerid_gui.report.annexes import all_annexes
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.record import record_path
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.cases import casework, reports
from writerid_gui.workflows.cases.obstacles import overtaken
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.cases.table import Gaps, rerun_withdrawn


def run(arguments: Namespace) -> int:
    is_case, status = CaseFile.is_case(arguments.file), 0
    _check(arguments, is_case)
    if arguments.issued is not None:
        with CaseFile.open(arguments.file) as case_file:
            reports.export_issued(case_file, arguments.issued, arguments.output)
    else:
        status = _write(arguments, is_case)
    tell(f"Wrote {arguments.output} and {record_path(arguments.output).name}")
    return status


def _write(arguments: Namespace, is_case: bool) -> int:
    with ExitStack() as stack:
        if is_case:
            case_file, collection = open_case(stack, arguments.file, arguments.collection)
            case = case_file.case
        else:
            case_file, collection = begin_case(stack, arguments.collection)
            case = _with_pages(case_file, arguments)
        reports.check_reportable(case)
        if arguments.issue:
            _warn_before_issuing(case)
        job = stack.enter_context(shown_job())
        case = _with_choices(case, arguments)
        case, status = _searched(collection, case_file, case, arguments.method, job)
        keep_case(collection, case_file, case, arguments.save_case)
        if arguments.full_top_ten and not case.report_choices.full_top_ten:
            case = describing.disclose(case, "full_top_ten", True)
            stack.callback(_keep_candidates_private, case_file)
        if arguments.issue:
            reports.issue(
                collection,
                case_file,
                case,
                arguments.output,
                authorised_by=arguments.examiner or case.examiner,
                reason=arguments.reason,
                job=job,
            )
        else:
            reports.write_draft(collection, case_file, case, arguments.output, job=job)
    return status


def _keep_candidates_private(case_file: CaseFile) -> None:
    """Issuing saves the case, and the next report must not name everybody unasked."""
    if case_file.case.report_choices.full_top_ten:
        case_file.save(describing.disclose(case_file.case, "full_top_ten", False))


def _check(arguments: Namespace, is_case: bool) -> None:
    if arguments.output.suffix.lower() != ".pdf":
        raise WriterIdError("The report needs a file of its own whose name ends in .pdf.")
    if arguments.save_case and arguments.save_case.exists():
        raise WriterIdError(f"{arguments.save_case} already exists.")
    if is_case:
        described = arguments.page or arguments.script or arguments.style
        if described or reading.adjustments(arguments) != Adjustments():
            raise WriterIdError(
                "A saved case says how its pages are read. Change that in the window."
            )
    elif arguments.collection is None or arguments.issued is not None:
        advice = ", so name a collection before it" if arguments.issued is None else ""
        raise WriterIdError(f"{arguments.file} is not a saved case{advice}.")
    elif arguments.issue and not arguments.save_case:
        raise WriterIdError("An issued report is frozen in its case. Add --save-case.")


def _warn_before_issuing(case: Case) -> None:
    """Nothing is asked: a script that is started from a terminal would wait for the answer."""
    if not Laboratory.load().name:
        tell("This report names no laboratory. Set one with: writerid laboratory --name NAME")
    if disagreement := open_disagreement(case):
        tell(f"{disagreement} The report says so. Record one with: writerid review --resolve")


def _with_pages(case_file: CaseFile, arguments: Namespace) -> Case:
    try:
        pages = casework.take_in(
            case_file,
            arguments.file,
            [arguments.page] if arguments.page else None,
            adjustments=reading.adjustments(arguments),
            traits=reading.traits(arguments.script, arguments.style),
        )
    except UnreadableFileError as error:
        raise UnreadableFileError(f"{arguments.file}: {error}") from error
    return with_items(case_file.case, pages)


def _with_choices(case: Case, arguments: Namespace) -> Case:
    for name, text in (("number", arguments.case_number), ("examiner", arguments.examiner)):
        if text:
            case = describing.set_detail(case, name, readable(text))
    for name in ("received", "examined"):
        if day := getattr(arguments, name):
            case = describing.set_detail(case, name, day)
    if arguments.annexes is None:
        return case
    names = [annex.name for annex in all_annexes()]
    wanted = {word.strip() for word in arguments.annexes.split(",")}
    if unknown := sorted(wanted - {*names, "all", "none"}):
        raise WriterIdError(f"There is no annex {unknown[0]!r}. They are {', '.join(names)}.")
    for annex in all_annexes():
        ticked = annex.name in wanted or "all" in wanted
        if ticked != case.report_choices.annexes.get(annex.name, annex.by_default):
            case = describing.choose_annex(case, annex.name, ticked)
    return case


def _searched(
    collection: Collection | None, case_file: CaseFile, case: Case, method: str | None, job: Job
) -> tuple[Case, int]:
    """With a search of each item that has no standing result by the method that was asked for."""
    compile_kernels(job)
    case = rerun_withdrawn(CaseReader(case_file, collection), case, job).added_to(case)
    status = 0
    for item in Gaps(searches=list(case.items)).allowed_in(case).searches:
        last = case.current_search(item.id)
        if last and (cause := overtaken(collection, last.result)):
            tell(f"{item.id} is searched again. {cause}")
        elif last and method in (None, last.result.basis.method):
            continue
        if not collection or (not last and case.current_comparisons(item.id)):
            continue
        by = method or (last.result.basis.method if last else DEFAULT_METHOD)
        try:
            run = casework.run_search(collection, case_file, item, case=case, method=by, job=job)
        except (UnreadableFileError, NoHandwritingError) as error:
            complain(f"{place(item.source.file_name, item.source.page)}: {error}")
            status = 1
        else:
            case = case.with_run(run)
    if not (case.studies or case.opinions or held_back(case)):
        advice = (
            "" if collection else " Without a collection, compare suspects with writerid table."
        )
        raise WriterIdError(f"There is no result to report.{advice}")
    return case, status
