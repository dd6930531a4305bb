"""Any of Pillow's colour modes becomes opaque 8-bit grey or RGB."""

import numpy as np
from PIL import Image

from writerid_gui.arrays import Bytes, Integers

_STRIP_PIXELS = 1 << 17


def eight_bit(image: Image.Image, white_is_zero: bool = False) -> Image.Image:
    """The image in mode 1, L or RGB. Pillow has already inverted all but the deep modes."""
    if image.mode[0] in "IF":
        grey = _from_deep(image)
        return Image.fromarray(~grey if white_is_zero else grey)
    if image.mode == "La":  # Pillow converts premultiplied grey to nothing else
        image = image.convert("LA")
    if image.has_transparency_data:
        mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
        ink = image.convert(mode + "A")
        paper = Image.new(mode, image.size, "white")
        paper.paste(ink, mask=ink)
        return paper
    if image.mode == "P":
        palette = image.getpalette() or []
        return image.convert("L" if palette[::3] == palette[1::3] == palette[2::3] else "RGB")
    return image if image.mode in ("1", "L", "RGB") else image.convert("RGB")


def as_array(image: Image.Image) -> Bytes:
    """A strip at a time, since Pillow would make two more copies of the whole."""
    width, height = image.size
    pixels = np.empty((height, width, 3) if image.mode == "RGB" else (height, width), np.uint8)
    rows = _STRIP_PIXELS // width + 1
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(top + rows, height)))
        # A 1-bit image comes as booleans whose bytes are 0 and 255.
        pixels[top : top + rows] = np.asarray(strip).view(np.uint8)
    return pixels


def top_bits(values: Integers) -> Bytes:
    """Scanners put 10, 12 or 14 bits in 16-bit files; the range in use tells which."""
    return (values >> max(int(values.max()).bit_length() - 8, 0)).astype(np.uint8)


def _from_deep(image: Image.Image) -> Bytes:
    values = np.asarray(image)
    if image.mode == "F":
        values = np.nan_to_num(values, posinf=0).clip(min=0)
        grey: Bytes = (values * (255 / max(values.max(), 1))).round().astype(np.uint8)
        return grey
    return top_bits(values.view(np.uint32) if image.mode == "I" else values)  # held as signed
