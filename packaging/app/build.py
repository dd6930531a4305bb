"""Builds the self-contained app in dist/, for the system that this runs on, and proves it."""

import compileall
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

from notices import notices

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
APP = ROOT / "dist" / "writerid"
BLOCK = 4096  # what a disk rounds each file up to


def build() -> None:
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
    modules = set((ROOT / "build" / "writerid" / "packages").read_text().split())
    modules |= {path.name for path in (APP / "_internal").iterdir()}  # those kept as source
    listing.write_text(notices(APP, modules), encoding="utf-8")
    for name in ("LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, APP / f"{name}.txt")
    if sys.platform == "linux":
        shutil.copytree(HERE / "linux", APP, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources" / "icon.png", APP / "writerid.png")
    elif sys.platform == "darwin":
        for text in APP.glob("*.txt"):  # beside the bundle, whose signature covers its contents
            shutil.copy(text, APP.parent)


def report_size() -> None:
    sizes = [path.lstat().st_size for path in APP.rglob("*")]
    on_disk = sum(BLOCK * max(1, math.ceil(size / BLOCK)) for size in sizes)
    print(f"Built {APP}: {sum(sizes) / 1e6:.0f} MB of files, {on_disk / 1e6:.0f} MB on disk")
    sys.stdout.flush()


def prove() -> None:
    command = [sys.executable, HERE / "prove.py", APP]
    if sys.platform == "linux" and shutil.which("xvfb-run"):
        command = ["xvfb-run", "--auto-servernum", *command]
    elif sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if subprocess.call(command):
        sys.exit("The app failed its proof. The cause is above.")


if __name__ == "__main__":
    build()
    report_size()
    prove()
