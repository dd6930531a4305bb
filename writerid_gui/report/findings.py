"""What the software found, in the body: the table, the searches, and what qualifies them."""

from collections.abc import Hashable, Iterator, Sequence

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import ComparisonRun, Run, SearchRun
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.study import Study, is_withdrawn
from writerid_gui.casework.table import (
    ItemRow,
    case_table,
    cautions,
    exemplars_agree,
    misfiling,
    not_checked,
    standing_runs,
)
from writerid_gui.casework.tried import cited_study
from writerid_gui.notes.findings import A_LEAD
from writerid_gui.notes.warnings import SUSPECT_ENROLLED
from writerid_gui.phrases import counted, listed
from writerid_gui.report.annexes import all_annexes
from writerid_gui.report.bases import reported_bases
from writerid_gui.report.blocks import Bullets, Column, Content, Table, Text, label
from writerid_gui.report.doubts import doubts_in_brief
from writerid_gui.report.material import Material
from writerid_gui.report.rates import rates_in_brief
from writerid_gui.report.wording import by_remark, grouped

_SUSPECTS_ACROSS = 4
_ONE_PIECE = " For that writing, the search and the comparison are one piece of evidence, not two."
_UNMEASURED = "How often the software errs could not be measured on this collection. "
_WEIGHTLESS = "No slant, width or size is a sign of who wrote it, or counts in a ratio."
_RATIOS = (
    "Each likelihood ratio (LR) weighs two propositions: that this person wrote the item, and "
    "that somebody else from the reference population did. It says how many times more probable "
    "the measured likeness is under the first than under the second; a fraction favours the "
    "second. It is not the probability that anybody wrote anything."
)


def findings(material: Material) -> Content:
    """The section's content; empty where there is no result to give in it."""
    case, current = material.case, standing_runs(material.case)
    studies = {one.title: lines for one in all_annexes() if (lines := one.findings(case))}
    withdrawn = _withdrawn(case)
    if not (current or studies or withdrawn or reported_bases(case)):
        return []
    compared = any(isinstance(run, ComparisonRun) for run in current)
    results: dict[str, Content] = {
        "Comparisons": [_tables(case, case_table(case)), _RATIOS] if compared else [],
        "Searches": _searches(case, [run for run in current if isinstance(run, SearchRun)]),
        **studies,
    }
    basis: list[Content] = [*populations(case), *_error_rates(material, current)]
    basis += [doubts_in_brief(case, material.labels)] if material.labels else []
    basis += [Bullets(qualifying)] if (qualifying := remarks(case)) else []
    if sum(map(bool, results.values())) < 2:
        return [*results.values(), basis, withdrawn]
    parts = results | {"What these results rest on": basis}
    return [*([label(title), part] for title, part in parts.items() if part), withdrawn]


def populations(case: Case) -> list[str]:
    """Those that the ratios rest on, in words."""
    current = standing_runs(case)
    compared = [(r.suspect.id, r.result.basis) for r in current if isinstance(r, ComparisonRun)]
    bases = compared or [("", basis) for basis in reported_bases(case)]
    concerned = by_remark((who, basis.population) for who, basis in bases)
    several = len(concerned) > 1 and compared
    return [
        f"The reference population{f' for {listed(ids)}' if several else ''} is {words}."
        for words, ids in concerned.items()
    ]


def remarks(case: Case) -> list[str]:
    """All that qualifies the table's findings, each thing said once."""
    current = standing_runs(case)
    comparisons = [run for run in current if isinstance(run, ComparisonRun)]
    observed = list(grouped(_observations(case, current)))
    if observed:  # said once, after all that it concerns
        observed[-1] += f" {_WEIGHTLESS}"
    warnings = (
        (caution.exemplar_id or run.item_id, caution.note.for_report)
        for run in current
        for caution in cautions(case, run)
        if not (isinstance(run, ComparisonRun) and caution.note.kind is run.result.withheld.kind)
    )
    return [
        *_exemplars(case),
        *_found_by_search(case),
        *_left_out(comparisons),
        *grouped((_question(run), run.result.withheld.for_report) for run in comparisons),
        *observed,
        *grouped(warnings),
        *_not_run(case),
    ]


def _tables(case: Case, rows: Sequence[ItemRow]) -> Content:
    tables = []
    for first in range(0, len(case.suspects), _SUSPECTS_ACROSS):
        part = slice(first, first + _SUSPECTS_ACROSS)
        columns = [Column("Item"), *(Column(one.name, 1) for one in case.suspects[part])]
        cells: list[list[Content]] = [
            [
                Text(row.item.id, "strong"),
                *(
                    cell.finding + (cell.ratio and f"\n(LR {cell.ratio})")
                    for cell in row.cells[part]
                ),
            ]
            for row in rows
        ]
        tables.append(Table(columns, cells))
    return tables


