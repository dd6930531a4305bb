import ctypes
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Timer

import numpy as np
import pytest

from tests.scans.pages import jbig2_pdf, page, pdf, saved
from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans import isolation, limits
from writerid_gui.scans.decoding import decoder_for

GOOD = saved(page().resize((1500, 1000)).convert("RGB"), "PNG", dpi=(300, 300))
SMALL = saved(page(), "PNG")


def freeze(process):
    if sys.platform == "win32":
        assert ctypes.windll.ntdll.NtSuspendProcess(ctypes.c_void_p(process.sentinel)) == 0
    else:
        os.kill(process.pid, signal.SIGSTOP)


@pytest.fixture
def children(monkeypatch):
    started = []

    class Recorded(isolation._Child):
        def __init__(self):
            super().__init__()
            started.append(self)

    monkeypatch.setattr(isolation, "_Child", Recorded)
    yield started
    for child in started:
        child.stop()


@pytest.fixture
def decoder(children):
    return isolation.IsolatedDecoder()


def test_answers_are_those_of_this_process(decoder):
    files = [GOOD, pdf(page(1), pages=2), SMALL, jbig2_pdf(6)] * 2
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(decoder.decode, files, [1] * len(files))
    for data, answer in zip(files, answers, strict=True):
        expected = decoder_for(data).decode(data, 1)
        assert np.array_equal(answer.pixels, expected.pixels)
        assert (answer.dpi, answer.is_symbol_coded) == (expected.dpi, expected.is_symbol_coded)
    assert decoder.count_pages(files[1]) == 2
    with pytest.raises(UnreadableFileError, match="truncated"):
        decoder.decode(GOOD[:999], 1)


def test_a_crash_costs_only_that_file(decoder, children):
    decoder.count_pages(SMALL)
    freeze(children[0].process)
    Timer(0.2, children[0].process.kill).start()
    with pytest.raises(UnreadableFileError, match="crashed"):
        decoder.decode(SMALL, 1)
    assert decoder.decode(GOOD, 1).dpi == 300


def test_a_hang_is_cut_short(decoder, children, monkeypatch):
    decoder.count_pages(SMALL)
    freeze(children[0].process)
    with monkeypatch.context() as patch, pytest.raises(UnreadableFileError, match="stopped after"):
        patch.setattr(limits, "MAX_SECONDS", 0.2)
        decoder.decode(SMALL, 1)
    assert not children[0].process.is_alive()
    assert decoder.decode(GOOD, 1).dpi == 300


def test_a_child_that_died_while_idle_is_not_blamed_on_the_next_file(decoder, children):
    children[0].stop()
    assert decoder.count_pages(GOOD) == 1
