"""Finding the files to enrol, and their writers."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from writerid_gui.paths import natural_order
from writerid_gui.scans.reading import looks_like_scan
from writerid_gui.store.collection import Collection
from writerid_gui.store.folders import is_clutter
from writerid_gui.workflows.enrolment.entries import Entry, Plan, Skipped
from writerid_gui.workflows.enrolment.guessing import Guess, Guessed, guess_writers
from writerid_gui.workflows.enrolment.labels import read_labels
from writerid_gui.workflows.enrolment.spreadsheets import SUFFIXES

_NOTES = {".txt", ".md", ".xml", ".json", *SUFFIXES}


def plan_enrolment(
    paths: Iterable[Path] = (),
    labels: Path | None = None,
    *,
    writer: str | None = None,
    guess: Guess = "auto",
    encoding: str | None = None,
) -> Plan:
    """With labels, their rows are the plan, and any paths narrow it to the files under them.

    Otherwise the writer is `writer`, or else is guessed. A file whose guess is in doubt is skipped.
    `encoding` is for a CSV that is neither Unicode nor Western European, such as "windows-1250".
    """
    paths = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 - links keep their names
    skipped: list[Skipped] = []
    found = {file: root for root in paths for file in _files(root, skipped)}
    if labels is None:
        guessed = dict.fromkeys(found, Guessed(writer)) if writer else guess_writers(found, guess)
        entries = [Entry(file, one.writer) for file, one in guessed.items() if not one.doubt]
        skipped += [
            Skipped(f, one.doubt, guess=one.writer) for f, one in guessed.items() if one.doubt
        ]
        return Plan(tuple(entries), tuple(skipped))
    plan = read_labels(labels, encoding)
    if not paths:
        return plan
    listed, wanted = {e.path.resolve() for e in plan.entries}, {f.resolve() for f in found}
    skipped += [
        Skipped(f, f"It is not in {labels.name}.") for f in found if f.resolve() not in listed
    ]
    entries = [entry for entry in plan.entries if entry.path.resolve() in wanted]
    return Plan(tuple(entries), (*plan.skipped, *skipped), plan.notes)


def first_of_each_writer(entries: Sequence[Entry], most: int) -> tuple[Entry, ...]:
    """The entries, but no more than `most` of any one writer."""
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
    return sorted((name for name in names if not is_clutter(name)), key=natural_order)


def _is_notes(file: Path) -> bool:
    """Lists and notes are often kept beside scans. A scan under such a name is still a scan."""
    return file.suffix.lower() in _NOTES and not looks_like_scan(file)
