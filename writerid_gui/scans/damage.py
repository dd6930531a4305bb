"""Compressed pictures that are damaged in a way that decoders would fill in without a word."""

import zlib
from collections.abc import Callable

from writerid_gui.arrays import Bytes

_END_OF_IMAGE = b"\xff\xd9"
_END_OF_FAX = 2 * "000000000001"
_SPARE_ROWS = 16
_CHUNK = 1 << 16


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
