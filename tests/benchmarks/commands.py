"""Every command, timed as a program of its own on real pages: few of them, and ten times as many.

    python -m tests.benchmarks.commands DATA [WORD...]     only the rows with one of these words

The collection is the first 1,000 pages of latin-greek, iam, arabic and ruled. Not on Windows.
"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PAGES = 1000


def run(*arguments):
    """Seconds by the clock, seconds of CPU, and peak megabytes."""
    started, command = time.perf_counter(), [sys.executable, "-m", "writerid_gui"]
    program = subprocess.Popen(
        [*command, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    said = program.stderr.read().decode()
    _, status, used = os.wait4(program.pid, 0)
    if status:
        print(said.strip().splitlines()[-2:], file=sys.stderr)
    megabytes = used.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return time.perf_counter() - started, used.ru_utime + used.ru_stime, megabytes


def labelled(data, name):
    with (data / name / "labels.csv").open(encoding="utf-8", newline="") as labels:
        return [(data / name / row["file"], name + row["writer"]) for row in csv.DictReader(labels)]


def enrolling(collection, pages):
    with (labels := collection.with_suffix(".csv")).open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("file", "writer"), *pages])
    return "enrol", collection, "--labels", labels


def rows(data, folder):
    """Each row's name, and the commands whose median it gives."""
    sets = {name: labelled(data, name) for name in ("latin-greek", "iam", "arabic", "ruled")}
    (letter, _), *pages = [page for listed in sets.values() for page in listed][: PAGES + 1]
    known, paragraphs = folder / "known", [path for path, _ in sets["latin-greek"]]
    line, will = (labelled(data, name)[0][0] for name in ("arabic-lines", "wills"))
    yield "enrol 1,000 pages", [enrolling(known, pages)]
    yield "enrol 400 paragraphs", [enrolling(folder / "paragraphs", sets["latin-greek"])]
    yield "search a paragraph", 5 * [("search", known, letter)]
    yield "search an enrolled page", [("search", known, path) for path in paragraphs[4:40:4]]
    yield "search one line", 3 * [("search", known, line)]
    yield "search a will", 3 * [("search", known, will)]
    yield "search 162 pages", [("search", known, *(p for p, _ in labelled(data, "cvl-six")))]
    yield "compare an enrolled suspect", 3 * [("compare", known, letter, *paragraphs[1:4])]
    yield "compare with no collection", 3 * [("compare", "built-in", letter, *paragraphs[1:4])]
    for items, suspects in ((2, 2), (20, 10)):
        named = (one for path in paragraphs[1::4][:suspects] for one in ("--suspect", path))
        table = "table", "built-in", *paragraphs[::4][:items], *named
        yield f"table of {items} by {suspects}", [table]
    for count in (20, 200):
        yield f"group {count} pages", [("group", *paragraphs[:count])]
    for count in (1, 10):
        yield f"hands of {count}", [("hands", *(p for p, _ in labelled(data, "wills")[:count]))]
    for count in (3, 30):
        find = "find", letter, *paragraphs[:count], "--region", "100,50,250,110"
        yield f"find in {count} pages", [find]
    yield "report", [("report", known, letter, "-o", folder / "draft.pdf")]
    yield "evaluate", [("evaluate", known)]
    yield "verify", [("verify", known)]
    yield "list", [("list", known)]
    yield "enrol one more page", [("enrol", known, will, "--writer", "Newcomer")]
    for page_id in (6, 300, 700):
        yield "withdraw a page", [("withdraw", known, page_id)]
        yield "the first search after withdrawing it", [("search", known, letter)]


def main():
    data, words = Path(sys.argv[1]).resolve(), sys.argv[2:]
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, commands) in enumerate(rows(data, Path(folder))):
            if not (number and words) or any(word in name for word in words):
                runs = (run(*command) for command in commands)
                clock, cpu, megabytes = map(statistics.median, zip(*runs, strict=True))
                print(f"| {name} | {clock:.2f} s | {cpu:.2f} s | {megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
