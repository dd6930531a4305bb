"""All that the software was asked in a case, for its history and for the report's record."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.series import in_words
from writerid_gui.casework.studies import SeriesRun
from writerid_gui.casework.table import outcome_of
from writerid_gui.phrases import counted


class TriedStudy(NamedTuple):
    time: datetime
    items: str
    what: str
    outcome: str


def studies_tried(case: Case) -> Iterator[TriedStudy]:
    """Each grouping, result for a group, count of hands and weighing of a passage."""
    ids = {item.source: item.id for item in case.items}
    for series in case.series:
        ids = dict(zip(series.pages, series.item_ids, strict=True)) | ids

    def named(pages: Sequence[CasePage]) -> str:
        return ", ".join(ids.get(page, page.file_name) for page in pages)

    for series in case.series:
        yield TriedStudy(series.time, ", ".join(series.item_ids), "Grouping", _groups(series))
    for group in case.group_runs:
        what = f"Comparison with {group.suspect.id}" if group.suspect else "Search"
        found = outcome_of(group.result)
        yield TriedStudy(group.time, named(group.pages), f"{what}, as one sample", found)
    for hands in case.hands:
        found = counted(len(hands.rests_on), "hand")
        yield TriedStudy(hands.time, named([hands.source]), "Count of hands", found)
    for passage in case.passages:
        what, found = "A passage against the rest", outcome_of(passage.result)
        yield TriedStudy(passage.time, named([passage.source]), what, found)


def _groups(run: SeriesRun) -> str:
    numbers = dict.fromkeys(number for number in run.groups if number is not None)
    members = list(zip(run.item_ids, run.groups, strict=True))
    found = [tuple(one for one, own in members if own == number) for number in numbers]
    return f"Groups: {in_words(found)}"
