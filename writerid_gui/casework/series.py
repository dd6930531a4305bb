"""Which items belong together: the software's groups, and the examiner's splitting and joining."""

from collections import defaultdict
from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, replace

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import search_bears_on
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.outcomes import outcome_of, ratio_of, strength_of, who_stands_out
from writerid_gui.casework.pages import CasePage, Item, Suspect
from writerid_gui.casework.study import Bench, Study, Summary
from writerid_gui.engine.repeat import LOG10_SLACK, coinciding_differences, ratio_differences
from writerid_gui.evidence.calibration import Working, least_to_stand_out
from writerid_gui.evidence.findings import Basis, CoincidingPage, Comparison, SearchResult
from writerid_gui.evidence.verbal_scale import USUAL_SCALE
from writerid_gui.evidence.wording import pages_coincide, ratio_text
from writerid_gui.notes import NO_NOTE, Note
from writerid_gui.notes.findings import GROUPED_BY_MAIN_HAND

Group = tuple[str, ...]


@dataclass(frozen=True)
class PairRatio:
    one: str
    other: str
    log10_lr: float | None
    bounds: tuple[float, float] | None = None
    withheld: Note = NO_NOTE
    """Why there is no evidence either way, where the ratio is None."""
    working: Working | None = None

    @classmethod
    def of(cls, one: str, other: str, working: Working) -> "PairRatio":
        return cls(one, other, working.log10_lr, working.bounds, working=working)

    @property
    def text(self) -> str:
        return "" if self.log10_lr is None else ratio_text(self.log10_lr, self.bounds)


@dataclass(frozen=True)
class SeriesRun(Study):
    """The items sorted by writer."""

    kind = "series"

    item_ids: tuple[str, ...]
    pages: tuple[CasePage, ...]
    groups: tuple[int | None, ...]
    """For each item; None for one that stands alone."""
    links: tuple[PairRatio, ...]
    """Each joining of two parts of a group: the most alike item of each, and their joint ratio."""
    pairs: tuple[PairRatio, ...]
    """Every two items by themselves, unless there are too many."""
    basis: Basis
    note: Note = NO_NOTE
    verbal_scale: str = USUAL_SCALE
    coinciding: tuple[CoincidingPage, ...] = ()
    """Pairs of items, by their places, that are too alike."""
    mixed: tuple[str, ...] = ()
    """The items that seem to hold several hands. Each was grouped by the one that wrote most."""

    def cautions(self) -> list[Note]:
        """On the items that are too alike, and those in several hands."""
        ids = self.item_ids
        found = [pages_coincide(ids[one.part], ids[one.page], one) for one in self.coinciding]
        return [*found, GROUPED_BY_MAIN_HAND(ids=self.mixed)] if self.mixed else found

    def linked(self) -> list[tuple[str, str]]:
        """The two items of each link."""
        return [(link.one, link.other) for link in self.links]

    def by_pair(self) -> dict[frozenset[str], PairRatio]:
        return {frozenset((pair.one, pair.other)): pair for pair in self.pairs}

    def questioned_pages(self) -> tuple[CasePage, ...]:
        return self.pages

    def weighed_against(self) -> Basis:
        return self.basis

    def question(self) -> Hashable:
        return self.item_ids, self.pages

    def is_current(self, case: Case) -> bool:
        items = members(case)
        return self.question() == (tuple(i.id for i in items), tuple(i.source for i in items))

    def bears_on(self, case: Case, opinion: Opinion) -> bool:
        return self.examined_both(case, opinion)

    def named(self, case: Case) -> tuple[str, ...]:
        return self.item_ids

    def summary(self, case: Case) -> Summary:
        return Summary("Grouping", f"Groups: {in_words(self.found())}")

    def found(self) -> list[Group]:
        """The ids in each of its groups."""
        found: dict[int, list[str]] = defaultdict(list)
        for item_id, number in zip(self.item_ids, self.groups, strict=True):
            if number is not None:
                found[number].append(item_id)
        return list(map(tuple, found.values()))

    def reviewed(self) -> object:
        return self.found()

    def differences(self, bench: Bench) -> list[str]:
        again = bench.series(dict(zip(self.item_ids, self.pages, strict=True)), self.basis)
        found = coinciding_differences(self.coinciding, again.coinciding)
        for recorded, now in ((self.pairs, again.pairs), (self.links, again.links)):
            by_items = {(one.one, one.other): one for one in now}
            for one in recorded:
                who, same = f"{one.one} with {one.other}", by_items.get((one.one, one.other), one)
                found += ratio_differences(who, one, same)
        # Rounding can reorder the joinings, but only a link at the threshold can come or go.
        least = least_to_stand_out(len(self.pages) - 1) + LOG10_SLACK
        is_close = any((one.log10_lr or 0) < least for one in (*self.links, *again.links))
        if again.pairs == self.pairs:
            agree = (again.groups, again.linked()) == (self.groups, self.linked())
        else:
            agree = again.groups == self.groups or is_close
        if not agree:
            found.append("the groups or their links come out otherwise than they are recorded")
        return found


