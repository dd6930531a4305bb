"""Times a case report of the demo's letter: python -m tests.benchmarks.report"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from writerid_gui.store.case_file import CaseFile
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.cases.reports import write_draft
from writerid_gui.workflows.enrolment.demo import examples, open_demo


def timed(what, work):
    start = time.perf_counter()
    work()
    print(f"{what}: {time.perf_counter() - start:.2f} s")


def main(folder):
    demo = open_demo(folder=folder / "collection")
    letter, out = examples()[0].paths[0], folder / "report.pdf"
    with (
        demo.collection as collection,
        CaseFile.create(None, casework.new_case(collection)) as file,
    ):
        case = casework.add_items(file, file.case, letter)
        case = case.with_run(casework.run_search(collection, file, case.items[0]))
        for what in ("first report, which validates the collection", "next report"):
            timed(what, lambda: write_draft(collection, file, case, out))
    command = [Path(sys.executable).with_name("writerid"), "report", folder / "collection", letter]
    timed(
        "command line, with start-up and the search",
        lambda: subprocess.run([*command, "-o", out], check=True, capture_output=True),
    )
    print(f"size: {out.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
