"""Edits to what the examiner writes: the case's details, opinions, and the report's contents."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from writerid_gui.casework.case import Case, ReportChoices
from writerid_gui.casework.exhibits import exhibit_of
from writerid_gui.casework.opinions import WORKSHEET, Opinion
from writerid_gui.casework.scale import meaning, terms
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.topics import WRITER, topic_named
from writerid_gui.errors import WriterIdError

DETAILS = {
    "number": "Case number",
    "examiner": "Examiner",
    "customer": "Customer",
    "question": "Question",
    "received": "Received",
    "examined": "Examined",
    "notes": "Bench notes",
}


def set_detail(case: Case, name: str, value: str | date | None) -> Case:
    """The case with one of DETAILS changed."""
    old = getattr(case, name)
    if value == old:
        return case
    return replace(case, **{name: value}).noting(  # type: ignore[arg-type]
        DETAILS[name], str(old or ""), str(value or ""), typed=True, private=name == "notes"
    )


def set_opinion(
    case: Case,
    /,
    item_id: str | Sequence[str],
    subject_id: str,
    *,
    topic: str = WRITER,
    **changes: str | bool | None,
) -> Case:
    """With the `conclusion`, `reasons`, `limitations` or worksheet of one opinion changed.

    `subject_id` is a suspect's id, or another item's. Given one item, it changes that opinion for
    all that it covers. Given a list, it makes one opinion that covers those items and no others.
    """
    is_one = isinstance(item_id, str)
    item_ids = _checked(case, [item_id] if isinstance(item_id, str) else item_id, subject_id, topic)
    offered = topic_named(case, topic).terms
    if (term := changes.get("conclusion")) and term not in offered:
        raise WriterIdError(f"{term!r} is not in this case's scale: {'; '.join(offered)}.")
    before, first = case, case.opinion(item_ids[0], subject_id, topic)
    if is_one:
        item_ids, subject_id = covered_by(case, first), first.subject_id
    elif item_ids != covered_by(case, first) or not first.joint_id:
        case = _joined(case, item_ids, subject_id, topic, changes)
    for name, value in changes.items():
        olds = [case.opinion(one, subject_id, topic) for one in item_ids]
        news = [replace(one, **{name: value}) for one in olds]  # type: ignore[arg-type]
        if news != olds:
            old, new = ("; ".join(_values(some, name)) for some in (olds, news))
            case = _with_opinions(case, news).noting(
                f"{pair_name(olds[0], item_ids)}: {name}",
                old,
                new,
                typed=name in ("reasons", "limitations"),
            )
    return case.settled_since(before)


def cover(case: Case, opinion: Opinion, item_ids: Sequence[str]) -> Case:
    """With the opinion covering these items. Any that it no longer covers is left with none."""
    subject_id, topic = opinion.subject_id, opinion.topic
    item_ids, old = _checked(case, item_ids, subject_id, topic), covered_by(case, opinion)
    if item_ids == old and opinion.joint_id:
        return case
    for item_id in item_ids:
        if item_id not in old:
            _check_replaceable(case.opinion(item_id, subject_id, topic), opinion)
    before, (case, joint_id) = case, case.with_new_id("O")
    case = _with_opinions(case, [Opinion(one, subject_id, topic=topic) for one in old])
    case = _with_opinions(case, [replace(opinion, item_id=i, joint_id=joint_id) for i in item_ids])
    what = f"{pair_name(opinion, old)}: the items that the opinion covers"
    return case.noting(what, spanned(old), spanned(item_ids)).settled_since(before)


def covered_by(case: Case, opinion: Opinion) -> list[str]:
    """The ids of the items that it concerns, in the case's order."""
    if not opinion.joint_id:
        return [opinion.item_id]
    ids = {one.item_id for one in case.opinions if one.joint_id == opinion.joint_id}
    return [item.id for item in case.items if item.id in ids]