@dataclass(frozen=True)
class GroupRun(Study):
    """A group's pages as one larger sample: searched, or compared with a suspect."""

    kind = "group_runs"
    remedy = "Weigh the groups to repeat it."

    pages: tuple[CasePage, ...]
    search: SearchResult | None = None
    suspect: Suspect | None = None
    comparison: Comparison | None = None

    @property
    def result(self) -> SearchResult | Comparison:
        result = self.search or self.comparison
        assert result
        return result

    def questioned_pages(self) -> tuple[CasePage, ...]:
        return self.pages

    def known_pages(self) -> tuple[CasePage, ...]:
        return self.suspect.samples if self.suspect else ()

    def weighed_against(self) -> Basis:
        return self.result.basis

    def listed_writers(self) -> set[int]:
        return self.search.everyone_listed() if self.search else set()

    def question(self) -> Hashable:
        return self.pages, self.suspect and self.suspect.id, self.known_pages()

    def is_current(self, case: Case) -> bool:
        known = {one.id: one.samples for one in case.suspects}
        if self.suspect and known.get(self.suspect.id) != self.suspect.samples:
            return False
        return any(pages_of(case, group) == self.pages for group in groups(case))

    def bears_on(self, case: Case, opinion: Opinion) -> bool:
        if self.search:
            return search_bears_on(self, self.search, case, opinion)
        return super().bears_on(case, opinion)

    def summary(self, case: Case) -> Summary:
        what = f"Comparison with {self.suspect.id}" if self.suspect else "Search"
        return Summary(f"{what}, as one sample", outcome_of(self.result))

    def reviewed(self) -> object:
        return self.question(), self.result.finding

    def differences(self, bench: Bench) -> list[str]:
        return bench.recheck(self, self.result)


def members(case: Case) -> list[Item]:
    """The items to group. A page with passages is left to them, whose very ink it shares."""
    divided = {item.passage_of for item in case.items}
    return [item for item in case.items if item.id not in divided]


def current_series(case: Case) -> SeriesRun | None:
    """The latest grouping of the items as they now are."""
    return next(reversed(case.standing(SeriesRun)), None)


def softwares_groups(case: Case) -> list[Group]:
    """The groups that the current series found."""
    run = current_series(case)
    return _tidy(case, run.found()) if run else []


def groups(case: Case) -> list[Group]:
    """The examiner's if they have changed any, and else the software's."""
    return softwares_groups(case) if case.groups is None else _tidy(case, case.groups)


def standing_alone(case: Case) -> list[str]:
    """The ids of the items that are in no group."""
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
    """The case with the software's groups in place of the examiner's."""
    old, new = in_words(groups(case)), in_words(softwares_groups(case))
    return replace(case, groups=None).noting("Groups, as the software found them", old, new)


def in_words(some: Sequence[Group]) -> str:
    """The groups as text, such as "Q1, Q3; Q2, Q4"."""
    return "; ".join(", ".join(group) for group in some) or "none"


def pages_of(case: Case, group: Group) -> tuple[CasePage, ...]:
    """The pages of a group's items."""
    return tuple(case.item(item_id).source for item_id in group)


def group_runs(case: Case, group: Group) -> dict[str, GroupRun]:
    """Its latest result with each suspect as they now are and, under "", its latest search."""
    pages, known = pages_of(case, group), {one.id: one.samples for one in case.suspects}
    return {
        run.suspect.id if run.suspect else "": run
        for run in case.all_of(GroupRun)
        if run.pages == pages and not run.is_withdrawn()
        if run.suspect is None or known.get(run.suspect.id) == run.suspect.samples
    }


def group_findings(case: Case, group: Group, out_of_date: Container[str] = ()) -> list[str]:
    """A line for each result of the group as one sample.

    `out_of_date` holds the keys, as in `group_runs`, of results that no longer stand.
    """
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


def links_in(case: Case, group: Group) -> list[PairRatio]:
    """The software's evidence for the group, link by link.

    Where every pair was weighed, a link gives that ratio, so that two items never have two.
    """
    if not (run := current_series(case)):
        return []
    pairs = run.by_pair()
    within = (link for link in run.links if {link.one, link.other} <= {*group})
    return [pairs.get(frozenset((link.one, link.other)), link) for link in within]


def links_in_words(links: Sequence[PairRatio]) -> str:
    """Such as "Q1 with Q3, LR 40; Q1 with Q4, LR 55"."""
    return "; ".join(
        f"{link.one} with {link.other}, "
        + (f"LR {link.text}" if link.text else "though these two alone give no evidence")
        for link in links
    )


def _tidy(case: Case, some: Sequence[Sequence[str]]) -> list[Group]:
    """In the items' order, without any that are gone. One item is no group."""
    order = [item.id for item in members(case)]
    kept = (tuple(one for one in order if one in group) for group in some)
    return sorted((group for group in kept if len(group) > 1), key=lambda g: order.index(g[0]))
