"""Files that could be read as another page than the one that a viewer shows."""

import io
import itertools
import re
import tarfile
import zipfile
import zlib

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageOps, PngImagePlugin

from tests.scans.pages import (
    difference,
    fax,
    jbig2_pdf,
    layered_pdf,
    page,
    pdf,
    picture,
    saved,
    stream,
)
from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans import read_page, read_pages

PAGE = page()
POINTS = (144 * 72 / 300, 96 * 72 / 300)  # the page at 300 dpi
COARSE = Image.new("L", (36, 24), 255)
BUSY = Image.fromarray(
    np.kron(np.random.default_rng(0).random((100, 60)) > 0.3, np.full((5, 5), 255)).astype(np.uint8)
)
JPEG, FLATE = saved(BUSY, "JPEG", optimize=True), zlib.compress(BUSY.tobytes())
GROUP_4 = fax(BUSY, "group4", white_is_zero=True)[8 + 2 + 12 * 9 + 4 :]
FAX_KEYS = "/Filter /CCITTFaxDecode /DecodeParms << /K -1 /Columns 300 >>"


def commented_png():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "made from %PDF-1.4")
    return saved(PAGE, "PNG", pnginfo=notes)


def with_alpha(ink_in_alpha, **options):
    deep = np.asarray(PAGE).astype(np.uint16) * 257 & 0xFF00
    planes = (0 * deep, ~deep) if ink_in_alpha else (deep, np.full_like(deep, 65535))
    tifffile.imwrite(out := io.BytesIO(), np.dstack(planes), photometric="minisblack", **options)
    return out.getvalue()


