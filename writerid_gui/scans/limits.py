"""How large a file may be. Each limit is checked before the memory for it is taken."""

from writerid_gui.errors import UnreadableFileError

MAX_BYTES = 950_000_000  # 16-bit colour A4 at 1200 dpi is 835 MB; SQLite stores up to 1,000 MB
MAX_PIXELS = 175_000_000  # A4 at 1200 dpi is 139 million, US Legal 171 million
MAX_PAGES = 2_000
MAX_SECONDS = 60.0  # for one page, in the isolated decoder


def check_bytes(size: int) -> None:
    """Raises for an empty file, or one past the limit."""
    if size == 0:
        raise UnreadableFileError("The file is empty.")
    if size > MAX_BYTES:
        raise UnreadableFileError(
            f"The file is {size / 1e6:,.0f} MB, past the limit of {MAX_BYTES / 1e6:,.0f} MB. "
            "Split it, or save it with compression."
        )


def too_many_pixels() -> UnreadableFileError:
    """The error for a page past the limit."""
    return UnreadableFileError(
        f"The page is past the limit of {MAX_PIXELS / 1e6:.0f} million pixels. "
        "Scan it at 1200 dpi or less."
    )


def check_pixels(width: float, height: float) -> None:
    """Raises for a page past the limit."""
    if not width * height <= MAX_PIXELS:
        raise too_many_pixels()


def check_pages(count: int) -> None:
    """Raises for more pages than the limit."""
    if count > MAX_PAGES:
        raise UnreadableFileError(f"The file is past the limit of {MAX_PAGES:,} pages. Split it.")


def check_page_number(number: int, count: int) -> None:
    """Raises unless the file has that page, counted from 1."""
    if not 1 <= number <= count:
        raise UnreadableFileError(f"There is no page {number}: the file has {count}.")
