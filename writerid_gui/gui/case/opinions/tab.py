"""Conclude: the table of the case, and under it the opinion on the selected cell."""

from PySide6.QtGui import QResizeEvent

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.opinions.form import OpinionForm, subject_id
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.table.tab import CaseTable
from writerid_gui.gui.case.working import WorkingButton
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.notices import Prompt

_NOBODY = "An opinion concerns an item and a suspect, or two items."
_FORM_HEIGHT = 300


class OpinionsTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.table, self.form = CaseTable(desk), OpinionForm(desk)
        self.working = WorkingButton(desk)
        self.form.heading.addWidget(self.working)
        self.form.heading.addWidget(self.table.export)
        self._promote = self.commands.button("candidate_to_suspect", "primary")
        add = self.commands.button("add_suspect")
        self.prompt = Prompt("Nobody to conclude on yet", _NOBODY, self._promote, add)
        below = frame(row(self.form, self.prompt, margins=8))
        whole = column(self.table, below, gap=0, grow=below)
        whole.setStretchFactor(self.table, 1000)  # up to the height that its rows need
        self.setLayout(whole)
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        anybody, subject = subject_id(self.desk) is not None, self.exam.subject
        self.form.setVisible(anybody)
        self.prompt.setVisible(not anybody)
        self._promote.setVisible(bool(subject and subject.candidate))
        self._promote.setText(
            f"Make {subject.name if subject else ''} a suspect".replace("&", "&&")
        )
        against = subject_id(self.desk)
        self.working.offer(
            next((s for s in self.exam.subjects if s.cell and s.key == against), None)
        )
        self.table.refresh()
        self._share_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _share_height(self) -> None:
        whole = self.table.height_for(len(self.model.case.items))
        room = max(self.height() - _FORM_HEIGHT, self.table.height_for(1))
        self.table.setMaximumHeight(min(whole, room))
