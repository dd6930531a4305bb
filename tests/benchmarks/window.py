"""How quickly the window answers: `xvfb-run -a python -m tests.benchmarks.window [--pages N]`.

The pages are the demo's, repeated to fill an A4 sheet. Compiled kernels are already cached.
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from tests.gui.driver import Driver, spin, wait_until
from writerid_gui.gui.shell.responsiveness import stay_responsive
from writerid_gui.resources import RESOURCES

DEMO = RESOURCES / "demo"
_START = """
import sys, time
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from writerid_gui.gui import main

def tick():
    ticks.append(time.time())
    for window in app.topLevelWidgets():
        if hasattr(window, "bench") and window.windowHandle().isExposed():
            shown.append(ticks[-1])
            if window.bench and window.jobs.idle:
                gaps = (b - a for a, b in zip(shown, shown[1:]))
                print(shown[0], shown[-1], max(gaps), flush=True)
                window.close()

app, ticks, shown = QApplication([]), [], []
QTimer(app, interval=5, timeout=tick).start()
main([])
"""


def say(what, seconds, target=None):
    verdict = (
        "" if target is None else f"  target {target * 1000:,.0f}" + "  MISSED" * (seconds > target)
    )
    print(f"{what:<58}{seconds * 1000:>8,.0f} ms{verdict}", flush=True)


@contextmanager
def stalls(what):
    ticks = [time.perf_counter()]
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    yield
    spin()
    timer.stop()
    say(f"longest stall {what}", max(b - a for a, b in itertools.pairwise(ticks)), 0.1)


def a4(path, dpi, pages):
    """A colour sheet that is filled from the top with these 300 dpi pages of one writer."""
    images, top = [Image.open(page).convert("RGB") for page in pages], 0
    sheet = Image.new("RGB", (2480, 3508), images[0].getpixel((0, 0)))
    for image in images:
        if top + image.height <= sheet.height:
            sheet.paste(image, ((sheet.width - image.width) // 2, top))
            top += image.height
    sheet.resize((2480 * dpi // 300, 3508 * dpi // 300)).save(path, dpi=(dpi, dpi), quality=90)
    return path


def start():
    runs = []
    for _ in range(3):
        began = time.time()
        shown, ready, stall = map(
            float, subprocess.check_output([sys.executable, "-c", _START]).split()
        )
        runs.append((shown - began, ready - began, stall))
    shown, ready, stall = map(statistics.median, zip(*runs, strict=True))
    say("start until the window shows", shown, 1.5)
    say("start until it can search", ready)
    say("longest stall while starting", stall, 0.1)


def search(driver, path):
    items, began = len(driver.model.case.items), time.perf_counter()
    driver.drop(path, wait=False)
    wait_until(lambda: len(driver.model.case.items) > items and driver.exam.result)
    driver.window.repaint()
    taken = time.perf_counter() - began
    driver.settle()
    return taken


def step(driver, what):
    """Down the list and up again, three candidates a second."""
    times, explained = [], []
    for keys in ["Down"] * 9 + ["Up"] * 9:
        began = time.perf_counter()
        driver.press(keys, wait=False)
        wait_until(lambda: driver.desk.pages.known)
        driver.window.repaint()
        times.append(time.perf_counter() - began)
        wait_until(lambda: what == "Pages" or driver.desk.reasons.explained)
        explained.append(time.perf_counter() - began)
        spin(333)
    say(f"step to a candidate in {what}, median", statistics.median(times), 0.1)
    say(f"step to a candidate in {what}, slowest", max(times), 0.1)
    if what == "Heat map":
        say("  until its heat map shows too, median", statistics.median(explained))
        say("  until its heat map shows too, slowest", max(explained))


def large_collection(path, pages, thumbnail):
    from writerid_gui.store.collection import Collection
    from writerid_gui.store.files import sha256
    from writerid_gui.store.known import NewPage

    original = next((DEMO / "known").glob("*/*")).read_bytes()
    digest = sha256(original)
    with Collection.create(path, synthetic=True) as collection:
        for first in range(0, pages, 5000):
            numbers = range(first, min(first + 5000, pages))
            collection.add_pages(
                [
                    NewPage(
                        f"Writer {n // 3:05}",
                        original,
                        digest,
                        n + 1,
                        f"{n}.png",
                        str(n),
                        thumbnail,
                    )
                    for n in numbers
                ]
            )


def scroll(driver, table, what):
    bar, frames = table.verticalScrollBar(), []
    with stalls(f"scrolling {what}"):
        for number in range(200):
            began = time.perf_counter()
            bar.setValue(bar.value() + 120 if number % 20 else bar.maximum() * number // 200)
            table.viewport().repaint()
            frames.append(time.perf_counter() - began)
            spin(8)
    say(f"a frame while scrolling {what}, median", statistics.median(frames))


def run(folder, pages):
    from writerid_gui.gui import opener
    from writerid_gui.store.collection import Collection

    Collection.create(folder / "known", synthetic=True).close()
    sheets = [a4(folder / f"{n}.jpg", 300, "synthetic-letter.png") for n in range(5)]
    large = a4(folder / "600.jpg", 600, "synthetic-stranger.png")
    driver = Driver()
    driver.open(folder / "known")
    driver.drop(DEMO / "known")
    with stalls("enrolling 60 pages"):
        driver.answer()
    if remarks := QApplication.activeModalWidget():
        remarks.reject()
    driver.press("Ctrl+3")
    with stalls("searching 300 dpi A4 pages"):
        times = [search(driver, sheet) for sheet in sheets]
    say("drop a 300 dpi A4 page until candidates show, first", times[0], 1)
    say("drop a 300 dpi A4 page until candidates show, median", statistics.median(times), 1)
    step(driver, "Pages")
    driver.press("2")
    step(driver, "Heat map")
    driver.press("1")
    with stalls("with a 600 dpi A4 page, in every view"):
        taken = search(driver, large)
        for keys in ("+", "+", "Down", "0"):
            driver.press(keys)
        for name in (*driver.exam.views, "compare"):
            driver.menu(name)
    say("drop a 600 dpi A4 page until candidates show", taken)
    driver.menu("export_draft")
    with stalls("writing a report"):
        driver.pick(folder / "draft.pdf")
    with stalls("validating"):
        driver.click("Error rates")
        spin(500)

    with stalls("changing the theme"):
        driver.menu("dark")

    large_collection(folder / "large", pages, driver.bench.session.collection.thumbnail(1))
    opener.refresh = lambda collection, job: None  # These pages are there only to be listed.
    driver.open(folder / "large")
    with stalls(f"listing {pages:,} pages"):
        driver.press("Ctrl+6")
    scroll(driver, driver.browser.page_table, f"{pages:,} pages")
    scroll(driver, driver.browser.writer_table, "their writers")
    with stalls("selecting all writers, and filtering"):
        driver.press("Ctrl+A")
        driver.type(driver.browser.page_filter, "77")
    driver.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100_000, help="of the collection to scroll")
    pages = parser.parse_args().pages
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WRITERID_HOME"] = str(Path(folder, "home"))
        start()
        app = QApplication([])
        stay_responsive(app)
        run(Path(folder), pages)


if __name__ == "__main__":
    main()
