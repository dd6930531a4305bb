"""Report: the case's details, what the report holds, its issue, and the history."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout

from writerid_gui.casework import describing
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.form import FieldCard
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.report.history import History
from writerid_gui.gui.case.report.reporting import report_name, save_copy, still_missing
from writerid_gui.gui.widgets.layout import button, card, column, frame, row, scrolling
from writerid_gui.gui.widgets.settings import settings
from writerid_gui.gui.widgets.tables import TableView, TextTable, moment
from writerid_gui.gui.widgets.text import Label, LineLabel
from writerid_gui.report.annexes import all_annexes, chosen_annexes

_BODY = (
    "The body gives the question, the items, your conclusions with their reasons, what the "
    "software found, the limits and the signatures. These annexes follow it:"
)
_DISCLOSURES = {
    "full_top_ten": "Name and show every candidate, even those not involved",
    "bench_notes": "Print my bench notes",
}


class ReportTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.missing = LineLabel(role="muted")
        self.issue = self.commands.button("issue")
        self.issued = TextTable("Issued reports", ["Issued", "When", "Authorised by"])
        self.issued.set_widths(120, 140, 0)
        copy = button(
            "Save a copy…", lambda: save_copy(self, self.model, self.issued.currentIndex().row())
        )
        self._history = History()
        self.history = TableView("History", self._history)
        self.history.set_widths(140, 170, 260, 0, 0)
        self.history.setMinimumHeight(120)
        self.place = LineLabel(role="muted")
        self._listed: object = None
        command = self.commands.button
        draft = command("export_draft", "primary", "Export a draft…")
        buttons = command("laboratory"), self.issue, draft
        bar = frame(row(self.missing, *buttons, margins=(12, 6), grow=self.missing), "bar")
        self._issued = card(
            "Issued reports", row(self.issued, column(copy, None), grow=self.issued)
        )
        cards = row(column(self._issued, CaseDetails(desk), gap=10), Contents(desk), gap=10)
        cards.setStretch(0, 1)
        cards.setStretch(1, 1)
        history = card("History of this case", self.history, grow=self.history)
        body = scrolling(frame(column(cards, history, margins=10, gap=10, grow=history)))
        keeping = command("save_case_as"), command("verify_case")
        foot = frame(row(self.place, *keeping, margins=(12, 6), grow=self.place), "bar")
        self.setLayout(column(bar, body, foot, gap=0, grow=body))

    def refresh(self) -> None:
        case, file = self.model.case, self.model.file
        if blind := [item.id for item in case.items if item.in_line_up]:
            self.missing.setText(
                f"A report would reveal the line-up. Record your view of {', '.join(blind)}."
            )
        elif case.reports:
            self.missing.setText(f"Issued. A further report is an amendment. {still_missing(case)}")
        else:
            self.missing.setText(still_missing(case) or "Ready to issue.")
        self.issue.setText("Issue an amendment…" if case.reports else "Issue the report…")
        saved = f"Saved as you work, in {file.path}" if file and not file.read_only else ""
        self.place.setText(saved or "This case is read-only.")
        self._history.show(case)
        if case.reports == self._listed:
            return
        self._listed = case.reports
        self.issued.fill(
            [[report_name(r.amendment), moment(r.time), r.authorised_by] for r in case.reports]
        )
        self.issued.show_all_rows()
        self.issued.selectRow(len(case.reports) - 1)
        self._issued.setVisible(bool(case.reports))


class CaseDetails(FieldCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Case")
        for name, label in describing.DETAILS.items():
            read, write = partial(self._read, name), partial(self._write, name)
            if name in ("received", "examined"):
                self.day(label, read, write)
            else:
                self.text(label, read, write, lines=3 if name == "notes" else 1)
        self.lay_out()

    def _read(self, name: str) -> Any:
        return getattr(self.model.case, name)

    def _write(self, name: str, value: Any) -> None:
        if self.model.apply(describing.set_detail, name, value) and name == "examiner":
            settings().setValue("examiner", value)  # who is likely to examine the next case too


class Contents(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "card")
        self.annexes = {annex.name: QCheckBox(annex.title) for annex in all_annexes()}
        self.disclosures = {name: QCheckBox(text) for name, text in _DISCLOSURES.items()}
        grid, rows = QGridLayout(), (len(self.annexes) + 1) // 2
        for place, (name, box) in enumerate(self.annexes.items()):
            grid.addWidget(box, place % rows, place // rows)
            box.clicked.connect(partial(self._choose, name))
        for name, box in self.disclosures.items():
            box.clicked.connect(partial(self._disclose, name))
        self.setLayout(
            column(
                Label("What the report holds", "heading"),
                Label(_BODY, "muted", wrap=True),
                grid,
                Label("Kept private unless you tick it:", "muted"),
                *self.disclosures.values(),
                None,
                margins=12,
                gap=8,
            )
        )

    def refresh(self) -> None:
        case = self.model.case
        chosen = {annex.name for annex in chosen_annexes(case)}
        self.setEnabled(self.model.editable)
        for name, box in self.annexes.items():
            box.setChecked(name in chosen)
        for name, box in self.disclosures.items():
            box.setChecked(getattr(case.report_choices, name))

    def _choose(self, name: str, *_: object) -> None:
        self.model.apply(describing.choose_annex, name, self.annexes[name].isChecked())

    def _disclose(self, name: str, *_: object) -> None:
        self.model.apply(describing.disclose, name, self.disclosures[name].isChecked())
