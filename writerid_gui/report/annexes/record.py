"""Everything that was tried in a case, whether or not the report rests on it."""

from collections import defaultdict

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import Change, ComparisonRun, Run, SearchRun, by_whom
from writerid_gui.casework.table import is_withdrawn, outcome_of
from writerid_gui.casework.tried import studies_tried
from writerid_gui.casework.wording import reading
from writerid_gui.report.blocks import (
    Column,
    Content,
    Digest,
    Heading,
    Table,
    Text,
    note,
    own_words,
)
from writerid_gui.report.exhibits import Exhibits, issued_id
from writerid_gui.report.wording import moment

_LONGEST_VALUE = 600
"""Characters. A table's row cannot run over a page."""


def record(exhibits: Exhibits) -> Content:
    case = exhibits.case
    # By identity, since a repeat within one second equals the run that it repeats.
    reported = {id(run) for run in case.current_runs()}
    rows = [_run(run, id(run) in reported) for run in sorted(case.runs(), key=lambda r: r.time)]
    columns = [Column("When and by whom"), Column("Item"), Column("Tried", 1), Column("Outcome", 1)]
    changes = [_change(one, case.report_choices.bench_notes) for one in case.log]
    titles = Column("When and by whom"), Column("What", 1), Column("Value", 2)
    studies = [(moment(one.time), *one[1:]) for one in sorted(studies_tried(case))]
    of_studies = Column("When"), Column("Items", 1), Column("Tried", 1.5), Column("Outcome", 2)
    return [
        _title("Every search and comparison"),
        Table(columns, rows) if rows else "None has been made.",
        [_title("Series and hands"), Table(of_studies, studies)] if studies else [],
        _steps(case),
        [_title("Changes to the case"), Table(titles, changes)] if changes else [],
        [_title("Reports issued earlier"), _earlier_reports(case)] if case.reports else [],
    ]


def bench_notes(exhibits: Exhibits) -> Content:
    return own_words(exhibits.case.notes)


def _steps(case: Case) -> Content:
    """Each thing that was done to a page once, with the pages that it was done to."""
    examined = {}
    for run in case.current_runs():
        examined[run.item_id] = run.result.questioned
        if isinstance(run, ComparisonRun):
            ids = (one.id for one in case.suspect(run.suspect.id).exemplars)
            examined.update(zip(ids, run.result.known, strict=True))
    pages: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for page_id, page in examined.items():
        for step in page.preparation.steps:
            pages[step.name][step.detail].append(page_id)
    rows = [[name, what, ", ".join(ids)] for name in pages for what, ids in pages[name].items()]
    columns = [Column("Step"), Column("What was done", 3), Column("To", 1)]
    return [_title("How the pages were read"), Table(columns, rows)] if rows else []


def _title(text: str) -> Heading:
    return Heading(text, 2, numbered=False)


def _run(run: Run, reported: bool) -> list[Content]:
    tried = "Search" if isinstance(run, SearchRun) else f"Comparison with {run.suspect.id}"
    basis = run.result.basis
    standing = "Withdrawn method." if is_withdrawn(basis) else "Reported." if reported else ""
    return [
        f"{moment(run.time)}\n{by_whom(run)}",
        run.item_id,
        f"{tried}; {reading(run.source)}; method {basis.method}; revision {basis.revision}",
        [outcome_of(run.result), [Text(standing, "strong")] if standing else []],
    ]


def _change(change: Change, with_bench_notes: bool) -> list[Content]:
    values = ("", "") if change.private and not with_bench_notes else (change.old, change.new)
    old, new = (v if len(v) <= _LONGEST_VALUE else f"{v[:_LONGEST_VALUE]}…" for v in values)
    value: list[Content] = [[new] if new else [], [note(f"Before: {old}")] if old else []]
    return [f"{moment(change.time)}\n{by_whom(change)}", change.what, value]


def _earlier_reports(case: Case) -> Table:
    rows: list[list[Content]] = [
        [
            issued_id(case, report.amendment),
            [
                f"Issued {moment(report.time)} on the authority of {report.authorised_by}.",
                [note(f"Reason: {report.reason}")] if report.reason else [],
                Digest(report.pdf_sha256),
            ],
        ]
        for report in case.reports
    ]
    return Table([Column("Report"), Column("Its issue, and the SHA-256 of its PDF", 1)], rows)
