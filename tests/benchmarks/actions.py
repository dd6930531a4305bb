"""Counts what each of the manual's six jobs takes: `python -m tests.benchmarks.actions`.

A click, a drop, a drag, a key, a choice from a list, a typed field or a chosen file counts one.
"""

import os
import shutil
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.gui.driver import Driver
from writerid_gui.workflows.enrolment.demo import QUESTIONED, examples

KNOWN = QUESTIONED.parent / "known"
PAGES = {one.job: one.paths for one in reversed(examples())}
LETTER = PAGES["search"][0]


class Counting(Driver):
    count = 0


def counted(action):
    def act(driver, *arguments, **options):
        driver.count += 1
        return action(driver, *arguments, **options)

    return act


for name in ("click", "click_row", "drop", "drag", "press", "menu", "choose", "type", "pick"):
    setattr(Counting, name, counted(getattr(Driver, name)))


def search(driver, folder):
    """From no collection to the ink checked, the histograms, the error rates, a ratio and a PDF."""
    for writer in ("01", "02", "03", "07", "12"):
        shutil.copytree(KNOWN / f"Writer {writer}", folder / "scans" / f"Writer {writer}")
    driver.click("Search a collection")
    driver.pick(folder / "writers")
    driver.drop(folder / "scans")
    driver.answer()
    driver.click("Examine")
    driver.drop(LETTER)
    driver.click("Suitability")
    driver.click("Examine")
    driver.click("Block histograms")
    driver.click("Draft PDF")
    driver.pick(folder / "draft.pdf")
    driver.click("Error rates")
    driver.click("Examine")
    driver.click("Make a suspect")
    assert driver.exam.subject.comparison and (folder / "draft.pdf").exists()


def suspects(driver, folder):
    """Two items and two suspects, to every ratio, one pair of pages, and an opinion."""
    driver.click("Compare suspects")
    driver.drop(*PAGES["series"][:2])
    driver.drop(KNOWN / "Writer 07", KNOWN / "Writer 12")
    driver.click("Conclude")
    driver.click_row(driver.workspace.panel("opinions").table.table, 0, 1)
    driver.click("See the writing")
    driver.click("Conclude")
    driver.choose(driver.field("Conclusion"), "Probable")
    assert len(driver.model.case.comparisons) == 4 and driver.model.case.opinions


def series(driver, folder):
    """To the groups, one pair side by side, and an opinion on it."""
    driver.click("Link a series")
    driver.drop(*PAGES["series"])
    driver.click("Group the items")
    driver.click_row(driver.workspace.panel("series").pairs.table, 0, 2)
    assert driver.pair.known.sheet
    driver.click("Conclude")
    driver.choose(driver.field("Conclusion"), "Probable")
    assert driver.model.case.opinions


def hands(driver, folder):
    driver.click("Find the hands")
    driver.drop(*PAGES["hands"])
    driver.click("Make each hand an item")
    assert len(driver.model.case.items) == 3


def chart(driver, folder):
    driver.click("Make a chart")
    driver.drop(LETTER)
    driver.drop(KNOWN / "Writer 07")
    driver.click("Suggest rows")
    driver.click("Export")
    driver.pick(folder / "chart.pdf")
    assert (folder / "chart.pdf").exists()


def report(driver, folder):
    """From opening the chart's case to its issued report."""
    driver.click_row(driver.window.start.cases.list, 0)
    driver.click("Conclude")
    driver.choose(driver.field("Conclusion"), "Probable")
    driver.type(driver.field("Reasons"), "Loops")
    driver.click("Report")
    driver.type(driver.field("Case number"), "17")
    driver.type(driver.field("Examiner"), "Examiner A")
    driver.click("Review")
    driver.type(driver.field("Reviewer"), "Examiner B")
    driver.choose(driver.field("Verdict"), "Agrees")
    driver.click("Record the review")
    driver.click("Details and issue")
    driver.click("Issue the report")
    driver.answer({"Laboratory": "Document Laboratory"})
    driver.pick(folder / "report.pdf")
    assert driver.model.case.reports


def main(folder):
    os.environ["WRITERID_HOME"] = str(folder / "home")
    app = QApplication(["actions", "-platform", "offscreen"])
    app.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    driver = Counting()
    for job in (search, suspects, series, hands, chart, report):
        driver.count = 0
        job(driver, folder)
        print(f"{job.__name__:<10}{driver.count:>3}", flush=True)
        driver.menu("start")
    driver.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
