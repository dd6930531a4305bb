"""Prints, as JSON, which parts of SciPy and scikit-image writerid's imports reach, and which not.

Reading the source cannot tell: these libraries import lazily, and from compiled code.
"""

import ast
import json
import pkgutil
import sys
from collections.abc import Iterator
from pathlib import Path

import left_out

SOURCE = Path(__file__).resolve().parents[2] / "writerid_gui"
LIBRARIES = ("scipy", "skimage")


def import_lines() -> Iterator[str]:
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            if is_import and (line := ast.unparse(node)).split()[1].startswith(LIBRARIES):
                yield line


def is_empty(imported: object) -> bool:
    is_unusable = isinstance(imported, type) and issubclass(imported, left_out.Unusable)
    return is_unusable or isinstance(imported, left_out.EmptyModule)


def run(line: str) -> None:
    names: dict[str, object] = {}
    try:
        exec(line, names)
        if is_empty(sys.modules[line.split()[1]]) or any(map(is_empty, names.values())):
            raise ImportError
    except ImportError:
        sys.exit(f"The app cannot run `{line}`. Add what it needs to KEPT in left_out.py.")


def main() -> None:
    left_out.install()
    for line in import_lines():
        run(line)
    used = {
        name: module
        for name, module in sys.modules.items()
        if name.partition(".")[0] in LIBRARIES and not is_empty(module)
    }
    unused = [library for library in LIBRARIES if library not in used]
    for name, module in used.items():
        parts = pkgutil.iter_modules(vars(module).get("__path__", ()), f"{name}.")
        unused += [part.name for part in parts if not left_out.matches(part.name, left_out.KEPT)]
    print(json.dumps({"used": list(used), "unused": unused}))


if __name__ == "__main__":
    main()
