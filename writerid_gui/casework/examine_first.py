"""Holding back an item's scores until the examiner has recorded a view of it.

A score that is held back is not computed, so no screen, export or report can show it.
"""

from collections import defaultdict
from dataclasses import replace

from writerid_gui.casework.case import Case
from writerid_gui.casework.exhibits import exhibits_of
from writerid_gui.casework.history import ComparisonRun
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.topics import asked, questions
from writerid_gui.errors import WriterIdError
from writerid_gui.phrases import listed

HELD = "Held back"
ONCE_SHOWN = "Once the scores are shown, the report names any change to your conclusions."


def set_examine_first(case: Case, on: bool) -> Case:
    """The case holding back scores, or not. Those that it already has stay in sight."""
    if on == case.examine_first:
        return case
    return replace(case, examine_first=on).noting(
        f"Examine first {'chosen' if on else 'turned off'}"
    )


def awaited_views(case: Case) -> dict[str, list[Opinion]]:
    """By item id, the opinions that must have a conclusion before it is scored, if any must.

    One suspect's score tells of the others, and one page's of the rest of its part of the exhibit,
    so they all wait together.
    """
    if not case.examine_first:
        return {}
    topics = asked(case)
    awaited: dict[str, list[Opinion]] = defaultdict(list)
    concluded = {opinion.question for opinion in case.opinions if opinion.conclusion}
    comparable = {suspect.id for suspect in case.suspects if suspect.exemplars}
    whole_of = {item.id: item.passage_of for item in case.items if item.passage_of in topics}
    for part in (part for exhibit in exhibits_of(case) for part in exhibit.parts):
        wanted = [
            opinion
            for item_id in part
            for topic in topics[item_id]
            for opinion in questions(case, item_id, topic)
            if opinion.subject_id in comparable and opinion.question not in concluded
        ]
        for item_id in {*part, *(whole_of[one] for one in part if one in whole_of)}:
            awaited[item_id] += wanted
    return {item_id: wanted for item_id, wanted in awaited.items() if wanted}


def unseen(case: Case) -> dict[str, set[str]]:
    """By item id, the suspects whose scores the case has kept from the examiner so far.

    The empty id is among them if it has not been searched, since a search could score a suspect.
    A line-up hides its own scores, and cannot begin without its search.
    """
    comparable = {one.id for one in case.suspects if one.exemplars}
    if not (case.examine_first and comparable):
        return {}
    found = {i.id: {*comparable} if i.in_line_up else {"", *comparable} for i in case.items}
    for run in case.runs():
        seen = run.suspect.id if isinstance(run, ComparisonRun) else ""
        found.get(run.item_id, set()).discard(seen)
    return found


def held_back(case: Case) -> dict[str, set[str]]:
    """Those of `unseen` that still wait for a view, and so may not be computed."""
    subjects = unseen(case)
    return {item_id: subjects[item_id] for item_id in awaited_views(case)}


def is_held(case: Case, item_id: str, suspect_id: str = "") -> bool:
    """Whether the item's score against that suspect or, with none, its search must wait."""
    return suspect_id in held_back(case).get(item_id, ())


def why_held(case: Case, item_id: str) -> str:
    """A sentence that names the views which are still wanted."""
    items: dict[str, dict[str, None]] = defaultdict(dict)
    for opinion in awaited_views(case).get(item_id, ()):
        items[opinion.subject_id][opinion.item_id] = None
    suspects: dict[str, list[str]] = defaultdict(list)
    for suspect_id, ids in items.items():
        suspects[spanned(ids)].append(suspect_id)
    wanted = ", and of ".join(f"{ids} against {listed(some)}" for ids, some in suspects.items())
    return f"Scores are held back until you record your view of {wanted}."


def check_not_held(case: Case, item_id: str, suspect_id: str = "") -> None:
    """Raises if that score must wait for the examiner's view."""
    if is_held(case, item_id, suspect_id):
        raise WriterIdError(why_held(case, item_id))
