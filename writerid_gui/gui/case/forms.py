"""What the examiner writes into a case: its details, an opinion on each item, and a review."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from writerid_gui import provenance
from writerid_gui.casework.case import Conclusion, Review
from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.fields import Choice, Paragraphs
from writerid_gui.gui.widgets.layout import column, form, set_role
from writerid_gui.gui.widgets.settings import settings
from writerid_gui.gui.widgets.text import Label, Line

_CONCLUSIONS = (None, *Conclusion)
_VERDICTS = {"Not yet decided": None, "Agrees": True, "Disagrees": False}


class Form(Panel):
    """A card whose fields write to the case as they are typed in, and follow undo."""

    def __init__(self, examination: Examination, title: str) -> None:
        super().__init__(examination, "card")
        self.title = Line(title, "heading")
        self.fields: dict[str, QWidget] = {}
        self._followers: list[Callable[[], object]] = []

    def refresh(self) -> None:
        for follow in self._followers:
            follow()

    def text(
        self, name: str, read: Callable[[], str], write: Callable[[str], object], lines: int = 1
    ) -> None:
        field = QLineEdit() if lines == 1 else Paragraphs(lines)
        field.textEdited.connect(write)
        self.fields[name] = field
        self._followers.append(lambda: field.text() == read() or field.setText(read()))

    def day(
        self, name: str, read: Callable[[], date | None], write: Callable[[date | None], object]
    ) -> None:
        field = QLineEdit()
        field.setPlaceholderText("YYYY-MM-DD")

        def typed(text: str) -> None:
            try:
                day = date.fromisoformat(text) if text else None
            except ValueError:
                set_role(field, "invalid")
            else:
                set_role(field, "")
                write(day)

        def follow() -> None:
            set_role(field, "")
            field.setText(day.isoformat() if (day := read()) else "")

        field.textEdited.connect(typed)
        field.editingFinished.connect(follow)
        self.fields[name] = field
        self._followers.append(lambda: None if field.isModified() else follow())

    def choice(
        self, name: str, texts: list[str], read: Callable[[], int], write: Callable[[int], object]
    ) -> None:
        field = Choice(texts)
        field.activated.connect(write)
        self.fields[name] = field
        self._followers.append(lambda: field.setCurrentIndex(read()))

    def lay_out(self, advice: str = "") -> None:
        note = [Label(advice, "muted", wrap=True)] if advice else []
        self.setLayout(column(self.title, *note, form(self.fields), None, margins=12, gap=8))


class CaseDetails(Form):
    def __init__(self, examination: Examination) -> None:
        super().__init__(examination, "Case")
        self.text("Case number", *self._field("number"))
        self.text("Examiner", *self._field("examiner"))
        self.text("Customer", *self._field("customer"))
        self.text("Question", *self._field("question"))
        self.day("Received", *self._field("received"))
        self.day("Examined", *self._field("examined"))
        self.text("Notes", *self._field("notes"), lines=8)
        self.lay_out()

    def _field(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        def write(value: Any) -> None:
            case = replace(self.model.case, **{name: value})
            if name == "examiner":  # who is likely to examine the next case too
                settings().setValue("examiner", value)
            self.model.edit(f"Edit the case's details ({name})", case, typed=True)

        return lambda: getattr(self.model.case, name), write


class ItemOpinion(Form):
    def __init__(self, examination: Examination) -> None:
        super().__init__(examination, "")
        self.text(
            "Description",
            lambda: self.exam.item.description if self.exam.item else "",
            self._describe,
        )
        self.choice(
            "Conclusion",
            ["No opinion recorded", *(term.capitalize() for term in Conclusion)],
            lambda: _CONCLUSIONS.index(self._read("conclusion") or None),
            lambda place: self._write("conclusion", _CONCLUSIONS[place]),
        )
        self.subject = self.fields["Concerning"] = Choice()
        self.subject.activated.connect(lambda: self._write("subject", self.subject.currentText()))
        self.text("Reasons", partial(self._read, "notes"), partial(self._write, "notes"), lines=3)
        self.lay_out(
            "The opinion is yours alone. The report keeps it apart from the computed results."
        )

    def refresh(self) -> None:
        super().refresh()
        item, result = self.exam.item, self.exam.result
        if item:
            self.title.setText(f"Item {item.id} and your opinion")
            names = [suspect.label for suspect in self.model.case.suspects]
            names += [candidate.writer for candidate in (result.candidates if result else ())]
            self.subject.offer(list(dict.fromkeys(["", *names, item.opinion.subject])))
            self.subject.setCurrentText(item.opinion.subject)

    def _describe(self, text: str) -> None:
        if item := self.exam.item:
            self.model.edit_item(
                "edit the description", replace(item, description=text), typed=True
            )

    def _read(self, name: str) -> Any:
        return getattr(self.exam.item.opinion, name) if self.exam.item else ""

    def _write(self, name: str, value: Any) -> None:
        if item := self.exam.item:
            changed = replace(item, opinion=replace(item.opinion, **{name: value}))
            self.model.edit_item(f"edit the opinion ({name})", changed, typed=name == "notes")


class SecondReview(Form):
    def __init__(self, examination: Examination) -> None:
        super().__init__(examination, "Second examiner's review")
        verdicts = list(_VERDICTS.values())
        self.text(
            "Reviewer", lambda: self._review.reviewer, lambda text: self._write(reviewer=text)
        )
        self.choice(
            "Verdict",
            list(_VERDICTS),
            lambda: verdicts.index(self._review.agrees),
            lambda place: self._write(
                agrees=verdicts[place], reviewed=provenance.now().date() if place else None
            ),
        )
        self.text(
            "Remarks", lambda: self._review.notes, lambda text: self._write(notes=text), lines=2
        )
        self.lay_out()

    @property
    def _review(self) -> Review:
        return self.model.case.review or Review("")

    def _write(self, **changes: Any) -> None:
        review = replace(self._review, **changes)
        case = replace(self.model.case, review=None if review == Review("") else review)
        self.model.edit("Edit the review", case, typed=True)
