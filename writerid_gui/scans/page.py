"""One decoded page."""

from dataclasses import dataclass

from writerid_gui.arrays import Bytes

MM_PER_INCH = 25.4


@dataclass(frozen=True, eq=False)
class Page:
    """A page as a viewer would show it: orientation tags applied, square pixels, opaque."""

    pixels: Bytes
    """(rows, columns) grey or (rows, columns, 3) RGB."""
    dpi: float | None = None
    """What the file claims, which may be false."""
    number: int = 1
    """Its place in the file, from 1."""
    sha256: str = ""
    """Of the whole file that it came from."""
    is_symbol_coded: bool = False
    """Its compression draws marks from a dictionary, and may have put one for another."""
