"""writerid find"""

from argparse import Namespace

from writerid_gui.arrays import Box
from writerid_gui.cli import reading
from writerid_gui.cli.messages import complain, place, say, say_json
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.reading import Failure, Wanted
from writerid_gui.engine.samples import prepare
from writerid_gui.errors import WriterIdError
from writerid_gui.explain.finding.searchable import Searchable
from writerid_gui.workflows.find import Hit, find, index_words


def run(arguments: Namespace) -> int:
    (source,) = reading.outcomes(_indexed, [arguments.file], arguments.page or 1)
    if isinstance(source, Failure):
        raise WriterIdError(f"{place(source.file, arguments.page)}: {source.error}")
    own, example = source
    batch, seen = reading.Batch(), set()
    pages: dict[Searchable, Wanted] = {}
    with shown_job() as job:
        for wanted, words in batch.results(_indexed, arguments.pages or [arguments.file]):
            job.step("Reading pages", len(pages))
            if (identity := (wanted.scan.sha256, wanted.number)) not in seen:
                seen.add(identity)
                # The example's own page is the same object, so that it is not its own first hit.
                pages[example if identity == (own.scan.sha256, own.number) else words] = wanted
    for box in arguments.region:
        try:
            hits = find(example, box, list(pages), top=arguments.top)
        except WriterIdError as error:
            batch.status = 1
            complain(f"{_typed(box)}: {error}")
            if arguments.json:
                say_json({"file": arguments.file, "region": box, "error": str(error)})
        else:
            (_say_json if arguments.json else _say)(arguments.file, box, hits, pages)
    return batch.status


def _indexed(wanted: Wanted) -> Searchable:
    return index_words(prepare(wanted.page()))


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
        say(f"{rank:>6}  {hit.likeness:>8.2f}  {_typed(hit.box):<20}  {pages[hit.page].title}")


def _typed(box: Box) -> str:
    top, left, bottom, right = box
    return f"{left},{top},{right - left},{bottom - top}"
