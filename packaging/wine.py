"""Runs writerid as a Windows program on x86-64 Linux, under Wine.

    python3 packaging/wine.py                  the tests, then the app
    python3 packaging/wine.py test [ARGS]      pytest, with the window under Xvfb
    python3 packaging/wine.py app              builds the Windows app and proves it
    python3 packaging/wine.py python ARGS      Windows Python, as in `python -m writerid_gui demo`

Everything lives in build/wine, or in the folder that WRITERID_WINE names. The first run downloads
Windows Python with micromamba and the Windows wheels with pip.
"""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import BinaryIO

from start import WARM_UP
from system import provide_programs

ROOT = Path(__file__).resolve().parents[1]
FOLDER = Path(os.environ.get("WRITERID_WINE") or ROOT / "build" / "wine").resolve()
PYTHON = FOLDER / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
TREE = FOLDER / "writerid"
STAND_INS = FOLDER / "drive" / "drive_c" / "windows" / "system32"

VERSION = "3.12"
MINGW = "x86_64-w64-mingw32-"
PROGRAMS = {
    "wine": ["wine", "wine64"],
    "xvfb-run": ["xvfb", "xauth"],
    f"{MINGW}ld": ["binutils-mingw-w64-x86-64"],
}
TOOLS = ["hypothesis", "pytest", "pytest-qt", "pyinstaller"]
# pip would judge "only on Windows" by the machine that it runs on.
ONLY_ON_WINDOWS = ["colorama", "pefile", "pywin32-ctypes"]
# Python falls back from each of these by itself. Wine 8 aborts inside them.
START_UP = "import sys, _winapi; sys.modules['_wmi'] = None; vars(_winapi).pop('CopyFile2', 0)\n"
ENVIRONMENT = {
    "WINEPREFIX": str(FOLDER / "drive"),
    "WINEDEBUG": "-all",
    "WINEPATH": f"Z:{PYTHON}/Library/bin",
    # Microsoft's own C runtime, and no offer to install Mono or Gecko.
    "WINEDLLOVERRIDES": "ucrtbase,mscms=n,b;mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d",
    "LANG": "C.UTF-8",
}


