"""Whether a JBIG2 picture draws its marks from a dictionary of shapes (ITU-T T.88, 7.2 and 7.4).

An encoder that does so may put one shape in the place of another that only looks like it.
"""

from collections.abc import Iterator

_TEXT_REGIONS = (4, 6)  # type 7 is declared to be lossless
_HALFTONE_REGIONS = (20, 22)  # and so is 23
_REGION_HEADER = 17
_REFINED = 0b10  # of a text region's flags: each mark may be corrected to its own pixels


def is_symbol_coded(data: bytes) -> bool:
    """Whether any region is made of stored shapes that are not corrected afterwards."""
    for kind, body in _segments(data):
        flags = int.from_bytes(body[_REGION_HEADER : _REGION_HEADER + 2])
        if kind in _HALFTONE_REGIONS or (kind in _TEXT_REGIONS and not flags & _REFINED):
            return True
    return False


def _segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each one's type and data, as a PDF file embeds them."""
    at = 0
    while at + 11 <= len(data):
        number, flags, referred = int.from_bytes(data[at : at + 4]), data[at + 4], data[at + 5] >> 5
        if referred == 7:  # the long form, with a bit for the segment and each that it refers to
            referred = int.from_bytes(data[at + 5 : at + 9]) & 0x1FFFFFFF
            at += 9 + (referred + 8) // 8
        else:
            at += 6
        at += referred * (1 if number <= 256 else 2 if number <= 65536 else 4)
        at += 4 if flags & 0x40 else 1  # its page
        length, at = int.from_bytes(data[at : at + 4]), at + 4
        yield flags & 0x3F, data[at : at + length]
        at += length
