"""Working a case, alike from the window and the command line.

Each function gives back a new value and leaves saving it to the caller. Wherever a collection
may be None, the case then rests on the built-in reference.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import check_not_held, set_examine_first
from writerid_gui.casework.history import ComparisonRun, SearchRun
from writerid_gui.casework.items import with_items
from writerid_gui.casework.outcomes import standing_out
from writerid_gui.casework.pages import CasePage, Exemplar, Item, Suspect
from writerid_gui.casework.suspects import with_exemplars, with_suspect
from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import StoreError, UnreadableFileError, WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.jobs import Job
from writerid_gui.paths import natural_order, readable
from writerid_gui.scans import Scan, limits
from writerid_gui.scans.reading import looks_like_scan
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.folders import is_clutter
from writerid_gui.store.known import KnownPage, writer_name
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.compare import compare
from writerid_gui.workflows.search import search

PASTED = "Pasted image"


def new_case(
    collection: Collection | None = None,
    *,
    number: str = "",
    examiner: str = "",
    line_up: bool = False,
    examine_first: bool | None = None,
) -> Case:
    """An empty case. Whether it holds back scores is by default the laboratory's choice."""
    laboratory = Laboratory.load()
    case = Case(
        number=number,
        examiner=examiner,
        line_up=line_up,
        conclusion_scale=laboratory.conclusion_scale,
    ).noting("Opened the case" + (" in line-up mode" if line_up else ""))
    holds = laboratory.examine_first if examine_first is None else examine_first
    case = set_examine_first(case, holds)
    return with_collection(case, collection) if collection else case


def with_collection(case: Case, collection: Collection) -> Case:
    """The case resting on that collection."""
    return replace(
        case, collection_path=readable(str(collection.path)), collection_id=collection.id
    )


def find_collection(case: Case, folders: Iterable[Path]) -> Collection | None:
    """The case's collection, opened, from the first of these folders that holds it."""
    for folder in folders if case.collection_id else ():
        if Collection.exists(folder):
            collection = Collection.open(folder)
            if collection.id == case.collection_id:
                return collection
            collection.close()
    return None


def usual_folders(case: Case, path: Path) -> list[Path]:
    """Where its collection was, and the same name beside the case."""
    recorded = Path(case.collection_path.replace("\\", "/"))
    return [Path(case.collection_path), path.parent / recorded.name]


def scans_at(path: Path) -> list[Path]:
    """The file itself, or the scans in the folder."""
    if not path.is_dir():
        return [path]
    for folder in filter(Path.is_dir, _contents(path)):
        if any(map(looks_like_scan, _contents(folder))):
            raise UnreadableFileError(
                f"It has scans in its sub-folder {folder.name}, which may be another "
                "person’s. Add the files themselves, or each sub-folder."
            )
    if not (scans := list(filter(looks_like_scan, _contents(path)))):
        raise UnreadableFileError("There is no scan directly in that folder.")
    return scans


def _contents(folder: Path) -> list[Path]:
    shown = (one for one in folder.iterdir() if not is_clutter(one.name))
    return sorted(shown, key=lambda one: natural_order(one.name))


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
        CasePage(scan.sha256, readable(name or file), number, *reading, readable(str(origin)))
        for number in numbers
    )


def add_items(
    case_file: CaseFile,
    case: Case,
    source: Path | bytes,
    pages: Iterable[int] | None = None,
    name: str = "",
) -> Case:
    """The case with the file's pages, by default all, as questioned items."""
    return with_items(case, take_in(case_file, source, pages, name))


def add_suspect(
    case_file: CaseFile, case: Case, label: str, sources: Iterable[Path | bytes]
) -> Case:
    """The case with a new suspect, whose exemplars are all the pages of these files."""
    pages = [page for source in sources for page in take_in(case_file, source)]
    return with_suspect(case, writer_name(label), pages)


def enrolled_suspect(
    collection: Collection, case: Case, writer_id: int, item_id: str | None = None
) -> Case:
    """An enrolled writer becomes a suspect, or a suspect without exemplars gets their pages.

    `item_id` is the item among whose candidates the examiner found them.
    """
    exemplars = [
        Exemplar("", case_page(page), "", page.date, page.acquisition)
        for page in collection.pages(writer_id)
    ]
    for suspect in case.suspects:
        if suspect.writer_id == writer_id:
            return case if suspect.exemplars else with_exemplars(case, suspect.id, exemplars)
    name, found_with = collection.writer(writer_id).name, _found_with(case, writer_id, item_id)
    return with_suspect(case, name, exemplars, found_with=found_with, writer_id=writer_id)


