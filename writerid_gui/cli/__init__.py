"""The command line. Each command's module is imported only when it runs, for a quick start."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from writerid_gui.cli.arguments import parse
from writerid_gui.cli.guard import guarded
from writerid_gui.cli.messages import complain, tell
from writerid_gui.errors import CancelledError, WriterIdError

_INTERRUPTED = 130
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the locale's encoding cannot hold every name
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            return _run(argv)
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.filename or error.errno not in _CLOSED_PIPE:
            complain(str(error))
        for stream in (sys.__stdout__, sys.__stderr__):  # or Python complains again as it exits
            _abandon_if_stuck(stream)
        return 1


def _run(argv: Sequence[str] | None) -> int:
    if argv is None:  # or OpenBLAS's idle threads spin for a tenth of a second each
        os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    arguments = parse(argv)
    try:
        if "page" in arguments:  # the command reads scans
            from writerid_gui.scans import isolate

            isolate()  # its child starts up while the analysis is being imported
        with guarded(arguments):
            status: int = _imported(arguments.module, is_program=argv is None).run(arguments)
    except (CancelledError, KeyboardInterrupt):
        tell("Stopped. What was finished has been kept.")
        return _INTERRUPTED
    except WriterIdError as error:
        complain(str(error))
        return 1
    return status


def _imported(name: str, is_program: bool) -> ModuleType:
    """Imports make many objects and no garbage, so a program of its own does not search them."""
    if not is_program:
        return import_module(f"{__name__}.{name}")
    gc.disable()
    module = import_module(f"{__name__}.{name}")
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)  # nor as it exits: every file has been closed by then
    return module


def _abandon_if_stuck(stream: io.TextIOWrapper | None) -> None:
    if stream:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
