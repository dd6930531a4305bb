"""Checking a case or a report's record: its hashes, and its scores computed afresh."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from writerid_gui.casework.case import Case, CasePage, ComparisonRun, SearchRun
from writerid_gui.engine.methods import method_version
from writerid_gui.errors import CancelledError, StoreError, WriterIdError
from writerid_gui.evidence.findings import Basis, Comparison, SearchResult
from writerid_gui.jobs import Job
from writerid_gui.report.phrases import counted
from writerid_gui.scans import Scan
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.files import explained, sha256
from writerid_gui.store.record import Record, pdf_path
from writerid_gui.workflows.cases.casework import sample_from
from writerid_gui.workflows.compare import compare
from writerid_gui.workflows.custody.outcome import Verification
from writerid_gui.workflows.search import search

Originals = Callable[[CasePage], bytes]

_TOLERANCE = 2e-3  # processors round differently; reports print two decimals at most


class _NotAtHandError(WriterIdError):
    """Something needed for the check is absent, for a reason that is nobody's fault."""


def verify_case(
    path: Path, collection: Path | None = None, *, job: Job | None = None
) -> Verification:
    """`collection` says where the case's collection now lies, if it has moved."""
    found = Verification()
    with CaseFile.open(path) as case_file:
        for report in case_file.case.reports:
            try:
                reported = Record.from_json(case_file.issued(report.amendment)[1]).case.runs()
                if not all(run in case_file.case.runs() for run in reported):
                    raise StoreError("A result that it reports has been changed or removed since.")
            except StoreError as error:
                found.problems.append(f"Issued report {report.amendment}: {error}")
        found.checked.append(counted(len(case_file.case.reports), "issued report"))
        _check(case_file.case, lambda page: case_file.original(page.sha256), collection, found, job)
    return found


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
    _check(record.case, lambda page: _seek(page, places), collection, found, job)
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
            altered = file if file.name == name else altered
    if altered:
        raise StoreError(f"{altered} is not the file that was examined: its SHA-256 differs.")
    raise _NotAtHandError("It was not found. Put it beside the record, or say where it is.")


def _check(
    case: Case, originals: Originals, moved_to: Path | None, found: Verification, job: Job | None
) -> None:
    job = job or Job()
    files = {page.sha256: page for page in case.pages() if page.page_id is None}
    lacking = set()
    for digest, page in files.items():
        try:
            originals(page)
        except WriterIdError as error:
            _note(found, f"The original {page.file_name}", error)
            lacking.add(digest)
    found.checked.append(counted(len(files), "original"))
    runs = [run for run in case.runs() if lacking.isdisjoint(p.sha256 for p in _pages(run))]
    if not runs:
        return
    location = moved_to or Path(case.collection_path)
    if not Collection.exists(location):
        found.not_repeated.append(
            f"No scores were recomputed: there is no collection at {location}. Say where it is."
        )
        return
    with Collection.open(location) as collection:
        repeated = 0
        for done, run in enumerate(runs):
            job.step("Recomputing the results", done, len(runs))
            kind = "search" if isinstance(run, SearchRun) else "comparison"
            subject = f"The {kind} of {run.item_id} at {run.time:%Y-%m-%d %H:%M:%S}"
            try:
                differences = _repeat(collection, run, originals, job)
            except CancelledError:
                raise
            except WriterIdError as error:
                _note(found, f"{subject} cannot be repeated", error)
            else:
                found.problems += (f"{subject}: {difference}." for difference in differences)
                repeated += 1
        found.checked.append(f"{counted(repeated, 'result')}, recomputed")


def _note(found: Verification, subject: str, error: WriterIdError) -> None:
    findings = found.not_repeated if isinstance(error, _NotAtHandError) else found.problems
    findings.append(f"{subject}: {error}")


def _pages(run: SearchRun | ComparisonRun) -> tuple[CasePage, ...]:
    return run.source, *(run.suspect.samples if isinstance(run, ComparisonRun) else ())


def _repeat(
    collection: Collection, run: SearchRun | ComparisonRun, originals: Originals, job: Job
) -> list[str]:
    basis = run.result.basis
    _check_repeatable(collection, basis)
    questioned, *known = (
        sample_from(originals(p) if p.page_id is None else collection.original(p.sha256), p)
        for p in _pages(run)
    )
    again: SearchResult | Comparison
    if isinstance(run, SearchRun):
        again = search(
            *(collection, questioned),
            top=max(len(run.result.candidates), 1),
            method=basis.method,
            revision=basis.revision,
            journal=False,
            job=job,
        )
    else:
        again = compare(
            *(collection, questioned, known),
            found_by_search=run.result.found_by_search,
            verbal_scale=run.result.verbal_scale,
            method=basis.method,
            revision=basis.revision,
            journal=False,
            job=job,
        )
    recorded, recomputed = dict(_figures(run.result)), dict(_figures(again))
    return [
        f"{name} is recorded as {value} and comes out as {recomputed.get(name)}"
        for name, value in recorded.items()
        if not _agree(value, recomputed.get(name))
    ]


def _check_repeatable(collection: Collection, basis: Basis) -> None:
    if basis.collection_id != collection.id:
        raise _NotAtHandError(f"It used another collection, whose id is {basis.collection_id}.")
    if basis.revision > collection.revision:
        raise _NotAtHandError(
            f"It used revision {basis.revision}, and this copy of the collection is older."
        )
    if collection.erased_since(basis.revision):
        raise _NotAtHandError("A writer has since been erased, and every score rested on them too.")
    with suppress(WriterIdError):  # a method that this version does not have
        if method_version(basis.method) == basis.method_version:
            return
    raise _NotAtHandError(
        f"The method has changed. It used {basis.method_version}, in writerid {basis.software}."
    )


def _figures(result: SearchResult | Comparison) -> Iterator[tuple[str, object]]:
    yield "the questioned file's hash", result.questioned.sha256
    yield "the number of writers", result.basis.writers
    yield "the number of pages", result.basis.pages
    if isinstance(result, Comparison):
        yield "the score", result.score
        yield "the log10 ratio", result.log10_lr
        yield "the strength", result.strength
        return
    yield "whether the first candidate stands out", result.stands_out
    for place, candidate in enumerate(result.candidates, 1):
        yield f"candidate {place}", candidate.writer
        yield f"the rank of candidate {place}", candidate.rank
        yield f"the score of candidate {place}", candidate.score
        yield f"the log10 ratio of candidate {place}", candidate.log10_lr
        yield f"the number expected by chance for candidate {place}", candidate.expected_by_chance


def _agree(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
    return one == other
