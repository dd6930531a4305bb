"""Working a case, alike from the window and the command line.

Each function gives back a new value and leaves saving it to the caller.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from secrets import randbits

from writerid_gui import provenance
from writerid_gui.casework.case import (
    Case,
    CasePage,
    ComparisonRun,
    Item,
    LineUp,
    SearchRun,
    Suspect,
)
from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.jobs import Job
from writerid_gui.scans import Scan, limits, read_page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage, storable, writer_name
from writerid_gui.workflows.compare import compare
from writerid_gui.workflows.search import search

PASTED = "Pasted image"


def new_case(
    collection: Collection, *, number: str = "", examiner: str = "", line_up: bool = False
) -> Case:
    today = provenance.now().date()
    return Case(
        number=number,
        examiner=examiner,
        received=today,
        examined=today,
        collection_path=storable(str(collection.path)),
        collection_id=collection.id,
        line_up=line_up,
    ).noting("Opened the case" + (" in line-up mode" if line_up else ""))


def take_in(
    case_file: CaseFile,
    source: Path | bytes,
    pages: Iterable[int] | None = None,
    name: str = "",
    adjustments: Adjustments | None = None,
    traits: Traits | None = None,
) -> tuple[CasePage, ...]:
    """Hash a file and keep it in the case. Gives the chosen pages, by default all."""
    scan = Scan(source)
    count = scan.count_pages()
    numbers = list(range(1, count + 1) if pages is None else pages)
    for number in numbers:
        limits.check_page_number(number, count)
    case_file.add_original(scan.data)
    file, origin = (PASTED, "") if isinstance(source, bytes) else (source.name, source.absolute())
    reading = adjustments or Adjustments(), traits or Traits()
    return tuple(
        CasePage(scan.sha256, storable(name or file), number, *reading, storable(str(origin)))
        for number in numbers
    )


def with_items(case: Case, pages: Iterable[CasePage]) -> Case:
    """Each page becomes a questioned item, added last."""
    for page in pages:
        used = [*(item.id for item in case.items), *(run.item_id for run in case.runs())]
        item = Item(
            _next_id("Q", used), page, line_up=LineUp(randbits(31)) if case.line_up else None
        )
        case = case.with_item(item).noting(f"Added item {item.id}: {_cited(page)}")
    return case


def add_items(
    case_file: CaseFile,
    case: Case,
    source: Path | bytes,
    pages: Iterable[int] | None = None,
    name: str = "",
) -> Case:
    return with_items(case, take_in(case_file, source, pages, name))


def with_suspect(
    case: Case, label: str, samples: Sequence[CasePage], found_by_search: bool = False
) -> Case:
    """The new suspect comes last."""
    if not samples:
        raise WriterIdError("A comparison needs at least one page of the suspect's writing.")
    used = [*(one.id for one in case.suspects), *(run.suspect.id for run in case.comparisons)]
    suspect = Suspect(_next_id("K", used), writer_name(label), tuple(samples), found_by_search)
    cited = "; ".join(map(_cited, samples))
    return case.with_suspect(suspect).noting(f"Added samples {suspect.id}: {cited}")


def add_suspect(
    case_file: CaseFile, case: Case, label: str, sources: Iterable[Path | bytes]
) -> Case:
    return with_suspect(case, label, [p for source in sources for p in take_in(case_file, source)])


def enrolled_suspect(collection: Collection, case: Case, writer_id: int) -> Case:
    """An enrolled writer becomes a suspect, marked if a search in this case has listed them."""
    listed = any(c.writer_id == writer_id for r in case.searches for c in r.result.candidates)
    samples = [case_page(page) for page in collection.pages(writer_id)]
    return with_suspect(case, collection.writer(writer_id).name, samples, listed)


def case_page(page: KnownPage) -> CasePage:
    return CasePage(
        page.sha256, page.file_name, page.number, page.adjustments, page.traits, page_id=page.id
    )


def original_of(case_file: CaseFile, collection: Collection, page: CasePage) -> bytes:
    if page.page_id is None:
        return case_file.original(page.sha256)
    collection.page(page.page_id)  # says so if it has been erased
    return collection.original(page.sha256)


def sample_of(case_file: CaseFile, collection: Collection, page: CasePage) -> Sample:
    return sample_from(original_of(case_file, collection, page), page)


def sample_from(original: bytes, page: CasePage) -> Sample:
    return prepare(read_page(original, page.page), page.adjustments, page.traits)


def run_search(
    collection: Collection,
    case_file: CaseFile,
    item: Item,
    sample: Sample | None = None,
    *,
    top: int = 10,
    method: str = DEFAULT_METHOD,
    job: Job | None = None,
) -> SearchRun:
    """Record it with `Case.with_run`. Pass the item's sample if it is already prepared."""
    sample = sample or sample_of(case_file, collection, item.source)
    result = search(collection, sample, top=top, method=method, job=job)
    run = SearchRun(item.id, item.source, result)
    register(collection, case_file, case_file.case.with_run(run))
    return run


def run_comparison(
    collection: Collection,
    case_file: CaseFile,
    item: Item,
    suspect: Suspect,
    *,
    method: str = DEFAULT_METHOD,
    job: Job | None = None,
) -> ComparisonRun:
    """Record it with `Case.with_run`."""
    job = job or Job()
    samples = []
    for done, page in enumerate(pages := (item.source, *suspect.samples)):
        job.step("Reading the pages", done, len(pages))
        try:
            samples.append(sample_of(case_file, collection, page))
        except WriterIdError as error:
            raise type(error)(f"{page.file_name}, page {page.page}: {error}") from error
    result = compare(
        *(collection, samples[0], samples[1:]),
        found_by_search=suspect.found_by_search,
        method=method,
        job=job,
    )
    run = ComparisonRun(item.id, item.source, suspect, result)
    register(collection, case_file, case_file.case.with_run(run))
    return run


def register(collection: Collection, case_file: CaseFile, case: Case | None = None) -> None:
    """Tell the collection whom a case names and where it lies. Call it after `save_as`."""
    case = case or case_file.case
    runs = [run for run in case.searches if run.result.basis.collection_id == collection.id]
    named = {candidate.writer_id for run in runs for candidate in run.result.candidates}
    named.update(copy.writer_id for run in runs for copy in run.result.enrolled_copies)
    for digest in {page.sha256 for page in case.pages()}:
        named.update(page.writer_id for page in collection.pages_of_file(digest))
    collection.note_case(case.id, case.number, str(case_file.path or ""), named)


def _next_id(letter: str, used: Iterable[str]) -> str:
    numbers = [int(one[1:]) for one in used if one[1:].isdecimal()]
    return f"{letter}{max(numbers, default=0) + 1}"


def _cited(page: CasePage) -> str:
    return f"{page.file_name}, page {page.page}, SHA-256 {page.sha256}"
