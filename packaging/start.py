"""Sets writerid up in .venv, from nothing but Python, and then starts something."""

import argparse
import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

if not (3, 11) <= sys.version_info < (3, 15):
    sys.exit(f"writerid needs Python 3.11 to 3.14; this is {sys.version.split()[0]}.")

from system import provide_app_tools, provide_qt_libraries, provide_venv, why_no_wheels

ROOT = Path(__file__).resolve().parents[1]
VENV, OLDEST_VENV = ROOT / ".venv", ROOT / "build" / "oldest"
IN_A_VENV = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
PYTHON = VENV / IN_A_VENV
AGAIN = "Then run this command again."
WARM_UP = "from writerid_gui.engine.methods import warm_up; warm_up()"


def install(extra: str = "", venv: Path = VENV, pins: Sequence[str] = ()) -> None:
    """Installs the project, unless this very pyproject.toml has been installed already."""
    wanted = str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    python, stamp = venv / IN_A_VENV, venv / f"installed-{extra}"
    if python.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not provide_venv():
        sys.exit(AGAIN)
    print(f"Installing writerid in {venv}. This takes a few minutes, once.", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    project = f".[{extra}]" if extra else "."
    # Without a wheel, pip would try to build LLVM or Qt, and fail obscurely after a long wait.
    pip = [python, "-m", "pip", "install", "--only-binary=:all:", "--editable", project, *pins]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            "pip could not install the libraries. If it found no matching distribution, either "
            "the package index cannot be reached, or the library that it names above has no wheel "
            f"for Python {sys.version.split()[0]} on {sysconfig.get_platform()}."
        )
    print("Compiling the matcher for this processor...", file=sys.stderr)
    subprocess.run([python, "-c", WARM_UP], check=True)
    stamp.write_bytes(wanted)


def lower_bounds() -> list[str]:
    """Each library, pinned to the oldest version that pyproject.toml allows."""
    import tomllib  # an older Python must get as far as being told so

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [requirement.replace(">=", "==") for requirement in project["dependencies"]]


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


def oldest() -> int:
    if not provide_qt_libraries():
        sys.exit(AGAIN)
    os.environ["NUMBA_CACHE_DIR"] = str(OLDEST_VENV / "kernels")  # .venv's numba keeps its own
    install("test", OLDEST_VENV, lower_bounds())
    return subprocess.call([OLDEST_VENV / IN_A_VENV, "-m", "pytest"], cwd=ROOT)


def app() -> int:
    if not all([provide_qt_libraries(), provide_app_tools()]):
        sys.exit(AGAIN)
    install("app")
    return subprocess.call([PYTHON, ROOT / "packaging" / "app" / "build.py"])


def main() -> int:
    commands = {command.__name__: command for command in (demo, test, oldest, setup, app)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "command",
        nargs="?",
        default="demo",
        choices=commands,
        help="open the demo (the default), run the tests, run them on the oldest libraries "
        "allowed, only set up, or build the app in dist/",
    )
    command = commands[parser.parse_args().command]
    if cause := why_no_wheels():
        sys.exit(cause)
    try:
        return command()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed at: {' '.join(map(str, error.cmd))}\nThe cause is above.")


if __name__ == "__main__":
    sys.exit(main())
