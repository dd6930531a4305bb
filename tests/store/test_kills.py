import shutil
import subprocess
import sys

from tests.store.kills import WORK, kill_repeatedly
from writerid_gui.store.case_file import CaseFile

DYING_AS_THE_PDF_APPEARS = """
import os, sys
from writerid_gui.cli import main
sys.addaudithook(lambda event, _: event == "open" and os.path.exists("r.pdf") and os._exit(9))
main(sys.argv[1:])
"""


def test_a_kill_loses_nothing_that_was_acknowledged(tmp_path):
    assert kill_repeatedly(tmp_path, times=len(WORK)).total() == len(WORK)


def test_an_issued_pdf_is_in_its_case_from_the_moment_it_appears(demo_folder, questioned, tmp_path):
    shutil.copytree(demo_folder, tmp_path / "writers")
    words = [
        "report",
        "writers",
        questioned["letter"][0],
        "-o",
        "r.pdf",
        "--save-case",
        "a.widcase",
    ]
    command = [sys.executable, "-c", DYING_AS_THE_PDF_APPEARS, *words, "--issue", "--examiner=A"]
    assert subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL).returncode == 9
    with CaseFile.open(tmp_path / "a.widcase") as case_file:
        assert case_file.issued(0)[0] == (tmp_path / "r.pdf").read_bytes()
