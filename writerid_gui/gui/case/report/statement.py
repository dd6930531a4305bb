"""The report's sections in the examiner's own words."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout

from writerid_gui.casework.statement import SECTIONS, section_text, write_section
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.fields import Paragraphs
from writerid_gui.gui.widgets.layout import button, card, column, frame, row, scrolling
from writerid_gui.gui.widgets.text import LineLabel
from writerid_gui.store.user import Laboratory

_ADVICE = "These sections are printed as you write them. An empty one is left out."
_PLACES = {
    "observations": (0, 0, 2, 1),
    "method": (0, 1, 1, 1),
    "continuity": (1, 1, 1, 1),
    "qualifications": (2, 0, 1, 1),
    "declaration": (2, 1, 1, 1),
}
"""Each section's row and column, and how many of each it spans."""


class StatementTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._laboratory: Laboratory | None = None
        self.fields = {name: Paragraphs(4) for name in SECTIONS}
        self.sources = {name: LineLabel(role="muted") for name in SECTIONS}
        self.restore = {
            name: button("Use the standing text", partial(self._write, name, None))
            for name in SECTIONS
        }
        grid = QGridLayout()
        grid.setSpacing(10)
        for name, place in _PLACES.items():
            field, section = self.fields[name], SECTIONS[name]
            field.setAccessibleName(section.title)
            field.setPlaceholderText(section.prompt)
            field.setMaximumHeight(10_000)
            field.textEdited.connect(partial(self._write, name))
            foot = row(self.sources[name], self.restore[name], grow=self.sources[name])
            grid.addWidget(card(section.title, field, foot, grow=field), *place)
        advice = LineLabel(_ADVICE, "muted")
        bar = frame(
            row(advice, self.commands.button("laboratory"), margins=(12, 6), grow=advice), "bar"
        )
        body = scrolling(frame(column(grid, margins=10)))
        self.setLayout(column(bar, body, gap=0, grow=body))
        self.session.laboratory_saved.connect(self._take_standing_text)

    def showEvent(self, event: QShowEvent) -> None:
        self.session.jobs.write(Laboratory.load, self._take_standing_text)  # after any saving
        super().showEvent(event)

    def refresh(self) -> None:
        case = self.model.case
        standing = self._laboratory.standing_text_for(case.examiner) if self._laboratory else {}
        for name, field in self.fields.items():
            if field.text() != (text := section_text(case, name, standing)):
                field.setText(text)
            field.setReadOnly(not self.model.editable or self._laboratory is None)
            has_standing, is_own = bool(standing.get(name)), name in case.statement
            self.sources[name].say(
                "The laboratory’s standing text" if has_standing and not is_own else ""
            )
            self.restore[name].setVisible(has_standing and is_own and self.model.editable)

    def _take_standing_text(self, laboratory: Laboratory) -> None:
        self._laboratory = laboratory
        self.refresh_if_seen()

    def _write(self, name: str, text: str | None) -> None:
        self.model.apply(write_section, name, text)
