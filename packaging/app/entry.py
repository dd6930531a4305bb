"""Starts both of the app's programs: the command line, and the window without a console."""

import multiprocessing
import os
import sys
from pathlib import Path

import platformdirs

if __name__ == "__main__":
    multiprocessing.freeze_support()  # the decoder's child process starts here too
    # The app's own folder may be read-only, or signed.
    cache = platformdirs.user_cache_path("writerid", appauthor=False)
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache))
    if sys.platform == "linux":
        # A PDF viewer that the window starts must not load the app's copies of system libraries.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if Path(sys.executable).stem == "writerid-gui":
        from writerid_gui.gui import main
    else:
        from writerid_gui.cli import main
    sys.exit(main())
