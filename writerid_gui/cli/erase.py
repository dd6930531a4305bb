"""writerid erase"""

from argparse import Namespace

from writerid_gui.cli.editing import writer_id
from writerid_gui.cli.messages import complain, say
from writerid_gui.cli.progress import shown_job
from writerid_gui.phrases import counted
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody.erasing import erase_writer, preview_erasure


def run(arguments: Namespace) -> int:
    with Collection.open(arguments.collection) as collection, shown_job() as job:
        act = erase_writer if arguments.yes else preview_erasure
        erasure = act(collection, writer_id(collection, arguments.writer), job=job)
    verb = "Erased" if arguments.yes else "Would erase"
    say(f"{verb} {erasure.writer} and {counted(erasure.pages, 'page')}.")
    for page in erasure.erased_copies:
        say(f"{verb} {page.label} too: it is a copy, withdrawn from under {page.writer}.")
    for page in erasure.kept_copies:
        say(f"{page.label} (id {page.id}) stays under {page.writer}, and shows the same writing.")
    for case in erasure.cases:
        where = case.path or "not saved as a case, but a report may have been written"
        say(f"Affected case {case.number or '(no number)'}: {where}")
    if erasure.cases:
        say("These cases still name the writer, and may hold copies of their pages.")
    else:
        say("No case is known to name this writer.")
    for page in erasure.shared_files:
        say(
            f"{page.file_name} stays whole: its page {page.number} is enrolled under {page.writer}."
        )
    for path in erasure.undeleted:
        complain(
            f"{path} could not be deleted: it is protected, or open in another program. "
            "Each opening of the collection tries again."
        )
    if not arguments.yes:
        complain("Nothing was erased. Add --yes to erase for good; it cannot be undone.")
    return int(bool(erasure.undeleted) or not arguments.yes)
