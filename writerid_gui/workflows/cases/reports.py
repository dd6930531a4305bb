"""Writing reports: a case's drafts, its issued report and amendments, and a validation's."""

from collections.abc import Iterator
from pathlib import Path

from writerid_gui import provenance
from writerid_gui.casework.case import Case
from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.errors import CancelledError, StoreError, WriterIdError
from writerid_gui.evidence.validation import Validation
from writerid_gui.jobs import Job
from writerid_gui.report.case_report import case_report
from writerid_gui.report.exhibits import Edition, ItemExhibit, issued_id
from writerid_gui.report.history import reported_runs
from writerid_gui.report.typeset import typeset
from writerid_gui.report.validation_report import validation_report
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.documents import to_json
from writerid_gui.store.files import explained, sha256, write_atomically
from writerid_gui.store.record import Record, record_path
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.cases.exhibits import item_exhibit
from writerid_gui.workflows.validate import validate


def write_draft(
    collection: Collection, case_file: CaseFile, case: Case, out: Path, *, job: Job | None = None
) -> None:
    """Writes a marked draft, with its record beside it. It runs no search of its own."""
    _check_target(out, case)
    content = sha256(to_json(Record.of(case, b"", "").case))
    edition = Edition(f"{issued_id(case, 0)}-DRAFT-{content[:6].upper()}", provenance.now().date())
    pdf = _case_pdf(collection, case_file, case, edition, job or Job())
    write_atomically(out, pdf)
    write_atomically(record_path(out), Record.of(case, pdf, edition.id).to_json())


def issue(
    collection: Collection,
    case_file: CaseFile,
    case: Case,
    out: Path,
    *,
    authorised_by: str,
    reason: str = "",
    job: Job | None = None,
) -> Case:
    """Writes the report and freezes it in the case, which is saved and returned.

    Each report after the first is a numbered amendment, and needs a reason.
    """
    authorised_by, reason, amendment = authorised_by.strip(), reason.strip(), len(case.reports)
    if not authorised_by:
        raise WriterIdError("Say who authorises the report.")
    if amendment and not reason:
        raise WriterIdError("A report has been issued in this case. Give the reason to amend it.")
    if case_file.path is None or case_file.read_only:
        raise WriterIdError("An issued report is frozen in its case, so save the case first.")
    _check_target(out, case)
    today = provenance.now().date()
    edition = Edition(issued_id(case, amendment), today, amendment, authorised_by, reason)
    pdf = _case_pdf(collection, case_file, case, edition, job or Job())
    # Written first, so that a bad path does not use up the number.
    write_atomically(out, pdf)
    try:
        issued = case_file.issue(case, pdf, edition.id, authorised_by, reason)
    except StoreError:
        out.unlink()  # no report may claim to be issued that its case does not hold
        raise
    write_atomically(record_path(out), case_file.issued(amendment)[1])
    return issued


def export_issued(case_file: CaseFile, amendment: int, out: Path) -> None:
    """Writes a frozen report and its record again, byte for byte. The first is number 0."""
    _check_target(out, case_file.case)
    pdf, record = case_file.issued(amendment)
    write_atomically(out, pdf)
    write_atomically(record_path(out), record)


def write_validation(validation: Validation, out: Path) -> None:
    _check_target(out, Case())
    document = validation_report(validation, Laboratory.load(), provenance.now().date())
    write_atomically(out, typeset(document))


def _check_target(out: Path, case: Case) -> None:
    """A slip in naming the output must not destroy a scan or a case."""
    if out.suffix.lower() != ".pdf":
        raise WriterIdError(f"A report’s file name must end in .pdf, and {out.name} does not.")
    with explained(out):
        if out.is_file() and sha256(out.read_bytes()) in {page.sha256 for page in case.pages()}:
            raise WriterIdError(f"{out} is one of this case’s originals. Choose another name.")


def _case_pdf(
    collection: Collection, case_file: CaseFile, case: Case, edition: Edition, job: Job
) -> bytes:
    if not case.items:
        raise WriterIdError("There is nothing to report: add a questioned page first.")
    searched = {run.item_id for run in case.searches}
    for item in case.items:
        if item.line_up and not item.line_up.view and item.id in searched:
            raise WriterIdError(
                f"Record your view of the line-up for item {item.id} first: the report would "
                "reveal the names and ranks."
            )

    def exhibits() -> Iterator[ItemExhibit]:
        for done, item in enumerate(case.items):
            job.step("Preparing the exhibits", done, len(case.items))
            yield item_exhibit(collection, case_file, case, item)

    validations = _validations(collection, case, job)
    document = case_report(
        case, edition, Laboratory.load(), exhibits(), validations, DEFAULT_METHOD
    )
    job.step("Typesetting")
    pdf = typeset(document)
    job.step("Saving the report")
    return pdf


def _validations(collection: Collection, case: Case, job: Job) -> Iterator[Validation | str]:
    """For each method used, as the collection stood when it was last used."""
    bases = sorted((run.result.basis for run in reported_runs(case)), key=lambda one: one.revision)
    for method, revision in {basis.method: basis.revision for basis in bases}.items():
        try:
            yield validate(collection, method=method, revision=revision, job=job)
        except (CancelledError, StoreError):
            raise
        except WriterIdError as too_small:
            yield str(too_small)
