"""Where things are kept."""

import os
from pathlib import Path

import platformdirs

DATABASE = "collection.sqlite"
ORIGINALS = "originals"
CACHE = "cache"
COLLECTION_PARTS = (DATABASE, ORIGINALS, CACHE)

_LEFT_BY_SYSTEMS = {
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$recycle.bin",
    "system volume information",
    "__macosx",
    "icon\r",
    "lost+found",
    "@eadir",
}


def is_clutter(name: str) -> bool:
    """Whether it is a hidden file, an Office lock file, or an operating system's litter."""
    return name.startswith((".", "~$")) or name.lower() in _LEFT_BY_SYSTEMS


def user_folder() -> Path:
    """WRITERID_HOME if set, else the system's place for an application's data."""
    chosen = os.environ.get("WRITERID_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("writerid", appauthor=False)
