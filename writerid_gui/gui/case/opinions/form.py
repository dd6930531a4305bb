"""One opinion: its worksheet, its conclusion, its reasons and its limitations."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy

from writerid_gui.casework import describing
from writerid_gui.casework.case import Case
from writerid_gui.casework.opinions import WORKSHEET, Opinion
from writerid_gui.casework.scale import terms
from writerid_gui.casework.table import row_of
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.form import FieldCard
from writerid_gui.gui.case.items.picture import PagePicture
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import button, column, form, frame, row
from writerid_gui.gui.widgets.text import Label

_TALLEST_REASONS = 320
_ANSWERS = (None, True, False)


def subjects_of(case: Case, item_id: str) -> dict[str, str]:
    """By id, all that an opinion on the item can concern."""
    unassigned = {} if case.opinion(item_id, "").is_blank else {"": "Nobody was named"}
    suspects = {one.id: f"{one.id}  {one.label}" for one in case.suspects}
    others = {one.id: f"{one.id}  (same writer?)" for one in case.items if one.id != item_id}
    return suspects | unassigned | others


def subject_id(desk: Desk) -> str | None:
    """The one that is selected: another item, or else the suspect last looked at."""
    item, view = desk.exam.item, desk.model.view()
    offered = subjects_of(desk.model.case, item.id) if item else {}
    wanted = view.get("against", "-"), view.get("subject", "-"), *offered
    return next((one for one in wanted if one in offered), None)


class OpinionForm(FieldCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "")
        self.sentence, self.against = Label(wrap=True), Choice()
        self.against.setAccessibleName("Against")
        self.against.setMinimumContentsLength(22)
        self.against.activated.connect(self._turn_to)
        self.pictures = PagePicture(desk.previews), PagePicture(desk.previews)
        for question, (name, yes, no) in WORKSHEET.items():
            texts = ["Not assessed", yes.capitalize(), no.capitalize()]
            self.choice(
                name, texts, partial(self._answer, question), partial(self._answered, question)
            )
        worksheet = row(gap=8)
        for name in list(self.fields):
            self.fields[name].setAccessibleName(name)
            worksheet.addLayout(column(Label(name, "muted"), self.fields[name], gap=2), 1)
        self.copy = button("Use for every suspect", self._copy_worksheet)
        worksheet.addLayout(column(None, self.copy))
        self.concerning = self.fields["Concerning"] = Choice()
        self.concerning.activated.connect(self._assign)
        self.conclusion = self.fields["Conclusion"] = Choice()
        self.conclusion.setMinimumWidth(240)
        self.conclusion.setAccessibleName("Conclusion")
        self.conclusion.activated.connect(self._concluded)
        for name, lines in (("reasons", 4), ("limitations", 2)):
            self.text(
                name.capitalize(), partial(self._text, name), partial(self._write, name), lines
            )
        self.fields["Reasons"].setMaximumHeight(_TALLEST_REASONS)
        concluding = frame(row(self.conclusion, self.sentence, gap=12, grow=self.sentence))
        sheet = frame(worksheet)
        for line in (sheet, concluding):
            line.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._form = form(
            {
                "Worksheet": sheet,
                "Concerning": self.concerning,
                "Your opinion": concluding,
            }
            | {name: self.fields[name] for name in ("Reasons", "Limitations")}
        )
        self.look = button("See the writing", self._look)
        self.heading = row(self.title, self.against, None, self.look, gap=8)
        pictures = column(*self.pictures, gap=8)
        fields = column(self._form, None, grow=self._form)
        fields.setStretch(0, 1000)
        body = row(fields, pictures, gap=14)
        body.setStretch(0, 7)
        body.setStretch(1, 3)
        self.setLayout(column(self.heading, body, margins=12, gap=10, grow=body))

    @property
    def _opinion(self) -> Opinion:
        item = self.exam.item
        return self.model.case.opinion(item.id if item else "", subject_id(self.desk) or "")

    def refresh(self) -> None:
        case, item, against, opinion = (
            self.model.case,
            self.exam.item,
            subject_id(self.desk),
            self._opinion,
        )
        if item is None or against is None:
            return
        super().refresh()
        cell = next((one for one in row_of(case, item).cells if one.suspect.id == against), None)
        other = (
            next(iter(cell.suspect.samples), None) if cell else case.labelled_pages().get(against)
        )
        self.pictures[0].show_page(item.source)
        self.pictures[1].show_page(other)
        self.title.setText(f"{item.id} and")
        subjects = subjects_of(case, item.id)
        self.against.offer(list(subjects.values()))
        self.against.setCurrentIndex(list(subjects).index(against))
        self.look.setVisible(bool(against))
        self.copy.setEnabled(self.model.editable and cell is not None and len(case.suspects) > 1)
        self._form.setRowVisible(self.concerning, not against)
        self.concerning.offer(["Choose a suspect…", *(one.name for one in case.suspects)])
        offered = ["", *terms(case.conclusion_scale)]
        self.conclusion.offer(["No opinion recorded", *offered[1:]])
        self.conclusion.setCurrentIndex(
            offered.index(opinion.conclusion) if opinion.conclusion in offered else 0
        )
        if opinion.conclusion and against:
            self.sentence.setText(f"The report will say: {describing.in_words(case, opinion)}.")
        else:
            self.sentence.setText("The choice is yours alone. The software never suggests one.")

    def _text(self, name: str) -> str:
        return str(getattr(self._opinion, name))

    def _answer(self, question: str) -> int:
        return _ANSWERS.index(getattr(self._opinion, question))

    def _answered(self, question: str, place: int) -> None:
        self._write(question, _ANSWERS[place])

    def _concluded(self, place: int) -> None:
        self._write("conclusion", self.conclusion.itemText(place) if place else "")

    def _write(self, name: str, value: str | bool | None) -> None:
        opinion = self._opinion
        self.model.apply(
            describing.set_opinion, opinion.item_id, opinion.subject_id, **{name: value}
        )

    def _copy_worksheet(self) -> None:
        self.model.apply(describing.share_worksheet, self._opinion)

    def _assign(self, place: int) -> None:
        if place:
            suspect = self.model.case.suspects[place - 1]
            self.model.remember(subject=suspect.id)
            self.model.apply(describing.assign_opinion, self._opinion.item_id, suspect.id)

    def _turn_to(self, place: int) -> None:
        if item := self.exam.item:
            chosen = list(subjects_of(self.model.case, item.id))[place]
            if chosen:
                self.exam.show_suspect(chosen)
            else:
                self.exam.show(against=chosen)

    def _look(self) -> None:
        self.exam.show_suspect(subject_id(self.desk) or "", mode="compare")
