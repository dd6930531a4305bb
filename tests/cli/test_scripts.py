"""A script that is started from a terminal inherits it, and nobody is there to answer."""

import sys


def test_issuing_never_waits_for_an_answer(writerid, writers, letter, monkeypatch):
    class Terminal:
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Terminal())  # any reading of it raises
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    ran = writerid(
        *("report", writers, letter, "-o", "r.pdf", "--annexes", "none"),
        *("--issue", "--examiner", "Examiner A", "--save-case", "r.widcase"),
    )
    assert ran.status == 0 and "names no laboratory" in ran.err, ran.err
