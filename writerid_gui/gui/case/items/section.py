"""One card of the contact sheet: the questioned items, or one suspect's exemplars."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QListWidget, QToolButton

from writerid_gui.casework.case import Case
from writerid_gui.casework.suspects import move_pages
from writerid_gui.casework.table import misfiling
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.contact_sheet import (
    ContactSheet,
    DropCard,
    exemplar_tiles,
    item_tiles,
)
from writerid_gui.gui.case.items.misfiled import MisfileWarning
from writerid_gui.gui.widgets.drops import files_in, has_files
from writerid_gui.gui.widgets.layout import column, row, set_role
from writerid_gui.gui.widgets.text import LineLabel
from writerid_gui.phrases import counted, listed

_PICTURE = QSize(150, 84)


class Section(DropCard):
    """Takes files, and pages dragged from another section."""

    def __init__(self, desk: Desk, suspect_id: str) -> None:
        """With no suspect's id, it holds the questioned items."""
        super().__init__()
        self._desk, self.suspect_id = desk, suspect_id
        self.title, self.about = LineLabel(role="heading"), LineLabel(role="muted")
        self.warning = MisfileWarning(desk)
        name = f"Exemplars of {suspect_id}" if suspect_id else "Questioned items"
        self.sheet = ContactSheet(name, desk.previews, _PICTURE)
        self.sheet.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        commands = {"Add pages…": "add_item"}
        if suspect_id:
            commands = {
                "Add pages…": "add_samples",
                "Rename…": "rename_suspect",
                "Remove suspect": "remove_suspect",
            }
        self._buttons = [self._button(text, command) for text, command in commands.items()]
        top = row(self.title, self.about, *self._buttons, margins=(6, 0), gap=8, grow=self.about)
        self.setLayout(column(top, row(self.warning, margins=(6, 0)), self.sheet, margins=6, gap=1))

    def refresh(self, case: Case, selected: list[str]) -> None:
        editable = self._desk.model.rearrangeable
        self.sheet.setDragEnabled(editable)
        for button in self._buttons:
            button.setVisible(editable)
        if not self.suspect_id:
            self.title.setText("Questioned items")
            self.about.setText(counted(len(case.items), "item"))
            self.sheet.show_tiles(item_tiles(case), selected)
            return
        suspect = case.suspect(self.suspect_id)
        misfiled = misfiling(case, suspect)
        about = [counted(len(suspect.exemplars), "exemplar")]
        if case.current_check(suspect) and not misfiled:
            about.append("no page seems to be in another hand")
        if suspect.found_with:
            about.append(f"found by searching with {listed(suspect.found_with)}")
        self.title.setText(f"{suspect.id}  {suspect.label}")
        self.about.setText("  ·  ".join(about))
        self.warning.warn(case, suspect, selected)
        self.sheet.show_tiles(exemplar_tiles(case, suspect), selected)

    def take_pages(self, ids: list[str]) -> None:
        self._desk.model.apply(move_pages, ids, self.suspect_id or None)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        super().dragEnterEvent(event)
        if self._desk.model.rearrangeable and has_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()
            set_role(self, "target")

    def dropEvent(self, event: QDropEvent) -> None:
        if not (paths := files_in(event.mimeData())):
            super().dropEvent(event)
            return
        set_role(self, "card")
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._desk.dropped.emit(self.suspect_id, paths)

    def _button(self, text: str, command: str) -> QToolButton:
        button = QToolButton()
        button.setText(text)
        button.setProperty("role", "small")
        button.clicked.connect(partial(self._trigger, command))
        return button

    def _trigger(self, command: str) -> None:
        if self.suspect_id:
            self._desk.exam.show(subject=self.suspect_id, page="0")
        self._desk.session.actions[command].trigger()
