"""Drafts, issued reports and amendments."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from writerid_gui.casework.case import Case
from writerid_gui.errors import CancelledError
from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.dialogs import Dialog, Waiting, ask_destination
from writerid_gui.gui.widgets.layout import form
from writerid_gui.workflows.cases import reports

_PDF = "PDF (*.pdf)"


def report_name(amendment: int) -> str:
    return f"Amendment {amendment}" if amendment else "Report"


class Reporting(QObject):
    def __init__(self, exam: Examination, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._session, self._parent = exam.model, exam.session, parent

        def ready() -> bool:
            return bool(exam.item) and not (exam.model.in_line_up or exam.working)

        bind = self._session.actions.bind
        bind("export_draft", lambda: self._ask_where("Export a draft", "draft", self.draft), ready)
        bind("issue", self._ask_issue, ready)

    def save_copy(self, amendment: int) -> None:
        file = self._model.file
        assert file

        def copy(path: Path) -> None:
            self._session.export(path, lambda job: reports.export_issued(file, amendment, path))

        self._ask_where("Save a copy", report_name(amendment).lower(), copy)

    def _ask_where(self, title: str, kind: str, then: Callable[[Path], object]) -> None:
        name = f"{self._model.case.number or 'Case'} {kind}.pdf"
        ask_destination(self._parent, title, then, name, _PDF)

    def draft(self, path: Path) -> None:
        collection, file, case = self._session.collection, self._model.file, self._model.snapshot()
        assert file
        self._session.export(
            path, lambda job: reports.write_draft(collection, file, case, path, job=job)
        )

    def _ask_issue(self) -> None:
        case = self._model.case
        amendment = len(case.reports)
        name, reason = QLineEdit(case.examiner), QLineEdit()
        fields: dict[str, QWidget] = {"Authorised by": name}
        if amendment:
            fields["Reason for the amendment"] = reason
        advice = "An issued report is frozen in the case. Any later one is a numbered amendment."
        if gaps := _gaps(case):
            advice += f"\n\nStill missing: {', '.join(gaps)}."

        def choose_file() -> None:
            issue = partial(self._issue, name.text().strip(), reason.text().strip())
            self._ask_where("Save the issued report", report_name(amendment).lower(), issue)

        title = f"Issue amendment {amendment}" if amendment else "Issue the report"
        dialog = Dialog(self._parent, title, advice, form(fields), verb="Issue…", then=choose_file)
        dialog.require(*([reason] if amendment else []), name)
        dialog.open()

    def _issue(self, authorised_by: str, reason: str, path: Path) -> None:
        collection, file = self._session.collection, self._model.file
        if not (file and self._model.save_now()):
            return
        case, jobs = self._model.snapshot(), self._session.jobs
        # Issuing saves the case itself, so nothing may be edited until it has finished.
        wait = Waiting(self._parent, "Issuing the report", jobs.cancel)

        def finished(error: Exception | None) -> None:
            wait.finish()
            saved, now = file.case, self._model.case
            if saved.reports != now.reports:
                log = (*saved.log, *now.log[len(case.log) :])
                self._model.record(replace(now, reports=saved.reports, log=log))
            if error is None:
                self._session.wrote.emit(path)
            elif not isinstance(error, CancelledError):
                self._session.warned.emit(describe(error), "error")

        jobs.start(
            "issue",
            lambda job: reports.issue(
                collection, file, case, path, authorised_by=authorised_by, reason=reason, job=job
            ),
            lambda issued: finished(None),
            doing="Issuing the report",
            failed=finished,
        )


def unexamined(case: Case) -> list[str]:
    ids = (item.id for item in case.items)
    return [one for one in ids if not (case.current_search(one) or case.current_comparisons(one))]


def _gaps(case: Case) -> list[str]:
    present = {
        "case number": case.number,
        "examiner": case.examiner,
        "opinion": any(item.opinion.conclusion for item in case.items),
        "second examiner's review": case.review,
    }
    gaps = [name for name, value in present.items() if not value]
    return gaps + [f"a search of {item_id}" for item_id in unexamined(case)]
