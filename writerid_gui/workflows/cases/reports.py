"""Writing reports: a case's drafts, its issued report and amendments, and a validation's."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile

from writerid_gui import provenance
from writerid_gui.casework.case import Case
from writerid_gui.casework.opinions import Opinion
from writerid_gui.errors import StoreError, WriterIdError
from writerid_gui.evidence.validation import Validation
from writerid_gui.jobs import Job
from writerid_gui.report.blocks import printed_text
from writerid_gui.report.case_report import case_report
from writerid_gui.report.material import Edition, issued_id
from writerid_gui.report.typeset import typeset
from writerid_gui.report.validation_report import validation_report
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.documents import to_json
from writerid_gui.store.files import explained, sha256
from writerid_gui.store.outputs import check_output, write_output
from writerid_gui.store.places import remember_places
from writerid_gui.store.record import Record, record_path
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.cases.casework import carry
from writerid_gui.workflows.cases.material import material
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.cases.table import rerun_withdrawn


def write_draft(
    collection: Collection | None,
    case_file: CaseFile,
    case: Case,
    out: Path,
    *,
    job: Job | None = None,
) -> Case:
    """Writes a marked draft, with its record beside it.

    It searches and compares nothing new, but reruns any result of a withdrawn method: the case
    comes back with those, unsaved.
    """
    job, reader = job or Job(), CaseReader(case_file, collection)
    check_reportable(case)
    _check_targets(out, case)
    case = rerun_withdrawn(reader, case, job).added_to(case)
    items = tuple(replace(item, view={}) for item in case.items)
    content = sha256(to_json(replace(case, items=items, view={})))
    edition = Edition(
        f"{issued_id(case, 0)}-DRAFT-{content[:6].upper()}",
        provenance.now().date(),
        earlier_opinions=_last_issued_opinions(case_file),
    )
    pdf, printed = _case_pdf(reader, case, edition, job)
    _write(out, case, pdf, Record.of(case, pdf, edition.id, printed=printed).to_json())
    return case


def issue(
    collection: Collection | None,
    case_file: CaseFile,
    case: Case,
    out: Path,
    *,
    authorised_by: str,
    reason: str = "",
    job: Job | None = None,
) -> Case:
    """Freezes the report in the case, which is saved and returned, and then writes it out.

    Each report after the first is a numbered amendment, and needs a reason.
    """
    job, reader = job or Job(), CaseReader(case_file, collection)
    authorised_by, reason, amendment = authorised_by.strip(), reason.strip(), len(case.reports)
    if not authorised_by:
        raise WriterIdError("Say who authorises the report.")
    if amendment and not reason:
        raise WriterIdError(
            f"Report {issued_id(case, amendment - 1)} has been issued in this case. Export it "
            "again, or give the reason to amend it."
        )
    if case_file.path is None or case_file.read_only:
        raise WriterIdError("An issued report is frozen in its case, so save the case first.")
    check_reportable(case)
    _check_targets(out, case)
    case = rerun_withdrawn(reader, case, job).added_to(case)
    edition = Edition(
        issued_id(case, amendment),
        provenance.now().date(),
        amendment,
        authorised_by,
        reason,
        earlier_opinions=_last_issued_opinions(case_file),
    )
    pdf, printed = _case_pdf(reader, case, edition, job)
    carry(collection, case_file, case)
    # In this order, no kill can leave a report that claims to be issued and is not in its case.
    issued = case_file.issue(case, pdf, edition.id, authorised_by, reason, printed)
    try:
        export_issued(case_file, amendment, out)
    except StoreError as error:
        raise StoreError(
            f"Report {edition.id} is issued and kept in the case, but its copy was not written. "
            f"{error} Export it again; do not issue it again."
        ) from error
    return issued


def export_issued(case_file: CaseFile, amendment: int, out: Path) -> None:
    """Writes a frozen report and its record again, byte for byte. The first is number 0."""
    _check_name(out)
    _write(out, case_file.case, *case_file.issued(amendment))


def write_validation(validation: Validation, out: Path) -> None:
    """Write the validation's report as a PDF."""
    _check_name(out)
    document = validation_report(validation, Laboratory.load(), provenance.now().date())
    write_output(out, typeset(document))


def check_reportable(case: Case) -> None:
    """Raises if the case is a blind copy, is empty, or has a line-up still open."""
    if case.blind_copy_of:
        raise WriterIdError("A blind copy has no report. Merge it into the case that it is from.")
    if not case.items:
        raise WriterIdError("There is nothing to report: add a questioned page first.")
    searched = {run.item_id for run in case.searches}
    for item in case.items:
        if item.in_line_up and item.id in searched:
            raise WriterIdError(
                f"Record your view of the line-up for item {item.id} first: the report would "
                "reveal the names and ranks."
            )


def _check_name(out: Path) -> None:
    if out.suffix.lower() != ".pdf":
        raise WriterIdError(f"A report’s file name must end in .pdf, and {out.name} does not.")


def _check_targets(out: Path, case: Case) -> None:
    """Before the work, so that a bad path does not use up an issue number."""
    _check_name(out)
    for path in (out, record_path(out)):
        check_output(path, originals=case.originals())
    with explained(out):
        TemporaryFile(dir=out.parent).close()


def _write(out: Path, case: Case, pdf: bytes, record: bytes) -> None:
    outputs, originals = {out: pdf, record_path(out): record}, case.originals()
    for path, data in outputs.items():
        check_output(path, originals=originals, data=data)
    for path, data in outputs.items():
        write_output(path, data, originals=originals)
    remember_places(case)


def _last_issued_opinions(case_file: CaseFile) -> tuple[Opinion, ...]:
    if not (reports := case_file.case.reports):
        return ()
    return Record.from_json(case_file.issued(reports[-1].amendment)[1]).case.opinions


def _case_pdf(
    reader: CaseReader, case: Case, edition: Edition, job: Job
) -> tuple[bytes, list[str]]:
    """The PDF, and all its text."""
    document = case_report(material(reader, case, job), edition, Laboratory.load())
    job.step("Typesetting")
    pdf = typeset(document)
    job.step("Saving the report")
    return pdf, list(printed_text(document))
