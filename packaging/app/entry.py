"""Starts both of the app's programs: the command line, and the window without a console."""

import multiprocessing
import os
import sys
from pathlib import Path

import platformdirs

if __name__ == "__main__":
    multiprocessing.freeze_support()  # the decoder's child process starts here too
    # The app's own folder may be read-only, or signed.
    cache = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("writerid", False)
    build = Path(sys._MEIPASS, "build-id").read_text()
    os.environ["NUMBA_CACHE_DIR"] = str(Path(cache, build))
    os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = (
        "kernel_cache.SharedByBothPrograms,writerid_gui.compiled.BesideTheCode"
    )
    qt = Path(sys._MEIPASS, "PySide6", "" if sys.platform == "win32" else "Qt")
    os.environ["QT_PLUGIN_PATH"] = str(qt / "plugins")
    if sys.platform == "linux":
        # A PDF viewer that the window starts must not load the app's copies of system libraries.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if Path(sys.executable).stem == "writerid-gui":
        from writerid_gui.gui import main
    elif sys.argv[1:] == ["--self-check"]:
        from self_check import main
    else:
        from writerid_gui.cli import main
    sys.exit(main())
