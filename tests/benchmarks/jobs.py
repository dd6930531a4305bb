"""Each job of the start screen in the window, on a usual amount and then on ten times as much.

xvfb-run -a python -m tests.benchmarks.jobs DATA KNOWN [WORD...]
"""

from tests.benchmarks.window import driven, parser_with_size, timed
from tests.benchmarks.workload import TIMES, WORD, workload


def add_suspect(driver, paths, name):
    driver.bench.case_screen.filing.add_suspect(paths, name)
    driver.settle()


def suspects(driver, load, times):
    """The items, with two suspects of three exemplars, go on to the exemplars and a report."""
    driver.click("Compare suspects")
    with timed(f"take in {2 * times} items and 6 exemplars"):
        driver.drop(*load.paragraphs[::4][: 2 * times])
        for first in (1, 5):
            add_suspect(driver, load.paragraphs[first : first + 3], f"Suspect {first}")
    with timed("assess their exemplars"):
        driver.menu("exemplars")
    with timed(f"fill the table of {2 * times} by 2"):
        driver.click("Conclude")
    assert len(driver.model.case.comparisons) == 4 * times
    driver.menu("export_draft")
    with timed("write its report"):
        driver.pick(load.folder / f"report-{times}.pdf")


def series(driver, load, times):
    driver.click("Link a series")
    with timed(f"link a series of {5 * times}"):
        driver.drop(*load.paragraphs[: 5 * times])
        driver.click("Group the items")


def hands(driver, load, times):
    driver.click("Find the hands")
    page, name = (
        (load.pages("wills")[0], "a will") if times == 1 else (load.a4(0, 600), "an A4 page")
    )
    with timed(f"find the hands of {name}"):
        driver.drop(page)


def signatures(driver, load, times):
    driver.click("Examine a signature")
    questioned, known = load.signatures(times)
    with timed(f"weigh one of {times} signatures against 12"):
        driver.drop(*questioned)
        add_suspect(driver, known, "Signer")
    panel = driver.tab("signatures")
    with timed("show each of its tabs"):
        for name in panel.tabs:
            driver.click(name, panel)


def entries(driver, load, times):
    driver.click("Examine entries")
    page, name = (
        (load.strangers[0], "a paragraph") if times == 1 else (load.a4(0, 600), "an A4 page")
    )
    with timed(f"examine the rows of {name}"):
        driver.drop(page)
        driver.click("Rows", driver.tab("entries"))


def chart(driver, load, times):
    driver.click("Make a chart")
    top, left, bottom, right = WORD
    with timed(f"find a word in {3 * times} exemplars"):
        driver.drop(load.paragraphs[0])
        add_suspect(driver, load.paragraphs[1 : 1 + 3 * times], "Suspect")
        driver.drag(driver.pair.questioned, (top, left), (bottom, right))
    assert driver.tab("chart").finding.offers.lanes
    driver.press("Escape")
    with timed("suggest the chart's rows"):
        driver.click("Suggest rows")
    driver.click("Export")
    with timed("export it"):
        driver.pick(load.folder / f"chart-{times}.pdf")


def main():
    arguments = parser_with_size(__doc__).parse_args()
    with workload(arguments) as load, driven(arguments.size) as driver:
        for job in (suspects, series, hands, signatures, entries, chart):
            for times in TIMES if load.wants(job.__name__) else ():
                job(driver, load, times)
                driver.menu("start")


if __name__ == "__main__":
    main()
