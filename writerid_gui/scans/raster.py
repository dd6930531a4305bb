"""Image files, through Pillow."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice

import numpy as np
from PIL import ExifTags, Image, ImageOps
from PIL.TiffImagePlugin import TiffImageFile

from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans import damage, jpeg, limits, tiff
from writerid_gui.scans.page import Page
from writerid_gui.scans.pixels import as_array, eight_bit, top_bits
from writerid_gui.scans.previews import refuse_preview

Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS
# What Pillow only warns of is either harmless metadata or is refused below with its cause.
warnings.filterwarnings("ignore", module=r"PIL\.")

# A fixed list: some of Pillow's other readers start outside programs.
_FORMATS = ("TIFF", "PNG", "JPEG", "BMP", "GIF", "PPM", "WEBP", "JPEG2000", "AVIF")
_MOST_UNEQUAL = 4.5  # fax reaches 408 x 98 dpi; beyond that the tags are nonsense


def count_pages(data: bytes) -> int:
    """How many of the file's frames are pages."""
    with _opened(data) as image:
        pages = sum(1 for _ in islice(_turn_pages(image, data), limits.MAX_PAGES + 1))
    limits.check_pages(pages)
    return pages


def decode(data: bytes, number: int) -> Page:
    """That page, from 1."""
    with _opened(data) as image:
        if number not in _turn_pages(image, data):
            limits.check_page_number(number, count_pages(data))
        limits.check_pixels(*image.size)
        white_is_zero = isinstance(image, TiffImageFile) and tiff.is_white_zero(image)
        resolution = _resolution(image)
        has_unit = not isinstance(image, TiffImageFile) or tiff.has_unit(image)
        dpi = round(max(resolution), 2) if resolution and has_unit else None
        if _is_plain_jpeg(image, resolution):
            pixels = jpeg.flawless_pixels(data, image.mode == "L")
            if pixels is not None:
                return Page(pixels, dpi)
        if not _is_undamaged(image, data):
            raise UnreadableFileError(
                f"The {image.format} file is damaged or truncated, so part of it would be missing."
            )
        if isinstance(image, TiffImageFile) and tiff.is_deep_grey_with_alpha(image):
            page = eight_bit(tiff.grey_with_alpha(image))
        elif image.format == "JPEG2000" and image.mode in ("RGB", "RGBA") and _is_deep(data):
            page = eight_bit(_deep_jpeg2000(data))
        else:
            ImageOps.exif_transpose(image, in_place=True)
            page = eight_bit(image, white_is_zero)
        return Page(as_array(_with_square_pixels(page, *resolution) if resolution else page), dpi)


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    refuse_preview(data)
    kind = format_of(data)
    if kind is None:
        raise UnreadableFileError(
            "The file is not an image or PDF. "
            "PNG, JPEG, TIFF, BMP, WebP, JPEG 2000, HEIC and PDF can be read."
        )
    try:
        with Image.open(io.BytesIO(data), formats=[kind]) as image:
            yield image
    except (UnreadableFileError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise limits.too_many_pixels() from None
    except Exception as error:  # Pillow's readers raise almost any type on damaged data
        cause = (
            "truncated (cut short)"
            if "truncated" in str(error).lower()
            else "damaged, truncated or of an unsupported kind"
        )
        raise UnreadableFileError(f"The {kind} file is {cause}.") from error


def format_of(data: bytes) -> str | None:
    """By content, since extensions lie. Readers are loaded only as they are needed."""
    if data[4:8] == b"ftyp" and not _is_avif(data):
        import pi_heif

        pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        return "HEIF"
    Image.preinit()
    for kind in _FORMATS:
        if kind not in Image.OPEN:
            Image.init()
        _, accepts = Image.OPEN.get(kind, (None, None))
        if accepts and accepts(data[:16]):
            return kind
    return None


def _is_avif(data: bytes) -> bool:
    """The first box lists every brand, and the leading one may be only the generic mif1."""
    brands = data[8 : min(int.from_bytes(data[:4]), 1024)]
    return any(brands[at : at + 4] in (b"avif", b"avis") for at in range(0, len(brands), 4))


def _turn_pages(image: Image.Image, data: bytes) -> Iterator[int]:
    """Seek to each frame that is a page, and give its number."""
    numbers = count(1)
    for frame in count():
        try:
            image.seek(frame)
        except EOFError:
            return
        if isinstance(image, TiffImageFile) and not tiff.is_whole(image, data):
            raise OSError("truncated")
        if not isinstance(image, TiffImageFile) or tiff.is_page(image):
            yield next(numbers)
        if image.format == "MPO":  # a phone's further frames are previews and depth maps
            return


def _is_plain_jpeg(image: Image.Image, resolution: tuple[float, float] | None) -> bool:
    """Whether it needs no turning, stretching or change of colours."""
    if image.format != "JPEG" or image.mode not in ("L", "RGB"):
        return False
    is_upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
    return is_upright and (resolution is None or resolution[0] == resolution[1])


def _is_undamaged(image: Image.Image, data: bytes) -> bool:
    if isinstance(image, TiffImageFile):
        return not any(map(damage.has_gap, tiff.group_4_strips(image, data)))
    return image.format not in ("JPEG", "MPO") or jpeg.is_whole(data)


def _is_deep(jpeg2000: bytes) -> bool:
    """The first component's precision, less one, is 42 bytes into the codestream."""
    return jpeg2000[jpeg2000.index(b"\xff\x4f\xff\x51") + 42] & 0x7F > 7


def _deep_jpeg2000(data: bytes) -> Image.Image:
    """Pillow rounds deep colour up past 255, which turns white paper black."""
    import cv2

    deep = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if deep is None:
        raise OSError("not decoded")
    order = cv2.COLOR_BGRA2RGBA if deep.shape[2] == 4 else cv2.COLOR_BGR2RGB
    return Image.fromarray(cv2.cvtColor(top_bits(deep.astype(np.uint16, copy=False)), order))


def _resolution(image: Image.Image) -> tuple[float, float] | None:
    """Dots per inch across and down the upright page."""
    stated = tiff.density(image) if isinstance(image, TiffImageFile) else image.info.get("dpi")
    across, down = map(float, stated or (0, 0))
    if not (1 < across < math.inf and 1 < down < math.inf):
        return None
    if max(across, down) > _MOST_UNEQUAL * min(across, down):
        return None
    sideways = across != down and image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    return (down, across) if sideways else (across, down)


def _with_square_pixels(page: Image.Image, across: float, down: float) -> Image.Image:
    if math.isclose(across, down, rel_tol=0.005):
        return page
    finest = max(across, down)
    size = round(page.width * finest / across), round(page.height * finest / down)
    limits.check_pixels(*size)
    return (page.convert("L") if page.mode == "1" else page).resize(size, Image.Resampling.BICUBIC)
