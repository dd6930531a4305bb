"""Rebuild every shipped model and the calibration, in order.

    python packaging/training DATA WORK [PART ...]

DATA holds the public sets that docs/figures.md names, and WORK keeps fonts and half-done work.
With no PART named, all are rebuilt. It needs npm for fonts; the finder and the forms also need
PyTorch, and the finder Debian's apt-get.
"""

import argparse
from importlib import import_module
from pathlib import Path

from writerid_gui.engine.manifest import PARTS, record
from writerid_gui.engine.model import shipped_model
from writerid_gui.ink.pose import shipped_pose_model

TRAINERS = {"finder": "finder.build", "forms": "forms.build"}
"""Where a part's trainer is not the module of its name."""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    arguments.work.mkdir(parents=True, exist_ok=True)
    for part in PARTS:
        if part in arguments.parts or not arguments.parts:
            print(f"Building {part}", flush=True)
            import_module(TRAINERS.get(part, part)).build(arguments.data, arguments.work)
            record(shipped_model().folder, part)
            shipped_model.cache_clear()
            shipped_pose_model.cache_clear()


main()
