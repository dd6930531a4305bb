"""writerid list"""

from argparse import Namespace

from writerid_gui.cli.editing import writer_id
from writerid_gui.cli.messages import place, tell
from writerid_gui.cli.tables import say_table
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage
from writerid_gui.workflows.custody.export import page_rows, write_csv


def run(arguments: Namespace) -> int:
    with Collection.open(arguments.collection) as collection:
        writer = writer_id(collection, arguments.writer) if arguments.writer else None
        if arguments.csv:
            write_csv(arguments.csv, page_rows(collection, writer))
            tell(f"Wrote {arguments.csv}")
        elif writer:
            pages = collection.pages(writer, withdrawn=None)
            say_table((">Page id", "File", "Details"), map(_row, pages))
        else:
            rows = ((one.name, one.pages, one.withdrawn_pages) for one in collection.writers())
            say_table(("Writer", ">Pages", ">Withdrawn"), rows)
        if collection.synthetic:
            tell("This collection is SYNTHETIC.")
    return 0


def _row(page: KnownPage) -> tuple[int, str, str]:
    details = page.document, page.date, page.traits.script, page.traits.style, page.acquisition
    text = ", ".join(filter(None, ("WITHDRAWN" if page.withdrawn else "", *details)))
    return page.id, place(page.file_name, page.number if page.number > 1 else None), text