def would_cover(case: Case, opinion: Opinion) -> list[str]:
    """As `covered_by`, but an opinion on a suspect that is not begun takes in its item's part."""
    is_on_a_suspect = any(suspect.id == opinion.subject_id for suspect in case.suspects)
    if opinion in case.opinions or opinion.topic or not is_on_a_suspect:
        return covered_by(case, opinion)
    begun = {one.question for one in case.opinions}
    part = exhibit_of(case, opinion.item_id).part_with(opinion.item_id)
    return [one for one in part if replace(opinion, item_id=one).question not in begun]


def share_worksheet(case: Case, opinion: Opinion) -> Case:
    """Give its worksheet to the item's opinions on every suspect."""
    answers = {question: getattr(opinion, question) for question in WORKSHEET}
    for suspect in case.suspects:
        other = case.opinion(opinion.item_id, suspect.id, opinion.topic)
        case = edit_opinion(case, other, **answers)
    return case


def edit_opinion(case: Case, opinion: Opinion, /, **changes: str | bool | None) -> Case:
    """With these changes to it, for all the items that it would cover."""
    if all(getattr(opinion, name) == value for name, value in changes.items()):
        return case
    item_ids = would_cover(case, opinion)
    covered = item_ids if len(item_ids) > 1 else opinion.item_id
    return set_opinion(case, covered, opinion.subject_id, topic=opinion.topic, **changes)


def assign_opinion(case: Case, item_id: str, subject_id: str) -> Case:
    """The case with an old case's opinion given the subject that it lacked."""
    if not case.opinion(item_id, subject_id).is_blank:
        raise WriterIdError(f"There is already an opinion on {item_id} and {subject_id}.")
    assigned = replace(case.opinion(item_id, ""), subject_id=subject_id)
    case = _with_opinions(case, [Opinion(item_id, ""), assigned])
    return case.noting(f"{item_id}: whom the opinion concerns", "", subject_name(case, subject_id))


def adopt_scale(case: Case, scale: str) -> Case:
    """The case with this scale of conclusions, unless anybody has concluded in its own."""
    concluded = case.reviews or any(opinion.conclusion for opinion in case.opinions)
    if concluded or case.blind_copy_of or scale == case.conclusion_scale:
        return case
    old, new = ("; ".join(terms(one)) for one in (case.conclusion_scale, scale))
    return replace(case, conclusion_scale=scale).noting("Conclusion scale", old, new)


def choose_annex(case: Case, name: str, wanted: bool) -> Case:
    """The case with that annex ticked or cleared."""
    choices = replace(case.report_choices, annexes=case.report_choices.annexes | {name: wanted})
    return _with_choices(case, choices, f"Report annex: {name}", wanted)


def disclose(case: Case, name: str, wanted: bool) -> Case:
    """The case with `full_top_ten` or `bench_notes` chosen or cleared."""
    choices = replace(case.report_choices, **{name: wanted})  # type: ignore[arg-type]
    return _with_choices(case, choices, f"Report: {name.replace('_', ' ')}", wanted)


def concluded(case: Case) -> list[Opinion]:
    """The opinions that have a conclusion and a subject, in the table's order."""
    order = ["", *(one.id for some in (case.suspects, case.items) for one in some)]
    given = (one for one in case.opinions if one.conclusion and (one.subject_id or one.topic))
    return sorted(given, key=lambda one: (order.index(one.item_id), order.index(one.subject_id)))


def joint_opinions(case: Case) -> list[Opinion]:
    """As `concluded`, but an opinion that covers several items is there once, for the first."""
    found: dict[object, Opinion] = {}
    for opinion in concluded(case):
        found.setdefault(opinion.joint_id or opinion.question, opinion)
    return list(found.values())


def subject_name(case: Case, subject_id: str) -> str:
    """What to call the suspect, or the writer of the item, with that id."""
    if any(item.id == subject_id for item in case.items):
        return f"the writer of {subject_id}"
    return case.suspect(subject_id).name


