"""One card of the contact sheet: the questioned items, or one suspect's exemplars."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QListWidget, QToolButton

from writerid_gui.casework.case import Case
from writerid_gui.casework.exhibits import exhibits_of, separate_pages
from writerid_gui.casework.suspects import move_pages
from writerid_gui.casework.table import exemplars_agree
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


class PageCard(DropCard):
    """Takes files, and pages dragged from another card."""

    def __init__(self, desk: Desk, suspect_id: str = "") -> None:
        """With no suspect's id, it holds the questioned items that are exhibits by themselves."""
        super().__init__()
        self._desk, self.suspect_id = desk, suspect_id
        self.title, self.about = LineLabel(role="heading"), LineLabel(role="muted")
        self.warning = MisfileWarning(desk)
        name = f"Exemplars of {suspect_id}" if suspect_id else "Questioned items"
        self.sheet = ContactSheet(name, desk.previews, _PICTURE)
        self.sheet.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self._buttons = [_small_button(text, pressed) for text, pressed in self._offers().items()]
        top = row(self.title, self.about, *self._buttons, margins=(6, 0), gap=8, grow=self.about)
        self._warnings = row(self.warning, margins=(6, 0))
        self.setLayout(column(top, self._warnings, self.sheet, margins=6, gap=1))

    def refresh(self, case: Case, selected: list[str]) -> None:
        editable = self._desk.model.rearrangeable
        self.sheet.setDragEnabled(editable)
        for button in self._buttons:
            button.setVisible(editable)
        (self._show_suspect if self.suspect_id else self._show_items)(case, selected)

    def _offers(self) -> dict[str, Callable[[], object]]:
        commands = {"Add pages…": "add_item"}
        if self.suspect_id:
            commands = {
                "Add pages…": "add_samples",
                "Rename…": "rename_suspect",
                "Remove suspect": "remove_suspect",
            }
        return {text: partial(self._trigger, command) for text, command in commands.items()}

    def _show_items(self, case: Case, selected: list[str]) -> None:
        own = [item for one in exhibits_of(case) if len(one.pages) < 2 for item in one.items]
        has_others = len(own) < len(case.items)
        self.title.setText("Other questioned items" if has_others else "Questioned items")
        self.about.setText(counted(len(own), "item") if own or not has_others else "none")
        self.sheet.show_tiles(item_tiles(case, own), selected)

    def _show_suspect(self, case: Case, selected: list[str]) -> None:
        suspect = case.suspect(self.suspect_id)
        about = [counted(len(suspect.exemplars), "exemplar")]
        if exemplars_agree(case, suspect):
            about.append("no page seems to be in another hand")
        if unchecked := [one.id for one in case.unchecked_exemplars(suspect)]:
            about.append(f"{listed(unchecked)} could not be checked against the rest")
        if suspect.found_with:
            about.append(f"found by searching with {listed(suspect.found_with)}")
        self.title.setText(f"{suspect.id}  {suspect.label}")
        self.about.setText("  ·  ".join(about))
        self.warning.warn(case, suspect, selected)
        self.sheet.show_tiles(exemplar_tiles(case, suspect), selected)

    def take_pages(self, ids: list[str]) -> None:
        model = self._desk.model
        if not self.suspect_id and any(item.id in ids for item in model.case.items):
            model.apply(separate_pages, ids)
        else:
            model.apply(move_pages, ids, self.suspect_id or None)

    def take_files(self, paths: list[Path]) -> None:
        self._desk.dropped.emit(self.suspect_id, paths)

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
        self.take_files(paths)

    def _trigger(self, command: str) -> None:
        if self.suspect_id:
            self._desk.exam.show(subject=self.suspect_id, page="0")
        self._desk.session.actions[command].trigger()


def _small_button(text: str, pressed: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setProperty("role", "small")
    button.clicked.connect(lambda: pressed())
    return button
