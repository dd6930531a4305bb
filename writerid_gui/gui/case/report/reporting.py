"""Drafts, issued reports and amendments."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import concluded
from writerid_gui.casework.disagreements import unresolved
from writerid_gui.casework.reviewing import standing_reviews
from writerid_gui.casework.table import case_table, withdrawn_runs
from writerid_gui.errors import CancelledError
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.case.review.resolution import ask_for_resolution
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.dialogs import Dialog, Waiting, ask_destination
from writerid_gui.gui.widgets.layout import form
from writerid_gui.jobs import Job
from writerid_gui.phrases import counted, listed
from writerid_gui.store.outputs import output_terms
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.cases import reports

_PDF = "PDF (*.pdf)"


def report_name(amendment: int) -> str:
    return f"Amendment {amendment}" if amendment else "Report"


def still_missing(case: Case) -> str:
    given = concluded(case)
    uncompared = sum(
        not (cell.run or cell.studied) for row in case_table(case) for cell in row.cells
    )
    gaps = {
        "the case number": not case.number,
        "the examiner": not case.examiner,
        "the date received": not case.received,
        "the date examined": not case.examined,
        f"{counted(uncompared, 'comparison')} in the table": uncompared,
        "a conclusion": not given,
        "reasons for each conclusion": any(not one.reasons.strip() for one in given),
        "whom an opinion concerns": any(not one.subject_id for one in case.opinions),
        "the resolution of a reviewer’s disagreement": unresolved(case),
        "a review of the case as it stands": not standing_reviews(case),
    }
    missing = [name for name, is_missing in gaps.items() if is_missing]
    return f"Still missing: {listed(missing)}." if missing else ""


def save_copy(parent: QWidget, model: CaseModel, amendment: int) -> None:
    file = model.file
    assert file

    def copy(path: Path) -> None:
        model.session.export(path, lambda job: reports.export_issued(file, amendment, path))

    _ask_where(parent, model.case, "Save a copy", report_name(amendment).lower(), copy)


class Reporting(QObject):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._session, self._parent = desk.model, desk.session, parent
        model, bind = desk.model, desk.session.actions.bind

        def ready() -> bool:
            busy = desk.scoring.working or desk.scoring.filling
            return bool(model.case.items) and not (
                model.in_line_up or model.case.blind_copy_of or busy
            )

        bind("export_draft", self._ask_draft, ready)
        bind("issue", self._begin_issue, lambda: ready() and model.editable)

    def _ask_draft(self) -> None:
        _ask_where(self._parent, self._model.case, "Export a draft", "draft", self._draft)

    def _draft(self, path: Path) -> None:
        collection, file, case = self._model.collection, self._model.file, self._model.snapshot()
        assert file

        def keep_reruns(drafted: Case) -> None:
            now = self._model.case
            if now.id == case.id and self._model.editable:
                self._model.record(now.with_history_between(case, drafted))

        self._session.export(
            path,
            lambda job: reports.write_draft(collection, file, case, path, job=job),
            keep_reruns,
        )

    def _load_laboratory(self) -> None:
        self._session.jobs.start("laboratory", lambda job: Laboratory.load(), self._ask_issue)

    def _begin_issue(self) -> None:
        if unresolved(self._model.case):
            ask_for_resolution(self._parent, self._model, before_issue=self._load_laboratory)
        else:
            self._load_laboratory()

    def _ask_issue(self, laboratory: Laboratory) -> None:
        case = self._model.case
        amendment = len(case.reports)
        name, reason, place = QLineEdit(case.examiner), QLineEdit(), QLineEdit(laboratory.name)
        fields = {} if laboratory.name else {"Laboratory": place}
        fields |= {"Reason for the amendment": reason} if amendment else {}
        fields["Authorised by"] = name
        advice = [
            "An issued report is frozen in the case. Any later one is a numbered amendment.",
            ""
            if laboratory.name
            else "The laboratory's name heads every report, and is asked once.",
            "Results of a withdrawn method will be run again, and both shown."
            if withdrawn_runs(case)
            else "",
            still_missing(case),
        ]

        def choose_file() -> None:
            named = replace(laboratory, name=place.text().strip())
            issue = partial(
                self._issue, named if named != laboratory else None, name.text(), reason.text()
            )
            _ask_where(
                self._parent, case, "Save the issued report", report_name(amendment).lower(), issue
            )

        dialog = Dialog(
            self._parent,
            f"Issue amendment {amendment}" if amendment else "Issue the report",
            "\n\n".join(filter(None, advice)),
            form({**fields}),
            verb="Issue…",
            then=choose_file,
        )
        dialog.require(*fields.values())
        dialog.open()

    def _issue(self, laboratory: Laboratory | None, by: str, reason: str, path: Path) -> None:
        """`laboratory` is given if it has only now been named."""
        collection, file = self._model.collection, self._model.file
        if not (file and self._model.save_now()):
            return
        case, jobs = self._model.snapshot(), self._session.jobs
        # Issuing saves the case itself, so nothing may be edited until it has finished.
        wait = Waiting(self._parent, "Issuing the report", jobs.cancel)

        def work(job: Job) -> None:
            if laboratory:
                laboratory.save()
            with output_terms(overwrite=[path]):
                reports.issue(
                    collection, file, case, path, authorised_by=by, reason=reason, job=job
                )

        def finished(error: Exception | None) -> None:
            wait.finish()
            if file.case.reports != case.reports:
                self._model.record(self._model.case.with_history_between(case, file.case))
            if error is None:
                self._session.wrote.emit(path)
            elif not isinstance(error, CancelledError):
                self._session.warned.emit(describe(error), "error")

        jobs.start("issue", work, finished, doing="Issuing the report", failed=finished)


def _ask_where(
    parent: QWidget, case: Case, title: str, kind: str, then: Callable[[Path], object]
) -> None:
    ask_destination(parent, title, then, f"{case.number or 'Case'} {kind}.pdf", _PDF)
