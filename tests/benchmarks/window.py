"""How quickly the window answers while it searches, reports and lists.

xvfb-run -a python -m tests.benchmarks.window DATA KNOWN [start] [search] [list]
"""

import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from tests.benchmarks.workload import parser_for, workload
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
    verdict = "" if target is None else f"  target {target * 1000:,.0f}"
    if target is not None and seconds > target:
        verdict += "  MISSED"
    print(f"{what:<72}{seconds * 1000:>8,.0f} ms{verdict}", flush=True)


@contextmanager
def stalls(what):
    """The longest wait between turns of the event loop, and the most CPU that any turn took."""
    ticks = [(time.perf_counter(), time.thread_time())]
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append((time.perf_counter(), time.thread_time())))
    timer.start()
    yield
    spin()
    timer.stop()
    clock, cpu = np.diff(ticks, axis=0).max(axis=0)
    say(f"longest stall {what} (CPU {1000 * cpu:.0f})", clock, 0.1)


@contextmanager
def timed(what):
    with stalls("meanwhile"):
        clock, cpu = time.perf_counter(), time.process_time()
        yield
        say(f"{what} (CPU {1000 * (time.process_time() - cpu):,.0f})", time.perf_counter() - clock)


def parser_with_size(description):
    parser = parser_for(description)
    parser.add_argument("--size", type=int, nargs=2, default=(1366, 700), help="of the window")
    return parser


@contextmanager
def driven(size):
    app = QApplication([])
    app.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    stay_responsive(app)
    driver = Driver(size)
    driver.settle()
    try:
        yield driver
    finally:
        driver.close()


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


def searching(driver, load):
    driver.open(load.known)
    driver.press("Ctrl+3")
    for dpi, writers in ((300, range(3)), (600, range(3, 6))):
        sheets = [load.a4(writer, dpi) for writer in writers]
        with stalls(f"searching {dpi} dpi A4 pages"):
            times = [search(driver, sheet) for sheet in sheets]
        dropping = f"drop a {dpi} dpi A4 page until candidates show"
        say(f"{dropping}, first", times[0])
        say(f"{dropping}, median", statistics.median(times), 0.5)
    step(driver, "Pages")
    driver.press("2")
    step(driver, "Heat map")
    driver.press("1")
    with stalls("zooming a 600 dpi A4 page"):
        for keys in ("+", "+", "Down", "0"):
            driver.press(keys)
    for name in (*driver.exam.views, "compare"):
        with timed(f"opening its view {name}"):
            driver.menu(name)
    driver.menu("export_draft")
    with timed("writing a report, once Conclude has been open"):
        driver.pick(load.folder / "draft.pdf")
    with timed("showing the error rates"):
        driver.click("Error rates")
    with stalls("changing the theme"):
        driver.menu("dark")


def listing(driver, folder, pages):
    from writerid_gui.gui import opener
    from writerid_gui.store.collection import Collection

    Collection.create(folder / "demo", synthetic=True).close()
    driver.open(folder / "demo")
    driver.drop(DEMO / "known")
    with stalls("enrolling 60 pages"):
        driver.answer()
    if remarks := QApplication.activeModalWidget():
        remarks.reject()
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


def main():
    parser = parser_with_size(__doc__)
    parser.add_argument("--pages", type=int, default=100_000, help="of the collection to scroll")
    arguments = parser.parse_args()
    with workload(arguments) as load:
        if load.wants("start"):
            start()
        with driven(arguments.size) as driver:
            if load.wants("search"):
                searching(driver, load)
            if load.wants("list"):
                driver.menu("new_case")
                listing(driver, load.folder, arguments.pages)


if __name__ == "__main__":
    main()
