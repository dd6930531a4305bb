"""The window: a thin front over `workflows`."""

import signal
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
    sys.excepthook = window.report_exception
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: QTimer.singleShot(0, window, window.close))
    window.show()
    QTimer.singleShot(0, window, window.load)
    if arguments == ["--demo"]:
        window.with_bench(lambda bench: bench.opener.open_demo(search=True))
    elif arguments:
        window.open_path(Path(arguments[0]), tuple(map(Path, arguments[1:])))
    return app.exec()
