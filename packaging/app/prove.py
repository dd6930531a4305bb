"""Works a case with installed programs, away from the checkout and with no Python on the path.

    python packaging/app/prove.py FOLDER    where writerid and writerid-gui are

The window needs a display.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DEMO = Path(__file__).resolve().parents[2] / "resources" / "demo"
LETTER = "scans/questioned/synthetic-letter.png"
KEPT_VARIABLES = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "USERNAME")
WINDOW_SECONDS = 240


def prove(programs: Path, work: Path) -> None:
    shutil.copytree(DEMO, work / "scans")
    (work / "scans" / "known" / "Writer 07").rename(work / "scans" / "known" / "Ωμέγα")
    kernels = work / "kernels"
    environment = {k: v for k, v in os.environ.items() if k in KEPT_VARIABLES or "WINE" in k}
    environment |= {"PATH": "", "HOME": str(work), "WRITERID_HOME": str(work / "home")}
    environment["NUMBA_CACHE_DIR"] = str(kernels)
    options = {"cwd": work, "env": environment, "stdin": subprocess.DEVNULL}

    def writerid(*words: str) -> str:
        print("writerid", *words, flush=True)
        return subprocess.check_output([programs / "writerid", *words], **options).decode()

    def searches() -> int:
        journal = subprocess.check_output([programs / "writerid", "journal", "known"], **options)
        return journal.count(b"Searched")

    writerid("enrol", "known", "scans/known")
    assert "Ωμέγα" in writerid("list", "known")
    found = json.loads(writerid("search", "known", "scans/questioned/*letter.png", "--json"))
    assert found["candidates"][0]["writer"] == "Ωμέγα"
    issuing = "--save-case", "a.widcase", "--issue", "--examiner", "Examiner A"
    writerid("report", "known", LETTER, "-o", "report.pdf", *issuing)
    assert (work / "report.pdf").read_bytes().startswith(b"%PDF-")
    writerid("verify", "a.widcase")
    writerid("evaluate", "known", "--pdf", "validation.pdf")
    assert '"hits"' in writerid("find", LETTER, "--region", "300,300,300,120", "--json")
    _read_every_form(work, writerid)

    compiled = {path: path.stat().st_mtime for path in kernels.rglob("*.nbc")}
    before, deadline = searches(), time.monotonic() + WINDOW_SECONDS
    with subprocess.Popen([programs / "writerid-gui", "known", LETTER], **options) as window:
        try:
            # The window decodes in a child process, so its search also shows that one can start.
            while searches() == before:
                assert window.poll() is None and time.monotonic() < deadline, "no search was made"
                time.sleep(2)
        finally:
            window.kill()
    assert compiled and all(path.stat().st_mtime == made for path, made in compiled.items())


def _read_every_form(work: Path, writerid) -> None:
    """Each of these loads a library that nothing else does."""
    import openpyxl
    from PIL import Image

    names = ["form.pdf", "form.jpg", "form.avif", "form.jp2"]
    with Image.open(work / LETTER) as page:
        for name in names:
            page.convert("L").save(work / name)
    assert writerid("search", "known", *names, "--json").count('"candidates"') == len(names)
    book = openpyxl.Workbook()
    book.active.append(["file", "writer"])
    book.active.append([LETTER, "Søren"])
    book.save(work / "labels.xlsx")
    (work / "labels.csv").write_text(f"file,writer\n{LETTER},Søren\n", encoding="cp1252")
    for labels in ("labels.xlsx", "labels.csv"):
        assert "Søren" in writerid("enrol", "known", "--labels", labels, "--dry-run")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        prove(Path(sys.argv[1]).resolve(), Path(scratch))
    print("Proved: enrolled, searched, issued and verified a report, and searched in the window.")
