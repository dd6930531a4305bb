"""Every questioned item against every suspect. The selected cell is the one concluded on."""

from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView, QTableView

from writerid_gui.casework.examine_first import ONCE_SHOWN, unseen, why_held
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.table import (
    case_table,
    misfiling,
    not_checked,
    row_of,
    table_rows,
    withdrawn_runs,
)
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.misfiled import show_misfiled
from writerid_gui.gui.case.opinions.form import subject_id
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.table.cells import ROW_HEIGHT, CellPainter, Cells
from writerid_gui.gui.widgets.dialogs import ask_destination
from writerid_gui.gui.widgets.layout import button, column, frame, row, set_role
from writerid_gui.gui.widgets.tables import TableView
from writerid_gui.gui.widgets.text import Label
from writerid_gui.phrases import counted
from writerid_gui.workflows.cases.table import gaps_in
from writerid_gui.workflows.custody.export import write_csv

_ITEM_COLUMN, _LEAST_COLUMN = 216, 188


class CaseTable(Panel):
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
        self._following = False
        self.table.selectionModel().currentChanged.connect(self._chosen)
        self.table.activated.connect(self._open)
        self.warning, self._fill = Label(wrap=True), self.commands.button("fill", "primary")
        self._refile = button(
            "Show the page", lambda: show_misfiled(desk, self.model.case.suspects)
        )
        caution = row(self.warning, self._refile, self._fill, margins=(12, 4), grow=self.warning)
        self._caution = frame(caution, "caution")
        self.export = button("Export the table…", self._ask_where)
        self.setLayout(column(self._caution, self.table, gap=0, grow=self.table))
        self.setFocusProxy(self.table)
        desk.previews.arrived.connect(self.table.viewport().update)

    def refresh(self) -> None:
        case = self.model.case
        self._following = True
        self.cells.show(case, self.model.collection is not None or bool(case.searches))
        if item := self.exam.item:
            self.table.setCurrentIndex(self.cells.place_of(item.id, subject_id(self.desk)))
        self._following = False
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.table.setColumnWidth(0, _ITEM_COLUMN)
        warnings = [
            f"{misfiled} Every result for {suspect.id} rests on all of them."
            for suspect in case.suspects
            if (misfiled := misfiling(case, suspect))
        ]
        amiss = bool(warnings)
        self._refile.setVisible(amiss)
        warnings += filter(None, (not_checked(case, suspect) for suspect in case.suspects))
        gaps = gaps_in(self.model.collection, case)
        busy = self.desk.scoring.working or self.desk.scoring.filling or case.blind_copy_of
        missing = 0 if busy else len(gaps.searches) + len(gaps.comparisons)
        kept = unseen(case)
        viewed = {i.id: None for i, one in gaps.comparisons if one.id in kept.get(i.id, ())}
        if withdrawn := withdrawn_runs(case):
            warnings.append(f"A withdrawn method made {counted(len(withdrawn), 'result')} here.")
        elif missing and viewed:
            warnings.append(f"Your view of {spanned(viewed)} is recorded. {ONCE_SHOWN}")
        elif missing:
            warnings.append(f"The table lacks {counted(missing, 'result')}.")
        elif item and any(cell.held for cell in row_of(case, item).cells):
            warnings.append(why_held(case, item.id))
        self._fill.setText("Show the scores" if viewed else "Fill the table")
        self._fill.setVisible(bool(withdrawn or missing))
        self.warning.setText("\n".join(warnings))
        set_role(self._caution, "caution" if amiss or withdrawn or not kept else "info")
        self._caution.setVisible(bool(warnings))

    def height_for(self, rows: int) -> int:
        """What shows that many rows whole."""
        caution = 0 if self._caution.isHidden() else self._caution.heightForWidth(self.width())
        return caution + self.table.horizontalHeader().sizeHint().height() + rows * ROW_HEIGHT + 14

    def _chosen(self, index: QModelIndex) -> None:
        if self._following or not index.isValid():
            return
        item, against = self.cells.rows[index.row()].item, self.cells.subject_at(index)
        if against:
            self.exam.show_suspect(against, item=item.id)
        else:
            self.exam.show(item=item.id)

    def _open(self, index: QModelIndex) -> None:
        item, against = self.cells.rows[index.row()].item, self.cells.subject_at(index)
        if against:
            self.exam.show_suspect(against, item=item.id, mode="compare")
        else:
            self.exam.show(item=item.id, list="candidates", mode="compare")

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
