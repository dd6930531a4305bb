"""Runs of items in words, such as "Q1 to Q7 and Q9"."""

import re
from collections.abc import Iterable
from itertools import groupby

from writerid_gui.casework.case import Case
from writerid_gui.errors import WriterIdError
from writerid_gui.phrases import listed

_ID = r"Q?(\d+[a-z]*)"
_SPAN = re.compile(rf"{_ID}(?:\s*(?:to|[-–—])\s*{_ID})?", re.IGNORECASE)


def spanned(item_ids: Iterable[str], last: str = "and") -> str:
    """The ids in their order, with three or more whole pages in a row given by their ends."""

    def run_of(placed: tuple[int, str]) -> int | str:
        place, item_id = placed
        return int(item_id[1:]) - place if re.fullmatch(r"Q\d+", item_id) else item_id

    words = []
    for _, run in groupby(enumerate(item_ids), run_of):
        ids = [item_id for _, item_id in run]
        words += [f"{ids[0]} to {ids[-1]}"] if len(ids) > 2 else ids
    return listed(words, last)


def items_named(case: Case, text: str) -> list[str]:
    """The ids that a text such as "Q1-Q7, Q9" names, in the case's order."""
    named: set[str] = set()
    for part in filter(str.strip, re.split(r"[,;]|\band\b", text)):
        if not (span := _SPAN.fullmatch(part.strip())):
            raise WriterIdError(f"“{part.strip()}” names no item. Write it as: Q1 to Q7, Q9.")
        named.update(_between(case, f"Q{span[1].lower()}", f"Q{(span[2] or span[1]).lower()}"))
    if not named:
        raise WriterIdError("Name at least one item, as: Q1 to Q7, Q9.")
    return [item.id for item in case.items if item.id in named]


def _between(case: Case, first: str, last: str) -> list[str]:
    """Whole pages, but only the passages of a page within which the run begins or ends."""
    ends = case.item(first), case.item(last)
    start, stop = sorted(map(case.items.index, ends))
    divided = {end.passage_of for end in ends if end.passage_of}
    return [
        item.id
        for item in case.items[start : stop + 1]
        if (item.passage_of in divided if item.passage_of else item.id not in divided)
    ]
