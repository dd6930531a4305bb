"""How a ratio was reached, one click from wherever it is shown."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from writerid_gui.casework.study import is_withdrawn
from writerid_gui.evidence.calibration import Working
from writerid_gui.evidence.findings import Candidate, Comparison, SearchResult
from writerid_gui.evidence.wording import observed_text, ratio_text, standing_out_text
from writerid_gui.evidence.working import (
    HEADINGS,
    HOW_TO_READ,
    RATIO,
    SUM,
    TERMS,
    working_rows,
)
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.subjects import Subject
from writerid_gui.gui.widgets.dialogs import Dialog
from writerid_gui.gui.widgets.layout import frame, row
from writerid_gui.gui.widgets.text import RIGHT, Label
from writerid_gui.workflows.cases.obstacles import overtaken

_WIDTH = 900
_NOT_A_LEAD = (
    "This writer does not stand out, and the best of many strangers often gets a ratio above 1."
)


def weighed(desk: Desk, subject: Subject | None) -> Candidate | Comparison | None:
    """The subject's own part of a result, unless that is hidden or must not be relied on."""
    if subject is None or desk.exam.blind:
        return None
    result = desk.exam.result if subject.candidate else subject.comparison
    if result is None or is_withdrawn(result.basis) or overtaken(desk.model.collection, result):
        return None
    return subject.candidate or subject.comparison


class WorkingButton(QToolButton):
    """Takes no room where there is no ratio."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._subject: Subject | None = None
        self.setProperty("role", "small")
        self.clicked.connect(self._open)
        self.hide()

    def offer(self, subject: Subject | None) -> None:
        self._subject, shown = subject, weighed(self._desk, subject)
        self.setVisible(bool(shown and shown.working))
        text = "Show the working…"
        if isinstance(shown, Candidate):
            # As in the report, a ratio is put forward only for a writer who stands out.
            text = f"Working for no. {shown.rank}…"
            if shown.stands_out and shown.log10_lr is not None:
                text = f"LR {ratio_text(shown.log10_lr, shown.log10_lr_bounds)}: the working…"
        self.setText(text)

    def _open(self) -> None:
        exam, subject = self._desk.exam, self._subject
        shown = weighed(self._desk, subject)
        if not (exam.item and subject and shown and shown.working):
            return
        remarks = [observed_text(shown.observations)]
        if isinstance(shown, Candidate) and exam.result:
            remarks.insert(0, _in_the_search(shown, exam.result))
        title = f"The working for {exam.item.id} with {subject.name}"
        below = (Label(remark, wrap=True) for remark in remarks if remark)
        dialog = Dialog(self, title, HOW_TO_READ, _table(shown.working), *below)
        dialog.setMinimumSize(_WIDTH, dialog.heightForWidth(_WIDTH))
        dialog.open()


def _in_the_search(candidate: Candidate, result: SearchResult) -> str:
    needed = standing_out_text(result.basis.writers)
    return needed if candidate.stands_out else f"{_NOT_A_LEAD} {needed}"


def _table(working: Working) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(22)
    grid.setVerticalSpacing(3)
    grid.setColumnStretch(0, 1)

    def add(cells: tuple[str, ...], role: str) -> None:
        line = grid.rowCount()
        for place, text in enumerate(cells):
            label = Label(text, role)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            if place:
                label.setAlignment(RIGHT)
            grid.addWidget(label, line, place)

    def rule() -> None:
        (line := frame(row(), "rule")).setFixedHeight(1)
        grid.addWidget(line, grid.rowCount(), 0, 1, len(HEADINGS))

    add(HEADINGS, "muted")
    rule()
    for one in working_rows(working):
        if one.name in (SUM, RATIO):
            rule()
        add(one.cells, "heading" if one.name in (*TERMS, RATIO) else "")
        if term := TERMS.get(one.name):
            grid.addWidget(Label(term.meaning, "muted", wrap=True), grid.rowCount(), 0)
    return frame(grid, "card")
