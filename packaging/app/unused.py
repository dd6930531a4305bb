"""Prints the parts of SciPy and scikit-image that no import in writerid reaches."""

import ast
import importlib
import pkgutil
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "writerid_gui"
LIBRARIES = ("scipy", "skimage")
NEEDED_BY_NUMBA = "scipy.linalg"

if __name__ == "__main__":
    importlib.import_module(NEEDED_BY_NUMBA)
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            if is_import and (line := ast.unparse(node)).split()[1].startswith(LIBRARIES):
                exec(line, {})
    for library in LIBRARIES:
        if library not in sys.modules:
            print(library)
            continue
        for part in pkgutil.iter_modules(sys.modules[library].__path__, f"{library}."):
            if part.ispkg and part.name not in sys.modules:
                print(part.name)
