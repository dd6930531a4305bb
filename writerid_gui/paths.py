"""File names and paths, as each system needs them."""

import os
import re
import sys
from pathlib import Path

# Windows stops at 260 characters. This leaves room for the names that a collection adds.
_LONGEST_PLAIN = 160
_EXTENDED = "\\\\?\\"


def reachable(path: Path) -> Path:
    """The same file, in Windows' extended spelling where the plain one could be too long."""
    if sys.platform == "win32":
        text = os.path.abspath(path)  # noqa: PTH100 - the extended spelling allows no ".."
        if len(text) > _LONGEST_PLAIN and not text.startswith(_EXTENDED):
            return Path(_EXTENDED + (f"UNC{text[1:]}" if text.startswith("\\\\") else text))
    return path


def readable(text: str) -> str:
    """Valid Unicode, where a file name's bytes were not in the locale's encoding.

    What is not UTF-8 either is spelled out, so that two names stay two.
    """
    without_halves = re.sub("[\ud800-\udc7f\udd00-\udfff]", "?", text)
    return without_halves.encode(errors="surrogateescape").decode(errors="backslashreplace")


def natural_order(name: str) -> tuple[str, str]:
    """A key that sorts page 2 before page 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name), name