def pair_name(opinion: Opinion, item_ids: Sequence[str] = ()) -> str:
    """Such as "Q1 and K1", or with the items that it covers "Q1 to Q7 with K1"."""
    joint = " with " if len(item_ids) > 1 else " and "
    pair = joint.join(filter(None, (spanned(item_ids) or opinion.item_id, opinion.subject_id)))
    return f"{pair} ({opinion.topic})" if opinion.topic else pair


def in_words(case: Case, opinion: Opinion) -> str:
    """Its conclusion as a clause that names whom and what it concerns."""
    who = subject_name(case, opinion.subject_id) if opinion.subject_id else ""
    scale, items = topic_named(case, opinion.topic).scale, spanned(covered_by(case, opinion))
    return meaning(scale, opinion.conclusion, who, items)


def as_sentence(case: Case, opinion: Opinion) -> str:
    """Its conclusion as the report prints it: always the term, and then what that means."""
    return f"{opinion.conclusion}: {in_words(case, opinion)}."


def _checked(case: Case, item_ids: Sequence[str], subject_id: str, topic: str) -> list[str]:
    """The ids in the case's order, once it is sure that an opinion can concern them."""
    ids = {case.item(one).id for one in item_ids}
    if not ids or subject_id in ids:
        raise WriterIdError("An opinion concerns an item and a suspect, or two items.")
    if topic and topic_named(case, topic).of_suspect:
        case.suspect(subject_id)
    elif topic and subject_id:
        raise WriterIdError(f"An opinion on the topic {topic!r} concerns the item alone.")
    elif subject_id:
        subject_name(case, subject_id)  # refuses an unknown one
    return [item.id for item in case.items if item.id in ids]


def _joined(
    case: Case, item_ids: list[str], subject_id: str, topic: str, changes: Mapping[str, Any]
) -> Case:
    """With one opinion on these items, which has whatever any of them had and `changes` leaves."""
    olds = [case.opinion(one, subject_id, topic) for one in item_ids]
    begun = [replace(one, **changes) for one in olds if not one.is_blank]
    for other in begun[1:]:
        _check_replaceable(other, begun[0])
    case, joint_id = case.with_new_id("O")
    model = replace(begun[0] if begun else olds[0], subject_id=subject_id, joint_id=joint_id)
    news = [
        replace(model, item_id=item_id, **{name: getattr(old, name) for name in changes})
        for item_id, old in zip(item_ids, olds, strict=True)
    ]
    case = _with_opinions(case, news)
    return case.noting(f"{pair_name(model, item_ids)}: made one opinion") if begun else case


def _check_replaceable(old: Opinion, new: Opinion) -> None:
    for name in ("conclusion", "reasons", "limitations", *WORKSHEET):
        if getattr(old, name) not in (None, "", getattr(new, name)):
            what = "worksheet" if name in WORKSHEET else name
            raise WriterIdError(
                f"There is already another opinion on {pair_name(old)}. Clear its {what} first, "
                f"or leave {old.item_id} out."
            )


def _values(opinions: Sequence[Opinion], name: str) -> list[str]:
    words = (one.answer(name) if name in WORKSHEET else getattr(one, name) for one in opinions)
    return list(filter(None, dict.fromkeys(words)))


def _with_opinions(case: Case, news: Sequence[Opinion]) -> Case:
    """A blank one is dropped, unless it says which items are to be covered."""
    opinions = {one.question: one for one in (*case.opinions, *news)}.values()
    return replace(case, opinions=tuple(o for o in opinions if o.joint_id or not o.is_blank))


def _with_choices(case: Case, choices: ReportChoices, what: str, wanted: bool) -> Case:
    if choices == case.report_choices:
        return case
    case = replace(case, report_choices=choices)
    return case.noting(what, new="included" if wanted else "left out")
