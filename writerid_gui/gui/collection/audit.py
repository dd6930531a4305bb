"""Verifying a collection or a case, and exporting the collection's lists."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.widgets.dialogs import Dialog, ask_destination
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases.verify import verify_case
from writerid_gui.workflows.custody.export import Row, journal_rows, page_rows, write_csv
from writerid_gui.workflows.custody.integrity import verify_collection
from writerid_gui.workflows.custody.outcome import Verification


class Audit(QObject):
    def __init__(self, model: CaseModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._session, self._parent = model, model.session, parent
        session, bind = model.session, model.session.actions.bind

        def sighted() -> bool:
            return session.is_open and not model.in_line_up

        bind("verify", self._verify_collection, lambda: session.is_open)
        bind("verify_case", self._verify_case, lambda: model.case.items and not model.in_line_up)
        bind(
            "export_pages", partial(self._export, "Known pages", page_rows), lambda: session.is_open
        )
        bind("export_journal", partial(self._export, "Journal", journal_rows), sighted)

    def _verify_collection(self) -> None:
        path = self._session.collection.path
        self._verify("collection", lambda job: verify_collection(path, job=job))

    def _verify_case(self) -> None:
        file, collection = self._model.file, self._model.collection
        folder = collection.path if collection else None
        if file and (path := file.path) and self._model.save_now():
            self._verify("case", lambda job: verify_case(path, folder, job=job))

    def _verify(self, what: str, work: Callable[[Job], Verification]) -> None:
        self._session.jobs.start(
            f"verify {what}", work, partial(self._report, what), doing="Verifying"
        )

    def _report(self, what: str, found: Verification) -> None:
        sections = {
            "Problems": found.problems,
            "Could not be repeated": found.not_repeated,
            "Checked": found.checked,
        }
        text = QPlainTextEdit(readOnly=True)
        text.setPlainText(
            "\n\n".join(
                "\n• ".join([f"{heading}:", *lines]) for heading, lines in sections.items() if lines
            )
        )
        if found.problems:
            title, advice = (
                f"The {what} is not as it was recorded",
                "Each difference is named below.",
            )
        elif found.not_repeated:
            title, advice = "Not everything could be checked", "This is no sign of tampering."
        else:
            title, advice = (
                f"The {what} is intact",
                "Everything that was checked is as it was recorded.",
            )
        dialog = Dialog(self._parent, title, advice, text, grow=text)
        dialog.resize(760, 380)
        dialog.open()

    def _export(self, name: str, rows: Callable[[Collection], Iterable[Row]]) -> None:
        session, collection = self._session, self._session.collection

        def write(path: Path) -> None:
            session.export(path, lambda job: write_csv(path, rows(collection)))

        ask_destination(self._parent, "Export as CSV", write, f"{name}.csv", "CSV (*.csv)")
