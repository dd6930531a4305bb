import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.scans.pages import (
    chained_tiff,
    difference,
    encrypted_pdf,
    fax,
    page,
    pdf,
    png_claiming,
    saved,
    tiff,
)
from tests.scans.test_forms import FORMS
from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans import Scan, limits, read_page, read_pages

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's, on damaged tags

PAGE = page()
DOT = Image.new("L", (1, 1))
THREE_PAGES = saved(PAGE, "TIFF", save_all=True, append_images=[PAGE] * 2)


def half(data):
    return data[: len(data) // 2]


BAD = {
    "empty": (b"", "empty"),
    "text": (b"not a picture", "not an image or PDF"),
    "PostScript": (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not an image or PDF"),
    "encrypted": (encrypted_pdf(PAGE), "encrypted"),
    "hollow PDF": (b"%PDF-1.4\n%%EOF", "damaged"),
    "half a PDF": (half(pdf(PAGE, pages=9)), "truncated"),
    "half a fax": (fax(PAGE, "group4")[:-20], "truncated"),
    "half the pages": (half(THREE_PAGES), "truncated"),
    "half a HEIC": (half(FORMS["sideways HEIC"]), "truncated"),
    **{
        f"half a {kind}": (half(saved(PAGE, kind)), "truncated")
        for kind in ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "JPEG2000")
    },
}


@pytest.mark.parametrize("name", BAD)
def test_the_message_names_the_cause(name):
    data, cause = BAD[name]
    with pytest.raises(UnreadableFileError, match=cause):
        list(read_pages(data))


@pytest.mark.parametrize("compression", ["raw", "group4"])
def test_no_cut_loses_a_page_in_silence(compression):
    small = PAGE.resize((24, 16)).convert("1")
    data = saved(small, "TIFF", save_all=True, append_images=[small] * 2, compression=compression)
    for size in range(len(data)):
        with suppress(UnreadableFileError):
            assert [difference(p.pixels, small) for p in read_pages(data[:size])] == [0, 0, 0], size


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(UnreadableFileError, match="does not exist"):
        read_page(tmp_path / "absent.png")
    with pytest.raises(UnreadableFileError, match="folder"):
        read_page(tmp_path)


@pytest.mark.parametrize("data", [THREE_PAGES, pdf(PAGE, pages=3)], ids=["TIFF", "PDF"])
@pytest.mark.parametrize("number", [0, 4])
def test_a_page_that_is_not_there(data, number):
    with pytest.raises(UnreadableFileError, match=f"no page {number}: the file has 3"):
        read_page(data, number)


def test_the_limits_admit_a_1200_dpi_scan_and_500_pages():
    assert limits.MAX_BYTES > 9921 * 14031 * 6
    a4 = saved(Image.new("1", (9921, 14031), 1), "TIFF", compression="group4")
    assert read_page(a4).pixels.shape == (14031, 9921)
    assert Scan(pdf(PAGE, pages=500)).count_pages() == 500


REFUSER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans import read_pages
for path in sys.argv[1:]:
    try:
        print(len(list(read_pages(path))))
    except UnreadableFileError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_refusals_past_the_limits_need_little_memory_and_time(tmp_path):
    many = limits.MAX_PAGES + 1
    files = [
        (png_claiming(14_000, 14_000), "million pixels"),
        (png_claiming(900_000, 900_000), "million pixels"),
        (tiff((60_000, 60_000), b"x", {258: 8, 262: 1}), "million pixels"),
        (pdf(PAGE, claimed=(60_000, 60_000)), "million pixels"),
        (pdf(DOT, pages=many), "2,000 pages"),
        (chained_tiff(many), "2,000 pages"),
        (b"", "950 MB"),
    ]
    paths = [tmp_path / str(number) for number in range(len(files))]
    for path, (data, _) in zip(paths, files, strict=True):
        path.write_bytes(data)
    os.truncate(paths[-1], limits.MAX_BYTES + 1)
    done = subprocess.run(
        [sys.executable, "-c", REFUSER, *paths],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        check=True,
    )
    for line, (_, cause) in zip(done.stdout.splitlines(), files, strict=True):
        assert cause in line


@settings(max_examples=600)
@given(
    form=st.sampled_from(sorted(FORMS)),
    damage=st.lists(
        st.tuples(st.integers(0, 400) | st.integers(0, 10**5), st.integers(0, 255)), max_size=5
    ),
    kept=st.just(1.0) | st.floats(0, 1),
)
def test_a_damaged_file_gives_pages_or_a_clear_refusal(form, damage, kept):
    data = bytearray(FORMS[form])
    for place, value in damage:
        data[place % len(data)] = value
    try:
        for read in read_pages(bytes(data[: round(kept * len(data))])):
            assert read.pixels.size and read.pixels.shape[2:] in ((), (3,))
    except UnreadableFileError as error:
        assert str(error).endswith(".")
