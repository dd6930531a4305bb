"""Lets the app do without the parts of its libraries that are imported but never called.

Importing one function of SciPy, scikit-image or pyqtgraph imports much of the rest. In the app an
empty module answers for each such part. reached.py fails if writerid itself imports from one.
"""

import sys
from fnmatch import fnmatchcase
from importlib.machinery import ModuleSpec
from types import ModuleType

LEFT_OUT = ("scipy.*", "skimage.*", "numpy.f2py", "PySide6.QtOpenGL*")
KEPT = (
    *("scipy._*", "scipy.version", "scipy.ndimage*"),
    *("scipy.spatial", "scipy.spatial._kdtree", "scipy.spatial._ckdtree"),
    *("scipy.optimize", "scipy.optimize._isotonic", "scipy.optimize._pava_pybind"),
    "scipy.optimize._optimize",
    *("skimage._*", "skimage.util*", "skimage.morphology", "skimage.morphology._skeletonize*"),
)
# numba asks whether these can be imported, and calls into them if so.
ABSENT = ("scipy.linalg.cython_*",)


def matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


class Unusable:
    """Can be imported and subclassed, but not called."""

    def __new__(cls, *args, **options):
        raise NotImplementedError(f"The app was built without {cls.__module__}.{cls.__name__}.")


class EmptyModule(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (Unusable,), {"__module__": self.__name__})


class _Importer:
    def find_spec(self, name: str, *_) -> ModuleSpec | None:
        if matches(name, LEFT_OUT) and not matches(name, KEPT + ABSENT):
            return ModuleSpec(name, self, is_package=True)
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return EmptyModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def install() -> None:
    sys.meta_path.insert(0, _Importer())
