"""What the software found, in the body: the table, the searches, and what qualifies them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import ComparisonRun, Run, SearchRun
from writerid_gui.casework.phrases import by_exemplar_id
from writerid_gui.casework.table import (
    Row,
    case_table,
    is_withdrawn,
    outcome,
    population_of,
    withheld,
)
from writerid_gui.report.blocks import Bullets, Column, Content, Table, Text, label
from writerid_gui.report.exhibits import Exhibits
from writerid_gui.report.phrases import counted, listed
from writerid_gui.report.rates import rates_in_brief

_SUSPECTS_ACROSS = 4
_RATIOS = (
    "Each likelihood ratio (LR) weighs two propositions: that this person wrote the item, and "
    "that somebody else from the reference population did. It says how many times more probable "
    "the measured likeness is under the first than under the second; a fraction favours the "
    "second. It is not the probability that anybody wrote anything."
)


def findings(exhibits: Exhibits) -> Content:
    case, rows = exhibits.case, case_table(exhibits.case)
    current = [run for run in case.current_runs() if not is_withdrawn(run.result.basis)]
    searches = [run for run in current if isinstance(run, SearchRun)]
    comparisons = [run for run in current if isinstance(run, ComparisonRun)]
    if not case.current_runs():
        return ["This report rests on no result of the software."]
    populations = dict.fromkeys(population_of(run.result.basis) for run in current)
    return [
        [_tables(case, rows), _RATIOS] if comparisons else [],
        [_search(run) for run in searches],
        [rates_in_brief(one) for one in exhibits.validations] if searches else [],
        [f"The reference population: {one.rstrip('.')}." for one in populations],
        [Bullets(qualifying)] if (qualifying := remarks(case)) else [],
        _withdrawn(case),
    ]


def remarks(case: Case) -> list[str]:
    """All that qualifies the table's findings, each thing said once."""
    current = [run for run in case.current_runs() if not is_withdrawn(run.result.basis)]
    comparisons = (run for run in current if isinstance(run, ComparisonRun))
    return [
        *_found_by_search(case),
        *_exemplars(case),
        *_grouped((_question(run), withheld(run.result)) for run in comparisons),
        *_cautions(current),
        *_not_run(case),
    ]


def _tables(case: Case, rows: Sequence[Row]) -> Content:
    tables = []
    for first in range(0, len(case.suspects), _SUSPECTS_ACROSS):
        part = slice(first, first + _SUSPECTS_ACROSS)
        columns = [Column("Item"), *(Column(one.name, 1) for one in case.suspects[part])]
        cells: list[list[Content]] = [
            [Text(row.item.id, "strong"), *(cell.in_words for cell in row.cells[part])]
            for row in rows
        ]
        tables.append(Table(columns, cells))
    return tables


def _search(run: SearchRun) -> str:
    words = f"Search with {run.item_id}: {run.result.finding}"
    if writers := sorted({copy.writer for copy in run.result.enrolled_copies}):
        words += (
            f" This page is itself in the collection, under {listed(writers)}. That copy was left "
            "out of the evidence."
        )
    return words


def _found_by_search(case: Case) -> Iterator[str]:
    for suspect in case.suspects:
        if suspect.found_with:
            yield (
                f"{suspect.name} was found by searching with {listed(suspect.found_with)}. For "
                "that writing, the search and the comparison are one piece of evidence, not two."
            )
        elif suspect.found_by_search:
            yield f"{suspect.name} was found by a search that is not part of this case."


def _exemplars(case: Case) -> Iterator[str]:
    agreeing = []
    for suspect in case.suspects:
        if odd := [exemplar.id for exemplar in case.odd_exemplars(suspect)]:
            yield (
                f"Caution: {listed(odd)} may not be by the same writer as the rest of the "
                f"exemplars of {suspect.name}. Every result for {suspect.id} rests on all of them."
            )
        elif case.current_check(suspect):
            agreeing.append(suspect.id)
    if agreeing:
        yield (
            f"The exemplars of {'each of ' * (len(agreeing) > 1)}{listed(agreeing)} were compared "
            "with one another, and no page was found not to belong."
        )


def _cautions(runs: Iterable[Run]) -> Iterator[str]:
    return _grouped(
        (run.item_id, by_exemplar_id(warning, run) if isinstance(run, ComparisonRun) else warning)
        for run in runs
        for warning in run.result.warnings
    )


def _grouped(remarks: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Each remark once, after all that it concerns."""
    concerned: dict[str, dict[str, None]] = defaultdict(dict)
    for what, remark in remarks:
        if remark:
            concerned[remark][what] = None
    return (f"{', '.join(whats)}: {remark}" for remark, whats in concerned.items())


def _not_run(case: Case) -> Iterator[str]:
    current = case.current_runs()
    ran = {run.item_id for run in current}
    if rest := [item.id for item in case.items if item.id not in ran]:
        yield f"The software has given no result for {listed(rest)}."
    standing = sum(not is_withdrawn(run.result.basis) for run in case.runs())
    if others := standing - sum(not is_withdrawn(run.result.basis) for run in current):
        yield (
            f"The case’s record also holds {counted(others, 'earlier result')}, since replaced by "
            "a repeat or by a change to the pages."
        )


def _withdrawn(case: Case) -> Content:
    """Each result of a withdrawn method, beside the one that has taken its place."""
    earlier = {_question(run): run for run in case.runs() if is_withdrawn(run.result.basis)}
    rows = [
        [
            _question(run),
            outcome(earlier[_question(run)]),
            "It could not be run again." if is_withdrawn(run.result.basis) else outcome(run),
        ]
        for run in case.current_runs()
        if _question(run) in earlier
    ]
    if not rows:
        return []
    columns = [Column(""), Column("By the withdrawn method", 1), Column("By today’s method", 1)]
    return [
        label("Results of a withdrawn method"),
        "These were made by a method that has since been withdrawn, and must not be relied on.",
        Table(columns, rows),
    ]


def _question(run: Run) -> str:
    if isinstance(run, SearchRun):
        return f"Search with {run.item_id}"
    return f"{run.item_id} with {run.suspect.id}"
