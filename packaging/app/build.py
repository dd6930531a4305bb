"""Builds the self-contained app in dist/, for the system that this runs on."""

import compileall
import shutil
import subprocess
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

from notices import notices

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
APP = ROOT / "dist" / "writerid"
# Only these: stripping can break a library whose wheel has patched its search path.
WITH_SYMBOLS = ("libpython*", "python3*/lib-dynload/*", "llvmlite/binding/*.so", "typst/*.so")


def main() -> None:
    pyinstaller = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
    subprocess.run([*pyinstaller, HERE / "writerid.spec"], check=True, cwd=ROOT)
    # Checked by hash, so that copying the folder does not make the bytecode stale.
    compileall.compile_dir(
        APP / "_internal" / "writerid_gui",
        quiet=1,
        stripdir=APP,
        invalidation_mode=PycInvalidationMode.CHECKED_HASH,
    )
    listing = APP / "THIRD-PARTY-NOTICES.txt"
    listing.write_text(notices(APP), encoding="utf-8")
    if sys.platform == "linux":
        libraries = [path for pattern in WITH_SYMBOLS for path in APP.glob(f"_internal/{pattern}")]
        subprocess.run(["strip", *libraries], check=True)
        shutil.copytree(HERE / "linux", APP, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources" / "icon.png", APP / "writerid.png")
    elif sys.platform == "darwin":
        shutil.copy(listing, APP.parent)  # beside the bundle, whose signature covers its contents
    size = sum(path.lstat().st_size for path in APP.rglob("*"))
    print(f"Built {APP} ({size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
