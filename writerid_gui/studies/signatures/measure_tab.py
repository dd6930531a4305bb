"""Every signature's measurements against the known range, to check with a ruler and correct."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QStandardItem
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from writerid_gui.gui.widgets.layout import column, splitter
from writerid_gui.gui.widgets.page_view import Gesture, PageView
from writerid_gui.gui.widgets.tables import TextTable
from writerid_gui.gui.widgets.text import Label, tooltip
from writerid_gui.gui.widgets.theme import colour
from writerid_gui.studies.signatures.bench import SignatureBench
from writerid_gui.studies.signatures.measuring import MEASURES
from writerid_gui.studies.signatures.picture_tabs import keyed
from writerid_gui.studies.signatures.worksheet import correct, corrected

_KEY = (
    "Select a column and drag on its signature to measure a length and an angle. Type over a "
    "figure to correct it (*), or clear it to restore the software’s. None enters the ratio."
)
_BEFORE = 2
"""The columns of the name and of the known range."""


class MeasureTab(QWidget):
    def __init__(self, bench: SignatureBench) -> None:
        super().__init__()
        self._bench = bench
        self._filled: object = None
        self._shown: object = None
        self.view, self.table = PageView("The signature"), TextTable("Measurements", [])
        self.view.use(Gesture.RULER)
        self.view.resized.connect(self.view.show_whole)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        triggers = QTableView.EditTrigger
        self.table.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.selectionModel().currentChanged.connect(self._show_signature)
        self.table.cells.itemChanged.connect(self._typed)
        body = splitter("", {self.view: 170, self.table: 320}, vertical=True, shared=True)
        self.setLayout(column(keyed(body, Label(_KEY, "muted", wrap=True))))

    def refresh(self) -> None:
        laid, case = self._bench.laid, self._bench.model.case
        if (state := (laid, case.worksheet)) == self._filled:
            return
        self._filled, cells, current = state, self.table.cells, self.table.currentIndex()
        place = current.row(), current.column()
        cells.clear()
        measured = list(laid.measured.values()) if laid else []
        cells.setHorizontalHeaderLabels(["", "Known range", *(one.name for one in measured)])
        for measure in MEASURES if laid else ():
            values = {one.name: corrected(case, one, measure.name) for one in measured}
            known = [values[name][0] for name in laid.known.used] if laid else []
            row = [QStandardItem(measure.name), QStandardItem(measure.range_text(known))]
            for fixed in row:
                fixed.setEditable(False)
                fixed.setToolTip(tooltip(measure.meaning))
            for value, by_hand in values.values():
                row.append(QStandardItem(measure.text(value) + ("*" if by_hand else "")))
                arrow = {"above": " ↑", "below": " ↓"}.get(measure.standing(value, known))
                if arrow and self._bench.scored:
                    row[-1].setText(row[-1].text() + arrow)
                    row[-1].setData(colour("second"), Qt.ItemDataRole.ForegroundRole)
            cells.appendRow(row)
        self.table.setCurrentIndex(cells.index(*place))
        self._show_signature()

    def _show_signature(self) -> None:
        laid = self._bench.laid
        place = max(self.table.currentIndex().column() - _BEFORE, 0)
        name = next(iter(list(laid.signatures)[place:]), "") if laid else ""
        if (laid, name) != self._shown:
            self._shown = laid, name
            self.view.show_sheet(laid.sheet(name) if laid and name else None)
            self.view.show_whole()

    def _typed(self, cell: QStandardItem) -> None:
        if laid := self._bench.laid:
            measured = list(laid.measured.values())[cell.column() - _BEFORE]
            name, typed = MEASURES[cell.row()].name, cell.text().rstrip(" ↑↓")

            def apply() -> None:
                self._filled = None
                self._bench.model.apply(correct, measured, name, typed)
                self.refresh()

            # The table is filled afresh, which must wait until its editor has closed.
            QTimer.singleShot(0, self, apply)
