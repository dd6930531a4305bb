"""Builds the self-contained app in dist/, for the system that this runs on."""

import compileall
import shutil
import subprocess
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

from notices import notices
from slimming import slim

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
APP = ROOT / "dist" / "writerid"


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
    for name in ("LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, APP / f"{name}.txt")
    if sys.platform == "linux":
        slim(APP / "_internal")
        shutil.copytree(HERE / "linux", APP, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources" / "icon.png", APP / "writerid.png")
    elif sys.platform == "darwin":
        for text in APP.glob("*.txt"):  # beside the bundle, whose signature covers its contents
            shutil.copy(text, APP.parent)
    size = sum(path.lstat().st_size for path in APP.rglob("*"))
    print(f"Built {APP} ({size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
