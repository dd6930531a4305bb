"""Checking a case or a report's record: its hashes, and its scores computed afresh."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path

from writerid_gui.casework.case import RESULTS, Case
from writerid_gui.casework.disclosure import agrees_with_record
from writerid_gui.casework.pages import CasePage
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import CancelledError, StoreError, WriterIdError
from writerid_gui.jobs import Job
from writerid_gui.phrases import counted
from writerid_gui.scans import read_page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.files import explained, sha256_of_file
from writerid_gui.store.record import Record, pdf_path
from writerid_gui.workflows.cases.casework import find_collection, usual_folders
from writerid_gui.workflows.cases.obstacles import Obstacle
from writerid_gui.workflows.cases.recomputing import Repeater, Repetition
from writerid_gui.workflows.cases.seeking import NotAtHandError, OriginalsSeeker, collection_folders
from writerid_gui.workflows.custody.outcome import Verification

Originals = Callable[[CasePage], bytes]

_PAGES_KEPT = 40
_FOR_GOOD = (Obstacle.WITHDRAWN, Obstacle.ERASURE)


def verify_case(
    path: Path, collection: Path | None = None, *, job: Job | None = None
) -> Verification:
    """`collection` says where the case's collection now lies, if it has moved."""
    found = Verification()
    with CaseFile.open(path) as case_file:
        case, held = case_file.case, case_file.digests()
        issued = None
        for report in case.reports:
            try:
                issued = Record.from_json(case_file.issued(report.amendment)[1]).case
                _check_kept(issued, case)
            except StoreError as error:
                found.problems.append(f"Issued report {report.amendment}: {error}")
        found.checked.append(counted(len(case.reports), "issued report"))

        def original(page: CasePage) -> bytes:
            if page.page_id is not None and page.sha256 not in held:
                raise NotAtHandError("It is an enrolled page that the case does not carry.")
            return case_file.original(page.sha256)

        folders = [collection] if collection else usual_folders(case, path)
        _check(case, issued or case, original, folders, found, job)
    return found


def _check_kept(reported: Case, case: Case) -> None:
    """The history only grows, so what a report's record holds must still begin it."""
    parts = dict.fromkeys(RESULTS, "result") | {"reviews": "review"}
    for name, what in parts.items():
        recorded = getattr(reported, name)
        if not agrees_with_record(recorded, getattr(case, name)[: len(recorded)]):
            raise StoreError(f"A {what} that it reports has been changed or removed since.")


def verify_record(
    path: Path,
    collection: Path | None = None,
    originals: Sequence[Path] = (),
    *,
    job: Job | None = None,
) -> Verification:
    """A record holds no images. They are sought in `originals` (files, folders or a case file),
    beside the record, and where this computer took them from.
    """
    record, pdf, found = Record.load(path), pdf_path(path), Verification()
    if pdf.is_file():
        found.checked.append(f"The hash of {pdf.name}")
        with explained(pdf):
            if sha256_of_file(pdf) != record.pdf_sha256:
                found.problems.append(f"{pdf.name} has been altered, or is another report.")
    else:
        found.not_repeated.append(f"{pdf.name} is not beside the record, so it was not checked.")
    seeker = OriginalsSeeker([*originals, path.parent])
    folders = [collection] if collection else collection_folders(record.case, path)
    _check(record.case, record.case, seeker.original, folders, found, job)
    return found


def _check(
    case: Case,
    reported: Case,
    originals: Originals,
    folders: list[Path],
    found: Verification,
    job: Job | None,
) -> None:
    """`reported` is the case as its latest report has it."""
    with ExitStack() as stack:
        if collection := find_collection(case, folders):
            stack.enter_context(collection)
        elif case.collection_id:
            where = f"at {folders[0]}" if folders else "beside it"
            found.not_repeated.append(
                f"Its collection was not checked: there is no collection {where} with the id "
                f"{case.collection_id}. Say where it is."
            )

        def original(page: CasePage) -> bytes:
            try:
                return originals(page)
            except NotAtHandError:
                if not (collection and collection.pages_of_file(page.sha256)):
                    raise
                return collection.original(page.sha256)

        lacking = _check_originals(case, original, found)
        job = job or Job()
        repeater = Repeater(collection, _sample_reader(original), job)
        # A record's pages lack their folders, so its results are known by what and when they were.
        asked = {(r.what, r.time) for one in (case, reported) for r in repeater.relied_on(one)}
        possible = [
            one
            for one in repeater.repetitions(case)
            if lacking.isdisjoint(page.sha256 for page in one.pages)
        ]
        relied_on = {one for one in possible if (one.what, one.time) in asked}
        _check_results(possible, relied_on, found, job)


def _check_originals(case: Case, originals: Originals, found: Verification) -> set[str]:
    """Gives the digests of those that cannot be had."""
    files, lacking = {page.sha256: page for page in case.pages()}, set()
    current = {page.sha256 for page in case.labelled_pages().values()}
    for digest, page in files.items():
        try:
            originals(page)
        except WriterIdError as error:
            # A record does not name a page that has left the case, and nothing rests on one.
            if page.file_name or digest in current or not isinstance(error, NotAtHandError):
                _note(found, f"The original {page.file_name or digest}", error)
            lacking.add(digest)
    found.checked.append(counted(len(files) - len(lacking), "original"))
    return lacking


def _sample_reader(originals: Originals) -> Callable[[CasePage], Sample]:
    @lru_cache(_PAGES_KEPT)
    def sample(page: CasePage) -> Sample:
        return prepare(read_page(originals(page), page.page), page.adjustments, page.traits)

    return sample


def _check_results(
    results: list[Repetition], relied_on: set[Repetition], found: Verification, job: Job
) -> None:
    """One that can never be recomputed leaves the check incomplete only while it is relied on."""
    possible = [one for one in results if one in relied_on or one.obstacle not in _FOR_GOOD]
    repeated = 0
    for done, one in enumerate(possible):
        job.step("Recomputing the results", done, len(possible))
        subject = f"The {one.what} at {one.time:%Y-%m-%d %H:%M:%S}"
        try:
            if one.obstacle:
                raise NotAtHandError(one.obstacle)
            found.problems += (f"{subject}: {difference}." for difference in one.differences())
            repeated += 1
        except CancelledError:
            raise
        except WriterIdError as error:
            _note(found, f"{subject} cannot be repeated", error)
    found.checked.append(f"{counted(repeated, 'result')}, recomputed")
    if replaced := len(results) - len(possible):
        found.checked.append(
            f"That nothing rests on {counted(replaced, 'earlier result')}, which a change of "
            "method or an erasure has put beyond recomputing"
        )


def _note(found: Verification, subject: str, error: WriterIdError) -> None:
    findings = found.not_repeated if isinstance(error, NotAtHandError) else found.problems
    findings.append(f"{subject}: {error}")
