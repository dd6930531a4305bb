"""The real pages on which `commands`, `calls`, `jobs` and `window` are timed.

Each takes DATA and KNOWN. KNOWN is a collection of 1,000 pages, which the first of them enrols and
the others reuse. None changes it, since each works on a copy.
"""

import argparse
import compileall
import csv
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

import writerid_gui

SETS, PAGES = ("latin-greek", "iam", "arabic", "ruled"), 1000
TIMES = (1, 10)
WORD = (50, 100, 160, 350)
"""A box around a word of the first paragraph."""


@dataclass(frozen=True)
class Workload:
    data: Path
    folder: Path
    """Temporary."""
    words: list[str]
    """If there are any, only the rows that hold one are timed."""

    @property
    def known(self):
        return self.folder / "known"

    def wants(self, row):
        return not self.words or any(word in row for word in self.words)

    def labelled(self, name):
        with (self.data / name / "labels.csv").open(encoding="utf-8", newline="") as labels:
            rows = list(csv.DictReader(labels))
        return [(self.data / name / row["file"], name + row["writer"]) for row in rows]

    def pages(self, name):
        return [path for path, _ in self.labelled(name)]

    @property
    def paragraphs(self):
        """Four to a writer. The first is the only one that is not enrolled."""
        return self.pages("latin-greek")

    @property
    def strangers(self):
        """Full pages, six to a writer, none of whom is enrolled."""
        return self.pages("cvl-six")

    def signatures(self, questioned):
        """That many questioned ones, and twelve known, all of one signer."""
        folder = self.data / "signatures"
        with (folder / "signatures.csv").open(encoding="utf-8", newline="") as table:
            rows = [row for row in csv.DictReader(table) if row["signer"] == "01"]
        paths = [folder / row["file"] for row in sorted(rows, key=lambda r: r["role"] == "forged")]
        return paths[12 : 12 + questioned], paths[:12]

    def a4(self, writer, dpi):
        """A colour JPEG of a sheet that one of the strangers has filled."""
        images, top = [Image.open(page) for page in self.strangers[6 * writer : 6 * writer + 6]], 0
        sheet = Image.new("RGB", (2480, 3508), "white")
        for image in images:
            if top + image.height <= sheet.height:
                sheet.paste(image, ((sheet.width - image.width) // 2, top))
                top += image.height
        path = self.folder / f"sheet-{writer}-{dpi}.jpg"
        sheet = sheet.resize((sheet.width * dpi // 300, sheet.height * dpi // 300))
        sheet.save(path, dpi=(dpi, dpi), quality=90)
        return path


def parser_for(description):
    parser = argparse.ArgumentParser(
        description=description, epilog=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("known", type=Path, metavar="KNOWN")
    parser.add_argument("words", nargs="*", metavar="WORD", help="time only the rows with one")
    return parser


@contextmanager
def workload(arguments):
    compileall.compile_dir(Path(writerid_gui.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WRITERID_HOME"] = str(Path(folder, "home"))
        load = Workload(arguments.data.resolve(), Path(folder), arguments.words)
        _bring_up_to_date(load, arguments.known)
        shutil.copytree(arguments.known, load.known)
        yield load


def _bring_up_to_date(load, path):
    """In a process of its own, which leaves this one cold."""
    labels = load.folder / "known.csv"
    pages = [page for name in SETS for page in load.labelled(name)][1 : PAGES + 1]
    command = (
        ("search", path, load.paragraphs[0]) if path.exists() else enrolling(path, pages, labels)
    )
    say_timed(
        "bring the 1,000 pages up to date" if path.exists() else "enrol 1,000 pages", [command]
    )


def enrolling(collection, pages, labels):
    with labels.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("file", "writer"), *pages])
    return "enrol", collection, "--labels", labels


def say_timed(name, commands):
    """Runs each as a program of its own, and prints the medians of time, CPU and peak memory."""
    clock, cpu, megabytes = map(statistics.median, zip(*map(_run, commands), strict=True))
    print(f"| {name} | {clock:.2f} s | {cpu:.2f} s of CPU | {megabytes:.0f} MB |", flush=True)


def _run(arguments):
    started, command = time.perf_counter(), [sys.executable, "-m", "writerid_gui"]
    program = subprocess.Popen(
        [*command, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    said = program.stderr.read().decode()
    _, status, used = os.wait4(program.pid, 0)
    if status:
        print("FAILED:", said.strip().splitlines()[-2:], file=sys.stderr)
    megabytes = used.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return time.perf_counter() - started, used.ru_utime + used.ru_stime, megabytes
