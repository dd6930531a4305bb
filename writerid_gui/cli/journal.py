"""writerid journal"""

from argparse import Namespace

from writerid_gui.cli.messages import tell
from writerid_gui.cli.tables import say_table
from writerid_gui.store.collection import Collection
from writerid_gui.store.journal import user_journal
from writerid_gui.workflows.custody.export import journal_rows, write_csv
from writerid_gui.workflows.custody.history import describe


def run(arguments: Namespace) -> int:
    with Collection.open(arguments.collection) as collection:
        if arguments.mine:
            with user_journal() as journal:
                entries = [e for e in journal.entries() if e.facts.collection_id == collection.id]
        else:
            entries = collection.journal.entries(limit=-1 if arguments.csv else arguments.last)
        if arguments.csv:
            write_csv(arguments.csv, journal_rows(collection, entries))
            tell(f"Wrote {arguments.csv}")
            return 0
        say_table(
            (">Entry", "Time", "User", ">Revision", "What"),
            (
                (e.number, e.time.isoformat(" "), e.user, e.revision, describe(collection, e))
                for e in reversed(entries[: arguments.last])
            ),
        )
    return 0
