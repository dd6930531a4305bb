"""Checking a case or a report's record: its hashes, and its scores computed afresh."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from writerid_gui.casework.case import Case
from writerid_gui.casework.disclosure import agrees_with_record
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.tried import cited_study
from writerid_gui.errors import CancelledError, StoreError, WriterIdError
from writerid_gui.jobs import Job
from writerid_gui.phrases import counted
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.files import explained, sha256_of_file
from writerid_gui.store.record import Record, pdf_path
from writerid_gui.workflows.cases.casework import find_collection, usual_folders
from writerid_gui.workflows.cases.obstacles import Obstacle, obstacle_to
from writerid_gui.workflows.cases.recomputing import Repeater
from writerid_gui.workflows.cases.seeking import NotAtHandError, OriginalsSeeker, collection_folders
from writerid_gui.workflows.custody.outcome import Verification

Originals = Callable[[CasePage], bytes]

_FOR_GOOD = (Obstacle.WITHDRAWN, Obstacle.ERASURE)


def verify_case(
    path: Path, collection: Path | None = None, *, job: Job | None = None
) -> Verification:
    """What its hashes and recomputed results show. `collection` is where that has moved to."""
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
    parts = [
        ("result", some, case.studies.get(kind, ())) for kind, some in reported.studies.items()
    ]
    for what, recorded, now in (
        *parts,
        ("review", reported.reviews, case.reviews),
        ("record of which came first", reported.precedence, case.precedence),
    ):
        if not agrees_with_record(recorded, now[: len(recorded)]):
            raise StoreError(f"A {what} that it reports has been changed or removed since.")


def verify_record(
    path: Path,
    collection: Path | None = None,
    originals: Sequence[Path] = (),
    *,
    job: Job | None = None,
) -> Verification:
    """What its hashes and recomputed results show.

    A record holds no images. They are sought in `originals` (files, folders or a case file), beside
    the record, and where this computer took them from.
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
        _check_results(case, reported, collection, original, lacking, found, job or Job())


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


def _check_results(
    case: Case,
    reported: Case,
    collection: Collection | None,
    originals: Originals,
    lacking: set[str],
    found: Verification,
    job: Job,
) -> None:
    """One that can never be recomputed leaves the check incomplete only while it is relied on."""
    bench, relied_on = Repeater(collection, originals, job), _current(case) | _current(reported)
    results = [
        (study, obstacle_to(collection, study), (kind, place) in relied_on)
        for kind, some in case.studies.items()
        for place, study in enumerate(some)
        if lacking.isdisjoint(p.sha256 for p in (*study.questioned_pages(), *study.known_pages()))
    ]
    possible = [(one, cause) for one, cause, relied in results if relied or cause not in _FOR_GOOD]
    repeated = 0
    for done, (study, cause) in enumerate(possible):
        job.step("Recomputing the results", done, len(possible))
        subject = cited_study(case, study)
        subject += f" at {study.time:%Y-%m-%d %H:%M:%S}" if study.time else ""
        try:
            if cause:
                raise NotAtHandError(cause)
            found.problems += (f"{subject}: {one}." for one in study.differences(bench))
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


def _current(case: Case) -> set[tuple[str, int]]:
    """The kind and place of each current study, by which a record's are known in its case."""
    current = set(map(id, case.current_studies()))
    return {
        (kind, place)
        for kind, some in case.studies.items()
        for place, study in enumerate(some)
        if id(study) in current
    }


def _note(found: Verification, subject: str, error: WriterIdError) -> None:
    findings = found.not_repeated if isinstance(error, NotAtHandError) else found.problems
    findings.append(f"{subject}: {error}")
