"""Which came first: the examiner's conclusions, or the software's results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import concluded, pair_name
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.precedence import first_on
from writerid_gui.casework.spans import spanned
from writerid_gui.phrases import listed

_WORDS = {
    "examiner": "The examiner recorded {which} before the software had scored the same question.",
    "software": "The software had scored the same question before the examiner recorded {which}.",
    "unknown": "The case does not record whether a result of the software preceded {which}.",
    None: "The software has not scored the question behind {which}.",
}


def order_of_work(case: Case) -> list[str]:
    """Sentences that say it of every conclusion, and name each one that was changed afterwards."""
    by_first = defaultdict(list)
    for opinion in concluded(case):
        by_first[first_on(case, opinion)].append(opinion)
    if None in by_first and not case.studies:
        return []
    every = "each conclusion" if len(concluded(case)) > 1 else "this conclusion"
    revised = list(_revised(case))
    lines = []
    for first, opinions in by_first.items():
        which = every if len(by_first) == 1 else f"the conclusion on {_named(opinions)}"
        if first == "examiner" and revised:
            which = f"a view of {_named(opinions)}"
        lines.append(_WORDS[first].format(which=which))
    return [*lines, *revised]


def _revised(case: Case) -> Iterator[str]:
    present = {"", *(one.id for some in (case.items, case.suspects) for one in some)}
    changed: dict[tuple[str, str], list[Opinion]] = defaultdict(list)
    for one in case.precedence:
        now = case.opinion(one.item_id, one.subject_id, one.topic)
        if one.first == "examiner" and now.conclusion != one.view and now.about <= present:
            changed[one.view, now.conclusion].append(now)
    for (view, conclusion), opinions in changed.items():
        since = f"changed to “{conclusion}”" if conclusion else "withdrawn"
        yield (
            f"The first view of {_named(opinions)} was “{view}”. It was {since} after the "
            "software’s result."
        )


def _named(opinions: Iterable[Opinion]) -> str:
    items: dict[Opinion, list[str]] = defaultdict(list)
    for one in opinions:
        items[Opinion("", one.subject_id, topic=one.topic)].append(one.item_id)
    subjects: dict[tuple[str, str], list[str]] = defaultdict(list)
    for one, ids in items.items():
        subjects[spanned(ids), one.topic].append(one.subject_id)
    return "; ".join(
        pair_name(Opinion(ids, "", topic=topic)) + (f" against {listed(some)}" if some[0] else "")
        for (ids, topic), some in subjects.items()
    )
