"""Everything that was tried in a case, whether or not the report rests on it."""

from writerid_gui.casework.case import Case, ComparisonRun, SearchRun
from writerid_gui.evidence.wording import ratio_text
from writerid_gui.report.blocks import Column, Content, Digest, Heading, Table, Text, note
from writerid_gui.report.exhibits import issued_id
from writerid_gui.report.phrases import moment, number, overrides

_OUTCOMES = {
    True: "The first candidate stands out.",
    False: "Nobody stands out.",
    None: "Too few writers to tell.",
}


def history(case: Case) -> Content:
    reported = reported_runs(case)
    runs = sorted(case.runs(), key=lambda run: run.time)
    # By identity, since a repeat within one second equals the run that it repeats.
    rows = [_run(run, any(run is one for one in reported)) for run in runs]
    columns = [Column("When and by whom"), Column("Item"), Column("Tried", 1), Column("Outcome", 1)]
    body: list[Content] = [
        Heading("Record of the examination"),
        Heading("Every search and comparison", 2),
        Table(columns, rows) if rows else "None has been made.",
    ]
    if case.log:
        changes = [[moment(one.time), one.user, one.what] for one in case.log]
        columns = [Column("When"), Column("By"), Column("What", 1)]
        body += [Heading("Changes to the case", 2), Table(columns, changes)]
    if case.reports:
        body += [Heading("Reports issued earlier", 2), _earlier_reports(case)]
    return body


def reported_runs(case: Case) -> list[SearchRun | ComparisonRun]:
    """Those of each item as it is now adjusted."""
    return [
        run
        for item in case.items
        for run in (case.current_search(item.id), *case.current_comparisons(item.id))
        if run
    ]


def _run(run: SearchRun | ComparisonRun, reported: bool) -> list[Content]:
    if isinstance(run, SearchRun):
        tried, outcome = "Search", _OUTCOMES[run.result.stands_out]
        for first in run.result.candidates[:1]:
            outcome += f" First: {first.writer}, score {number(first.score)}."
    else:
        tried = f"Comparison with {run.suspect.label} ({run.suspect.id})"
        ratio = "none" if run.result.log10_lr is None else ratio_text(run.result.log10_lr)
        outcome = f"Score {number(run.result.score)}, likelihood ratio {ratio}."
    basis = run.result.basis
    reading = overrides(run.source.adjustments) or "whole page"
    return [
        f"{moment(run.time)}\n{run.user}",
        run.item_id,
        f"{tried}; {reading}; method {basis.method}; revision {basis.revision}",
        [outcome, Text("Reported above.", "strong")] if reported else outcome,
    ]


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