def _searches(case: Case, runs: list[SearchRun]) -> Content:
    found = by_remark((run.item_id, _search(run, case.report_choices.full_top_ten)) for run in runs)
    lines = [f"Search with {listed(ids)}: {words}" for words, ids in found.items()]
    leads = {run.item_id for run in runs if A_LEAD() in run.result.finding.parts}
    with_leads = [place for place, ids in enumerate(found.values()) if leads.intersection(ids)]
    for last in with_leads[-1:]:  # said once, after all that it concerns
        lines[last] += f" {A_LEAD()}"
    return lines


def _search(run: SearchRun, with_names: bool) -> str:
    finding = run.result.finding.without(A_LEAD)
    return finding.for_report_with_names if with_names else finding.for_report


def _error_rates(material: Material, runs: list[Run]) -> list[str]:
    """None is given for a page that it does not apply to."""
    others = {run.item_id: run.result for run in runs if not run.result.represented}
    covered = [one for one in dict.fromkeys(run.item_id for run in runs) if one not in others]
    searched = any(isinstance(run, SearchRun) and run.item_id in covered for run in runs)
    scope = f"For {listed(covered)} only: " if others else ""
    measured = [
        _UNMEASURED + one if isinstance(one, str) else scope + rates_in_brief(one)
        for one in material.validations
        if searched or isinstance(one, str)
    ]
    reasons = by_remark((item_id, result.representation) for item_id, result in others.items())
    if len(reasons) == 1 and not covered:
        return [*measured, *reasons]
    return [*measured, *(f"{', '.join(ids)}: {why}" for why, ids in reasons.items())]


def _observations(case: Case, runs: list[Run]) -> Iterator[tuple[str, str]]:
    """Of each comparison, and of each named candidate who has not been compared as a suspect."""
    compared = {(r.item_id, r.suspect.writer_id) for r in runs if isinstance(r, ComparisonRun)}
    for run in runs:
        if isinstance(run, ComparisonRun):
            yield _question(run), " ".join(run.result.observations)
            continue
        named = case.named_writers(run)
        for one in run.result.candidates:
            if one.writer_id in named and (run.item_id, one.writer_id) not in compared:
                yield f"{run.item_id} with {one.writer}", " ".join(one.observations)


def _left_out(runs: list[ComparisonRun]) -> Iterator[str]:
    warned = (run.suspect.id for run in runs if SUSPECT_ENROLLED() in run.result.warnings)
    if enrolled := list(dict.fromkeys(warned)):
        yield (
            f"The writing of {listed(enrolled)} is in the collection, and was left out of the "
            "reference population for its own comparisons."
        )


def _found_by_search(case: Case) -> Iterator[str]:
    for suspect in case.suspects:
        if suspect.found_with:
            found = f"{suspect.name} was found by searching with {listed(suspect.found_with)}."
            yield found + _ONE_PIECE if suspect.exemplars else found
        elif suspect.found_by_search:
            yield f"{suspect.name} was found by a search that is not part of this case."


def _exemplars(case: Case) -> Iterator[str]:
    agreeing = []
    for suspect in case.suspects:
        if misfiled := misfiling(case, suspect):
            yield f"Caution: {misfiled} Every result for {suspect.id} rests on all of them."
        if unchecked := not_checked(case, suspect):
            yield unchecked
        if exemplars_agree(case, suspect):
            agreeing.append(suspect.id)
    if agreeing:
        whose = f"each of {listed(agreeing)}" if len(agreeing) > 1 else agreeing[0]
        yield (
            f"The exemplars of {whose} were compared with one another, and "
            "none seemed to be in another hand."
        )


def _not_run(case: Case) -> Iterator[str]:
    against_known = (
        one for one in case.current_studies() if one.questioned_pages() and one.known_pages()
    )
    ran = {run.item_id for run in case.current_runs()}
    ran.update(item_id for study in against_known if study.topic for item_id in study.named(case))
    if rest := [item.id for item in case.items if item.id not in ran]:
        yield f"The software has given no result for {spanned(rest)} against any known writer."
    standing = sum(not is_withdrawn(run.result.basis) for run in case.runs())
    if others := standing - len(standing_runs(case)):
        yield (
            f"The case’s record also holds {counted(others, 'earlier result')}, since replaced by "
            "a repeat or by a change to the pages."
        )


def _withdrawn(case: Case) -> Content:
    """Each result of a withdrawn method, beside the one that has taken its place."""
    earlier = {_asked(one): one for one in case.every_study() if one.is_withdrawn()}
    rows = [
        [
            cited_study(case, study),
            earlier[_asked(study)].summary(case).outcome,
            "It has not been run again." if study.is_withdrawn() else study.summary(case).outcome,
        ]
        for study in case.current_studies()
        if _asked(study) in earlier and study.questioned_pages() and study.reviewed() is not None
    ]
    if not rows:
        return []
    columns = [Column(""), Column("By the withdrawn method", 1), Column("By today’s method", 1)]
    return [
        label("Results of a withdrawn method"),
        "These were made by a method that has since been withdrawn, and must not be relied on.",
        Table(columns, rows),
    ]


def _asked(study: Study) -> Hashable:
    return study.kind, study.question()


def _question(run: Run) -> str:
    if isinstance(run, SearchRun):
        return f"Search with {run.item_id}"
    return f"{run.item_id} with {run.suspect.id}"
