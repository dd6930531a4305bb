"""What the system itself must provide, since pip cannot."""

import ctypes.util
import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig

# Each library with its package on Debian and on Arch. RPM systems install by library name.
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libbrotlidec.so.1": ("libbrotli1", "brotli"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}


# The oldest systems for which every library has a wheel. PySide6 sets each of them.
OLDEST_GLIBC = {"linux-x86_64": "2.34", "linux-aarch64": "2.39"}
OLDEST_MACOS = "14.0"
OLDEST_WINDOWS = "10.0.17763"  # version 1809


def why_no_wheels() -> str:
    """What keeps the libraries from being installed here, or nothing if they can be."""
    built_for = sysconfig.get_platform()
    if sys.maxsize < 2**32:
        return "writerid needs a 64-bit Python, and this one is 32-bit."
    if built_for.startswith("macosx"):
        return _if_older("macOS", platform.mac_ver()[0], OLDEST_MACOS)
    if built_for == "win-amd64":
        return _if_older("Windows", platform.win32_ver()[1], OLDEST_WINDOWS)
    if built_for == "win-arm64":
        return "Typst has no wheel for Windows on Arm. Use the Python for x86-64, which runs there."
    if built_for not in OLDEST_GLIBC:
        return f"writerid's libraries have no wheels for {built_for}."
    library, version = platform.libc_ver()
    if library != "glibc":
        return "writerid's libraries need a Linux with glibc. Alpine and its like have musl."
    return _if_older("glibc", version, OLDEST_GLIBC[built_for])


def _if_older(name: str, version: str, oldest: str) -> str:
    found, needed = ([int(part) for part in one.split(".")] for one in (version, oldest))
    if found >= needed:
        return ""
    return f"writerid's libraries have wheels for {name} {oldest} or later, and this is {version}."


def provide_venv() -> bool:
    """Debian and Ubuntu package the module that puts pip in an environment separately."""
    if importlib.util.find_spec("ensurepip"):
        return True
    package = f"python{sysconfig.get_python_version()}-venv"
    return _install("Python's venv module", _apt([package]))


def provide_app_tools() -> bool:
    """PyInstaller needs binutils, and a shared Python library, which Debian packages apart."""
    if not shutil.which("apt-get"):
        return True  # PyInstaller will name what it lacks
    missing = [] if shutil.which("objdump") else ["binutils"]
    python = f"python{sysconfig.get_python_version()}"
    if sys.base_prefix == "/usr" and not ctypes.util.find_library(python):
        missing.append(f"lib{python}")
    return not missing or _install("the tools that build the app", _apt(missing))


def provide_programs(packages_of: dict[str, list[str]]) -> bool:
    """From each program's name, with its packages on Debian."""
    missing = [program for program in packages_of if not shutil.which(program)]
    if missing and not shutil.which("apt-get"):
        print("These programs are needed:", *missing, file=sys.stderr)
        return False
    packages = [package for program in missing for package in packages_of[program]]
    return not missing or _install(", ".join(missing), _apt(packages))


def provide_qt_libraries() -> bool:
    if sys.platform != "linux":
        return True
    missing = [library for library in QT_LIBRARIES if not _loads(library)]
    if not missing:
        return True
    debian, arch = (sorted({QT_LIBRARIES[name][column] for name in missing}) for column in (0, 1))
    rpm = [f"{name}()(64bit)" for name in missing]
    managers = (
        _apt(debian),
        [["dnf", "install", "-y", *rpm]],
        [["zypper", "--non-interactive", "install", *rpm]],
        [["pacman", "-S", "--needed", "--noconfirm", *arch]],
    )
    for commands in managers:
        if shutil.which(commands[0][0]):
            return _install("Qt's system libraries", commands)
    print("The window needs these system libraries:", *missing, file=sys.stderr)
    return False


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _apt(packages: list[str]) -> list[list[str]]:
    return [
        ["apt-get", "update"],
        ["apt-get", "install", "-y", "--no-install-recommends", *packages],
    ]


def _install(what: str, commands: list[list[str]]) -> bool:
    """Runs the commands when root, and otherwise prints them."""
    if os.geteuid() != 0:
        line = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
        print(f"This system lacks {what}. To install:\n\n    {line}\n", file=sys.stderr)
        return False
    print(f"Installing {what}...", file=sys.stderr)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for command in commands:
        subprocess.run(command, check=True, env=quiet, stdout=sys.stderr)
    return True
