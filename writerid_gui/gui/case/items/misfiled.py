"""The warning about exemplars that seem to be in another hand, with its remedies."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import Suspect
from writerid_gui.casework.suspects import move_pages, remove_pages
from writerid_gui.casework.table import misfiling
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.widgets.layout import button, row
from writerid_gui.gui.widgets.text import Label


def show_misfiled(desk: Desk, suspects: Sequence[Suspect]) -> None:
    """Open Exhibits on the first such page of theirs."""
    odd = [one.id for suspect in suspects for one in desk.model.case.odd_exemplars(suspect)]
    desk.exam.show(mode="items", pages=" ".join(odd[:1]))


class MisfileWarning(QFrame):
    """Of several doubted pages, the buttons act on the selected one, or else on the first."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("role", "caution")
        self._model, self._page_id = desk.model, ""
        self.text, self._places = Label(wrap=True), QMenu(self)
        self._move = QPushButton()
        self._move.setMenu(self._places)
        self._remove = button("", lambda: self._model.apply(remove_pages, [self._page_id]))
        self.setLayout(row(self.text, self._move, self._remove, margins=(8, 3), grow=self.text))
        self.hide()

    def warn(self, case: Case, suspect: Suspect, selected: list[str]) -> None:
        odd = [one.id for one in case.odd_exemplars(suspect)]
        self.setVisible(bool(odd))
        if not odd:
            return
        self._page_id = next((one for one in selected if one in odd), odd[0])
        self.text.setText(misfiling(case, suspect))
        self._move.setText(f"Move {self._page_id} to")
        self._remove.setText(f"Remove {self._page_id}")
        self._places.clear()
        others = {one.name: one.id for one in case.suspects if one.id != suspect.id}
        for name, to in (*others.items(), ("Questioned items", None)):
            self._places.addAction(name.replace("&", "&&"), partial(self._move_to, to))
        for remedy in (self._move, self._remove):
            remedy.setVisible(self._model.rearrangeable)

    def _move_to(self, suspect_id: str | None) -> None:
        self._model.apply(move_pages, [self._page_id], suspect_id)
