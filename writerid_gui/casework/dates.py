"""Dates of writing as people type them, which is often vaguely."""

import re
import unicodedata
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

_MONTHS = "january february march april may june july august september october november december"
_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?!\d)(['’]?s\b)?")
_SHORT_RANGE = re.compile(r"(?<!\d)(\d\d)(\d\d)\s*[-–/]\s*(\d\d)\s*$")
_OPEN_ENDED = re.compile(r"\b(before|after|since|until|pre|post)\b|[<>]")


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    def days_from(self, other: "Period") -> int:
        """The fewest days that can lie between them; 0 where they overlap."""
        return max((self.first - other.last).days, (other.first - self.last).days, 0)


def period_of(typed: str) -> Period | None:
    """The shortest period that surely holds the date; None without a four-digit year and an end.

    "2019-03-04" is a day, "March 2019" a month and "1990s" a decade. "04/03/2019" runs from
    4 March to 3 April, and a month in another language than English widens to its year.
    """
    text = unicodedata.normalize("NFKC", typed).casefold().strip()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # any script's digits
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    found = list(_YEAR.finditer(text))
    if not found or _OPEN_ENDED.search(text):
        return None
    years = [int(one[1]) for one in found] + [int(one[1]) + 9 for one in found if one[2]]
    if (short := _SHORT_RANGE.search(text)) and int(short[3]) > max(int(short[2]), 12):
        years.append(int(short[1] + short[3]))
    days = _days_within(years[0], *text.split(found[0][1])[:2]) if len(years) == 1 else []
    days = days or [date(min(years), 1, 1), date(max(years), 12, 31)]
    return Period(min(days), max(days))


def _days_within(year: int, before: str, after: str) -> list[date]:
    """Each day, or each end of a month, that the text around a year may mean."""
    words = re.findall(r"[^\W\d]{3,}", f"{before} {after}")
    months = [n for n, name in enumerate(_MONTHS.split(), 1) if any(map(name.startswith, words))]
    numbers = [int(one) for one in re.findall(r"(?<!\d)\d\d?(?!\d)", f"{before} {after}")]
    readings = []
    if len(months) == len(numbers) == 1:
        readings = [(months[0], numbers[0])]
    elif not (months or words) and len(numbers) == 2:
        first, second = numbers
        readings = [(first, second), (second, first)] if before.strip() else [(first, second)]
    elif months or (not words and len(numbers) == 1 and 1 <= numbers[0] <= 12):
        ends = [(month, monthrange(year, month)[1]) for month in months or numbers]
        readings = [(month, day) for month, last in ends for day in (1, last)]
    days = []
    for month, day in readings:
        with suppress(ValueError):  # as 25/03 read month first
            days.append(date(year, month, day))
    return days