def wine(*words: object, out: BinaryIO = sys.stdout.buffer, **variables: str) -> int:
    environment = os.environ | ENVIRONMENT | variables
    # This starts Wine's services too, which must not inherit the pipe below.
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, check=True, **nowhere)
    # Through pipes, since Windows Python cannot use the handles that Wine makes of Linux files.
    with subprocess.Popen(
        ["wine", *map(str, words)],
        cwd=TREE,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as program:
        while output := program.stdout.read1():
            out.write(output)
            out.flush()
    return program.returncode


def must(*words: object) -> None:
    if status := wine(*words):
        raise subprocess.CalledProcessError(status, words)


def copy_sources() -> None:
    """The files as they are now, uncommitted changes included. Compiled kernels are kept."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    wanted = {TREE / name: ROOT / name for name in names if (ROOT / name).is_file()}
    for folder in ("writerid_gui", "resources", "tests"):
        for old in (TREE / folder).rglob("*"):
            if old.is_file() and old not in wanted and old.parent.name != "__pycache__":
                old.unlink()
    for copy, source in wanted.items():
        if not copy.exists() or copy.read_bytes() != source.read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)


def fetch(folder: Path, package: str) -> None:
    create = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64", "-cconda-forge"]
    subprocess.run([*create, "--prefix", folder, package], check=True)


def install() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted, stamp = [*project["dependencies"], *TOOLS, *ONLY_ON_WINDOWS], FOLDER / "installed"
    if stamp.exists() and stamp.read_text() == repr(wanted):
        return
    if not PYTHON.exists():
        fetch(PYTHON, f"python={VERSION}")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-compile"]
    windows = ["--platform=win_amd64", f"--python-version={VERSION}", "--only-binary=:all:"]
    subprocess.run([*pip, *windows, "--target", PACKAGES, *wanted, "pip", "setuptools"], check=True)
    (PACKAGES / "wine.pth").write_text(START_UP)
    offline = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation"]
    offline.append("--no-warn-script-location")
    must(PYTHON / "python.exe", "-m", "pip", "install", *offline, "--editable", ".")
    supply_windows_libraries()
    stamp.write_text(repr(wanted))


def supply_windows_libraries() -> None:
    """Parts of Windows 10 that Wine 8 lacks. They go in its system folder, never in the app."""
    if not (FOLDER / "icu").exists():
        fetch(FOLDER / "icu", "icu")
    (icu,) = FOLDER.glob("icu/Library/bin/icuuc[0-9]*.dll")
    release = icu.stem.removeprefix("icuuc")
    for library in (icu, icu.with_stem(f"icudt{release}"), PYTHON / "ucrtbase.dll"):
        shutil.copy(library, STAND_INS)
    core = (PACKAGES / "PySide6" / "Qt6Core.dll").read_bytes()
    converters = {name.decode() for name in re.findall(rb"(?i)ucnv_\w+", core)}
    build_library("icuuc", {name: f"{icu.stem}.{name}_{release}" for name in converters})
    build_library("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    # Qt asks for the screen's colour profile, and does without one.
    colour = "OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile"
    build_library("mscms", dict.fromkeys(colour.split(), "fail"))


def build_library(name: str, exports: dict[str, str]) -> None:
    """Each export is another library's function, or `fail`, which returns 0."""
    with tempfile.TemporaryDirectory() as scratch:
        lines = "".join(f"{export}={meaning}\n" for export, meaning in exports.items())
        Path(scratch, "exports.def").write_text(f"EXPORTS\n{lines}")
        Path(scratch, "fail.s").write_text(".global fail\nfail:\n movl $0, %eax\n ret\n")
        library = STAND_INS / f"{name}.dll"
        for command in (
            [f"{MINGW}as", "fail.s", "-o", "fail.o"],
            [f"{MINGW}ld", "--dll", "--entry=0", "fail.o", "exports.def", "-o", library],
        ):
            subprocess.run(command, check=True, cwd=scratch)


def python(*words: str) -> int:
    return wine(PYTHON / "python.exe", *words)


def test(*words: str) -> int:
    shared = os.environ.get("WRITERID_SHARED")
    scans = {"WRITERID_SHARED": f"Z:{Path(shared).resolve()}"} if shared else {}
    pytest = partial(wine, PYTHON / "python.exe", "-m", "pytest", **scans)
    # Real windows, not offscreen ones. Wine passes on Qt's variables only under this prefix.
    on_screen = partial(pytest, WINEQT_QPA_PLATFORM="windows")
    if words:
        return on_screen(*words)
    # The window's tests take half of the time, so they run beside the rest.
    must(PYTHON / "python.exe", "-c", WARM_UP)
    with ThreadPoolExecutor() as pool:
        windows = pool.submit(on_screen, "tests/gui", out=(held := io.BytesIO()))
        status = pytest("--ignore=tests/gui")
    sys.stdout.buffer.write(held.getvalue())
    return status or windows.result()


def app() -> int:
    return python("packaging/app/build.py")


def main(words: list[str]) -> int:
    commands = {command.__name__: command for command in (test, app, python)}
    if words and words[0] not in commands:
        sys.exit(__doc__)
    if not provide_programs(PROGRAMS):
        sys.exit("Then run this command again.")
    if not (PYTHON.exists() or shutil.which("micromamba")):
        sys.exit("Install micromamba, which fetches Windows Python. Then run this command again.")
    if not os.environ.get("DISPLAY"):
        screen = "--server-args=-screen 0 1920x1080x24"
        return subprocess.call(["xvfb-run", "-a", screen, sys.executable, __file__, *words])
    try:
        copy_sources()
        install()
        return commands[words[0]](*words[1:]) if words else test() or app()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Failed at: {' '.join(map(str, error.cmd))}\nThe cause is above.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
