"""One opinion: its worksheet, its conclusion, its reasons and its limitations."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy

from writerid_gui.casework import describing
from writerid_gui.casework.case import Case
from writerid_gui.casework.opinions import WORKSHEET, Opinion
from writerid_gui.casework.precedence import first_on
from writerid_gui.casework.topics import WRITER, Topic, asked, main_topic, topic_named
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.form import FieldCard
from writerid_gui.gui.case.items.picture import PagePicture
from writerid_gui.gui.case.opinions.coverage import Coverage
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import button, column, form, frame, row
from writerid_gui.gui.widgets.text import Label, LineLabel

_TALLEST_FORM = 520
_ANSWERS = (None, True, False)
_ORDER = {
    "examiner": "Your view came before the software’s result.",
    "software": "The software’s result came before your view.",
    "unknown": "",
    None: "",
}


def topics_offered(case: Case, item_id: str) -> list[Topic]:
    """Those asked of the item, the one that its row of the table shows first."""
    own = asked(case)[item_id]
    return list(dict.fromkeys([main_topic(own), *own, topic_named(case, WRITER)]))


def current_topic(desk: Desk) -> Topic:
    case, item = desk.model.case, desk.exam.item
    offered = topics_offered(case, item.id) if item else [topic_named(case, WRITER)]
    wanted = desk.model.view().get("topic")
    return next((one for one in offered if one.name == wanted), offered[0])


def subjects_of(case: Case, item_id: str, topic: Topic) -> dict[str, str]:
    """By id, all that an opinion on the item can concern."""
    if not topic.of_suspect:
        return {"": ""}
    suspects = {one.id: f"{one.id}  {one.label}" for one in case.suspects}
    if topic.name != WRITER:
        return suspects
    unassigned = {} if case.opinion(item_id, "").is_blank else {"": "Nobody was named"}
    others = {one.id: f"{one.id}  (same writer?)" for one in case.items if one.id != item_id}
    return suspects | unassigned | others


def subject_id(desk: Desk) -> str | None:
    """The one that is selected: another item, or else the suspect last looked at."""
    item, view = desk.exam.item, desk.model.view()
    offered = subjects_of(desk.model.case, item.id, current_topic(desk)) if item else {}
    wanted = view.get("against", "-"), view.get("subject", "-"), *offered
    return next((one for one in wanted if one in offered), None)


class OpinionForm(FieldCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "")
        self.sentence, self.against = Label(wrap=True), Choice()
        self.against.setAccessibleName("Against")
        self.against.setMinimumContentsLength(22)
        self.against.activated.connect(self._turn_to)
        self.covers, self.topic, self.order = (
            Coverage(desk.model),
            Choice(),
            LineLabel(role="muted"),
        )
        self.topic.setAccessibleName("Question")
        self.topic.setMinimumContentsLength(14)
        self.topic.activated.connect(self._ask)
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
        reasons = self.fields["Reasons"]  # It takes what room the table leaves, and asks for none.
        reasons.setMaximumHeight(_TALLEST_FORM)
        reasons.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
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
        asking = self.topic, self.covers, self.title, self.against
        self.heading = row(*asking, self.order, self.look, gap=8, grow=self.order)
        pictures = column(*self.pictures, gap=8)
        self._form.setContentsMargins(0, 0, 0, 0)
        (bounded := frame(self._form)).setMaximumHeight(_TALLEST_FORM)
        fields = column(bounded, None, gap=0)
        fields.setStretch(0, 1000)
        body = row(fields, pictures, gap=14)
        body.setStretch(0, 7)
        body.setStretch(1, 3)
        self.setLayout(column(self.heading, body, margins=12, gap=10, grow=body))

    @property
    def _opinion(self) -> Opinion:
        item, topic = self.exam.item, current_topic(self.desk).name
        return self.model.case.opinion(item.id if item else "", subject_id(self.desk) or "", topic)

    def refresh(self) -> None:
        case, item, against = self.model.case, self.exam.item, subject_id(self.desk)
        if item is None or against is None:
            return
        super().refresh()
        opinion, topic = self._opinion, current_topic(self.desk)
        suspect = next((one for one in case.suspects if one.id == against), None)
        other = next(iter(suspect.samples), None) if suspect else case.labelled_pages().get(against)
        self.pictures[0].show_page(item.source)
        self.pictures[1].show_page(other)
        self.pictures[1].setVisible(topic.of_suspect)
        self._show_question(item.id, against, topic)
        self.look.setVisible(bool(against))
        self.copy.setEnabled(self.model.editable and suspect is not None and len(case.suspects) > 1)
        unassigned = topic.of_suspect and not against
        self._form.setRowVisible(self.concerning, unassigned)
        self.concerning.offer(["Choose a suspect…", *(one.name for one in case.suspects)])
        offered = ["", *topic.terms]
        self.conclusion.offer(["No opinion recorded", *offered[1:]])
        self.conclusion.setCurrentIndex(
            offered.index(opinion.conclusion) if opinion.conclusion in offered else 0
        )
        self.order.setText(_ORDER[first_on(case, opinion)] if opinion.conclusion else "")
        if opinion.conclusion and not unassigned:
            self.sentence.setText(f"The report will say “{describing.as_sentence(case, opinion)}”")
        else:
            self.sentence.setText("The choice is yours alone. The software never suggests one.")

    def _show_question(self, item_id: str, against: str, topic: Topic) -> None:
        case = self.model.case
        topics, subjects = topics_offered(case, item_id), subjects_of(case, item_id, topic)
        self.topic.offer([one.title for one in topics])
        self.topic.setCurrentIndex(topics.index(topic))
        self.topic.setVisible(len(topics) > 1)
        can_cover = len(case.items) > 1 and bool(against or topic.name)
        self.covers.setVisible(can_cover)
        self.covers.show_opinion(self._opinion, item_id)
        words = [] if can_cover else [item_id]
        self.title.setText(" ".join([*words, "and"] if topic.of_suspect else words))
        self.against.offer(list(subjects.values()))
        self.against.setCurrentIndex(list(subjects).index(against))
        self.against.setVisible(topic.of_suspect)

    def _text(self, name: str) -> str:
        return str(getattr(self._opinion, name))

    def _answer(self, question: str) -> int:
        return _ANSWERS.index(getattr(self._opinion, question))

    def _answered(self, question: str, place: int) -> None:
        self._write(question, _ANSWERS[place])

    def _concluded(self, place: int) -> None:
        self._write("conclusion", self.conclusion.itemText(place) if place else "")

    def _write(self, name: str, value: str | bool | None) -> None:
        self.model.apply(describing.edit_opinion, self._opinion, **{name: value})

    def _copy_worksheet(self) -> None:
        self.model.apply(describing.share_worksheet, self._opinion)

    def _assign(self, place: int) -> None:
        if place:
            suspect = self.model.case.suspects[place - 1]
            self.model.remember(subject=suspect.id)
            self.model.apply(describing.assign_opinion, self._opinion.item_id, suspect.id)

    def _turn_to(self, place: int) -> None:
        if item := self.exam.item:
            chosen = list(subjects_of(self.model.case, item.id, current_topic(self.desk)))[place]
            if chosen:
                self.exam.show_suspect(chosen)
            else:
                self.exam.show(against=chosen)

    def _ask(self, place: int) -> None:
        if item := self.exam.item:
            self.exam.show(topic=topics_offered(self.model.case, item.id)[place].name)

    def _look(self) -> None:
        self.exam.show_suspect(subject_id(self.desk) or "", mode="compare")
