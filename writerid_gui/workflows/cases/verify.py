"""Checking a case or a report's record: its hashes, and its scores computed afresh."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from writerid_gui.casework.case import RESULTS, Case
from writerid_gui.casework.disclosure import disclosed
from writerid_gui.casework.pages import CasePage
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import CancelledError, StoreError, WriterIdError
from writerid_gui.jobs import Job
from writerid_gui.phrases import counted
from writerid_gui.scans import Scan, read_page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.files import explained, sha256
from writerid_gui.store.record import Record, pdf_path
from writerid_gui.workflows.cases.casework import find_collection, usual_folders
from writerid_gui.workflows.cases.obstacles import Obstacle
from writerid_gui.workflows.cases.recomputing import Repeater, Repetition
from writerid_gui.workflows.custody.outcome import Verification

Originals = Callable[[CasePage], bytes]

_PAGES_KEPT = 40
_FOR_GOOD = (Obstacle.WITHDRAWN, Obstacle.ERASURE)


class _NotAtHandError(WriterIdError):
    """Something needed for the check is absent, for a reason that is nobody's fault."""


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
                raise _NotAtHandError("It is an enrolled page that the case does not carry.")
            return case_file.original(page.sha256)

        folders = [collection] if collection else usual_folders(case, path)
        _check(case, issued or case, original, folders, found, job)
    return found


def _check_kept(reported: Case, case: Case) -> None:
    """The history only grows, so what a report's record holds must still begin it."""
    parts = dict.fromkeys(RESULTS, "result") | {"reviews": "review"}
    kept = {name: getattr(case, name)[: len(getattr(reported, name))] for name in parts}
    then, now = disclosed(reported), disclosed(replace(reported, **kept))
    for name, what in parts.items():
        if getattr(now, name) != getattr(then, name):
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
    _check(record.case, record.case, lambda page: _seek(page, places), folders, found, job)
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
        job = job or Job()
        repeater = Repeater(collection, _sample_reader(original), job)
        relied_on = repeater.relied_on(case) | repeater.relied_on(reported)
        possible = [
            one
            for one in repeater.repetitions(case)
            if lacking.isdisjoint(page.sha256 for page in one.pages)
        ]
        _check_results(possible, relied_on, found, job)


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
                raise _NotAtHandError(one.obstacle)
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
    findings = found.not_repeated if isinstance(error, _NotAtHandError) else found.problems
    findings.append(f"{subject}: {error}")
