"""Files dragged from Outlook, or from a zip in Explorer. Windows gives their bytes, not a path."""

import re
import struct
import tempfile
from pathlib import Path, PureWindowsPath

from PySide6.QtCore import QMimeData

_NAMES = 'application/x-qt-windows-mime;value="FileGroupDescriptorW"'
_CONTENTS = 'application/x-qt-windows-mime;value="FileContents";index={}'
_DESCRIPTOR = struct.Struct("<72x520s")  # FILEDESCRIPTORW, of which only the name matters
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def has_attachments(data: QMimeData) -> bool:
    return data.hasFormat(_NAMES)


def save_attachments(data: QMimeData, scratch: Path) -> list[Path]:
    """Call it during the drop, after which the sender withdraws them. Each gets its own folder."""
    listing = bytes(data.data(_NAMES).data())
    count = min(int.from_bytes(listing[:4], "little"), (len(listing) - 4) // _DESCRIPTOR.size)
    paths = []
    for index in range(count):
        (field,) = _DESCRIPTOR.unpack_from(listing, 4 + index * _DESCRIPTOR.size)
        name = PureWindowsPath(field.decode("utf-16-le", "replace").partition("\0")[0]).name
        plain = "".join(c if c.isprintable() and c not in '<>:"|?*' else "_" for c in name)
        if not plain.strip(". ") or _DEVICE.match(plain):
            plain = f"attachment {plain}_"
        paths.append(path := Path(tempfile.mkdtemp(dir=scratch), plain))
        path.write_bytes(data.data(_CONTENTS.format(index)).data())
    return paths
