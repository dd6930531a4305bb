"""writerid unsolved"""

from argparse import Namespace

from writerid_gui.cli import reading
from writerid_gui.cli.messages import complain, place, say, say_json, tell
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.tables import say_table
from writerid_gui.errors import WriterIdError
from writerid_gui.phrases import counted
from writerid_gui.store import unsolved
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import CLOSED


def run(arguments: Namespace) -> int:
    changed = arguments.close or arguments.reopen
    if bool(arguments.files) != bool(arguments.case_number):
        raise WriterIdError("To file documents as unsolved, give both them and --case-number.")
    with Collection.open(arguments.collection) as collection:
        if arguments.files:
            return _file(collection, arguments)
        if arguments.erase:
            return _erase(collection, arguments.erase, arguments.yes)
        if changed:
            unsolved.close(collection, changed, closed=bool(arguments.close))
        _list(collection, arguments.json)
    return 0


def _file(collection: Collection, arguments: Namespace) -> int:
    from writerid_gui.workflows.unsolved import file_unsolved

    with shown_job() as job:
        filing = file_unsolved(
            collection,
            arguments.files,
            arguments.case_number,
            page=arguments.page,
            adjustments=reading.adjustments(arguments),
            traits=reading.traits(arguments.script, arguments.style),
            job=job,
        )
    for one in filing.skipped:
        complain(f"Skipped {place(one.path, one.page)}: {one.reason}")
    tell(
        f"Filed {counted(len(filing.page_ids), 'page')} as unsolved; "
        f"{filing.already_filed:,} already there; {len(filing.skipped):,} skipped."
    )
    return int(bool(filing.skipped))


def _erase(collection: Collection, page_ids: list[int], is_sure: bool) -> int:
    pages = unsolved.chosen(collection, page_ids)
    undeleted = unsolved.erase(collection, page_ids) if is_sure else []
    for page in pages:
        say(f"{'Erased' if is_sure else 'Would erase'} {page.unsolved_label}.")
        if any(other.id not in page_ids for other in collection.pages_of_file(page.sha256)):
            say(f"The file {page.file_name} stays, since the collection has another page from it.")
    for path in undeleted:
        complain(f"{path} could not be deleted. Each opening of the collection tries again.")
    if not is_sure:
        complain(
            "Nothing was erased. Add --yes to erase for good: earlier results can then no longer "
            "be recomputed. To stop matching a document that is solved, use --close."
        )
    return int(bool(undeleted) or not is_sure)


def _list(collection: Collection, as_json: bool) -> None:
    pages = collection.unsolved_pages(with_closed=True)
    if as_json:
        for page in pages:
            where = {"id": page.id, "file": page.file_name, "page": page.number}
            say_json(where | {"case_number": page.document, "closed": page.writer_id == CLOSED})
    elif pages:
        rows = (
            (page.id, page.document, page.label, "closed" if page.writer_id == CLOSED else "open")
            for page in pages
        )
        say_table((">Page id", "Case", "File", "State"), rows)
    else:
        tell("The unsolved file is empty.")
