"""Checking a case or a report's record: its hashes, and its scores computed afresh."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path

from writerid_gui.casework.case import RESULTS, Case
from writerid_gui.casework.pages import CasePage
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import CancelledError, StoreError, WriterIdError
from writerid_gui.jobs import Job
from writerid_gui.phrases import counted
from writerid_gui.scans import Scan, read_page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.files import explained, sha256
from writerid_gui.store.record import Record, pdf_path
from writerid_gui.workflows.cases.casework import find_collection, usual_folders
from writerid_gui.workflows.cases.recomputing import Repeater
from writerid_gui.workflows.custody.outcome import Verification

Originals = Callable[[CasePage], bytes]

_PAGES_KEPT = 40


class _NotAtHandError(WriterIdError):
    """Something needed for the check is absent, for a reason that is nobody's fault."""


def verify_case(
    path: Path, collection: Path | None = None, *, job: Job | None = None
) -> Verification:
    """`collection` says where the case's collection now lies, if it has moved."""
    found = Verification()
    with CaseFile.open(path) as case_file:
        case, held = case_file.case, case_file.digests()
        for report in case.reports:
            try:
                _check_kept(Record.from_json(case_file.issued(report.amendment)[1]).case, case)
            except StoreError as error:
                found.problems.append(f"Issued report {report.amendment}: {error}")
        found.checked.append(counted(len(case.reports), "issued report"))

        def original(page: CasePage) -> bytes:
            if page.page_id is not None and page.sha256 not in held:
                raise _NotAtHandError("It is an enrolled page that the case does not carry.")
            return case_file.original(page.sha256)

        _check(
            case, original, [collection] if collection else usual_folders(case, path), found, job
        )
    return found


def _check_kept(reported: Case, case: Case) -> None:
    """The history only grows, so what a report's record holds must still begin it."""
    for name, what in (dict.fromkeys(RESULTS, "result") | {"reviews": "review"}).items():
        then = getattr(reported, name)
        if getattr(case, name)[: len(then)] != then:
            raise StoreError(f"A {what} that it reports has been changed or removed since.")


def verify_record(
    path: Path,
    collection: Path | None = None,
    originals: Sequence[Path] = (),
    *,
    job: Job | None = None,
) -> Verification:
    """A record holds no images. They are sought in `originals` (files, folders or a case file),
    beside the record, and where they were taken from.
    """
    record, pdf, found = Record.load(path), pdf_path(path), Verification()
    if pdf.is_file():
        found.checked.append(f"The hash of {pdf.name}")
        with explained(pdf):
            if sha256(pdf.read_bytes()) != record.pdf_sha256:
                found.problems.append(f"{pdf.name} has been altered, or is another report.")
    else:
        found.not_repeated.append(f"{pdf.name} is not beside the record, so it was not checked.")
    places = [*originals, path.parent]
    folders = [collection] if collection else usual_folders(record.case, path)
    _check(record.case, lambda page: _seek(page, places), folders, found, job)
    return found


def _seek(page: CasePage, places: Sequence[Path]) -> bytes:
    name = Path(page.file_name).name
    files = [place / name if place.is_dir() else place for place in places]
    # A stranger's record must not be able to make this computer call on a server.
    if page.origin and not page.origin.replace("\\", "/").startswith("//"):
        files.append(Path(page.origin))
    altered = None
    for file in files:
        with suppress(WriterIdError, OSError):
            if CaseFile.is_case(file):
                with CaseFile.open(file, read_only=True) as case_file:
                    return case_file.original(page.sha256)
            if (scan := Scan(file)).sha256 == page.sha256:
                return scan.data
            altered = file if file.name == name and page.page_id is None else altered
    if altered:
        raise StoreError(f"{altered} is not the file that was examined: its SHA-256 differs.")
    raise _NotAtHandError("It was not found. Put it beside the record, or say where it is.")


def _check(
    case: Case, originals: Originals, folders: list[Path], found: Verification, job: Job | None
) -> None:
    with ExitStack() as stack:
        if collection := find_collection(case, folders):
            stack.enter_context(collection)
        elif case.collection_id:
            found.not_repeated.append(
                f"Its collection was not checked: there is no collection at {folders[0]} with the "
                f"id {case.collection_id}. Say where it is."
            )

        def original(page: CasePage) -> bytes:
            try:
                return originals(page)
            except _NotAtHandError:
                if not (collection and collection.pages_of_file(page.sha256)):
                    raise
                return collection.original(page.sha256)

        lacking = _check_originals(case, original, found)
        _check_results(collection, case, lacking, original, found, job or Job())


def _check_originals(case: Case, originals: Originals, found: Verification) -> set[str]:
    """Gives the digests of those that cannot be had."""
    files, lacking = {page.sha256: page for page in case.pages()}, set()
    for digest, page in files.items():
        try:
            originals(page)
        except WriterIdError as error:
            _note(found, f"The original {page.file_name}", error)
            lacking.add(digest)
    found.checked.append(counted(len(files) - len(lacking), "original"))
    return lacking


def _check_results(
    collection: Collection | None,
    case: Case,
    lacking: set[str],
    originals: Originals,
    found: Verification,
    job: Job,
) -> None:
    @lru_cache(_PAGES_KEPT)
    def sample(page: CasePage) -> Sample:
        return prepare(read_page(originals(page), page.page), page.adjustments, page.traits)

    repeated, wanted = 0, Repeater(collection, sample, job).repetitions(case)
    possible = [one for one in wanted if lacking.isdisjoint(page.sha256 for page in one.pages)]
    for done, one in enumerate(possible):
        job.step("Recomputing the results", done, len(possible))
        subject = f"The {one.what} at {one.time:%Y-%m-%d %H:%M:%S}"
        try:
            if one.obstacle:
                raise _NotAtHandError(one.obstacle)
            found.problems += (f"{subject}: {difference}." for difference in one.differences())
            repeated += 1
        except CancelledError:
            raise
        except WriterIdError as error:
            _note(found, f"{subject} cannot be repeated", error)
    found.checked.append(f"{counted(repeated, 'result')}, recomputed")


def _note(found: Verification, subject: str, error: WriterIdError) -> None:
    findings = found.not_repeated if isinstance(error, _NotAtHandError) else found.problems
    findings.append(f"{subject}: {error}")
