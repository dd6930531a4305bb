# PyInstaller's recipe. Run it through build.py.
import sys
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
ICON = str(ROOT / "resources" / "icon.png") if sys.platform != "linux" else None

UNUSED_MODULES = [
    "PIL.ImageQt", "PIL.ImageTk", "PySide6.QtDBus", "PySide6.QtNetwork",
    "pkg_resources", "readline", "setuptools", "tkinter",
    "scipy.integrate", "scipy.interpolate", "scipy.ndimage", "scipy.signal", "scipy.stats",
    "pyqtgraph.examples",
    # Development tools, which optional imports would otherwise draw in.
    "_pytest", "hypothesis", "mypy", "pydantic", "pytest", "skimage",
]
UNUSED_FILES = [
    "*/Qt/translations/*", "PySide6/translations/*", "cv2/data/*", "opengl32sw.dll",
    "*/egldeviceintegrations/*", "*/plugins/generic/*", "libQt6EglFS*", "libQt6EglFs*",
    "*qeglfs*", "*qlinuxfb*", "*qminimal*", "*qvkkhrdisplay*", "*qvnc*",
]

modules = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for file in (ROOT / "writerid_gui").rglob("*.py")
]
analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,  # commands are imported by name
    datas=[(str(ROOT / "resources"), "writerid_resources")],
    excludes=[*UNUSED_MODULES, "writerid_resources"],
    # As source, because numba keys its cache by the file that a kernel is in.
    module_collection_mode={"writerid_gui": "py"},
    # As files, so that the two programs share one copy.
    noarchive=True,
)


def used(entries):
    return [entry for entry in entries if not any(map(Path(entry[0]).match, UNUSED_FILES))]


archive = PYZ(analysis.pure)
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in (("writerid", True), ("writerid-gui", False))
]
folder = COLLECT(*programs, used(analysis.binaries), used(analysis.datas), name="writerid")
if sys.platform == "darwin":
    BUNDLE(
        folder, name="writerid.app", icon=ICON, info_plist={"CFBundleExecutable": "writerid-gui"}
    )
