"""What the window remembers between runs: layout, theme and recent work."""

from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QSettings

from writerid_gui.store.user import user_folder

_RECENT_KEPT = 8


def settings() -> QSettings:
    return QSettings(str(user_folder() / "window.ini"), QSettings.Format.IniFormat)


def stored_text(key: str, default: str = "") -> str:
    return cast(str, settings().value(key, default, str))


def stored_bytes(key: str) -> QByteArray:
    return cast(QByteArray, settings().value(key, QByteArray()))


def recent(kind: str) -> list[Path]:
    """The "cases" or "collections" last opened, newest first."""
    return [Path(path) for path in cast(list[str], settings().value(f"recent/{kind}", [], list))]


def add_recent(kind: str, path: Path, *, replacing: Path | None = None) -> None:
    paths = [path, *(other for other in recent(kind) if other not in (path, replacing))]
    settings().setValue(f"recent/{kind}", [str(each) for each in paths[:_RECENT_KEPT]])
