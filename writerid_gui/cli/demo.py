"""writerid demo"""

from argparse import Namespace
from pathlib import Path

from writerid_gui.cli.messages import say, tell
from writerid_gui.cli.window import has_display, open_window


def run(arguments: Namespace) -> int:
    if has_display() and not (arguments.no_window or arguments.output):
        return open_window(["--demo"])
    _in_the_terminal(arguments.output or Path("writerid-demo.pdf"))
    return 0


def _in_the_terminal(output: Path) -> None:
    from writerid_gui.cli.progress import shown_job
    from writerid_gui.cli.results import say_search
    from writerid_gui.store.case_file import CaseFile
    from writerid_gui.workflows.cases import casework
    from writerid_gui.workflows.cases.reports import write_draft
    from writerid_gui.workflows.enrolment.demo import QUESTIONED, examples, finding_of, open_demo

    with shown_job() as job:
        demo = open_demo(job)
        letter, *others = examples()
        (page,) = letter.paths
        with (
            demo.collection as collection,
            CaseFile.create(None, casework.new_case(collection, number="DEMO")) as case_file,
        ):
            case = casework.add_items(case_file, case_file.case, page)
            search = casework.run_search(collection, case_file, case.items[0], job=job)
            say_search(page.name, search.result)
            write_draft(collection, case_file, case.with_run(search), output, job=job)
            for example in others:
                say(f"{example.description}:")
                say(f"  {finding_of(example, collection, job)}")
    tell(f"Wrote {output.absolute()}")
    tell(f"The demo collection is {collection.path}")
    tell(f"Its questioned pages are in {QUESTIONED}")
