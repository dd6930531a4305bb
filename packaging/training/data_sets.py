"""The public sets of handwriting, as docs/figures.md lays them out, and work kept between steps."""

import csv
import pickle
from collections import defaultdict
from pathlib import Path

_KIN = {
    "iam": ("iam-forms", "iam-words"),
    "cvl": ("cvl-six",),
    "arabic": ("arabic-lines",),
    "unipen": ("capitals", "numerals"),
}


def family_of(trial: str) -> str:
    """Of a set, or of a table in it. The sets of one family are left out of a fit together."""
    name = trial.partition("/")[0]
    return next((family for family, sets in _KIN.items() if name in sets), name)


def pages_by_writer(table: Path, role: str | None = None) -> dict[str, list[Path]]:
    found = defaultdict(list)
    with table.open(newline="", encoding="utf-8") as rows:
        for row in csv.DictReader(rows):
            if role is None or row["role"] == role:
                found[row["writer"]].append(table.parent / row["file"])
    return dict(found)


def first_pages(folder: Path) -> list[Path]:
    """One of each writer."""
    return sorted(min(pages) for pages in pages_by_writer(folder / "trial.csv").values())


def kept(file: Path, make):
    """What `make` gives, made once. The name of `file` must hold every version that it rests on."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(make()))
    return pickle.loads(file.read_bytes())
