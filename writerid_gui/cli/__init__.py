"""The command line. Each command's module is imported only when it runs, for a quick start."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from writerid_gui.cli.arguments import parse
from writerid_gui.cli.guard import guarded
from writerid_gui.cli.messages import complain, tell
from writerid_gui.errors import CancelledError, WriterIdError

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may be beyond the terminal's encoding
    arguments = parse(argv)
    try:
        with guarded(arguments):
            status: int = import_module(f"{__name__}.{arguments.module}").run(arguments)
        sys.stdout.flush()
    except (CancelledError, KeyboardInterrupt):
        tell("Stopped. What was finished has been kept.")
        return _INTERRUPTED
    except WriterIdError as error:
        complain(str(error))
        return 1
    except BrokenPipeError:  # as in `writerid search ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
