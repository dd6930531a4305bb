"""Table: every questioned item against every suspect. A click opens the comparison."""

from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView, QTableView

from writerid_gui.casework.table import case_table, misfiling, table_rows, withdrawn_runs
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.table.cells import ROW_HEIGHT, CellPainter, Cells
from writerid_gui.gui.widgets.dialogs import ask_destination
from writerid_gui.gui.widgets.layout import button, column, frame, row
from writerid_gui.gui.widgets.tables import TableView
from writerid_gui.gui.widgets.text import Label, LineLabel, swatch
from writerid_gui.gui.widgets.theme import AGAINST, FOR
from writerid_gui.phrases import counted
from writerid_gui.workflows.cases.table import gaps_in
from writerid_gui.workflows.custody.export import write_csv

_ITEM_COLUMN, _LEAST_COLUMN = 216, 188


class TableTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "panel")
        self.cells = Cells(desk.scoring)
        self.table = TableView("Items against suspects", self.cells, ROW_HEIGHT)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setItemDelegate(CellPainter(self.cells, desk.previews))
        self.table.setMouseTracking(True)
        self.table.horizontalHeader().setMinimumSectionSize(_LEAST_COLUMN)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.clicked.connect(self._open)
        self.table.activated.connect(self._open)
        self.state, self.warning = LineLabel(role="muted"), Label(wrap=True)
        self._caution = frame(row(self.warning, margins=(12, 6)), "caution")
        key = row(
            swatch(FOR), Label("same writer"), swatch(AGAINST), Label("different writer"), gap=5
        )
        bar = row(
            self.commands.button("fill", "primary"),
            *(self.state, key, self.commands.button("add_suspect")),
            button("Export as CSV…", self._ask_where),
            margins=(10, 6),
            gap=14,
            grow=self.state,
        )
        self.setLayout(column(frame(bar, "bar"), self._caution, self.table, gap=0, grow=self.table))
        self.setFocusProxy(self.table)
        desk.previews.arrived.connect(self.table.viewport().update)

    def refresh(self) -> None:
        case = self.model.case
        self.cells.show(case, self.model.collection is not None or bool(case.searches))
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.table.setColumnWidth(0, _ITEM_COLUMN)
        self.state.setText(self._state())
        warnings = [
            f"{misfiled} Every result for {suspect.id} rests on all of them."
            for suspect in case.suspects
            if (misfiled := misfiling(case, suspect))
        ]
        if withdrawn := withdrawn_runs(case):
            warnings.append(
                f"A withdrawn method made {counted(len(withdrawn), 'result')} here. Fill the "
                "table to run them again; the case keeps both."
            )
        self.warning.setText("\n".join(warnings))
        self._caution.setVisible(bool(warnings))

    def _state(self) -> str:
        if self.desk.scoring.filling:
            return "Filling…"
        gaps = gaps_in(self.model.collection, self.model.case)
        if missing := len(gaps.searches) + len(gaps.comparisons):
            return f"{counted(missing, 'result')} still to come."
        return (
            "Click a finding to see the writing."
            if self.model.case.suspects
            else "No suspects yet."
        )

    def _open(self, index: QModelIndex) -> None:
        item, cell = self.cells.rows[index.row()].item, self.cells.cell(index)
        if cell:
            self.exam.show_suspect(cell.suspect.id, item=item.id, mode="compare")
        elif index.column():
            self.exam.show(item=item.id, list="candidates", mode="compare")
        else:
            self.exam.show(item=item.id, mode="compare")

    def _ask_where(self) -> None:
        table = case_table(self.model.case)
        if any(self.desk.scoring.out_of_date(one.search) for one in table):
            self.session.warned.emit("A search is out of date. Fill the table first.", "caution")
            return
        rows = list(table_rows(table))

        def write(path: Path) -> None:
            self.session.export(path, lambda job: write_csv(path, rows))

        name = f"{self.model.case.number or 'Case'} table.csv"
        ask_destination(self, "Export the table", write, name, "CSV (*.csv)")
