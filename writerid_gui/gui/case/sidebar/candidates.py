"""Commands about a search's candidates, and the line-up."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from writerid_gui.casework import items
from writerid_gui.evidence.findings import Candidate
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.scoring import TOP
from writerid_gui.gui.widgets.dialogs import Dialog, ask_destination
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import form
from writerid_gui.workflows.cases.casework import enrolled_suspect
from writerid_gui.workflows.cases.obstacles import still_stands
from writerid_gui.workflows.custody.export import candidate_rows, write_csv


class Candidates(QObject):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._exam, self._model, self._parent = desk.exam, desk.model, parent
        exam, model, bind = desk.exam, desk.model, desk.session.actions.bind

        def looking() -> bool:
            return (
                parent.isVisible()
                and exam.item is not None
                and exam.view.step in ("examine", "conclude")
            )

        def candidate() -> object:
            return looking() and not exam.blind and self._candidate

        def enrolled() -> object:
            return candidate() and model.editable and model.collection

        def more_to_show() -> object:
            result = exam.result
            return enrolled() and result and len(result.candidates) < result.basis.writers

        def exportable() -> object:
            """A spreadsheet could not say that its list is not to be relied on."""
            return candidate() and exam.result and still_stands(model.collection, exam.result)

        def repeatable() -> object:
            return looking() and model.rearrangeable and (exam.one_to_one or model.collection)

        bind(
            "record_view",
            self._ask_view,
            lambda: looking() and exam.blind and exam.result and model.editable,
        )
        bind("search", desk.scoring.repeat, repeatable)
        bind("more", partial(desk.scoring.repeat, TOP), more_to_show)
        bind("choose", self._toggle_chosen, lambda: candidate() and model.editable, self._is_chosen)
        bind("export_candidates", self._export, exportable)
        bind("candidate_to_suspect", self._promote, enrolled)

    @property
    def _candidate(self) -> Candidate | None:
        return self._exam.subject.candidate if self._exam.subject else None

    def _promote(self) -> None:
        item, candidate, collection = self._exam.item, self._candidate, self._model.collection
        assert item and candidate and collection
        writer_id = candidate.writer_id
        self._model.apply(lambda case: enrolled_suspect(collection, case, writer_id, item.id))
        for suspect in self._model.case.suspects:
            if suspect.writer_id == writer_id:
                ids, shown = [page.page_id for page in suspect.samples], self._exam.page_key
                self._exam.show_suspect(suspect.id, ids.index(shown) if shown in ids else 0)

    def _is_chosen(self) -> object:
        item, candidate = self._exam.item, self._candidate
        return item and candidate and candidate.writer_id in item.chosen_writer_ids

    def _toggle_chosen(self) -> None:
        if (item := self._exam.item) and self._candidate:
            self._model.apply(items.toggle_chosen, item.id, self._candidate)

    def _export(self) -> None:
        item, result = self._exam.item, self._exam.result
        assert item and result
        rows = candidate_rows([(item.source.file_name, result)])

        def write(path: Path) -> None:
            self._model.session.export(path, lambda job: write_csv(path, rows))

        ask_destination(self._parent, "Export candidates", write, f"Candidates for {item.id}.csv")

    def _ask_view(self) -> None:
        item, subjects = self._exam.item, self._exam.subjects
        assert item
        pick = Choice(["None of them", *(subject.name for subject in subjects)])
        pick.setPlaceholderText("Choose…")
        pick.setCurrentIndex(-1)
        note = QLineEdit()

        def reveal() -> None:
            picked = subjects[pick.currentIndex() - 1].candidate if pick.currentIndex() else None
            self._model.record(items.record_view(self._model.case, item.id, picked, note.text()))
            self._exam.select(str(picked.writer_id) if picked else "")
            said = f"{picked.writer}, whom the search ranks {picked.rank}" if picked else "nobody"
            self._model.session.warned.emit(f"Your view is recorded. You picked {said}.", "info")

        advice = (
            "It is kept with the case and cannot be changed. Names and scores are then revealed."
        )
        fields = form({"Most like the questioned writing": pick, "Your reasons": note})
        dialog = Dialog(
            self._parent, "Record your view", advice, fields, verb="Record and reveal", then=reveal
        )
        dialog.go.setEnabled(False)
        pick.currentIndexChanged.connect(lambda: dialog.go.setEnabled(True))
        dialog.open()
