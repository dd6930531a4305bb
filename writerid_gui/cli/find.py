"""writerid find"""

from argparse import Namespace
from typing import NamedTuple

from writerid_gui.arrays import Box
from writerid_gui.cli import reading
from writerid_gui.cli.messages import complain, place, say, say_json
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.reading import Failure, Wanted
from writerid_gui.engine.samples import prepare
from writerid_gui.errors import WriterIdError
from writerid_gui.explain.finding.searchable import Searchable
from writerid_gui.jobs import in_parallel
from writerid_gui.workflows.find import Hit, find, index_words


class _Read(NamedTuple):
    wanted: Wanted
    words: Searchable
    identity: tuple[str, int]


def run(arguments: Namespace) -> int:
    (source,) = reading.pages_of([arguments.file], arguments.page or 1)
    if isinstance(example := _read(source), Failure):
        raise WriterIdError(f"{place(example.file, arguments.page)}: {example.error}")
    status = 0
    pages: dict[Searchable, Wanted] = {}
    seen = set()
    with shown_job() as job:
        for read in in_parallel(_read, reading.pages_of(arguments.pages or [arguments.file])):
            job.step("Reading pages", len(pages))
            if isinstance(read, Failure):
                complain(f"{place(read.file, read.cited)}: {read.error}")
                status = 1
            elif read.identity not in seen:
                seen.add(read.identity)
                # The example's own page is the same object, so that it is not its own first hit.
                pages[(example if read.identity == example.identity else read).words] = read.wanted
    for box in arguments.region:
        try:
            hits = find(example.words, box, list(pages), top=arguments.top)
        except WriterIdError as error:
            status = 1
            complain(f"{_typed(box)}: {error}")
            if arguments.json:
                say_json({"file": arguments.file, "region": box, "error": str(error)})
        else:
            (_say_json if arguments.json else _say)(arguments.file, box, hits, pages)
    return status


def _read(wanted: Wanted | Failure) -> _Read | Failure:
    if isinstance(wanted, Failure):
        return wanted
    try:
        page = wanted.scan.page(wanted.number)
        return _Read(wanted, index_words(prepare(page)), (page.sha256, page.number))
    except WriterIdError as error:
        return Failure(wanted.file, wanted.cited, str(error))


def _say_json(file: str, box: Box, hits: list[Hit], pages: dict[Searchable, Wanted]) -> None:
    listed = [
        {
            "file": pages[hit.page].file,
            "page": pages[hit.page].number,
            "box": hit.box,
            "likeness": hit.likeness,
        }
        for hit in hits
    ]
    say_json({"file": file, "region": box, "hits": listed})


def _say(file: str, box: Box, hits: list[Hit], pages: dict[Searchable, Wanted]) -> None:
    say(f"Like {_typed(box)} of {place(file, None)}:")
    say(f"{'Rank':>6}  Likeness  {'X,Y,W,H':<20}  Page")
    for rank, hit in enumerate(hits, 1):
        page = place(pages[hit.page].file, pages[hit.page].cited)
        say(f"{rank:>6}  {hit.likeness:>8.2f}  {_typed(hit.box):<20}  {page}")


def _typed(box: Box) -> str:
    top, left, bottom, right = box
    return f"{left},{top},{right - left},{bottom - top}"
