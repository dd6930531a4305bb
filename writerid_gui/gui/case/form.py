"""A card of fields over a part of the case."""

from collections.abc import Callable
from datetime import date

from PySide6.QtWidgets import QLineEdit, QWidget

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.fields import Choice, Paragraphs
from writerid_gui.gui.widgets.layout import column, form, set_role
from writerid_gui.gui.widgets.text import Label, LineLabel

_HOW_TO_DATE = "Type the year, month and day, such as 2026-03-31."


class FieldCard(Panel):
    """A card whose fields write to the case as they are typed in, and follow undo."""

    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__(desk, "card")
        self.title = LineLabel(title, "heading")
        self.fields: dict[str, QWidget] = {}
        self._followers: list[Callable[[], object]] = []

    def refresh(self) -> None:
        for follow in self._followers:
            follow()
        for field in self.fields.values():
            if isinstance(field, QLineEdit | Paragraphs):
                field.setReadOnly(not self.model.editable)
            else:
                field.setEnabled(self.model.editable)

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
                day = date.fromisoformat(text.strip()) if text.strip() else None
            except ValueError:
                set_role(field, "invalid")
            else:
                set_role(field, "")
                write(day)

        def follow() -> None:
            set_role(field, "")
            field.setText(day.isoformat() if (day := read()) else "")

        def finished() -> None:
            if field.property("role") == "invalid":
                refusal = f"{name}: “{field.text()}” was not recorded. {_HOW_TO_DATE}"
                self.session.warned.emit(refusal, "caution")
            follow()

        field.textEdited.connect(typed)
        field.editingFinished.connect(finished)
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
