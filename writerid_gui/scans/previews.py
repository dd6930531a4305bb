"""Files that would open as a preview of their picture: cameras' raw files, and others like them."""

import io
import re
import struct
from contextlib import suppress

from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import PREFIXES, ImageFileDirectory_v2

from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans import tiff

# Canon's three, Fujifilm, Olympus, Panasonic, Minolta, Sigma and Phase One
_RAW = re.compile(
    rb"II\*\0.{4}CR\x02|.{4}ftypcrx |II.{4}HEAPCCDR|FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\0|\0MRM|FOVb"
    rb"|II\*\0.{4}IIII.waR",
    re.DOTALL,
)
_SENSOR_VALUES = (32803, 34892)  # of PhotometricInterpretation: a colour filter array, linear raw


def refuse_preview(data: bytes) -> None:
    """Raises UnreadableFileError, saying what the file is, if its first picture is a preview."""
    directories = _first_directories(data)
    if _RAW.match(data) or any(map(_is_raw, directories)):
        raise UnreadableFileError(
            "The file is a camera's raw file, such as a DNG, of which only a preview could be "
            "read. Export it at full size as a TIFF, and keep the raw file as the original."
        )
    if directories and _is_preview(directories[0], directories[1:], len(data)):
        raise UnreadableFileError(
            "The TIFF file keeps its picture behind a smaller preview, and only that could be "
            "read. Export it at full size as a plain TIFF."
        )


def _first_directories(data: bytes) -> list[ImageFileDirectory_v2]:
    """A TIFF's first, then those that hang from it. Pillow cannot open all that they describe."""

    def directory_at(offset: int | None) -> ImageFileDirectory_v2:
        directory = ImageFileDirectory_v2(data[: 16 if data[2] == tiff.BIG else 8])
        file = io.BytesIO(data)
        file.seek(directory.next if offset is None else offset)
        directory.load(file)
        return directory

    found = []
    if data[:4] in PREFIXES:
        # Damage is named when the file is opened.
        with suppress(struct.error, OverflowError, TypeError, ValueError):
            found.append(directory_at(None))
            offsets = found[0].get(Tag.SubIFDs, ())
            found += map(directory_at, offsets[:16] if isinstance(offsets, tuple) else [offsets])
    return found


def _is_raw(tags: ImageFileDirectory_v2) -> bool:
    return Tag.DNGVersion in tags or tags.get(Tag.PhotometricInterpretation) in _SENSOR_VALUES


def _is_preview(
    first: ImageFileDirectory_v2, below: list[ImageFileDirectory_v2], size: int
) -> bool:
    with suppress(TypeError):  # a damaged tag
        if any(one.get(Tag.ImageWidth, 0) > first.get(Tag.ImageWidth, 0) for one in below):
            return True
        # Some programs mark a whole picture as reduced, but then it is most of its file.
        own = sum(first.get(Tag.StripByteCounts) or first.get(Tag.TileByteCounts, ()))
        return tiff.is_reduced(first) and not first.next and own < size / 4
    return False
