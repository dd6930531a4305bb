"""writerid gui"""

import os
import sys
from argparse import Namespace

from writerid_gui.errors import WriterIdError


def run(arguments: Namespace) -> int:
    return open_window([word for word in (arguments.collection, arguments.file) if word])


def has_display() -> bool:
    names = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def open_window(argv: list[str]) -> int:
    if not has_display():  # Qt would abort
        raise WriterIdError(
            "The window needs a display. writerid --help lists the commands that do not."
        )
    try:
        from writerid_gui.gui import main

        return main(argv)
    except ImportError as error:
        raise WriterIdError(f"The window cannot start without Qt's libraries: {error}") from error
