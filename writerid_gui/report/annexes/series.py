"""The items by group, with the evidence for each link."""

from writerid_gui.casework import series
from writerid_gui.casework.case import Case
from writerid_gui.casework.series import SeriesRun
from writerid_gui.casework.spans import spanned
from writerid_gui.phrases import counted
from writerid_gui.report.annexes.candidates import few_words
from writerid_gui.report.blocks import (
    Bullets,
    Column,
    Content,
    Figure,
    Grid,
    Heading,
    Table,
    Text,
    Together,
    key,
)
from writerid_gui.report.material import Material
from writerid_gui.report.wording import grouped

_KEY = "A likelihood ratio (LR) here weighs one writer for both sides against two."
_PAIRS_KEY = (
    "Each pair is weighed by itself, both ways round, and the weaker ratio is given. The links "
    "were made on all the writing of the two parts that they join, and only where each would "
    "stand out for the other in a search. An item in no group may still be by one of these "
    "writers: it may be short, poor, or in another script."
)
_DASH_KEY = "A dash is no evidence either way."
_MOST_IN_A_MATRIX = 8
_PICTURES_ACROSS = 4
_AS_ONE = "If these items are by one writer, then taken as one sample:"


def in_brief(case: Case) -> list[str]:
    """What the report's body says of the groups."""
    found, kept = series.softwares_groups(case), series.groups(case)
    lines: list[str] = []
    if run := series.current_series(case):
        lines += run.cautions()
        lines.append(f"Sorting the items by writer, the software finds {_set_out(found)}.")
    if kept != found:
        lines.append(f"The examiner makes {_set_out(kept)}.")
    return lines


def _set_out(some: list[series.Group]) -> str:
    each = "; ".join(map(spanned, some))
    return f"{counted(len(some), 'group')}: {each}" if some else "no group"


def groups(material: Material) -> Content:
    """Each group with its links, and the ratio of every pair."""
    case = material.case
    run, some = series.current_series(case), series.groups(case)
    if not (run or some):
        return []
    body = [_group(material, number, group) for number, group in enumerate(some, 1)]
    if alone := series.standing_alone(case):
        body.append(f"In no group: {spanned(alone)}.")
    if run is None:
        return body
    matrix = _matrix(run) if len(run.item_ids) <= _MOST_IN_A_MATRIX else []
    return [key(f"{_KEY} {_PAIRS_KEY if run.pairs else run.note}"), body, matrix]


def _group(material: Material, number: int, group: series.Group) -> Content:
    case = material.case
    material.setting_out(f"group {number}")
    whose = "" if group in series.softwares_groups(case) else ", as the examiner has set it"
    pictures = [Figure(few_words(material, case.item(one).source), one) for one in group]
    links, findings = series.links_in(case, group), series.group_findings(case, group)
    return [
        Heading(f"Group {number}{whose}", 2, numbered=False),
        Grid(pictures, (1,) * _PICTURES_ACROSS, gap=3),
        f"The software’s links: {series.links_in_words(links) or 'none'}.",
        [Together([_AS_ONE, Bullets(findings)])] if findings else [],
    ]


def _matrix(run: SeriesRun) -> Content:
    ids, pairs = run.item_ids, run.by_pair()

    def cell(one: str, other: str) -> str:
        if ids.index(other) >= ids.index(one):
            return ""
        pair = pairs.get(frozenset((one, other)))
        return (pair.text if pair else "") or "–"

    rows: list[list[Content]] = [
        [Text(one, "strong"), *(cell(one, other) for other in ids[:-1]), ""] for one in ids[1:]
    ]
    spare = Column("", _MOST_IN_A_MATRIX - len(ids) + 0.01)  # so that a few are not spread wide
    columns = [Column("LR"), *(Column(one, 1, numeric=True) for one in ids[:-1]), spare]
    table = Together([Heading("Every pair", 2, numbered=False), Table(columns, rows)])
    reasons = list(grouped((f"{one.one} with {one.other}", one.withheld) for one in run.pairs))
    return [table, key(_DASH_KEY), Bullets(reasons)] if reasons else table
