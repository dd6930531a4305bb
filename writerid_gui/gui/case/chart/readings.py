"""Ruler and protractor readings: on a page, and as a list that can be renamed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel

from writerid_gui.arrays import Point
from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.case import Case
from writerid_gui.casework.chart_readings import reading_text
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.widgets.sheet import Mark, Sheet
from writerid_gui.gui.widgets.tables import TableView
from writerid_gui.gui.widgets.theme import MARK


def reading_marks(case: Case, source: str, sheet: Sheet) -> tuple[Mark, ...]:
    marks = []
    for reading in (one for one in case.charting.readings if one.source == source):
        label = f"{reading.name}: {reading_text(reading, sheet.dpi, sheet.rotation)}"
        arms = sorted(filter(None, (reading.points[:2], reading.points[2:])), key=min)
        marks += [Mark(arms[0], MARK, label=label), *(Mark(arm, MARK) for arm in arms[1:])]
    return tuple(marks)


def keep_reading(pages: Pages, side: int, points: tuple[Point, ...]) -> bool:
    """Whether it was kept. On a candidate's page, or in a read-only case, it is only shown."""
    if not (pages.ids[side] and pages.model.editable):
        return False
    pages.views[side].ruler = ()
    return pages.model.apply(edits.with_reading, pages.ids[side], points)


class Readings(TableView):
    def __init__(self, desk: Desk) -> None:
        self.cells = QStandardItemModel()
        self.cells.setHorizontalHeaderLabels(["Reading (type to rename)", "Page", "Value"])
        super().__init__("Ruler and protractor readings", self.cells)
        self._searchable, self._model = desk.searchable, desk.model
        self._rows: list[tuple[int, str, str, str]] = []
        self.set_widths(0, 70, 160)
        self.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.cells.itemChanged.connect(self._renamed, Qt.ConnectionType.QueuedConnection)

    @property
    def place(self) -> int | None:
        """Of the selected one, among the case's readings."""
        return self._rows[at][0] if (at := self.currentIndex().row()) >= 0 else None

    def refresh(self) -> None:
        rows = [
            (place, one.name, one.source, reading_text(one, page.dpi, page.rotation))
            for place, one in enumerate(self._model.case.charting.readings)
            if (page := self._searchable.of(one.source))
        ]
        if rows != self._rows:
            at = len(rows) - 1 if len(rows) > len(self._rows) else self.currentIndex().row()
            self._rows = rows
            self.cells.setRowCount(0)
            for _, *texts in rows:
                items = [QStandardItem(text) for text in texts]
                for item in items[1:]:
                    item.setEditable(False)
                self.cells.appendRow(items)
            self.setCurrentIndex(self.cells.index(min(at, len(rows) - 1), 0))

    def remove(self) -> None:
        if (place := self.place) is not None:
            self._model.edit(edits.remove_reading(self._model.case, place))

    def _renamed(self) -> None:
        for at, (place, old, _, _) in enumerate(self._rows):
            if (name := self.cells.item(at).text().strip()[:80]) != old:
                if name:
                    self._model.edit(edits.rename_reading(self._model.case, place, name))
                else:
                    self.cells.item(at).setText(old)
                return
