"""Commands that send a case's images out for a blind review, and bring the conclusions back."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from writerid_gui.casework.case import Case
from writerid_gui.casework.reviewing import merge_blind_review
from writerid_gui.errors import WriterIdError
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.widgets.dialogs import CASES, ask_destination, ask_file
from writerid_gui.store.case_file import SUFFIX
from writerid_gui.workflows.cases.blind import export_blind_copy, read_blind_copy


class BlindReview(QObject):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._exam, self._model, self._session = desk.exam, desk.model, desk.session
        model, bind = desk.model, desk.session.actions.bind
        name = f"Blind review{SUFFIX}"
        bind(
            "export_blind",
            lambda: ask_destination(
                parent, "Save the images for a reviewer", self._export, name, CASES
            ),
            lambda: model.case.items and not model.case.blind_copy_of,
        )
        bind(
            "merge_blind",
            lambda: ask_file(parent, "The copy that the reviewer sent back", self._read, CASES),
            lambda: model.case.items and model.rearrangeable and not desk.exam.blind,
        )

    def _export(self, path: Path) -> None:
        collection, file, case = self._model.collection, self._model.file, self._model.case
        assert file

        def exported(_: None) -> None:
            advice = f"Saved {path}. Give it to the reviewer, and merge it when it comes back."
            self._session.warned.emit(advice, "info")

        self._session.jobs.start(
            "blind copy",
            lambda job: export_blind_copy(collection, file, case, path, job=job),
            exported,
            doing="Copying the images",
        )

    def _read(self, path: Path) -> None:
        self._session.jobs.start("blind review", lambda job: read_blind_copy(path), self._merge)

    def _merge(self, copy: Case) -> None:
        try:
            self._model.record(merge_blind_review(self._model.case, copy))
        except WriterIdError as error:
            self._session.warned.emit(f"Nothing was merged. {error}", "error")
        else:
            self._session.warned.emit(f"The blind review by {copy.examiner} is merged.", "info")
            self._exam.show(mode="review")
