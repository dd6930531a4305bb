"""Counts and lists in running text."""

import math
from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """Such as "1 page" or "1,200 pages"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Such as "A, B and C"."""
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def to_two_figures(number: float, whole: bool = False) -> float:
    """The number as `two_figures` prints it."""
    digits = 1 - math.floor(math.log10(max(number, 1)))
    return round(number, min(digits, 0) if whole else digits)


def two_figures(number: float, whole: bool = False) -> str:
    """The number in print, to two significant figures."""
    rounded = to_two_figures(number, whole)
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:g}"
