"""Whether a JPEG holds all of its picture. Decoders fill in what is lost without a word."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise

from PIL import Image

from writerid_gui.arrays import Bytes

_END_OF_IMAGE = b"\xff\xd9"
_MARKER = re.compile(rb"\xff[^\0\xff]")
_RESTARTS, _START_OF_IMAGE, _START_OF_SCAN = range(0xD0, 0xD8), 0xD8, 0xDA
_LOSS = re.compile(
    "premature end|bad huffman|bad arithmetic|instead of RST|two SO[IF]|unsupported marker", re.I
)
_SURPLUS_AT_END = re.compile(r"(\d+) extraneous bytes before marker 0xd9")
_HARMLESS_SURPLUS = 256  # bytes; cameras and scanners often leave a few
_FILLER = b"\x55\xaa" * 16


def is_whole(data: bytes) -> bool:
    """Whether the coded data is neither cut short nor overwritten, as far as can be told."""
    data = data.removesuffix(_END_OF_IMAGE) + _END_OF_IMAGE
    warning = _first_warning(data)
    if _LOSS.search(warning):
        return False
    surplus = _SURPLUS_AT_END.search(warning)
    if not warning or (surplus and int(surplus[1]) <= _HARMLESS_SURPLUS):
        return True
    try:  # libjpeg tells only its first warning, and this one may hide worse
        return _fits_its_picture(data)
    except OSError:  # a PDF may hold a kind that only PDFium reads
        return True


def flawless_pixels(data: bytes, is_grey: bool) -> Bytes | None:
    """The picture, checked and decoded in one pass. None if libjpeg has anything to say of it."""
    import simplejpeg

    try:
        pixels: Bytes = simplejpeg.decode_jpeg(data, "GRAY" if is_grey else "RGB")
    except (ValueError, KeyError):
        return None
    return pixels[..., 0] if is_grey else pixels


def _first_warning(data: bytes) -> str:
    """libjpeg's, which Pillow and PDFium both keep to themselves."""
    import simplejpeg

    try:
        is_ink = simplejpeg.decode_jpeg_header(data)[2] in ("CMYK", "YCCK")
        simplejpeg.decode_jpeg(data, "CMYK" if is_ink else "GRAY", min_height=1, min_width=1)
    except (ValueError, KeyError) as warning:
        return str(warning)
    return ""


def _fits_its_picture(data: bytes) -> bool:
    """Whole data ends just where its picture does: more changes nothing, and less does."""
    runs = list(_coded_runs(data))
    markers = [data[run.stop + 1] for run in runs]
    for earlier, marker in pairwise([_START_OF_SCAN, *markers]):
        expected = (earlier + 1) % len(_RESTARTS) if earlier in _RESTARTS else 0
        if marker in _RESTARTS and marker != _RESTARTS[expected]:
            return False
    picture = _decoded(data)
    ends = [0, *(run.start + len(data[run].rstrip(b"\xff")) for run in runs), len(data)]
    if _decoded(_FILLER.join(data[start:end] for start, end in pairwise(ends))) != picture:
        return False
    # Data written over a marker joins two runs into the longest.
    longest = sorted(runs, key=lambda run: run.stop - run.start)[-1:]
    return all(_has_no_surplus(data, run, picture) for run in (*longest, *runs[-1:]))


def _has_no_surplus(data: bytes, run: slice, picture: bytes) -> bool:
    def is_enough(coded: bytes) -> bool:
        return _decoded(data[: run.start] + coded + data[run.stop :]) == picture

    def ends_with_picture(coded: bytes) -> bool:
        return len(coded) <= _HARMLESS_SURPLUS or not is_enough(coded[:-_HARMLESS_SURPLUS])

    # Zeros at the end are padding if the picture is the same without them.
    unpadded = data[run].rstrip(b"\xff").rstrip(b"\0") + bytes(2)
    return ends_with_picture(unpadded if is_enough(unpadded) else data[run])


def _coded_runs(data: bytes) -> Iterator[slice]:
    """The coded data after each scan's header and after each restart, up to the next marker."""
    at, is_coded = 0, False
    while found := _MARKER.search(data, at):
        if is_coded:
            yield slice(at, found.start())
        if found[0] == _END_OF_IMAGE:
            return
        at, marker = found.end(), found[0][1]
        if marker not in (*_RESTARTS, _START_OF_IMAGE):
            at += int.from_bytes(data[at : at + 2])
        is_coded = marker in (*_RESTARTS, _START_OF_SCAN)


def _decoded(data: bytes) -> bytes:
    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        return image.tobytes()
