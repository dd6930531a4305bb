"""From dropped folders, through the preview, to the list of what was skipped."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from writerid_gui.errors import CancelledError
from writerid_gui.gui.collection.page_check import PageCheck
from writerid_gui.gui.collection.preview import EnrolmentPreview, skipped_table
from writerid_gui.gui.session import Session
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.dialogs import Dialog, ask_files, ask_folder
from writerid_gui.gui.widgets.tables import TextTable
from writerid_gui.phrases import counted
from writerid_gui.store.known import KnownPage
from writerid_gui.workflows.enrolment.enrol import Enrolment, enrol
from writerid_gui.workflows.enrolment.entries import Entry, Plan
from writerid_gui.workflows.enrolment.guessing import Guess
from writerid_gui.workflows.enrolment.planning import plan_enrolment
from writerid_gui.workflows.enrolment.spreadsheets import SUFFIXES, WORKBOOKS

LANE = "enrol"
_MIXED = (
    "All the writing on a page counts as its writer's. If much of it is somebody else's, use "
    "only part of the page."
)


class Enrolling(QObject):
    def __init__(self, session: Session, undo: QUndoStack, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._undo, self._parent = session, undo, parent
        bind, everything = session.actions.bind, "Scans and labels (*)"
        bind(
            "enrol_folder",
            lambda: ask_folder(parent, "Enrol a folder", lambda path: self.begin([path])),
            self._can,
        )
        bind(
            "enrol_files",
            lambda: ask_files(parent, "Enrol files", self.begin, everything),
            self._can,
        )

    def begin(self, paths: Sequence[Path]) -> None:
        if not self._can():
            why = (
                "another enrolment is running"
                if self._session.writable
                else "the collection is read-only"
            )
            self._session.warned.emit(f"Nothing was enrolled: {why}.", "error")
            return
        labels = next((path for path in paths if path.suffix.lower() in SUFFIXES), None)
        scans = [path for path in paths if path != labels]

        def planned(guess: Guess) -> Plan:
            return plan_enrolment(scans, labels, guess=guess)

        def read_as(encoding: str) -> Plan:
            return plan_enrolment(scans, labels, encoding=encoding)

        def preview(plan: Plan) -> None:
            if plan.entries or plan.skipped:
                replan = None if labels else planned
                reread = read_as if labels and labels.suffix.lower() not in WORKBOOKS else None
                jobs = self._session.jobs
                EnrolmentPreview(self._parent, jobs, plan, replan, reread, self._enrol).open()
            else:
                self._session.warned.emit("There are no files to enrol there.", "caution")

        self._session.jobs.start(
            "plan", lambda job: planned("auto"), preview, doing="Looking for scans"
        )

    def _can(self) -> bool:
        return self._session.writable and not self._session.jobs.running(LANE)

    def _enrol(self, entries: list[Entry]) -> None:
        collection = self._session.collection
        self._session.jobs.start(
            LANE,
            lambda job: enrol(collection, entries, job=job),
            self._enrolled,
            doing="Enrolling",
            failed=self._interrupted,
        )

    def _enrolled(self, outcome: Enrolment) -> None:
        self._session.recount()
        summary = f"Enrolled {counted(len(outcome.page_ids), 'page')}."
        if outcome.already_enrolled:
            summary += f" Already there: {outcome.already_enrolled:,}."
        if outcome.skipped:
            text = f"{summary} Skipped: {len(outcome.skipped):,}."
            self._list("Not everything was enrolled", text, skipped_table(outcome.skipped))
        if outcome.twins:
            text = f"{summary} Each pair is one writing. Withdraw the page that is wrong."
            pages = [page for pair in outcome.twins for page in (pair.page, pair.other)]
            self._show_pages("The same writing is under two writers", text, pages)
        if outcome.strays:
            self._session.doubted.emit()
            PageCheck.of_strays(self._parent, self._session, self._undo, outcome.strays).open()
        if outcome.leads:
            text = f"{summary} These are leads, not identifications."
            rows = [[lead.writer, lead.match.label] for lead in outcome.leads]
            table = TextTable("Leads", ["Writer", "Stands out for"], rows)
            table.set_widths(260, 0)
            self._list("Unsolved documents match", text, table)
        if outcome.mixed:  # usual on real documents, so it does not interrupt
            text = f"{summary} More than one hand seems to be on {len(outcome.mixed):,} of them."
            show = partial(self._show_pages, "Pages in several hands", _MIXED, outcome.mixed)
            self._session.proposed.emit(text, "caution", "Show which", show)
        elif not any((outcome.skipped, outcome.twins, outcome.strays, outcome.leads)):
            search = self._session.actions["examine_step"].trigger
            self._session.proposed.emit(summary, "info", "Search with a page", search)

    def _list(self, title: str, text: str, table: TextTable) -> None:
        dialog = Dialog(self._parent, title, text, table, grow=table)
        dialog.resize(900, 420)
        dialog.open()

    def _show_pages(self, title: str, text: str, pages: Sequence[KnownPage]) -> None:
        PageCheck(self._parent, self._session, self._undo, title, text, pages).open()

    def _interrupted(self, error: Exception) -> None:
        self._session.recount()
        cancelled = isinstance(error, CancelledError)
        cause = "Enrolment was cancelled." if cancelled else describe(error)
        advice = "The pages so far are kept. Enrol the same files again to go on."
        self._session.warned.emit(f"{cause} {advice}", "caution" if cancelled else "error")
