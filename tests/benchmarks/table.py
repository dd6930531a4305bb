"""Times the table of 20 items by 5 suspects of 6 pages, in the window.

    WRITERID_SHARED=... xvfb-run -a python -m tests.benchmarks.table

The case is opened afresh, so the time includes reading all 50 real pages.
"""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.benchmarks.window import say, stalls
from tests.gui.driver import Driver, wait_until
from writerid_gui.gui.shell.responsiveness import stay_responsive
from writerid_gui.store.case_file import CaseFile
from writerid_gui.workflows.cases import casework

ITEMS, SUSPECTS = 20, 5


def make_case(path):
    pages = sorted(Path(os.environ["WRITERID_SHARED"], "handwriting", "cvl-six", "pages").iterdir())
    writers = [pages[first : first + 6] for first in range(0, len(pages), 6)]
    with CaseFile.create(path, casework.new_case()) as file:
        case = file.case
        for number, own in enumerate(writers[:SUSPECTS], 1):
            case = casework.add_suspect(file, case, f"Suspect {number}", own)
        for own in writers[SUSPECTS : SUSPECTS + ITEMS]:
            case = casework.add_items(file, case, own[0])
        file.save(replace(case, view={"mode": "items"}))


def main(folder):
    os.environ["WRITERID_HOME"] = str(folder)
    make_case(folder / "a.widcase")
    app = QApplication(["benchmark"])
    stay_responsive(app)
    driver = Driver()
    driver.settle()
    driver.window.open_path(folder / "a.widcase")
    wait_until(lambda: driver.window.commands["fill"].isEnabled())
    with stalls("while the table fills"):
        start, work = time.perf_counter(), time.process_time()
        driver.click("Conclude", wait=False)
        wait_until(lambda: len(driver.model.case.comparisons) == ITEMS * SUSPECTS)
        say("fill the table", time.perf_counter() - start)
        say("processor time in this process, without the decoders", time.process_time() - work)
        driver.settle()
    with stalls("in each step of the filled case"):
        for name in ("items", "prepare", "compare", "review", "report", "opinions"):
            driver.menu(name)
    driver.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
