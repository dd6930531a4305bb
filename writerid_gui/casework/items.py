"""Edits to a case's questioned items, and to how any of its pages is read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, groupby, product
from secrets import randbits
from string import ascii_lowercase

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import pair_name
from writerid_gui.casework.pages import CasePage, Item, LineUp, LineUpView, PinnedPair
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.topics import topic_named
from writerid_gui.casework.wording import cited, reading
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Candidate
from writerid_gui.ink.preparation import Region


def with_items(case: Case, pages: Iterable[CasePage]) -> Case:
    """Each page becomes a questioned item, added last. Those of one file are one exhibit."""
    case.check_rearrangeable()
    for _, run in groupby(pages, lambda page: page.sha256):
        of_file, exhibit_id = list(run), ""
        if len({page.page for page in of_file}) == len(of_file) > 1:
            case, exhibit_id = case.with_new_id("E")
        for page in of_file:
            case, item_id = case.with_new_id("Q")
            item = Item(item_id, page, line_up=_line_up(case), exhibit_id=exhibit_id)
            case = case.with_item(item).noting(f"Added item {item_id}", new=cited(page))
    return case


def with_passage(case: Case, item_id: str, *regions: Region) -> Case:
    """A part of an item's page becomes an item of its own, after the page's other passages."""
    case.check_rearrangeable()
    item = case.item(item_id)
    whole = item.passage_of or item.id
    letters = ("".join(word) for size in count(1) for word in product(ascii_lowercase, repeat=size))
    case, new_id = case.with_new_id(whole, letters)
    left_out = (one for one in item.source.adjustments.regions if not one.include)
    adjustments = replace(item.source.adjustments, regions=(*regions, *left_out))
    passage = Item(
        new_id,
        replace(item.source, adjustments=adjustments),
        line_up=_line_up(case),
        exhibit=item.exhibit,
        passage_of=whole,
        date=item.date,
        exhibit_id=item.exhibit_id,
    )
    after = 1 + max(n for n, one in enumerate(case.items) if whole in (one.id, one.passage_of))
    items = (*case.items[:after], passage, *case.items[after:])
    return replace(case, items=items).noting(f"Added item {new_id}", new=f"a passage of {whole}")


def remove_item(case: Case, item_id: str) -> Case:
    """The case without the item and its opinions. Its results stay in the history."""
    case.check_rearrangeable()
    item = case.item(item_id)
    case = without_opinions_on(case, item_id)
    rest = tuple(other for other in case.items if other is not item)
    later = case.items[case.items.index(item) + 1 :]
    case = replace(case, items=rest)
    if item.starts_part:  # the split stays where it was
        for heir in [one for one in later if one.exhibit_key == item.exhibit_key][:1]:
            case = case.with_item(replace(heir, starts_part=True))
    return case.noting(f"Removed item {item_id}", old=cited(item.source))


def without_opinions_on(case: Case, gone: str) -> Case:
    """The case without any opinion on that item or suspect."""
    for opinion in case.opinions:
        if gone in opinion.about and opinion.conclusion:
            case = case.noting(f"{pair_name(opinion)}: conclusion", old=opinion.conclusion)
    return replace(case, opinions=tuple(one for one in case.opinions if gone not in one.about))


def describe_items(case: Case, item_ids: Sequence[str], name: str, text: str) -> Case:
    """The case with these items' `description`, `date` or whole `exhibit`'s number set."""
    if name == "exhibit":
        keys = {case.item(one).exhibit_key for one in item_ids}
        item_ids = [item.id for item in case.items if item.exhibit_key in keys]
    old = dict.fromkeys(getattr(case.item(one), name) for one in item_ids)
    if list(old) == [text]:
        return case
    for item_id in item_ids:
        case = case.with_item(replace(case.item(item_id), **{name: text}))  # type: ignore[arg-type]
    return case.noting(f"{spanned(item_ids)}: {name}", "; ".join(old), text, typed=True)


def ask(case: Case, item_ids: Sequence[str], topic: str, asked: bool = True) -> Case:
    """With that topic put to these items, or no longer put."""
    title = topic_named(case, topic).title
    changed = [item for item in map(case.item, item_ids) if (topic in item.topics) != asked]
    for item in changed:
        case = case.with_item(replace(item, topics=tuple(sorted({*item.topics} ^ {topic}))))
    what = f"{spanned(item.id for item in changed)}: {'' if asked else 'no longer '}examined for"
    return case.noting(what, new=title) if changed else case


def read_as(case: Case, page_id: str, what: str, page: CasePage) -> Case:
    """Give the item or exemplar with that id other adjustments or traits."""
    old = case.labelled_pages()[page_id]
    if page == old:
        return case
    is_item = any(item.id == page_id for item in case.items)
    case = case.with_page(page_id, source=page) if is_item else case.with_page(page_id, page=page)
    return case.noting(f"{page_id}: {what}", reading(old), reading(page))


def toggle_chosen(case: Case, item_id: str, candidate: Candidate) -> Case:
    """The case with this candidate named and shown in the report, or no longer."""
    item = case.item(item_id)
    chosen = tuple(sorted({*item.chosen_writer_ids} ^ {candidate.writer_id}))
    verb = "show" if candidate.writer_id in chosen else "do not show"
    case = case.with_item(replace(item, chosen_writer_ids=chosen))
    return case.noting(f"{item_id}: {verb} candidate {candidate.rank} in the report")


def pin(case: Case, item_id: str, pair: PinnedPair) -> Case:
    """The case with this pair of letterforms pinned to the item."""
    item = case.item(item_id)
    case = case.with_item(replace(item, pairs=(*item.pairs, pair)))
    return case.noting(f"{item_id}: pin a pair")


def unpin(case: Case, item_id: str, pair: PinnedPair) -> Case:
    """The case without that pinned pair."""
    item = case.item(item_id)
    case = case.with_item(replace(item, pairs=tuple(one for one in item.pairs if one != pair)))
    return case.noting(f"{item_id}: unpin a pair", old=pair.note)


def annotate(case: Case, item_id: str, pair: PinnedPair, note: str) -> Case:
    """The case with that note on a pinned pair."""
    item = case.item(item_id)
    pairs = tuple(replace(one, note=note) if one == pair else one for one in item.pairs)
    what = f"{item_id}: note on pinned pair {item.pairs.index(pair) + 1}"
    return case.with_item(replace(item, pairs=pairs)).noting(what, pair.note, note, typed=True)


def set_line_up(case: Case, on: bool) -> Case:
    """The case in line-up mode, or out of it."""
    return replace(case, line_up=on).noting(f"Line-up mode {'chosen' if on else 'turned off'}")


def record_view(case: Case, item_id: str, picked: Candidate | None, note: str) -> Case:
    """The case with the examiner's view of a line-up, for good: the names are then revealed."""
    item = case.item(item_id)
    if not (item.line_up and item.in_line_up):
        raise WriterIdError(f"Item {item_id} has no open line-up.")
    view = (
        LineUpView(picked.writer_id, picked.writer, note) if picked else LineUpView(None, "", note)
    )
    case = case.with_item(replace(item, line_up=replace(item.line_up, view=view)))
    return case.noting(f"{item_id}: recorded a view in the line-up")


def _line_up(case: Case) -> LineUp | None:
    return LineUp(randbits(31)) if case.line_up else None
