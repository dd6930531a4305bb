"""Which items belong together: the software's groups, and the examiner's splitting and joining."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import CasePage, Item
from writerid_gui.casework.studies import GroupRun, SeriesRun
from writerid_gui.casework.table import is_withdrawn, ratio_of, strength_of, who_stands_out
from writerid_gui.evidence.findings import SearchResult

Group = tuple[str, ...]


def members(case: Case) -> list[Item]:
    """A page that has passages is left to them: it would be linked to each by the very same ink."""
    divided = {item.passage_of for item in case.items}
    return [item for item in case.items if item.id not in divided]


def current_series(case: Case) -> SeriesRun | None:
    """The latest grouping of the items as they now are."""
    items = members(case)
    wanted = tuple(item.id for item in items), tuple(item.source for item in items)
    runs = (run for run in reversed(case.series) if (run.item_ids, run.pages) == wanted)
    return next((run for run in runs if not is_withdrawn(run.basis)), None)


def softwares_groups(case: Case) -> list[Group]:
    found: dict[int, list[str]] = defaultdict(list)
    if run := current_series(case):
        for item_id, number in zip(run.item_ids, run.groups, strict=True):
            if number is not None:
                found[number].append(item_id)
    return _tidy(case, list(found.values()))


def groups(case: Case) -> list[Group]:
    """The examiner's if they have changed any, and else the software's."""
    return softwares_groups(case) if case.groups is None else _tidy(case, case.groups)


def standing_alone(case: Case) -> list[str]:
    grouped = {item_id for group in groups(case) for item_id in group}
    return [item.id for item in members(case) if item.id not in grouped]


def regroup(case: Case, item_ids: Sequence[str], joining: Sequence[str] | None) -> Case:
    """Take these items out of their groups, to be one group with `joining`.

    With nothing to join they are a group of their own, and with None each stands alone.
    """
    before, moved = groups(case), [*item_ids, *(joining or ())]
    after = [[one for one in group if one not in moved] for group in before]
    wanted = _tidy(case, after if joining is None else [*after, moved])
    if wanted == before:
        return case
    return replace(case, groups=tuple(wanted)).noting("Groups", in_words(before), in_words(wanted))


def follow_software(case: Case) -> Case:
    old, new = in_words(groups(case)), in_words(softwares_groups(case))
    return replace(case, groups=None).noting("Groups, as the software found them", old, new)


def in_words(some: Sequence[Group]) -> str:
    return "; ".join(", ".join(group) for group in some) or "none"


def pages_of(case: Case, group: Group) -> tuple[CasePage, ...]:
    return tuple(case.item(item_id).source for item_id in group)


def group_runs(case: Case, group: Group) -> dict[str, GroupRun]:
    """Its latest result with each suspect as they now are and, under "", its latest search."""
    pages, known = pages_of(case, group), {one.id: one.samples for one in case.suspects}
    return {
        run.suspect.id if run.suspect else "": run
        for run in case.group_runs
        if run.pages == pages and not is_withdrawn(run.result.basis)
        if run.suspect is None or known.get(run.suspect.id) == run.suspect.samples
    }


def group_findings(case: Case, group: Group, out_of_date: Container[str] = ()) -> list[str]:
    """`out_of_date` holds the keys, as in `group_runs`, of results that no longer stand."""
    lines = []
    for suspect_id, run in group_runs(case, group).items():
        if suspect_id in out_of_date:
            what = case.suspect(suspect_id).name if suspect_id else "Search"
            lines.append(f"{what}: out of date. Weigh the groups again.")
        elif isinstance(result := run.result, SearchResult):
            lines.append(f"Search: {who_stands_out(result)}.")
        else:
            ratio = f" (LR {ratio_of(result)})" if result.log10_lr is not None else ""
            said = f"{case.suspect(suspect_id).name}: {strength_of(result).lower()}{ratio}."
            lines.append(f"{said} {result.withheld}".strip())
    return lines


def links_in(case: Case, group: Group) -> list[str]:
    """The software's evidence for the group, link by link.

    Where every pair was weighed, a link gives that ratio, so that two items never have two.
    """
    if not (run := current_series(case)):
        return []
    pairs = run.by_pair()
    within = (link for link in run.links if {link.one, link.other} <= {*group})
    return [
        f"{link.one} with {link.other}, "
        + (f"LR {link.text}" if link.text else "though these two alone give no evidence")
        for link in (pairs.get(frozenset((one.one, one.other)), one) for one in within)
    ]


def _tidy(case: Case, some: Sequence[Sequence[str]]) -> list[Group]:
    """In the items' order, without any that are gone. One item is no group."""
    order = [item.id for item in members(case)]
    kept = (tuple(one for one in order if one in group) for group in some)
    return sorted((group for group in kept if len(group) > 1), key=lambda g: order.index(g[0]))
