"""What Pillow and libtiff would pass over in a TIFF file."""

import struct

from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import MM, OPEN_INFO, TiffImageFile

_PREVIEW_OR_MASK = 0b101  # of NewSubfileType

# Pillow lists 16-bit white-is-zero in one byte order only.
OPEN_INFO.setdefault((MM, 0, (1,), 1, (16,), ()), ("I;16B", "I;16B"))


def is_page(frame: TiffImageFile) -> bool:
    return not (frame.is_animated and frame.tag_v2.get(Tag.NewSubfileType, 0) & _PREVIEW_OR_MASK)


def is_white_zero(frame: TiffImageFile) -> bool:
    return bool(frame.tag_v2.get(Tag.PhotometricInterpretation) == 0)


def is_whole(frame: TiffImageFile, data: bytes) -> bool:
    """A cut directory would be taken for the last page, and a cut fax filled up with white."""
    tags = frame.tag_v2
    order = ">" if data.startswith(MM) else "<"
    count, entry, link = ("Q", 20, "Q") if 43 in data[2:4] else ("H", 12, "I")  # 43: BigTIFF
    start = tags.offset or 0
    (entries,) = struct.unpack_from(order + count, data, start)
    end = start + struct.calcsize(count) + entry * entries
    if end + struct.calcsize(link) > len(data):
        return False
    (following,) = struct.unpack_from(order + link, data, end)
    strips = zip(tags.get(Tag.StripOffsets, ()), tags.get(Tag.StripByteCounts, ()), strict=False)
    return following == tags.next and all(at + size <= len(data) for at, size in strips)
