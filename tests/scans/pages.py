"""Generated pages, and the few file forms that Pillow cannot write."""

import io
import struct
import zlib

import numpy as np
from PIL import Image


def page(seed=0):
    """96 x 144 black blocks on white, unlike itself under any turn or flip."""
    blocks = np.random.default_rng(seed).random((8, 12)) > 0.3
    return Image.fromarray(np.kron(blocks, np.full((12, 12), 255)).astype(np.uint8))


def saved(image, kind, **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def difference(pixels, image):
    """The mean difference in grey levels."""
    grey = pixels if pixels.ndim == 2 else pixels.mean(2)
    assert grey.shape == (image.height, image.width)
    return np.abs(grey - np.asarray(image.convert("L"), float)).mean()


def tiff(size, strip, tags, order="<"):
    """One strip after its directory, as many scanners and fax servers lay it out."""
    tags = {256: size[0], 257: size[1], 278: size[1], 279: len(strip), 273: 0} | tags
    tags[273] = 8 + 2 + 12 * len(tags) + 4
    entries = (struct.pack(f"{order}HHII", tag, 4, 1, tags[tag]) for tag in sorted(tags))
    header = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HIH", 42, 8, len(tags))
    return header + b"".join(entries) + bytes(4) + strip


def chained_tiff(pages):
    """Pages of one pixel, which they all share."""
    first = tiff((1, 1), b"\0\0", {258: 8, 262: 1})
    directory, data = first[8:-6], bytearray(first)
    link = len(first) - 6
    for _ in range(pages - 1):
        struct.pack_into("<I", data, link, len(data))
        data += directory + bytes(4)
        link = len(data) - 4
    return bytes(data)


def fax(image, compression, white_is_zero=False, reversed_bits=False):
    bits = np.asarray(image) > 127
    data = saved(Image.fromarray(bits ^ white_is_zero), "TIFF", compression=compression)
    tags = Image.open(io.BytesIO(data)).tag_v2
    strip = np.frombuffer(data, np.uint8, tags[279][0], tags[273][0])
    if reversed_bits:
        strip = np.packbits(np.unpackbits(strip), bitorder="little")
    form = {258: 1, 259: tags[259], 262: int(not white_is_zero), 266: 1 + reversed_bits}
    return tiff(image.size, strip.tobytes(), form)


def png_claiming(width, height):
    def chunk(name, body):
        return (
            struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes(99)))
        + chunk(b"IEND", b"")
    )


def pdf(image, dpi=300, pages=1, rotate=0, ocr=False, in_form=False, trailer="", claimed=None):
    width, height = (side * 72 / dpi for side in image.size)
    columns, rows = claimed or image.size
    drawing = f"q {width} 0 0 {height} 0 0 cm /Scan Do Q"
    if in_form:  # drawn at a tenth of its size, inside a form that is enlarged
        drawing = "q 10 0 0 10 0 0 cm /Form Do Q"
    if ocr:
        drawing += " BT 3 Tr /Font 20 Tf 1 1 Td (recognised text) Tj ET"
    font = "/Font << /Font << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"
    resources = f"/Resources << /XObject << /Scan 3 0 R /Form 5 0 R >> {font} >>"
    kids = " ".join(f"{6 + n} 0 R" for n in range(pages))
    box = f"[0 0 {width} {height}]"

    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {pages} >>".encode(),
        stream(
            f"/Subtype /Image /Width {columns} /Height {rows} /ColorSpace /DeviceGray "
            "/BitsPerComponent 8 /Filter /FlateDecode",
            zlib.compress(image.tobytes()),
        ),
        stream("", drawing.encode()),
        stream(
            f"/Subtype /Form /BBox {box} {resources}",
            f"{width / 10} 0 0 {height / 10} 0 0 cm /Scan Do".encode(),
        ),
    ]
    sheet = f"/Type /Page /Parent 2 0 R /MediaBox {box} /Rotate {rotate} /Contents 4 0 R"
    objects += [f"<< {sheet} {resources} >>".encode()] * pages
    return pdf_of(objects, trailer)


def stream(keys, data):
    return f"<< {keys} /Length {len(data)} >>\nstream\n".encode() + data + b"\nendstream"


def picture(image, keys="/Filter /FlateDecode", data=None, bits=8):
    size = f"/Width {image.width} /Height {image.height} /BitsPerComponent {bits}"
    colours = "" if "ImageMask" in keys else "/ColorSpace /DeviceGray"
    return stream(
        f"/Subtype /Image {size} {colours} {keys}", data or zlib.compress(image.tobytes())
    )


def layered_pdf(size, scan, *more, page="", catalog=""):
    """One page of this many units, filled by `scan`. The further objects are numbered from 6."""
    box, resources = f"[0 0 {size[0]} {size[1]}]", "/Resources << /XObject << /Scan 4 0 R >> >>"
    sheet = f"/Type /Page /Parent 2 0 R /MediaBox {box} /Contents 5 0 R {resources} {page}"
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>".encode(),
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< {sheet} >>".encode(),
        scan,
        stream("", f"{size[0]} 0 0 {size[1]} 0 0 cm /Scan Do".encode()),
    ]
    return pdf_of([*objects, *more])


def jbig2_pdf(kind, flags=0, as_mask=False, zipped=False):
    """A blank page with the headers of a page, a dictionary and one region of this type."""
    region = struct.pack(">4IBHI", 144, 96, 0, 0, 0, flags, 0)
    segments = [(48, 0, struct.pack(">4IBH", 144, 96, 0, 0, 0, 0)), (0, 0, bytes(18))]
    data = b"".join(
        struct.pack(f">IBB{referred}sBI", number, type_, referred << 5, b"\1", 1, len(body)) + body
        for number, (type_, referred, body) in enumerate([*segments, (kind, 1, region)])
    )
    keys = f"/Filter [{'/FlateDecode' if zipped else ''} /JBIG2Decode] /ImageMask true"
    coded = picture(page(), keys, zlib.compress(data) if zipped else data, bits=1)
    if as_mask:
        return layered_pdf((36, 24), picture(page(), "/Filter /FlateDecode /Mask 6 0 R"), coded)
    return layered_pdf((36, 24), coded)


def pdf_of(objects, trailer=""):
    out, table = b"%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        table += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n".encode() + body + b"\nendobj\n"
    size = len(objects) + 1
    ending = (
        f"xref\n0 {size}\n0000000000 65535 f \n{table}"
        f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(out)}\n%%EOF\n"
    )
    return out + ending.encode()


def encrypted_pdf(image):
    keys = f"/O <{'ab' * 32}> /U <{'cd' * 32}> /P -4"
    return pdf(image, trailer=f"/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 {keys} >>")