ORDINARY = {
    "PDF padded with zeros": pdf(PAGE) + bytes(200_000),
    "PDF with a note after it": pdf(PAGE) + b"sent by fax server " * 9000,
    "PDF after a header": b"Content-Type: application/pdf\r\n\r\n" + pdf(PAGE),
    "PDF with PDFs attached": layered_pdf(POINTS, picture(PAGE), *[stream("", pdf(COARSE))] * 2),
    "PNG that mentions a PDF": commented_png(),
    "JPEG that mentions a PDF": saved(PAGE, "JPEG", comment="%PDF-1.7", quality=95),
    "JPEG padded inside": saved(PAGE, "JPEG", quality=95)[:-2] + bytes(5000) + b"\xff\xd9",
    "JPEG with a trailer": saved(PAGE, "JPEG", quality=95) + b"a motion photo's film" * 999,
    "AVIF branded mif1": saved(PAGE, "AVIF", quality=95).replace(b"ftypavif", b"ftypmif1"),
    **{
        f"16-bit grey TIFF with {kind} {order} {packing}": with_alpha(
            kind != "unspecified", extrasamples=[kind], byteorder=order, compression=packing
        )
        for kind in ("unassalpha", "assocalpha", "unspecified")
        for order in "<>"
        for packing in (None, "zlib")
    },
    "PDF with a finer soft mask": layered_pdf(
        POINTS,
        picture(ImageOps.invert(COARSE), "/Filter /FlateDecode /SMask 6 0 R"),
        picture(ImageOps.invert(PAGE)),
    ),
    "PDF with a finer stencil": layered_pdf(
        POINTS,
        picture(ImageOps.invert(COARSE), "/Filter /FlateDecode /Mask 6 0 R"),
        picture(PAGE.convert("1"), "/Filter /FlateDecode /ImageMask true", bits=1),
    ),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_file_gives_the_clean_page(name):
    (read,) = read_pages(ORDINARY[name])
    assert difference(read.pixels, PAGE) < 3


@pytest.mark.parametrize(
    ("kind", "catalog"),
    [
        ("/Ink /InkList [[0 0 1 1]]", ""),
        ("/Stamp", ""),
        ("/Widget /FT /Sig /T (signed)", "/AcroForm << /Fields [6 0 R] /SigFlags 1 >>"),
        ("/Widget /FT /Sig /T (signed)", ""),
        ("/Widget /FT /Btn /Ff 65536 /T (picture)", "/AcroForm << /Fields [6 0 R] >>"),
    ],
)
def test_writing_laid_over_a_coarse_scan_is_drawn_finely(kind, catalog):
    box = f"[0 0 {POINTS[0]} {POINTS[1]}]"
    data = layered_pdf(
        POINTS,
        picture(COARSE),
        f"<< /Type /Annot /Subtype {kind} /F 4 /Rect {box} /AP << /N 7 0 R >> >>".encode(),
        stream(
            f"/Subtype /Form /BBox {box} /Resources << /XObject << /Ink 8 0 R >> >>",
            f"{POINTS[0]} 0 0 {POINTS[1]} 0 0 cm /Ink Do".encode(),
        ),
        picture(PAGE),
        page="/Annots [6 0 R]",
        catalog=catalog,
    )
    read = read_page(data)
    assert read.dpi == 300
    assert difference(read.pixels, PAGE) < 3


def test_a_pdf_page_may_have_its_own_unit():
    read = read_page(layered_pdf(np.divide(POINTS, 4), picture(PAGE), page="/UserUnit 4"))
    assert (read.dpi, difference(read.pixels, PAGE)) == (300, 0)


def test_a_tiff_page_has_its_own_resolution():
    with tifffile.TiffWriter(out := io.BytesIO()) as pages:
        for resolution, unit in (((200, 100), 2), ((1, 1), 1), ((200, 100), 1), ((118, 118), 3)):
            pages.write(np.asarray(PAGE), resolution=resolution, resolutionunit=unit, metadata=None)
    found = [(one.dpi and round(one.dpi), len(one.pixels)) for one in read_pages(out.getvalue())]
    assert found == [(200, 192), (None, 96), (None, 192), (300, 96)]


HARMS = {
    "cut": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[: len(data) // 2].ljust(len(data), b"\0"),
    "holed": lambda data: data[: len(data) // 2].ljust(len(data) - 40, b"\0") + data[-40:],
}
EMBEDDED = {
    "JPEG": (JPEG, "/Filter /DCTDecode", 8),
    "progressive JPEG": (saved(BUSY, "JPEG", progressive=True), "/Filter /DCTDecode", 8),
    "Flate": (FLATE, "/Filter /FlateDecode", 8),
    "fax": (GROUP_4, FAX_KEYS, 1),
    "fax with no end mark": (GROUP_4[:-3], FAX_KEYS, 1),
    "JPEG 2000": (saved(BUSY, "JPEG2000"), "/Filter /JPXDecode", 8),
}


@pytest.mark.parametrize("kind", EMBEDDED)
@pytest.mark.parametrize("harm", HARMS)
def test_a_half_damaged_picture_in_a_pdf_is_refused(kind, harm):
    data, keys, bits = EMBEDDED[kind]
    whole = layered_pdf((72, 120), picture(BUSY, keys, data, bits))
    assert difference(read_page(whole).pixels, BUSY) < 6
    with pytest.raises(UnreadableFileError, match="damaged"):
        read_page(layered_pdf((72, 120), picture(BUSY, keys, HARMS[harm](data), bits)))


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("data", [JPEG, saved(BUSY, "JPEG"), fax(BUSY, "group4")], ids=range(3))
def test_a_half_damaged_image_file_is_refused(data, harm):
    with pytest.raises(UnreadableFileError, match=r"damaged|truncated"):
        read_page(HARMS[harm](data))


def test_several_pdfs_in_one_file_are_never_taken_for_the_last():
    first, second = pdf(PAGE), pdf(page(1))
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("1.pdf", first)
        archive.writestr("2.pdf", second)
    with tarfile.open(fileobj=(tarred := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo("1.pdf")
        member.size = len(first)
        archive.addfile(member, io.BytesIO(first))
    causes = {zipped.getvalue(): "archive", tarred.getvalue(): "archive", first + second: "joined"}
    for data, cause in causes.items():
        with pytest.raises(UnreadableFileError, match=cause):
            read_page(data)


def test_a_pdf_cut_after_an_earlier_version_of_itself_is_refused():
    with pytest.raises(UnreadableFileError, match="truncated"):
        read_page(pdf(PAGE) + b"9 0 obj\n<< /Type /Page")


def before(marker, extra, skip=0):
    def insert(data):
        at = [found.start() for found in re.finditer(marker, data)][skip]
        return data[:at] + extra + data[at:]

    return insert


ODDITIES = {
    "stray bytes in the header": before(b"\xff\xdb", b"\0\0"),
    "many stray bytes in the header": before(b"\xff\xda", b"junk" * 99),
    "stray bytes among the data": before(b"\xff[\xd0\xda\xd9]", b"\x12\x34" * 9, skip=1),
    "an unknown JFIF version": lambda data: data.replace(b"JFIF\0\1", b"JFIF\0\3"),
    "a scan's header left blank": lambda data: data.replace(b"\0\x3f\0", bytes(3), 1),
    "stray bytes and padding": lambda data: before(b"\xff\xd9", bytes(999))(
        before(b"\xff\xdb", b"\0\0")(data)
    ),
}
JPEGS = {
    "plain": saved(BUSY, "JPEG"),
    "optimised": JPEG,
    "colour": saved(BUSY.convert("RGB"), "JPEG"),
    "progressive": saved(BUSY, "JPEG", progressive=True),
    "with restarts": saved(BUSY, "JPEG", restart_marker_rows=1),
}


@pytest.mark.parametrize("kind", JPEGS)
@pytest.mark.parametrize("oddity", ODDITIES)
def test_a_harmless_oddity_in_a_jpeg_hides_no_damage(kind, oddity):
    data = ODDITIES[oddity](JPEGS[kind])
    assert difference(read_page(data).pixels, BUSY) < 6
    for harm in HARMS.values():
        in_pdf = layered_pdf((72, 120), picture(BUSY, "/Filter /DCTDecode", harm(data)))
        for damaged in (harm(data), in_pdf):
            with pytest.raises(UnreadableFileError, match=r"damaged|truncated"):
                read_page(damaged)


def test_a_pdf_may_hold_a_picture_of_more_than_75_mb():
    padded = JPEG + bytes(76_000_000)
    data = layered_pdf((72, 120), picture(BUSY, "/Filter /DCTDecode", padded))
    assert difference(read_page(data).pixels, BUSY) < 6


def with_preview(full, preview=(), **options):
    with tifffile.TiffWriter(out := io.BytesIO(), **options) as file:
        file.write(np.asarray(COARSE), subfiletype=1, subifds=1, extratags=preview)
        file.write(np.asarray(PAGE), **full)
    return out.getvalue()


def marked_as_reduced():
    return saved(PAGE, "TIFF", tiffinfo={254: 1})


PREVIEWED = {
    "DNG": (with_preview({}, [(50706, "B", 4, (1, 4, 0, 0))]), "raw file"),
    "NEF": (with_preview({"photometric": "cfa"}, byteorder=">"), "raw file"),
    "CR2": (b"II*\0\x10\0\0\0CR\2\0" + bytes(99), "raw file"),
    "CR3": (b"\0\0\0\x18ftypcrx " + bytes(99), "raw file"),
    "RAF": (b"FUJIFILMCCD-RAW 0201" + JPEG, "raw file"),
    "TIFF/EP": (with_preview({}), "behind a smaller preview"),
    "BigTIFF": (with_preview({}, bigtiff=True), "behind a smaller preview"),
    "a maker's own layout": (marked_as_reduced() + b"sensor" * 9999, "behind a smaller preview"),
    "portfolio": (
        layered_pdf(
            POINTS,
            picture(COARSE),
            b"<< /Type /Filespec /F (scan.pdf) /EF << /F 7 0 R >> >>",
            stream("", pdf(PAGE)),
            catalog="/Collection << >> /Names << /EmbeddedFiles << /Names [(scan) 6 0 R] >> >>",
        ),
        "portfolio",
    ),
}


@pytest.mark.parametrize("name", PREVIEWED)
def test_a_preview_is_never_taken_for_the_picture(name):
    data, cause = PREVIEWED[name]
    with pytest.raises(UnreadableFileError, match=cause):
        read_page(data)


def test_a_picture_beside_its_preview_is_read():
    with tifffile.TiffWriter(pyramid := io.BytesIO()) as file:
        file.write(np.asarray(PAGE), subifds=1)
        file.write(np.asarray(COARSE), subfiletype=1)
    with tifffile.TiffWriter(older := io.BytesIO()) as file:
        file.write(np.asarray(COARSE), extratags=[(255, "H", 1, 2)])
        file.write(np.asarray(PAGE))
    for data in (pyramid.getvalue(), older.getvalue(), marked_as_reduced()):
        (read,) = read_pages(data)
        assert difference(read.pixels, PAGE) == 0


@pytest.mark.parametrize(
    ("data", "is_symbol_coded"),
    [
        (jbig2_pdf(6), True),
        (jbig2_pdf(6, as_mask=True), True),
        (jbig2_pdf(6, zipped=True), True),
        (jbig2_pdf(6, flags=0b10), False),
        (jbig2_pdf(7), False),
        (jbig2_pdf(38), False),
        (pdf(PAGE), False),
    ],
    ids=["symbols", "as a mask", "zipped", "refined", "lossless", "no symbols", "no JBIG2"],
)
def test_a_page_says_if_its_marks_came_from_a_dictionary(data, is_symbol_coded):
    assert read_page(data).is_symbol_coded == is_symbol_coded


def test_a_scan_in_a_pdf_keeps_its_very_pixels_at_any_size():
    chance = np.random.default_rng(0)
    for dpi, rotate in itertools.product((150, 200, 300, 600), (0, 0, 0, 90, 180, 270)):
        pixels = chance.integers(0, 256, chance.integers(300, 900, 2), np.uint8)
        read = read_page(pdf(Image.fromarray(pixels), dpi, rotate=rotate))
        assert np.array_equal(read.pixels, np.rot90(pixels, -rotate // 90))
