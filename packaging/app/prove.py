"""Uses every feature of installed programs, away from the checkout and with no Python on the path.

    python packaging/app/prove.py FOLDER    where writerid and writerid-gui are

The window needs a display, or QT_QPA_PLATFORM=offscreen.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

import cv2
import numpy as np
import openpyxl
import pypdfium2
from PIL import Image

from writerid_gui.casework import chart_edits
from writerid_gui.casework.chart import Instance, Overlay, Row, Spot
from writerid_gui.store.case_file import CaseFile
from writerid_gui.workflows.cases.chart_search import studied
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.enrolment.demo import examples

ROOT = Path(__file__).resolve().parents[2]
LETTER, PHOTO = "scans/questioned/synthetic-letter.png", "scans/questioned/synthetic-photo.jpg"
PHRASE = (100, 480, 205, 1130)
WRITER = "Ωμέγα"
KEPT_VARIABLES = (
    *("DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "QT_QPA_PLATFORM"),
    *("SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "USERNAME"),
)
WINDOW_SECONDS = 240


class Installation:
    def __init__(self, programs: Path, work: Path) -> None:
        self.programs, self.work, self.kernels = programs, work, work / "kernels"
        self.is_app = (programs / "_internal").exists()
        shutil.copytree(ROOT / "resources" / "demo", work / "scans")
        own = (work / "scans/known/Writer 07").rename(work / "scans/known" / WRITER)
        self.exemplars = sorted(map(str, own.iterdir()))
        variables = {k: v for k, v in os.environ.items() if k in KEPT_VARIABLES or "WINE" in k}
        variables |= {"PATH": "", "HOME": str(work), "WRITERID_HOME": str(work / "home")}
        variables["NUMBA_CACHE_DIR"] = str(self.kernels)
        self.options = {"cwd": work, "env": variables, "stdin": subprocess.DEVNULL}

    def __call__(self, *words: str, status: int = 0) -> str:
        """What the command printed or, where it is to fail, its complaint."""
        done = subprocess.run(
            [self.programs / "writerid", *words], capture_output=True, **self.options
        )
        complaint = done.stderr.decode(errors="replace")
        assert done.returncode == status and "Traceback" not in complaint, f"{words}\n{complaint}"
        return complaint if status else done.stdout.decode()

    def json(self, *words: str) -> list[dict]:
        return [json.loads(line) for line in self(*words, "--json").splitlines()]

    def text_of(self, name: str) -> str:
        with pypdfium2.PdfDocument(self.work / name) as pages:
            texts = [page.get_textpage().get_text_range() for page in pages]
        return " ".join(" ".join(texts).split())


def enrol_and_search(writerid: Installation) -> None:
    writerid("enrol", "known", "scans/known")
    assert WRITER in writerid("list", "known")
    letter, photo = writerid.json("search", "known", "scans/questioned/*letter.png", PHOTO)
    assert letter["candidates"][0]["writer"] == WRITER
    assert photo["candidates"][0]["writer"] == "Writer 12"
    assert writerid.json("search", "known", LETTER, "--method", "ml-lpq")[0]["candidates"]


def compare_group_and_find(writerid: Installation) -> None:
    assert writerid.json("compare", "built-in", LETTER, *writerid.exemplars)[0]["log10_lr"] > 0
    assert writerid.json("group", LETTER, *writerid.exemplars)[0]["links"]
    assert len(writerid.json("hands", LETTER)[0]["hands"]) == 1
    assert writerid.json("find", LETTER, "--region", "300,300,300,120")[0]["hits"]


def report_and_validate(writerid: Installation) -> None:
    issuing = "--save-case", "a.widcase", "--issue", "--examiner", "Examiner A"
    writerid("report", "known", LETTER, "-o", "report.pdf", "--annexes", "all", *issuing)
    assert WRITER in writerid.text_of("report.pdf")
    writerid("verify", "a.widcase")
    writerid("review", "a.widcase", "--export", "blind.widcase")
    writerid("evaluate", "known", "--pdf", "validation.pdf")
    assert "Cllr" in writerid.text_of("validation.pdf")


def chart(writerid: Installation) -> None:
    """No command edits a chart, so the checkout adds one to the case, and the app draws it."""
    suspect = "--suspect", f"scans/known/{WRITER}"
    writerid("table", "built-in", LETTER, *suspect, "--save-case", "b.widcase")
    with CaseFile.open(writerid.work / "b.widcase") as file:
        case = file.case
        words = studied(CaseReader(file, None), case.items[0].source).words
        case = chart_edits.add_rows(case, 0, [Row((Instance("Q1", words.span_in(PHRASE).form),))])
        case = chart_edits.add_overlay(case, Overlay(Spot("Q1", PHRASE), Spot("Q1", PHRASE)))
        file.save(chart_edits.toggle_measurements(case))
    writerid("report", "b.widcase", "-o", "chart.pdf", "--annexes", "all")
    text = writerid.text_of("chart.pdf")
    for expected in ("Comparison chart", "Word spacing", "of the strokes coincide"):
        assert expected in text, expected


def signatures_entries_and_exemplars(writerid: Installation) -> None:
    example = next(one for one in examples() if one.job == "signatures")
    known = map(str, example.known_paths)
    assert writerid.json("signature", str(example.paths[0]), "--known", *known)[0]["log10_lr"] < 0
    assert len(writerid.json("entries", LETTER, "--by", "rows")[0]["entries"]) > 1
    assert writerid.json("exemplars", "b.widcase")[0]["findings"]


def read_every_form(writerid: Installation) -> None:
    """Each of these loads a library that nothing else does."""
    work = writerid.work
    names = [f"form.{kind}" for kind in ("pdf", "jpg", "avif", "jp2", "tif", "webp")]
    with Image.open(work / LETTER) as page:
        for name in names:
            page.convert("L").save(work / name, compression="tiff_lzw")
        cv2.imwrite(work / "deep.jp2", np.asarray(page.convert("RGB"), np.uint16) * 257)
    found = writerid.json("search", "known", *names, "deep.jp2")
    assert [one["candidates"][0]["writer"] for one in found] == [WRITER] * (len(names) + 1)
    # Nothing here can write HEIC, and this one holds a pattern: it is decoded, and then refused.
    shutil.copy(ROOT / "tests/scans/files/sideways.heic", work)
    assert "No handwriting was found" in writerid("search", "known", "sideways.heic", status=1)


def read_labels(writerid: Installation) -> None:
    book = openpyxl.Workbook()
    book.active.append(["file", "writer"])
    book.active.append([LETTER, "Søren"])
    book.save(writerid.work / "labels.xlsx")
    (writerid.work / "labels.csv").write_text(f"file,writer\n{LETTER},Søren\n", encoding="cp1252")
    for labels in ("labels.xlsx", "labels.csv"):
        assert "Søren" in writerid("enrol", "known", "--labels", labels, "--dry-run")


def check_the_notices(writerid: Installation) -> None:
    if writerid.is_app:
        text = (writerid.programs / "THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8").lower()
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        for requirement in project["dependencies"]:
            name = re.match(r"[\w-]+", requirement)[0].lower().replace("-", "[-_]")
            assert re.search(rf"^  {name} \d", text, re.MULTILINE), f"no notice for {requirement}"


def search_in_the_window(writerid: Installation) -> None:
    def searches() -> int:
        return writerid("journal", "known").count("Searched")

    if writerid.is_app:
        writerid("--self-check")
    compiled = {path: path.stat().st_mtime for path in writerid.kernels.rglob("*.nbc")}
    before, deadline = searches(), time.monotonic() + WINDOW_SECONDS
    command, log = [writerid.programs / "writerid-gui", "known", LETTER], writerid.work / "log"
    with log.open("w") as out, subprocess.Popen(command, stderr=out, **writerid.options) as window:
        try:
            # The window decodes in a child process, so its search also shows that one can start.
            while searches() == before:
                assert window.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(2)
        finally:
            window.kill()
    assert "Traceback" not in log.read_text(), log.read_text()
    assert compiled and all(path.stat().st_mtime == made for path, made in compiled.items())


STEPS = (
    enrol_and_search,
    compare_group_and_find,
    report_and_validate,
    chart,
    signatures_entries_and_exemplars,
    read_every_form,
    read_labels,
    search_in_the_window,
    check_the_notices,
)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        installation = Installation(Path(sys.argv[1]).resolve(), Path(scratch))
        for step in STEPS:
            step(installation)
            print("Proved:", step.__name__.replace("_", " "), flush=True)
