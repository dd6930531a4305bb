"""Edits to a case's suspects and their exemplars."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from writerid_gui.casework.case import Case
from writerid_gui.casework.chart_edits import with_page_renamed
from writerid_gui.casework.exhibits import exhibit_of, make_exhibit
from writerid_gui.casework.items import (
    remove_item,
    with_items,
    without_opinions_on,
)
from writerid_gui.casework.pages import CasePage, Exemplar, Suspect
from writerid_gui.casework.wording import cited
from writerid_gui.errors import WriterIdError


def with_suspect(
    case: Case,
    label: str,
    pages: Sequence[CasePage | Exemplar] = (),
    *,
    found_by_search: bool = False,
    found_with: Sequence[str] = (),
    writer_id: int | None = None,
) -> Case:
    """The case with a new suspect last."""
    case.check_rearrangeable()
    case, suspect_id = case.with_new_id("K")
    found = found_by_search or bool(found_with)
    suspect = Suspect(suspect_id, _label(label), (), found, tuple(found_with), writer_id)
    case = case.with_suspect(suspect).noting(f"Added suspect {suspect_id}", new=suspect.label)
    return with_exemplars(case, suspect_id, pages)


def with_exemplars(case: Case, suspect_id: str, pages: Iterable[CasePage | Exemplar]) -> Case:
    """The case with these among the suspect's exemplars, each under a new id."""
    case.check_rearrangeable()
    for page in pages:
        suspect = case.suspect(suspect_id)
        case, new_id = case.with_new_id(f"{suspect_id}.")
        new = Exemplar(new_id, page) if isinstance(page, CasePage) else replace(page, id=new_id)
        case = case.with_suspect(replace(suspect, exemplars=(*suspect.exemplars, new)))
        case = case.noting(f"Added exemplar {new_id}", new=cited(new.page))
    return case


def rename_suspect(case: Case, suspect_id: str, label: str) -> Case:
    """The case with the suspect under that name."""
    case.check_rearrangeable()
    suspect, label = case.suspect(suspect_id), _label(label)
    if label == suspect.label:
        return case
    case = case.with_suspect(replace(suspect, label=label))
    return case.noting(f"{suspect_id}: name", suspect.label, label)


def remove_suspect(case: Case, suspect_id: str) -> Case:
    """The case without the suspect, their exemplars and the opinions on them."""
    case.check_rearrangeable()
    suspect = case.suspect(suspect_id)
    case = without_opinions_on(case, suspect_id)
    case = replace(case, suspects=tuple(one for one in case.suspects if one is not suspect))
    return _without_stray_pairs(case).noting(f"Removed suspect {suspect_id}", old=suspect.label)


def describe_exemplars(case: Case, exemplar_ids: Sequence[str], name: str, text: str) -> Case:
    """The case with these exemplars' `exhibit`, `date` or `acquisition` set."""
    old = dict.fromkeys(getattr(case.exemplar(one)[1], name) for one in exemplar_ids)
    if list(old) == [text]:
        return case
    for one in exemplar_ids:
        case = case.with_page(one, **{name: text})
    what = f"{', '.join(exemplar_ids)}: {name}"
    return case.noting(what, "; ".join(old), text, typed=name != "acquisition")


def remove_pages(case: Case, page_ids: Iterable[str]) -> Case:
    """The case without these items or exemplars."""
    for page_id in page_ids:
        case, _ = _take(case, page_id)
    return _without_stray_pairs(case)


def move_pages(case: Case, page_ids: Iterable[str], suspect_id: str | None) -> Case:
    """File items or exemplars under a suspect or, with None, among the questioned items."""
    for page_id in page_ids:
        case = _move(case, page_id, suspect_id)
    return case


def add_to_exhibit(case: Case, item_id: str, page_ids: Sequence[str]) -> Case:
    """With these items or exemplars among the pages of that item's exhibit."""
    others = {item.id for item in case.items} - {*page_ids}
    case = move_pages(case, page_ids, None)
    own = [item.id for item in exhibit_of(case, item_id).items]
    return make_exhibit(case, [*own, *(item.id for item in case.items if item.id not in others)])


def _move(case: Case, page_id: str, suspect_id: str | None) -> Case:
    if suspect_id is None and any(item.id == page_id for item in case.items):
        return case
    if suspect_id and any(one.id == page_id for one in case.suspect(suspect_id).exemplars):
        return case
    case, taken = _take(case, page_id)
    if suspect_id:
        case = with_exemplars(case, suspect_id, [taken])
        new_id = case.suspect(suspect_id).exemplars[-1].id
    else:
        case = with_items(case, [taken.page])
        case = case.with_item(
            replace(
                case.items[-1], exhibit=taken.exhibit, date=taken.date, transcript=taken.transcript
            )
        )
        new_id = case.items[-1].id
    case = with_page_renamed(case, page_id, new_id)
    return _without_stray_pairs(case).noting(f"Moved {page_id}", page_id, new_id)


def _take(case: Case, page_id: str) -> tuple[Case, Exemplar]:
    case.check_rearrangeable()
    for item in case.items:
        if item.id == page_id:
            taken = Exemplar("", item.source, item.exhibit, item.date, transcript=item.transcript)
            return remove_item(case, page_id), taken
    suspect, exemplar = case.exemplar(page_id)
    rest = tuple(one for one in suspect.exemplars if one is not exemplar)
    case = case.with_suspect(replace(suspect, exemplars=rest))
    return case.noting(f"Removed exemplar {page_id}", old=cited(exemplar.page)), exemplar


def _without_stray_pairs(case: Case) -> Case:
    """A pair cut from a page that is no longer anybody's would be shown under the wrong name."""
    for item in case.items:
        kept = tuple(p for p in item.pairs if p.writer_id is not None or case.owner(p.known))
        case = case.with_item(replace(item, pairs=kept))
    return case


def _label(text: str) -> str:
    if not (label := " ".join(text.split())):
        raise WriterIdError("A suspect needs a name or a label.")
    return label
