"""Finding the files to enrol, and guessing their writers."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from writerid_gui.scans.reading import looks_like_scan
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import tidy
from writerid_gui.workflows.enrolment.entries import Entry, Plan, Skipped
from writerid_gui.workflows.enrolment.labels import read_labels

Guess = Literal["auto", "folders", "names"]

_CLUTTER = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r", "$recycle.bin"}
_NOTES = {".csv", ".tsv", ".txt", ".md", ".xml", ".json", ".xls", ".xlsx", ".ods"}
_NAMELESS = re.compile(r"(img|image|dsc|pxl|photo|scan|page|doc|document|sample)[-_ ]?\d", re.I)


def plan_enrolment(
    paths: Iterable[Path] = (),
    labels: Path | None = None,
    *,
    writer: str | None = None,
    guess: Guess = "auto",
) -> Plan:
    """With labels, their rows are the plan, and any paths narrow it to the files under them.

    Otherwise the writer is `writer` if given; else the sub-folder that a file is in; else the
    start of its name, unless that is a scanner's or camera's, when it is the file's folder.
    """
    paths = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 - links keep their names
    skipped: list[Skipped] = []
    found = {file: root for root in paths for file in _files(root, skipped)}
    if labels is None:
        if guess == "auto" and len({file.name for file in found}) < len(found):
            guess = "folders"  # a name that occurs twice does not say who wrote the file
        entries = [Entry(f, writer or _guess(f, root, guess)) for f, root in found.items()]
        return Plan(tuple(entries), tuple(skipped))
    plan = read_labels(labels)
    if not paths:
        return plan
    listed, wanted = {e.path.resolve() for e in plan.entries}, {f.resolve() for f in found}
    skipped += [
        Skipped(f, f"It is not in {labels.name}.") for f in found if f.resolve() not in listed
    ]
    entries = [entry for entry in plan.entries if entry.path.resolve() in wanted]
    return Plan(tuple(entries), (*plan.skipped, *skipped))


def first_of_each_writer(entries: Sequence[Entry], most: int) -> tuple[Entry, ...]:
    seen: Counter[str] = Counter()
    kept = []
    for entry in entries:
        seen[entry.writer] += 1
        if seen[entry.writer] <= most:
            kept.append(entry)
    return tuple(kept)


def _files(root: Path, skipped: list[Skipped]) -> Iterator[Path]:
    if not root.is_dir():
        if root.exists():
            yield root
        else:
            skipped.append(Skipped(root, "There is no such file or folder."))
        return

    def unreadable(error: OSError) -> None:
        skipped.append(Skipped(Path(error.filename), f"It cannot be read: {error.strerror}."))

    visited = set()
    for name, folders, files in os.walk(root, onerror=unreadable, followlinks=True):
        folder = Path(name)
        if folder.resolve() in visited or Collection.exists(folder):
            folders.clear()
            continue
        visited.add(folder.resolve())
        folders[:] = _in_order(folders)
        yield from (folder / file for file in _in_order(files) if not _is_notes(folder / file))


def _in_order(names: list[str]) -> list[str]:
    """Page 2 before page 10, and without what operating systems leave in folders."""
    wanted = (name for name in names if name[0] != "." and name.lower() not in _CLUTTER)
    return sorted(wanted, key=lambda name: (re.sub(r"\d+", lambda n: n[0].zfill(20), name), name))


def _is_notes(file: Path) -> bool:
    """Lists and notes are often kept beside scans. A scan under such a name is still a scan."""
    return file.suffix.lower() in _NOTES and not looks_like_scan(file)


def _guess(file: Path, root: Path, guess: Guess) -> str:
    folders = file.relative_to(root).parts[:-1]
    if guess == "folders" or (guess == "auto" and (folders or _NAMELESS.match(file.stem))):
        return tidy(folders[0] if folders else file.parent.name)
    return tidy(_prefix(file.stem)) or tidy(file.stem)


def _prefix(stem: str) -> str:
    """Where in doubt it keeps more: one person split in two is safer than two made one."""
    numbered = r"\D*\d+(?=[-_ ])|(writer|subject|suspect|person|w)[-_]\d+$"  # 0001-1-cropped
    named = r".+?(?=[-_](p|page)?\d+$|[-_][a-z]$| \(\d+\)$)"  # anna-lena_2
    match = re.match(f"{numbered}|{named}", stem, re.IGNORECASE)
    return match[0] if match else stem
