# PyInstaller's recipe. Run it through build.py.
import json
import os
import subprocess
import sys
import uuid
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
ICON = str(ROOT / "resources" / "icon.png") if sys.platform != "linux" else None

REACHED = json.loads(subprocess.check_output([sys.executable, HERE / "reached.py"]))
UTF8 = [("X utf8", None, "OPTION")]  # file names are UTF-8 in any locale
UNUSED_MODULES = [
    "PIL.ImageQt", "PIL.ImageTk", "PySide6.QtDBus", "PySide6.QtNetwork",
    "pkg_resources", "readline", "setuptools", "tkinter",
    "dbm", "imageio", "networkx", "tifffile", "pyqtgraph.examples", "pyqtgraph.opengl",
    *REACHED["unused"],
    "_wmi",  # Python only asks it for Windows' version, which it can also find without
    # Development tools, which optional imports would otherwise draw in.
    "_pytest", "hypothesis", "mypy", "pydantic", "pytest",
]
UNUSED_FILES = [
    "*/Qt/translations/*", "PySide6/translations/*", "cv2/data/*", "opengl32sw.dll",
    "opencv_videoio_ffmpeg*", "*/plugins/imageformats/*qtiff*", "*/plugins/imageformats/*qwebp*", "*.pyx", "*.pxd", "*.h",
    "*/egldeviceintegrations/*", "*/plugins/generic/*", "libQt6EglFS*", "libQt6EglFs*",
    "*qeglfs*", "*qlinuxfb*", "*qminimal*", "*qvkkhrdisplay*", "*qvnc*", "*qgtk3*",
]

modules = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for file in (ROOT / "writerid_gui").rglob("*.py")
]
# Names the folder of compiled kernels, so that no build runs another's.
build_id = Path(workpath, "build-id")
build_id.write_text(uuid.uuid4().hex[:12])
analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT), str(HERE)],
    hiddenimports=[*modules, "kernel_cache", *REACHED["used"]],  # commands are imported by name
    datas=[(str(ROOT / "resources"), "writerid_resources"), (str(build_id), ".")],
    excludes=[*UNUSED_MODULES, "writerid_resources"],
    # As source, because numba keys its cache by the file that a kernel is in.
    module_collection_mode={"writerid_gui": "py"},
    # As files, so that the two programs share one copy.
    noarchive=True,
)


def used(entries):
    return [
        (name, source, kind)
        for name, source, kind in entries
        if not any(map(Path(name).match, UNUSED_FILES)) and not is_part_of_windows(Path(source))
    ]


def is_part_of_windows(file):
    """Every Windows has its own, apart from the compiler's runtime."""
    is_runtime = file.name.lower().startswith(("vcruntime", "msvcp"))
    return sys.platform == "win32" and file.is_relative_to(os.environ["SYSTEMROOT"]) and not is_runtime


archive = PYZ(analysis.pure)
programs = [
    EXE(archive, analysis.scripts, UTF8, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in (("writerid", True), ("writerid-gui", False))
]
folder = COLLECT(*programs, used(analysis.binaries), used(analysis.datas), name="writerid")
if sys.platform == "darwin":
    BUNDLE(
        folder, name="writerid.app", icon=ICON, info_plist={"CFBundleExecutable": "writerid-gui"}
    )
