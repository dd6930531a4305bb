"""Sets writerid up in .venv, from nothing but Python, and then starts something."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

if not (3, 11) <= sys.version_info < (3, 15):
    sys.exit(f"writerid needs Python 3.11 to 3.14; this is {sys.version.split()[0]}.")

from system import provide_app_tools, provide_qt_libraries, provide_venv

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
AGAIN = "Then run this command again."
WARM_UP = "from writerid_gui.engine.methods import warm_up; warm_up()"


def install(extra: str = "") -> None:
    """Installs the project, unless this very pyproject.toml has been installed already."""
    wanted = str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not provide_venv():
        sys.exit(AGAIN)
    print(f"Installing writerid in {VENV}. This takes a few minutes, once.", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    project = f".[{extra}]" if extra else "."
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "--editable", project],
        check=True,
        cwd=ROOT,
        stdout=sys.stderr,
    )
    print("Compiling the matcher for this processor...", file=sys.stderr)
    subprocess.run([PYTHON, "-c", WARM_UP], check=True)
    stamp.write_bytes(wanted)


def demo() -> int:
    environment = dict(os.environ)
    if not provide_qt_libraries():
        print("Until then, the demo runs in the terminal.", file=sys.stderr)
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
            environment.pop(name, None)
    install()
    return subprocess.call([PYTHON.with_stem("writerid"), "demo"], env=environment)


def setup() -> int:
    if not provide_qt_libraries():
        sys.exit(AGAIN)
    install("test")
    return 0


def test() -> int:
    setup()
    return subprocess.call([PYTHON, "-m", "pytest"], cwd=ROOT)


def app() -> int:
    if not all([provide_qt_libraries(), provide_app_tools()]):
        sys.exit(AGAIN)
    install("app")
    return subprocess.call([PYTHON, ROOT / "packaging" / "app" / "build.py"])


def main() -> int:
    commands = {command.__name__: command for command in (demo, test, setup, app)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "command",
        nargs="?",
        default="demo",
        choices=commands,
        help="open the demo (the default), run the tests, only set up, or build the app in dist/",
    )
    try:
        return commands[parser.parse_args().command]()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed at: {' '.join(map(str, error.cmd))}\nThe cause is above.")


if __name__ == "__main__":
    sys.exit(main())
