"""Prints, as JSON, which parts of SciPy and scikit-image writerid's imports reach, and which not.

Reading the source cannot tell: these libraries import lazily, and from compiled code.
"""

import ast
import importlib
import json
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
    used = [name for name in sys.modules if name.partition(".")[0] in LIBRARIES]
    unused = [library for library in LIBRARIES if library not in used]
    for library in set(LIBRARIES) - set(unused):
        parts = pkgutil.iter_modules(sys.modules[library].__path__, f"{library}.")
        unused += [part.name for part in parts if part.ispkg and part.name not in used]
    print(json.dumps({"used": used, "unused": unused}))
