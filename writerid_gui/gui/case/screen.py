"""The case screen: an invitation to drop a page, and then the desk."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from writerid_gui.casework.case import CasePage
from writerid_gui.gui.case.desk import Desk
from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.case.intake import Intake, Source
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.people import People
from writerid_gui.gui.case.reporting import Reporting
from writerid_gui.gui.widgets.dialogs import Dialog, ask_files
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import Deck, button, column, form, frame, row
from writerid_gui.gui.widgets.notices import Prompt
from writerid_gui.gui.widgets.text import CENTRE, Label
from writerid_gui.gui.widgets.thumbnails import Thumbnails
from writerid_gui.report.phrases import counted
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.enrolment.demo import questioned_pages


class CaseScreen(Panel):
    def __init__(self, exam: Examination, thumbnails: Thumbnails) -> None:
        super().__init__(exam)
        self.intake = Intake(exam.model, self)
        self.people = People(exam, self.intake, self)
        self.reporting = reporting = Reporting(exam, self)
        self.deck = Deck(empty=self._invitation, desk=partial(Desk, exam, thumbnails, reporting))
        self.deck.show_card("empty")
        self.setLayout(column(self.deck))
        self.session.revised.connect(self.refresh_if_seen)
        bind = self.commands.bind
        bind("add_item", self._ask_files, self.isVisible)
        bind("remove_item", self._remove, lambda: self.isVisible() and exam.item)
        for name, by in (("next_item", 1), ("previous_item", -1)):
            bind(
                name,
                partial(self._step, by),
                lambda: self.isVisible() and self.model.case.items[1:],
            )

    def add(self, sources: Sequence[Source]) -> None:
        self.intake.take(sources, self._add_items)

    def receive(self, paths: Sequence[Path], image: QImage | None) -> None:
        """While the list of suspects is on show, ask whose writing it is."""
        sources: list[Source] = [*paths] if paths or image is None else [image]
        if not self.exam.one_to_one:
            self.add(sources)
            return
        kinds = {"A suspect's samples": self.people.add_suspect, "Questioned pages": self.add}
        kind = Choice(list(kinds))
        Dialog(
            self,
            "Add to the case",
            "Whose writing is this?",
            form({"Add as": kind}),
            verb="Add",
            then=lambda: kinds[kind.currentText()](sources),
        ).open()

    def refresh(self) -> None:
        census, name = self.session.census, "desk" if self.exam.item else "empty"
        if not self.deck.shows(name):
            self.deck.show_card(name)
            self.setFocusProxy(self.deck.card(name))
            self.setFocus()
        self.examples.setVisible(self.session.is_open and self.session.collection.synthetic)
        against = (
            f"It will be searched against {counted(census.writers, 'writer')}."
            if census.pages
            else "The collection is still empty: enrol known writing under Collection first."
        )
        self.prompt.say(
            "Drop a questioned page here",
            f"A scan, a photograph or a PDF. You can paste one too.\n{against}",
        )

    def _invitation(self) -> QWidget:
        blind = "Line-up mode: hide names and scores until I have recorded a view"
        line_up = self.commands.checkbox("line_up", blind)
        heading = Label("Or try a synthetic page", "muted")
        heading.setAlignment(CENTRE)
        pages = (
            button(page.description, partial(self.add, [page.path])) for page in questioned_pages()
        )
        self.examples = frame(column(heading, *pages, margins=(0, 14)))
        choose = self.commands.button("add_item", "primary", "Choose a file…")
        self.prompt = Prompt("", "", choose, line_up, self.examples, role="drop")
        return frame(row(self.prompt, margins=24))

    def _ask_files(self) -> None:
        examples = questioned_pages()[0].path.parent if self.session.collection.synthetic else None
        ask_files(self, "Add questioned pages", self.add, folder=examples)

    def _add_items(self, pages: list[CasePage]) -> None:
        case = casework.with_items(self.model.case, pages)
        first = case.items[-len(pages)].id
        mode = "compare" if self.exam.mode == "report" else self.exam.mode
        self.model.remember(item=first, mode=mode)
        self.model.edit(f"Add {first}" if len(pages) == 1 else f"Add {len(pages)} items", case)

    def _remove(self) -> None:
        case, item = self.model.case, self.exam.item
        if item:
            rest = tuple(other for other in case.items if other != item)
            self.model.edit(f"Remove {item.id}", replace(case, items=rest))
            self.session.said.emit(f"Removed {item.id}. Edit > Undo brings it back.")

    def _step(self, by: int) -> None:
        items = self.model.case.items
        if self.exam.item:
            self.exam.show(item=items[(items.index(self.exam.item) + by) % len(items)].id)
