# PyInstaller's recipe. Run it through build.py.
import os
import sys
import uuid
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
ICON = str(ROOT / "resources" / "icon.png") if sys.platform != "linux" else None

UTF8 = [("X utf8", None, "OPTION")]  # file names are UTF-8 in any locale
UNUSED_MODULES = [
    "PIL.ImageQt", "PIL.ImageTk", "PIL._imagingft", "pyqtgraph.examples", "pyqtgraph.opengl",
    "PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest",
    "numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool",
    "pkg_resources", "pydoc_data", "readline", "setuptools", "ssl", "_ssl", "tkinter",
    "dbm", "imageio", "markdown_it", "networkx", "pygments", "tifffile", "typing_extensions",
    "_wmi",  # Python only asks it for Windows' version, which it can also find without
    # Development tools, which optional imports would otherwise draw in.
    "_pytest", "hypothesis", "mypy", "pydantic", "pytest",
    # Array libraries that SciPy would use if they were installed, as one is for training.
    "cupy", "dask", "jax", "torch",
]
UNUSED_FILES = [
    "*.pyx", "*.pxd", "*.h", "cv2/data/*", "opencv_videoio_ffmpeg*",
    "*/Qt/translations/*", "PySide6/translations/*", "opengl32sw.dll", "Qt6Network.dll",
    "*/plugins/imageformats/*qtiff*", "*/plugins/imageformats/*qwebp*", "*/plugins/generic/*",
    "*/egldeviceintegrations/*", "libQt6EglFS*", "libQt6EglFs*", "*qdirect2d*",
    "*qeglfs*", "*qlinuxfb*", "*qminimal*", "*qvkkhrdisplay*", "*qvnc*", "*qgtk3*",
    "pyqtgraph/icons/peegee/*",
    "ucrtbase.dll", "api-ms-win-*",  # part of Windows 10, which Qt needs anyway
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
    hiddenimports=[*modules, "kernel_cache"],  # commands are imported by name
    datas=[(str(ROOT / "resources"), "writerid_resources"), (str(build_id), ".")],
    excludes=[*UNUSED_MODULES, "writerid_resources"],
    # As source, because numba keys its cache by the file that a kernel is in.
    module_collection_mode={"writerid_gui": "py"},
    optimize=2,  # the libraries' docstrings are left out
)
# For the notices.
packages = {name.partition(".")[0] for name, _, _ in analysis.pure}
Path(workpath, "packages").write_text("\n".join(sorted(packages)))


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


# Qt's hook would load Qt in every command, and in every decoder. entry.py does its one other job.
scripts = [script for script in analysis.scripts if script[0] != "pyi_rth_pyside6"]
archive = PYZ(analysis.pure)
programs = [
    EXE(archive, scripts, UTF8, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in (("writerid", True), ("writerid-gui", False))
]
folder = COLLECT(*programs, used(analysis.binaries), used(analysis.datas), name="writerid")
if sys.platform == "darwin":
    BUNDLE(
        folder, name="writerid.app", icon=ICON, info_plist={"CFBundleExecutable": "writerid-gui"}
    )
