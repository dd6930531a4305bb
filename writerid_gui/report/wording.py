"""Small pieces of wording that several sections use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime

from writerid_gui.casework.pages import CasePage
from writerid_gui.evidence.findings import Candidate
from writerid_gui.evidence.wording import LEAST_CHANCE
from writerid_gui.store.known import page_label

NOT_RECORDED = "not recorded"


def by_remark(remarks: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From (what, remark) pairs: by each remark, all that it concerns."""
    concerned: dict[str, list[str]] = defaultdict(list)
    for what, remark in dict.fromkeys(remarks):
        if remark:
            concerned[remark].append(what)
    return concerned


def grouped(remarks: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Each remark once, after all that it concerns."""
    return (f"{', '.join(ids)}: {remark}" for remark, ids in by_remark(remarks).items())


def number(value: float, form: str = ".1f") -> str:
    """The value in print, with a true minus sign, and none before a zero."""
    sign, digits = ("+", form[1:]) if form.startswith("+") else ("", form)
    return format(value, f"{sign}z{digits}").replace("-", "−")


def percent(value: float) -> str:
    """Such as "4.5%"."""
    return f"{value:.1f}%"


def by_chance(candidate: Candidate) -> str:
    """How many unrelated writers would get as high a ratio; empty where that is not known."""
    expected = candidate.expected_by_chance
    if expected is None:
        return ""
    if expected <= LEAST_CHANCE:
        return f"at most {LEAST_CHANCE:g}"
    return f"{expected:,.0f}" if expected >= 9.95 else f"{expected:.2g}"


def day(when: date | None) -> str:
    """The date, or that none is recorded."""
    return when.isoformat() if when else NOT_RECORDED


def moment(when: datetime) -> str:
    """The time to the second, with its offset from UTC."""
    return when.isoformat(" ", "seconds").replace("+", " +")


def file_and_page(source: CasePage) -> str:
    """The file's name, and the page if it is not the first."""
    return page_label(source.file_name, source.page)
