"""The window: a thin front over `workflows`."""

import sys
from collections.abc import Sequence
from pathlib import Path


def main(argv: Sequence[str] | None = None) -> int:
    """Open the window on `[COLLECTION [FILE...]]`, a case file, or `--demo`."""
    # Imported here because the decoder's child process imports this module too.
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from writerid_gui.gui.shell.responsiveness import stay_responsive
    from writerid_gui.gui.shell.window import Window

    arguments = list(sys.argv[1:] if argv is None else argv)
    app = QApplication.instance() or QApplication(["writerid"])
    stay_responsive(app)
    window = Window()
    window.show()
    QTimer.singleShot(0, window, window.load)
    if arguments == ["--demo"]:
        window.with_bench(lambda bench: bench.opener.open_demo(search=True))
    elif arguments:
        window.open_path(Path(arguments[0]), tuple(map(Path, arguments[1:])))
    return app.exec()
