"""The shipped models, and the versions that each was fitted on."""

import json
from dataclasses import dataclass
from pathlib import Path

from writerid_gui.features.describers import FEATURES_VERSION
from writerid_gui.resources import digest

EVIDENCE_VERSION = 6
"""Raise it with any change that alters a score, a ratio or who stands out. Earlier results are
then shown as made by a withdrawn method.
"""
CODE_VERSIONS = {"features": FEATURES_VERSION, "evidence": EVIDENCE_VERSION}
MANIFEST = "manifest.json"

Versions = dict[str, str | int]


@dataclass(frozen=True)
class Part:
    files: tuple[str, ...]
    """Patterns, within the resources."""
    fitted_on: tuple[str, ...] = ()
    """Earlier parts, and keys of CODE_VERSIONS."""


_INK = ("features", "finder", "pose", "vocabulary")
_REFERENCE = ("built-in", "background", "kinds", "spelling")
PARTS = {
    "finder": Part(("finder/*.npz",)),
    "pose": Part(("model/pose.npz",), _INK[:2]),
    "vocabulary": Part(("model/descriptor.npz",), _INK[:3]),
    "reference": Part(tuple(f"model/{name}.npz" for name in _REFERENCE), _INK),
    "calibration": Part(("model/calibration.json",), (*_INK, "reference", "evidence")),
    "signatures": Part(("signatures/*.json",), ("finder",)),
    "forms": Part(("forms/*.npz", "forms/*.json")),
}
"""In the order in which they are built."""


def digest_of(folder: Path, *parts: str) -> str:
    """A short hash of these parts' files."""
    return digest(folder, *(pattern for part in parts for pattern in PARTS[part].files))


def record(folder: Path, part: str) -> None:
    """Note that this part has just been built, on the others as they are now."""
    entries = _recorded(folder) | {part: _versions_now(folder, part)}
    (folder / MANIFEST).write_text(json.dumps(entries, indent=1) + "\n", "utf-8", newline="\n")


def stale_parts(folder: Path) -> list[str]:
    """Those whose files, or anything that they were fitted on, changed after they were built."""
    recorded = _recorded(folder)
    return [part for part in PARTS if recorded.get(part) != _versions_now(folder, part)]


def _recorded(folder: Path) -> dict[str, Versions]:
    return dict(json.loads((folder / MANIFEST).read_bytes()))


def _versions_now(folder: Path, part: str) -> Versions:
    names = (part, *PARTS[part].fitted_on)
    return {name: CODE_VERSIONS.get(name) or digest_of(folder, name) for name in names}
