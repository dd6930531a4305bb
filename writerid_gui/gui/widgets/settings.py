"""What the window remembers between runs: layout, theme and recent work."""

import json
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QSettings

from writerid_gui.store.folders import user_folder

_RECENT_KEPT = 30


def settings() -> QSettings:
    return QSettings(str(user_folder() / "window.ini"), QSettings.Format.IniFormat)


def stored_text(key: str, default: str = "") -> str:
    return cast(str, settings().value(key, default, str))


def stored_bytes(key: str) -> QByteArray:
    return cast(QByteArray, settings().value(key, QByteArray()))


def recent(kind: str) -> dict[Path, str]:
    """The "cases" or "collections" last opened, newest first, each with its title."""
    return {Path(path): title for path, title in json.loads(stored_text(f"recent/{kind}", "[]"))}


def add_recent(kind: str, path: Path, title: str, *, replacing: Path | None = None) -> None:
    others = [(str(p), name) for p, name in recent(kind).items() if p not in (path, replacing)]
    settings().setValue(f"recent/{kind}", json.dumps([(str(path), title), *others][:_RECENT_KEPT]))
