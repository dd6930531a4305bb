"""writerid rename, merge, reassign and withdraw"""

from argparse import Namespace

from writerid_gui.cli.messages import tell
from writerid_gui.errors import WriterIdError
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.history import describe


def writer_id(collection: Collection, name: str) -> int:
    if writer := collection.writer_named(name):
        return writer.id
    raise WriterIdError(f"There is no writer named {name}. writerid list shows the names.")


def run(arguments: Namespace) -> int:
    with Collection.open(arguments.collection) as collection:
        before = collection.revision
        match arguments.command:
            case "rename":
                writer = writer_id(collection, arguments.writer)
                editing.rename_writer(collection, writer, arguments.name)
            case "merge":
                writers = [writer_id(collection, name) for name in arguments.writers]
                editing.merge_writers(collection, writers, writer_id(collection, arguments.into))
            case "reassign":
                editing.reassign_pages(collection, arguments.pages, arguments.to)
            case "withdraw":
                editing.withdraw_pages(collection, arguments.pages, not arguments.restore)
        if collection.revision == before:
            tell("Nothing needed changing.")
        else:
            tell(f"{describe(collection, collection.journal.entries(limit=1)[0])}.")
    return 0
