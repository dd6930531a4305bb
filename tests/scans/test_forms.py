"""Every form of a page gives the pixels of the clean scan.

The HEIC files in `files/` hold `page(0)` and `page(1)`; the bundled codec cannot write them.
"""

import hashlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.scans.pages import difference, fax, page, pdf, saved, tiff
from writerid_gui.scans import Scan, read_page, read_pages

FILES = Path(__file__).with_name("files")
PAGE = page()
DEEP = np.asarray(PAGE).astype(np.uint16) * 257


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags


def ink_in_alpha(mode):
    sheet = Image.new(mode, PAGE.size)
    sheet.putalpha(ImageOps.invert(PAGE))
    return sheet


def transparent_palette():
    sheet = Image.fromarray((np.asarray(PAGE) > 0).astype(np.uint8))
    sheet.putpalette([0, 0, 0, 9, 0, 0])
    return saved(sheet, "PNG", transparency=1)


def deep_colour(extension):
    return cv2.imencode(extension, np.dstack([DEEP] * 3))[1].tobytes()


def deep_white_is_zero(order):
    return tiff(PAGE.size, (~DEEP).astype(f"{order}u2").tobytes(), {258: 16, 262: 0}, order)


FORMS = {
    **{f"PNG {mode}": saved(PAGE.convert(mode), "PNG") for mode in ("1", "L", "P", "RGB", "RGBA")},
    **{
        f"JPEG {mode}": saved(PAGE.convert(mode), "JPEG", quality=95)
        for mode in ("L", "RGB", "CMYK")
    },
    **{f"TIFF {mode}": saved(PAGE.convert(mode), "TIFF") for mode in ("1", "L", "P", "CMYK", "F")},
    **{f"BMP {mode}": saved(PAGE.convert(mode), "BMP") for mode in ("1", "L", "RGB")},
    **{kind: saved(PAGE, kind) for kind in ("WEBP", "JPEG2000", "GIF")},
    **{f"{mode} with ink in alpha": saved(ink_in_alpha(mode), "PNG") for mode in ("LA", "RGBA")},
    **{
        f"16-bit {kind}": saved(Image.fromarray(DEEP), kind) for kind in ("PNG", "TIFF", "JPEG2000")
    },
    **{f"16-bit colour {name}": deep_colour(name) for name in (".png", ".tif", ".jp2")},
    **{f"16-bit white is zero {order}": deep_white_is_zero(order) for order in "<>"},
    **{
        f"{group} white is zero {polarity} reversed {order}": fax(PAGE, group, polarity, order)
        for group in ("group3", "group4")
        for polarity in (False, True)
        for order in (False, True)
    },
    "BigTIFF": saved(PAGE, "TIFF", big_tiff=True),
    "12 bits in 16": saved(Image.fromarray(DEEP >> 4), "TIFF"),
    "32-bit": tiff(PAGE.size, (DEEP.astype("<u4") * 65537).tobytes(), {258: 32, 262: 1}),
    "transparent palette": transparent_palette(),
    "progressive JPEG": saved(PAGE, "JPEG", progressive=True, quality=95),
    "JPEG with a depth map": saved(PAGE, "MPO", save_all=True, append_images=[page(1)], quality=95),
    "invalid orientation": saved(PAGE, "PNG", exif=exif(0)),
    "sideways HEIC": (FILES / "sideways.heic").read_bytes(),
    "PDF": pdf(PAGE),
    "PDF of a JPEG": saved(PAGE.convert("RGB"), "PDF", resolution=200, quality=95),
    "PDF of a fax": saved(PAGE.convert("1"), "PDF", resolution=204),
    "rotated PDF": pdf(PAGE.rotate(90, expand=True), rotate=90),
    "PDF with an OCR layer": pdf(PAGE, ocr=True),
    "PDF with the scan in a form": pdf(PAGE, dpi=150, in_form=True),
}


@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_clean_page(form):
    (read,) = read_pages(FORMS[form])
    assert read.pixels.dtype == np.uint8
    assert read.pixels.flags.c_contiguous
    assert difference(read.pixels, PAGE) < 3


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (2, "FLIP_LEFT_RIGHT"),
        (3, "ROTATE_180"),
        (5, "TRANSPOSE"),
        (6, "ROTATE_90"),
        (8, "ROTATE_270"),
    ],
)
def test_orientation_is_applied_once(kind, orientation, stored):
    data = saved(PAGE.transpose(Image.Transpose[stored]), kind, exif=exif(orientation))
    assert difference(read_page(data).pixels, PAGE) < 4


def test_colour_is_kept_in_order():
    red = Image.new("RGB", (40, 40), (200, 10, 30))
    deep = cv2.imencode(".jp2", np.asarray(red)[..., ::-1].astype(np.uint16) * 257)[1].tobytes()
    for data in (saved(red, "PNG"), saved(red, "PDF"), deep):
        assert np.allclose(read_page(data).pixels[20, 20], (200, 10, 30), atol=3)


@pytest.mark.parametrize("orientation", [1, 6])
def test_unequal_resolution_gives_square_pixels(orientation):
    squashed, dpi = PAGE.resize((144, 48), Image.Resampling.NEAREST), (200, 100)
    if orientation == 6:
        squashed, dpi = squashed.rotate(90, expand=True), dpi[::-1]
    read = read_page(saved(squashed, "TIFF", dpi=dpi, tiffinfo={0x0112: orientation}))
    assert read.dpi == 200
    assert difference(read.pixels, PAGE) < 8


@pytest.mark.parametrize(
    ("data", "dpi"),
    [
        (saved(PAGE, "PNG", dpi=(300, 300)), 300),
        (saved(PAGE, "PNG"), None),
        (saved(PAGE, "TIFF"), None),
        (saved(PAGE, "TIFF", dpi=(300, 2)), None),
        (pdf(PAGE, dpi=600), 600),
    ],
    ids=range(5),
)
def test_resolution_is_what_the_file_claims(data, dpi):
    assert read_page(data).dpi == dpi


@pytest.mark.parametrize("kind", ["TIFF", "PDF", "HEIC"])
def test_every_page_is_read_in_order(kind):
    if kind == "HEIC":  # whose primary image is the second
        data = (FILES / "two-pages.heic").read_bytes()
    else:
        data = saved(page(0), kind, save_all=True, append_images=[page(1).convert("RGB")])
    assert Scan(data).count_pages() == 2
    for seed, read in zip((0, 1), read_pages(data), strict=True):
        assert (read.number, read.sha256) == (seed + 1, hashlib.sha256(data).hexdigest())
        assert difference(read.pixels, page(seed)) < 4


def test_a_tiff_preview_is_not_a_page():
    preview = PAGE.resize((12, 8))
    preview.encoderinfo = {"tiffinfo": {254: 1}}
    data = saved(PAGE, "TIFF", save_all=True, append_images=[preview, page(1)])
    assert Scan(data).count_pages() == 2
    assert difference(read_page(data, 2).pixels, page(1)) == 0


def test_the_name_does_not_matter(tmp_path):
    path = tmp_path / "Søren's brev [1] 信.pdf"
    path.write_bytes(FORMS["PNG L"])
    assert difference(read_page(path).pixels, PAGE) == 0
