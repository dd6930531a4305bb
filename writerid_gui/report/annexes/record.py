"""Everything that was tried in a case, whether or not the report rests on it."""

from collections import defaultdict

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import Change, ComparisonRun, by_whom
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.study import Study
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
from writerid_gui.report.material import Material, issued_id
from writerid_gui.report.wording import NOT_RECORDED, moment

_LONGEST_VALUE = 600
"""Characters. A table's row cannot run over a page."""


def record(material: Material) -> Content:
    """Tables of every result and every edit."""
    case = material.case
    # By identity, since a repeat within one second equals the run that it repeats.
    reported = set(map(id, case.current_studies()))
    rows = [_study(case, study, id(study) in reported) for study in studies_tried(case)]
    columns = [
        Column("When and by whom"),
        Column("Pages", 0.5),
        Column("Tried", 1),
        Column("Outcome", 1),
    ]
    changes = [_change(one, case.report_choices.bench_notes) for one in case.log]
    titles = Column("When and by whom"), Column("What", 1), Column("Value", 2)
    return [
        _title("Every search, comparison and other study"),
        Table(columns, rows) if rows else "None has been made.",
        _steps(case),
        [_title("Changes to the case"), Table(titles, changes)] if changes else [],
        [_title("Reports issued earlier"), _earlier_reports(case)] if case.reports else [],
    ]


def bench_notes(material: Material) -> Content:
    """The examiner's notes, as typed."""
    return own_words(material.case.notes)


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


def _study(case: Case, study: Study, reported: bool) -> list[Content]:
    (tried, outcome), basis = study.summary(case), study.weighed_against()
    how = list(dict.fromkeys(map(reading, study.questioned_pages())))
    how += [f"method {basis.method}", f"revision {basis.revision}"] if basis else []
    standing = "Withdrawn method." if study.is_withdrawn() else "Reported." if reported else ""
    return [
        f"{moment(study.time) if study.time else NOT_RECORDED}\n{by_whom(study)}",
        spanned(study.named(case)),
        "; ".join([tried, *how]),
        [outcome, [Text(standing, "strong")] if standing else []],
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
