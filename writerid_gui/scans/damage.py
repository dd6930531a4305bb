"""Compressed pictures that are damaged in a way that decoders would fill in without a word."""

import re
import zlib
from collections.abc import Callable

from writerid_gui.arrays import Bytes

_END_OF_IMAGE = b"\xff\xd9"  # in JPEG and JPEG 2000 alike
_JPEG_LOSS = re.compile(
    "premature end|bad huffman|bad arithmetic|instead of RST|two SO[IF]|unsupported marker", re.I
)
_JPEG_SURPLUS = re.compile(r"(\d+) extraneous bytes")
_HARMLESS_SURPLUS = 256  # bytes; cameras and scanners often leave a few
_END_OF_FAX = 2 * "000000000001"
_SPARE_ROWS = 16
_CHUNK = 1 << 16


def is_whole_jpeg(data: bytes) -> bool:
    body = data.removesuffix(_END_OF_IMAGE)
    complaint = _jpeg_complaint(body)
    if _has_surplus(complaint):  # zeros at the end are padding if the picture is whole without them
        complaint = _jpeg_complaint(body.rstrip(b"\0") + bytes(2))
    return not (_JPEG_LOSS.search(complaint) or _has_surplus(complaint))


def _jpeg_complaint(body: bytes) -> str:
    """libjpeg's first warning, which Pillow and PDFium both keep to themselves."""
    import simplejpeg

    data = body + _END_OF_IMAGE
    try:
        is_ink = simplejpeg.decode_jpeg_header(data)[2] in ("CMYK", "YCCK")
        simplejpeg.decode_jpeg(data, "CMYK" if is_ink else "GRAY", min_height=1, min_width=1)
    except (ValueError, KeyError) as warning:
        return str(warning)
    return ""


def _has_surplus(complaint: str) -> bool:
    surplus = _JPEG_SURPLUS.search(complaint)
    return bool(surplus and int(surplus[1]) > _HARMLESS_SURPLUS and "0xd9" in complaint)


def is_whole_jpeg2000(data: bytes) -> bool:
    """Neither the end marker nor a tile's can occur in coded data."""
    return data.rfind(_END_OF_IMAGE) > data.rfind(b"\xff\x90") and not is_zeroed(data)


def is_whole_zlib(data: bytes, least: int) -> bool:
    """It gives at least this many bytes. Some writers leave out the checksum, which is no harm."""
    inflater, size = zlib.decompressobj(), 0
    try:
        for start in range(0, len(data), _CHUNK):
            size += len(inflater.decompress(data[start : start + _CHUNK]))
            if inflater.eof or size > 16 * least:
                break
    except zlib.error:
        return False
    return size >= least


def is_zeroed(data: bytes) -> bool:
    """For arithmetic coding, in which a few zeros in a row are ordinary but a tenth is not."""
    return bytes(max(len(data) // 10, 1024)) in data


def has_gap(group_4: bytes) -> bool:
    """Before its end mark, this fax coding never gives so many 0 bits in a row."""
    return "0" * 32 in _bits(group_4).partition(_END_OF_FAX)[0]


def is_whole_group_4(data: bytes, decoded: Callable[[], Bytes]) -> bool:
    """It may lack its end mark. A row that repeats the one above is coded as 1 bits, so it was
    cut if more rows repeat at its foot than there are such bits at its end."""
    bits = _bits(data.rstrip(b"\r\n")).rstrip("0")
    if has_gap(data):
        return False
    if _END_OF_FAX in bits:
        return True
    rows = decoded()
    repeated = (rows == rows[-1]).reshape(len(rows), -1).all(axis=1)[::-1].cumprod().sum()
    return bool(repeated <= len(bits) - len(bits.rstrip("1")) + _SPARE_ROWS)


def _bits(data: bytes) -> str:
    return f"{int.from_bytes(data):0{8 * len(data)}b}"
