"""What of a case may leave with its report."""

from collections.abc import Callable, Iterable, Set
from dataclasses import replace

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import SearchRun
from writerid_gui.casework.studies import GroupRun
from writerid_gui.evidence.findings import Candidate, SearchResult


def disclosed(case: Case) -> Case:
    """Without whatever the examiner keeps out of the report."""
    if not case.report_choices.bench_notes:
        log = tuple(replace(one, old="", new="") if one.private else one for one in case.log)
        case = replace(case, notes="", log=log)
    return case if case.report_choices.full_top_ten else _without_bystanders(case)


def with_names(result: SearchResult, name_of: Callable[[Candidate], str]) -> SearchResult:
    """With every candidate, of the page and of each hand, named like that."""

    def renamed(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
        return tuple(replace(one, writer=name_of(one)) for one in candidates)

    hands = tuple(replace(hand, candidates=renamed(hand.candidates)) for hand in result.hands)
    return replace(result, candidates=renamed(result.candidates), hands=hands)


def _without_bystanders(case: Case) -> Case:
    """Somebody who was merely listed keeps their id and score, and so can still be verified."""

    def naming(result: SearchResult, named: Set[int]) -> SearchResult:
        return with_names(result, lambda c: c.writer * (c.stands_out or c.writer_id in named))

    def search(run: SearchRun) -> SearchRun:
        named = case.named_writers(run)
        first_pages = tuple(
            page if one.writer_id in named else replace(page, file_name="")  # it often is a name
            for one, page in zip(run.result.candidates, run.first_pages, strict=False)
        )
        return replace(run, result=naming(run.result, named), first_pages=first_pages)

    def group(run: GroupRun) -> GroupRun:
        return replace(run, search=naming(run.search, set())) if run.search else run

    searches, group_runs = map(search, case.searches), map(group, case.group_runs)
    return replace(case, searches=tuple(searches), group_runs=tuple(group_runs))
