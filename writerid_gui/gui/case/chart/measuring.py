"""Automatic measurements, drawn on the pages to be checked, and the ruler and protractor."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox

from writerid_gui.arrays import Point
from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.chart_columns import measured_hands
from writerid_gui.explain.quantities import (
    QUANTITIES,
    Quantity,
    compared,
    in_units,
    population_note,
)
from writerid_gui.gui.case.chart.controls import tool
from writerid_gui.gui.case.chart.ranges import Ranges
from writerid_gui.gui.case.chart.readings import Readings, keep_reading, reading_marks
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.widgets.keys import Keys
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.sheet import Mark, enclosing
from writerid_gui.gui.widgets.text import Label
from writerid_gui.gui.widgets.theme import AGAINST, MARK

_READINGS_HEIGHT = 116


class Measuring(Tool):
    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__(desk, pages)
        self._arm: tuple[str, tuple[Point, ...]] | None = None
        """The protractor's first arm, and the page that it is on."""
        self.ranges, self.readings = Ranges(), Readings(desk)
        self.readings.setFixedHeight(_READINGS_HEIGHT)
        self.about = Label(wrap=True)
        self.reported = QCheckBox("Put in the report")
        self.remove = tool("Remove reading", self.readings.remove, "The selected one  (Delete)")
        key = f"Dot: usual value. Line: range. Grey: population. {population_note()}"
        tools = self.commands.tool("protractor", text=True), self.remove
        head = frame(row(*tools, None, self.reported, margins=(8, 2)), "bar")
        foot = column(self.about, Label(key, "muted", wrap=True), margins=(10, 4), gap=2)
        self.setLayout(column(head, self.ranges, foot, self.readings, gap=0, grow=self.ranges))
        self.setFocusProxy(self.ranges)
        Keys(self, {"Del": self.remove.click}).watch(self.ranges, pages)
        desk.tools.offer("protractor", lambda: self.isVisible() and self.model.editable)
        desk.tools.changed.connect(self._start_afresh)
        self.ranges.currentRowChanged.connect(self.refresh_if_seen)
        self.readings.clicked.connect(self._show_reading)
        self.reported.clicked.connect(lambda: self.model.apply(edits.toggle_measurements))

    def refresh(self) -> None:
        searchable = self.desk.searchable
        searchable.keep_up()
        self.readings.refresh()
        self.readings.setVisible(self.readings.place is not None)
        self.remove.setVisible(self.readings.place is not None)
        self.reported.setChecked(self.model.case.charting.reports_measurements)
        hands = {
            hand: [page.measured for page in map(searchable.of, sources) if page and page.measured]
            for hand, sources in measured_hands(self.model.case).items()
        }
        self.ranges.show_rows(list(hands), compared(hands) if searchable.is_ready else [])
        quantity = QUANTITIES[self.ranges.currentRow()]
        values = [f"{self._value(quantity, one)} on {one}" for one in self.pages.ids if one]
        about = f"{quantity.name}: {'; '.join(values)}. {quantity.meaning}"
        self.about.setText(about if searchable.is_ready else searchable.waiting)
        for view, page_id in zip(self.pages.views, self.pages.ids, strict=True):
            readings = reading_marks(self.model.case, page_id, view.sheet) if view.sheet else ()
            view.decorate(marks=(*self._guides(quantity, page_id), *readings))

    def showEvent(self, event: QShowEvent) -> None:
        self.desk.searchable.loader.retry()
        super().showEvent(event)

    def measured(self, side: int, ends: tuple[Point, ...]) -> None:
        keep_reading(self.pages, side, ends)

    def drawn(self, side: int, outline: tuple[Point, ...]) -> None:
        page_id, arm = self.pages.ids[side], self._arm
        if not page_id:
            self.pages.ask_for_a_suspect("measured")
        elif arm and arm[0] == page_id:
            self._arm = None
            keep_reading(self.pages, side, (*arm[1], *outline))
        else:
            self._arm = page_id, outline
            self.refresh()

    def _value(self, quantity: Quantity, page_id: str) -> str:
        page = self.desk.searchable.of(page_id)
        if not (page and page.measured):
            return "no handwriting"
        found, dpi = page.measured
        if quantity.key == "height" and not dpi:
            return f"{found.values['height']:.0f} px"
        value = in_units(found.values, dpi).get(quantity.key)
        return "not measured" if value is None else quantity.text(value)

    def _guides(self, quantity: Quantity, page_id: str) -> list[Mark]:
        """What the quantity was taken from or, with a tool in hand, the protractor's first arm."""
        page = self.desk.searchable.of(page_id)
        if self._arm and self._arm[0] == page_id:
            return [Mark(self._arm[1], MARK)]
        if self.desk.tools.held or not (page and page.measured):
            return []
        paths = page.measured[0].guides.get(quantity.key, ())
        # A mark is a closed outline, so a path is drawn there and back.
        return [Mark((*path, *path[-2:0:-1]), AGAINST, width=1.6) for path in paths]

    def _start_afresh(self) -> None:
        self._arm = None
        self.refresh_if_seen()

    def _show_reading(self) -> None:
        if (place := self.readings.place) is not None:
            reading = self.model.case.charting.readings[place]
            self.pages.go_to(reading.source, enclosing(reading.points))
