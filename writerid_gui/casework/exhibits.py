"""Questioned pages that are one document, and its parts where the hand changes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import Item
from writerid_gui.casework.spans import spanned
from writerid_gui.errors import WriterIdError


@dataclass(frozen=True)
class Exhibit:
    items: tuple[Item, ...]
    """Its pages in order, each followed by any passages of it."""

    @property
    def number(self) -> str:
        """As the examiner has typed it."""
        return self.items[0].exhibit

    @property
    def pages(self) -> list[Item]:
        """Without the passages of any page that is itself there."""
        ids = {item.id for item in self.items}
        return [item for item in self.items if item.passage_of not in ids]

    @property
    def writings(self) -> list[Item]:
        """Each piece of its writing once: a page that has passages is left to them."""
        divided = {item.passage_of for item in self.items}
        return [item for item in self.items if item.id not in divided]

    @property
    def parts(self) -> list[tuple[str, ...]]:
        """The ids of its writings, divided where the examiner has split it."""
        parts: list[list[str]] = [[]]
        writings = {item.id for item in self.writings}
        for item in self.items:
            if item.starts_part and parts[-1]:
                parts.append([])
            if item.id in writings:
                parts[-1].append(item.id)
        return [tuple(part) for part in parts]

    def part_with(self, item_id: str) -> tuple[str, ...]:
        """The part that holds the item. A page that has passages is by itself."""
        return next((part for part in self.parts if item_id in part), (item_id,))


def exhibits_of(case: Case) -> list[Exhibit]:
    """The case's exhibits. Every item is in one, though most are of a single page."""
    found: dict[str, list[Item]] = defaultdict(list)
    for item in case.items:
        found[item.exhibit_key].append(item)
    return [Exhibit(tuple(items)) for items in found.values()]


def exhibit_of(case: Case, item_id: str) -> Exhibit:
    """The exhibit that the item is part of."""
    key = case.item(item_id).exhibit_key
    return Exhibit(tuple(item for item in case.items if item.exhibit_key == key))


def make_exhibit(case: Case, item_ids: Sequence[str]) -> Case:
    """With these pages and their passages as one exhibit, and taken out of any other."""
    case.check_rearrangeable()
    items = _with_passages(case, item_ids)
    numbers = list(dict.fromkeys(item.exhibit for item in items if item.exhibit))
    if len(Exhibit(items).pages) < 2:
        raise WriterIdError("Choose two pages or more to make one exhibit of them.")
    if len(numbers) > 1:
        raise WriterIdError(
            f"These pages bear different exhibit numbers ({', '.join(numbers)}). Give them the "
            "same number first."
        )
    if exhibit_of(case, items[0].id).items == items:
        return case
    case, exhibit_id = case.with_new_id("E")
    for item in items:
        case = case.with_item(replace(item, exhibit_id=exhibit_id, exhibit="".join(numbers)))
    return case.noting(f"{_pages_named(items)}: made one exhibit")


def separate_pages(case: Case, item_ids: Sequence[str]) -> Case:
    """With each of these pages an exhibit by itself."""
    case.check_rearrangeable()
    items = tuple(item for item in _with_passages(case, item_ids) if item.exhibit_id)
    for item in items:
        splits = item.starts_part and bool(item.passage_of)
        case = case.with_item(replace(item, exhibit_id="", starts_part=splits))
    return case.noting(f"{_pages_named(items)}: made separate exhibits") if items else case


def split_exhibit(case: Case, item_id: str, split: bool = True) -> Case:
    """With a new part of its exhibit beginning at this page or passage, or no longer beginning."""
    item, exhibit = case.item(item_id), exhibit_of(case, item_id)
    if split and not can_split_at(exhibit, item_id):
        raise WriterIdError(
            f"{item_id} begins its exhibit, which can only be split before a later page. To split "
            "a page, mark its passages."
        )
    if item.starts_part == split:
        return case
    case = case.with_item(replace(item, starts_part=split))
    old, new = (parts_in_words(one) for one in (exhibit, exhibit_of(case, item_id)))
    return case.noting(f"{item_id}: {'split' if split else 'no split'} before it", old, new)


def can_split_at(exhibit: Exhibit, item_id: str) -> bool:
    """Whether a new part could begin at that item."""
    order = [item.id for item in exhibit.items]
    return order.index(item_id) > order.index(exhibit.writings[0].id)


def changes_of_hand(exhibit: Exhibit, groups: Sequence[Sequence[str]]) -> list[str]:
    """The ids at which its writing passes from one of these groups to another, unsplit so far."""
    group_of = {item_id: place for place, group in enumerate(groups) for item_id in group}
    return [
        after
        for part in exhibit.parts
        for before, after in pairwise(one for one in part if one in group_of)
        if group_of[before] != group_of[after]
    ]


def parts_in_words(exhibit: Exhibit) -> str:
    """Its parts, such as "Q1 to Q3; Q4"."""
    return "; ".join(map(spanned, exhibit.parts))


def _with_passages(case: Case, item_ids: Sequence[str]) -> tuple[Item, ...]:
    pages = {item.passage_of or item.id for item in map(case.item, item_ids)}
    return tuple(item for item in case.items if (item.passage_of or item.id) in pages)


def _pages_named(items: tuple[Item, ...]) -> str:
    return spanned(item.id for item in Exhibit(items).pages)