def _found_with(case: Case, writer_id: int, item_id: str | None) -> list[str]:
    """Merely being listed for another item is not being found by it."""
    listed = [
        (candidate.score, run.item_id, candidate in standing_out(run.result))
        for run in case.searches
        for candidate in run.result.candidates
        if candidate.writer_id == writer_id
    ]
    led = [item_id] if item_id else [max(listed)[1]] if listed else []
    return list(dict.fromkeys([*led, *(item for _, item, stands_out in listed if stands_out)]))


def was_found_with(case: Case, item: Item, suspect: Suspect) -> bool:
    """Whether searching with this very page, or with a part of it, led to the suspect."""
    searched = (run.source for run in case.searches if run.item_id in suspect.found_with)
    return item.id in suspect.found_with or any(map(item.source.is_page, searched))


def case_page(page: KnownPage) -> CasePage:
    """An enrolled page as a case refers to it."""
    return CasePage(
        page.sha256, page.file_name, page.number, page.adjustments, page.traits, page_id=page.id
    )


def run_search(
    collection: Collection,
    case_file: CaseFile,
    item: Item,
    sample: Sample | None = None,
    *,
    case: Case | None = None,
    top: int = 10,
    method: str = DEFAULT_METHOD,
    job: Job | None = None,
) -> SearchRun:
    """The item's search, to record with `Case.with_run`. Pass its sample if that is prepared.

    It is refused while the item's scores are held back: in `case`, by default as it was saved.
    """
    case = case or case_file.case
    check_not_held(case.with_item(item), item.id)
    sample = sample or CaseReader(case_file, collection).sample(item.source)
    result = search(collection, sample, top=top, method=method, job=job)
    first_pages = (case_page(collection.page(one.page_ids[0])) for one in result.candidates)
    coinciding = (case_page(collection.page(one.page)) for one in result.coinciding)
    run = SearchRun(item.id, item.source, result, tuple(first_pages), tuple(coinciding))
    register(collection, case_file, case.with_run(run))
    return run


def run_comparison(
    collection: Collection | None,
    case_file: CaseFile,
    item: Item,
    suspect: Suspect,
    *,
    method: str = DEFAULT_METHOD,
    job: Job | None = None,
) -> ComparisonRun:
    """The comparison, to record with `Case.with_run`. Any view that it waits for must be saved."""
    job, reader, case = job or Job(), CaseReader(case_file, collection), case_file.case
    if not suspect.exemplars:
        raise WriterIdError(f"{suspect.name} has no exemplars to compare.")
    check_not_held(case.with_item(item).with_suspect(suspect), item.id, suspect.id)
    samples, pages = [], {item.id: item.source} | {one.id: one.page for one in suspect.exemplars}
    for done, (page_id, page) in enumerate(pages.items()):
        job.step("Reading the pages", done, len(pages))
        try:
            samples.append(reader.sample(page))
        except WriterIdError as error:
            raise type(error)(f"{page_id}, {page.file_name}: {error}") from error
    result = compare(
        collection,
        samples[0],
        samples[1:],
        found_by_search=was_found_with(case, item, suspect),
        method=method,
        job=job,
    )
    run = ComparisonRun(item.id, item.source, suspect, result)
    register(collection, case_file, case.with_run(run))
    return run


def register(collection: Collection | None, case_file: CaseFile, case: Case | None = None) -> None:
    """Tell the collection whom a case names and where it lies. Call it after `save_as`."""
    if collection is None:
        return
    case = case or case_file.case
    named: set[int] = set()
    for study in case.every_study():
        if (basis := study.weighed_against()) and basis.collection_id == collection.id:
            named |= study.listed_writers()
    for digest in case.originals():
        named.update(page.writer_id for page in collection.pages_of_file(digest))
    collection.note_case(case.id, case.number, str(case_file.path or ""), named)
    carry(collection, case_file, case)


def carry(collection: Collection | None, case_file: CaseFile, case: Case) -> None:
    """Copy in the enrolled pages that the case relies on, so that it opens anywhere."""
    if collection and not case_file.read_only:
        enrolled = {page.sha256 for page in case.pages() if page.page_id is not None}
        for digest in enrolled - case_file.digests():
            original = None
            with suppress(StoreError):  # erased or lost, which is said where the page is wanted
                original = collection.original(digest)
            if original:
                case_file.add_original(original)
