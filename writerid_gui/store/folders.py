"""Where things are kept."""

import os
from pathlib import Path

import platformdirs

DATABASE = "collection.sqlite"
ORIGINALS = "originals"
CACHE = "cache"
COLLECTION_PARTS = (DATABASE, ORIGINALS, CACHE)


def user_folder() -> Path:
    """WRITERID_HOME if set, else the system's place for an application's data."""
    chosen = os.environ.get("WRITERID_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("writerid", appauthor=False)
