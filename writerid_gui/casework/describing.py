"""Edits to what the examiner writes: the case's details, opinions, and the report's contents."""

from dataclasses import replace
from datetime import date

from writerid_gui.casework.case import Case, ReportChoices
from writerid_gui.casework.opinions import WORKSHEET, Opinion
from writerid_gui.casework.scale import meaning, terms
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
    """`name` is one of DETAILS."""
    old = getattr(case, name)
    if value == old:
        return case
    return replace(case, **{name: value}).noting(  # type: ignore[arg-type]
        DETAILS[name], str(old or ""), str(value or ""), typed=True, private=name == "notes"
    )


def set_opinion(case: Case, /, item_id: str, subject_id: str, **changes: str | bool | None) -> Case:
    """Change the `conclusion`, `reasons`, `limitations` or worksheet of one opinion.

    `subject_id` is a suspect's id, or another item's.
    """
    case.item(item_id)
    if subject_id == item_id:
        raise WriterIdError("An opinion concerns an item and a suspect, or two items.")
    if subject_id:
        subject_name(case, subject_id)  # refuses an unknown one
    offered = terms(case.conclusion_scale)
    if (term := changes.get("conclusion")) and term not in offered:
        raise WriterIdError(f"{term!r} is not in this case's scale: {'; '.join(offered)}.")
    for name, value in changes.items():
        old = case.opinion(item_id, subject_id)
        new = replace(old, **{name: value})  # type: ignore[arg-type]
        if new != old:
            words = [
                one.answer(name) if name in WORKSHEET else getattr(one, name) for one in (old, new)
            ]
            case = _with_opinion(case, old, new).noting(
                f"{pair_name(old)}: {name}", *words, typed=name in ("reasons", "limitations")
            )
    return case


def share_worksheet(case: Case, opinion: Opinion) -> Case:
    """Give its worksheet to the item's opinions on every suspect."""
    answers = {question: getattr(opinion, question) for question in WORKSHEET}
    for suspect in case.suspects:
        case = set_opinion(case, opinion.item_id, suspect.id, **answers)
    return case


def assign_opinion(case: Case, item_id: str, subject_id: str) -> Case:
    """Say whom an old case's opinion concerns."""
    if not case.opinion(item_id, subject_id).is_blank:
        raise WriterIdError(f"There is already an opinion on {item_id} and {subject_id}.")
    old = case.opinion(item_id, "")
    case = _with_opinion(case, old, replace(old, subject_id=subject_id))
    return case.noting(f"{item_id}: whom the opinion concerns", "", subject_name(case, subject_id))


def adopt_scale(case: Case, scale: str) -> Case:
    """A case keeps its scale once anybody has concluded in it."""
    concluded = case.reviews or any(opinion.conclusion for opinion in case.opinions)
    if concluded or case.blind_copy_of or scale == case.conclusion_scale:
        return case
    old, new = ("; ".join(terms(one)) for one in (case.conclusion_scale, scale))
    return replace(case, conclusion_scale=scale).noting("Conclusion scale", old, new)


def choose_annex(case: Case, name: str, wanted: bool) -> Case:
    choices = replace(case.report_choices, annexes=case.report_choices.annexes | {name: wanted})
    return _with_choices(case, choices, f"Report annex: {name}", wanted)


def disclose(case: Case, name: str, wanted: bool) -> Case:
    """`name` is `full_top_ten` or `bench_notes`."""
    choices = replace(case.report_choices, **{name: wanted})  # type: ignore[arg-type]
    return _with_choices(case, choices, f"Report: {name.replace('_', ' ')}", wanted)


def concluded(case: Case) -> list[Opinion]:
    """In the table's order. An opinion that names nobody is not a conclusion."""
    order = [one.id for some in (case.suspects, case.items) for one in some]
    given = (one for one in case.opinions if one.conclusion and one.subject_id)
    return sorted(given, key=lambda one: (order.index(one.item_id), order.index(one.subject_id)))


def subject_name(case: Case, subject_id: str) -> str:
    if any(item.id == subject_id for item in case.items):
        return f"the writer of {subject_id}"
    return case.suspect(subject_id).name


def pair_name(opinion: Opinion) -> str:
    return " and ".join(filter(None, (opinion.item_id, opinion.subject_id)))


def in_words(case: Case, opinion: Opinion) -> str:
    """Its conclusion as a clause that names whom and what it concerns."""
    who = subject_name(case, opinion.subject_id)
    return meaning(case.conclusion_scale, opinion.conclusion, who, opinion.item_id)


def _with_opinion(case: Case, old: Opinion, new: Opinion) -> Case:
    opinions = {one.about: one for one in case.opinions} | {old.about: new}
    return replace(case, opinions=tuple(one for one in opinions.values() if not one.is_blank))


def _with_choices(case: Case, choices: ReportChoices, what: str, wanted: bool) -> Case:
    if choices == case.report_choices:
        return case
    case = replace(case, report_choices=choices)
    return case.noting(what, new="included" if wanted else "left out")
