"""What Pillow and libtiff would pass over in a TIFF file."""

import struct
from collections.abc import Iterator
from itertools import product

import numpy as np
from PIL import Image, ImageOps
from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import II, MM, OPEN_INFO, ImageFileDirectory_v2, TiffImageFile

from writerid_gui.scans.pixels import top_bits

BIG = 43  # where other TIFF files have 42
_REDUCED, _MASK = 0b1, 0b100  # of NewSubfileType
_FORMERLY_REDUCED = 2  # of SubfileType, which it replaced
_NO_UNIT, _CENTIMETRE = 1, 3
_GROUP_4 = 4
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_NOT_ALPHA, _PREMULTIPLIED = (0,), (1,)  # of ExtraSamples

# Pillow lists 16-bit white-is-zero in one byte order only.
OPEN_INFO.setdefault((MM, 0, (1,), 1, (16,), ()), ("I;16B", "I;16B"))
# It has no mode for 16-bit grey with alpha, so those four bytes are taken as they come.
for _order, _polarity, _extra in product((II, MM), (0, 1), (0, 1, 2)):
    OPEN_INFO[_order, _polarity, (1,), 1, (16, 16), (_extra,)] = "RGBA", "RGBA"


def is_page(frame: TiffImageFile) -> bool:
    """Whether the frame is a page, and not a preview or a mask."""
    tags = frame.tag_v2
    return not (frame.is_animated and (is_reduced(tags) or tags.get(Tag.NewSubfileType, 0) & _MASK))


def is_reduced(tags: ImageFileDirectory_v2) -> bool:
    """Whether a picture is marked as a smaller copy of another."""
    return bool(
        tags.get(Tag.NewSubfileType, 0) & _REDUCED or tags.get(Tag.SubfileType) == _FORMERLY_REDUCED
    )


def is_white_zero(frame: TiffImageFile) -> bool:
    """Whether 0 stands for white."""
    return bool(frame.tag_v2.get(Tag.PhotometricInterpretation) == 0)


def density(frame: TiffImageFile) -> tuple[float, float]:
    """From this page's own tags: where they lack a unit, Pillow keeps an earlier page's."""
    tags = frame.tag_v2
    scale = 2.54 if tags.get(Tag.ResolutionUnit) == _CENTIMETRE else 1
    return scale * float(tags.get(Tag.XResolution, 0)), scale * float(tags.get(Tag.YResolution, 0))


def has_unit(frame: TiffImageFile) -> bool:
    """Without one, `density` gives only the shape of a pixel."""
    return bool(frame.tag_v2.get(Tag.ResolutionUnit) != _NO_UNIT)


def is_deep_grey_with_alpha(frame: TiffImageFile) -> bool:
    """Whether it is grey with alpha that Pillow has opened as RGBA."""
    return frame.mode == "RGBA" and frame.tag_v2.get(Tag.SamplesPerPixel) == 2


def grey_with_alpha(frame: TiffImageFile) -> Image.Image:
    """Upright, in 8 bits."""
    tags = frame.tag_v2
    if tags.get(Tag.PlanarConfiguration) == 2:
        raise OSError("separate planes")
    # libtiff, which reads the compressed forms, has put the bytes in this machine's order.
    order = "=" if frame.use_load_libtiff else ">" if tags.prefix == MM else "<"
    ImageOps.exif_transpose(frame, in_place=True)
    samples = np.asarray(frame).view(f"{order}u2")
    grey = ~top_bits(samples[..., 0]) if is_white_zero(frame) else top_bits(samples[..., 0])
    if tags.get(Tag.ExtraSamples) == _NOT_ALPHA:
        return Image.fromarray(grey)
    mode = "La" if tags.get(Tag.ExtraSamples) == _PREMULTIPLIED else "LA"
    return Image.merge(mode, [Image.fromarray(grey), Image.fromarray(top_bits(samples[..., 1]))])


def group_4_strips(frame: TiffImageFile, data: bytes) -> Iterator[bytes]:
    """With the first bit of each byte highest."""
    if frame.tag_v2.get(Tag.Compression) == _GROUP_4:
        order = _REVERSED_BITS if frame.tag_v2.get(Tag.FillOrder) == 2 else None
        yield from (data[at : at + size].translate(order) for at, size in _strips(frame))


def _strips(frame: TiffImageFile) -> Iterator[tuple[int, int]]:
    tags = frame.tag_v2
    return zip(tags.get(Tag.StripOffsets, ()), tags.get(Tag.StripByteCounts, ()), strict=False)


def is_whole(frame: TiffImageFile, data: bytes) -> bool:
    """A cut directory would be taken for the last page, and a cut fax filled up with white."""
    tags = frame.tag_v2
    order = ">" if data.startswith(MM) else "<"
    count, entry, link = ("Q", 20, "Q") if BIG in data[2:4] else ("H", 12, "I")
    start = tags.offset or 0
    (entries,) = struct.unpack_from(order + count, data, start)
    end = start + struct.calcsize(count) + entry * entries
    if end + struct.calcsize(link) > len(data):
        return False
    (following,) = struct.unpack_from(order + link, data, end)
    return following == tags.next and all(at + size <= len(data) for at, size in _strips(frame))
