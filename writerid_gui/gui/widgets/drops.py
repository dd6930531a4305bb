"""The files that a drag or the clipboard holds."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QMimeData

from writerid_gui.gui.widgets.attachments import has_attachments, save_attachments


def has_files(data: QMimeData) -> bool:
    return any(url.isLocalFile() for url in data.urls()) or has_attachments(data)


def files_in(data: QMimeData) -> list[Path]:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if paths or not has_attachments(data):
        return paths
    return save_attachments(data, Path(_scratch().name))


@cache
def _scratch() -> TemporaryDirectory[str]:
    """Removed when the program ends."""
    return TemporaryDirectory(prefix="writerid-", ignore_cleanup_errors=True)
