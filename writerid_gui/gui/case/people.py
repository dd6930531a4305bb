"""Commands about candidates and suspects, and the line-up."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from writerid_gui.casework.case import Case, CasePage, LineUpView, Suspect
from writerid_gui.gui.case.examination import TOP, Examination
from writerid_gui.gui.case.intake import Intake, Source
from writerid_gui.gui.widgets.dialogs import Dialog, ask_destination, ask_files
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import form
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.custody.export import candidate_rows, write_csv


class People(QObject):
    def __init__(self, exam: Examination, intake: Intake, parent: QWidget) -> None:
        super().__init__(parent)
        self._exam, self._model, self._intake, self._parent = exam, exam.model, intake, parent
        model, bind = exam.model, exam.session.actions.bind

        def sighted() -> bool:
            return parent.isVisible() and exam.item is not None and not exam.blind

        def candidate() -> object:
            return sighted() and exam.subject and exam.subject.candidate

        def more_to_show() -> object:
            result = exam.result
            return candidate() and result and len(result.candidates) < result.basis.writers

        def line_up_open() -> bool:
            return parent.isVisible() and not (model.case.items or model.case.runs())

        bind("line_up", self._toggle_line_up, line_up_open, lambda: model.case.line_up)
        bind(
            "record_view", self._ask_view, lambda: parent.isVisible() and exam.blind and exam.result
        )
        bind("search", exam.search_again, lambda: parent.isVisible() and exam.item)
        bind("more", lambda: exam.search_again(TOP), more_to_show)
        bind("choose", self._toggle_chosen, candidate, self._is_chosen)
        bind("export_candidates", self._export, candidate)
        bind("candidate_to_suspect", self._promote, candidate)
        bind(
            "add_suspect",
            lambda: ask_files(parent, "The suspect's samples", self.add_suspect),
            sighted,
        )
        bind("add_samples", self._ask_samples, lambda: sighted() and self._suspect)
        bind("remove_suspect", self._remove_suspect, lambda: sighted() and self._suspect)

    @property
    def _suspect(self) -> Suspect | None:
        return self._exam.subject.suspect if self._exam.subject else None

    def add_suspect(self, sources: Sequence[Source]) -> None:
        self._intake.take(sources, self._ask_who)

    def _ask_who(self, pages: list[CasePage]) -> None:
        name = QLineEdit(f"Suspect {len(self._model.case.suspects) + 1}")
        name.selectAll()
        found = QCheckBox("A search of a collection led to this person")

        def add() -> None:
            self._compare(
                casework.with_suspect(self._model.case, name.text(), pages, found.isChecked())
            )

        advice = "They are kept in this case only, and are not enrolled."
        fields = form({"Name or label": name})
        dialog = Dialog(
            self._parent,
            "Whose samples are these?",
            advice,
            fields,
            found,
            verb="Compare",
            then=add,
        )
        dialog.require(name)
        dialog.open()

    def _promote(self) -> None:
        subject, case = self._exam.subject, self._model.case
        if not (subject and subject.candidate):
            return
        for suspect in case.suspects:
            if {sample.page_id for sample in suspect.samples} == set(subject.pages):
                self._exam.select(list="suspects", subject=suspect.id, page="0")
                return
        collection = self._exam.session.collection
        self._compare(casework.enrolled_suspect(collection, case, subject.candidate.writer_id))

    def _compare(self, case: Case) -> None:
        added = case.suspects[-1].id
        self._model.edit(f"Add suspect {added}", case)
        self._exam.select(list="suspects", subject=added, page="0")

    def _ask_samples(self) -> None:
        suspect = self._suspect
        assert suspect

        def add(pages: list[CasePage]) -> None:
            more = replace(suspect, samples=(*suspect.samples, *pages))
            cited = "; ".join(f"{page.file_name}, SHA-256 {page.sha256}" for page in pages)
            case = self._model.case.with_suspect(more).noting(f"Added to {suspect.id}: {cited}")
            self._model.edit(f"{suspect.id}: add samples", case)

        ask_files(self._parent, "More samples", lambda paths: self._intake.take(paths, add))

    def _remove_suspect(self) -> None:
        if suspect := self._suspect:
            rest = tuple(other for other in self._model.case.suspects if other != suspect)
            self._model.edit(
                f"Remove suspect {suspect.id}", replace(self._model.case, suspects=rest)
            )

    def _is_chosen(self) -> object:
        item, subject = self._exam.item, self._exam.subject
        return (
            item
            and subject
            and subject.candidate
            and subject.candidate.writer_id in item.chosen_writer_ids
        )

    def _toggle_chosen(self) -> None:
        item, subject = self._exam.item, self._exam.subject
        if item and subject and subject.candidate:
            chosen = tuple(sorted({*item.chosen_writer_ids} ^ {subject.candidate.writer_id}))
            self._model.edit_item(
                "choose candidates for the report", replace(item, chosen_writer_ids=chosen)
            )

    def _export(self) -> None:
        item, result, session = self._exam.item, self._exam.result, self._exam.session
        assert item and result
        rows = candidate_rows([(item.source.file_name, result)])
        name = f"Candidates for {item.id}.csv"
        ask_destination(
            self._parent,
            "Export candidates",
            lambda path: session.export(path, lambda job: write_csv(path, rows)),
            name,
        )

    def _toggle_line_up(self) -> None:
        on = not self._model.case.line_up
        self._model.undo.clear()
        case = replace(self._model.case, line_up=on)
        self._model.record(case.noting(f"Line-up mode {'chosen' if on else 'turned off'}"))

    def _ask_view(self) -> None:
        item, subjects = self._exam.item, self._exam.subjects
        assert item
        pick = Choice(["None of them", *(subject.name for subject in subjects)])
        pick.setPlaceholderText("Choose…")
        pick.setCurrentIndex(-1)
        note = QLineEdit()

        def reveal() -> None:
            assert item.line_up
            picked = subjects[pick.currentIndex() - 1].candidate if pick.currentIndex() else None
            view = LineUpView(
                picked.writer_id if picked else None, picked.writer if picked else "", note.text()
            )
            case = self._model.case.with_item(
                replace(item, line_up=replace(item.line_up, view=view))
            )
            self._model.record(case.noting(f"{item.id}: recorded a view in the line-up"))
            self._exam.select(subject=str(picked.writer_id) if picked else "", page="0")
            said = f"{picked.writer}, whom the search ranks {picked.rank}" if picked else "nobody"
            self._exam.session.warned.emit(f"Your view is recorded. You picked {said}.", "info")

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
