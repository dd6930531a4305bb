"""Automatic measurements, drawn on the page to be checked, and the ruler and protractor."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from writerid_gui.arrays import Point
from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.chart_columns import measured_hands
from writerid_gui.explain.quantities import QUANTITIES, compared, in_units, population_note
from writerid_gui.gui.case.chart.controls import Keyed, tool
from writerid_gui.gui.case.chart.library import Library
from writerid_gui.gui.case.chart.page_pane import PagePane
from writerid_gui.gui.case.chart.ranges import Ranges
from writerid_gui.gui.case.chart.readings import Readings, reading_marks
from writerid_gui.gui.widgets.layout import column, frame, row, splitter
from writerid_gui.gui.widgets.page_view import Gesture
from writerid_gui.gui.widgets.sheet import Mark, enclosing
from writerid_gui.gui.widgets.text import Label, LineLabel
from writerid_gui.gui.widgets.theme import AGAINST, MARK

_HINTS = {
    "ruler": "Drag to measure a length, and its angle from the line of writing.",
    "protractor": "Drag along one stroke and then along another, for the angle between them.",
}


class Measuring(Keyed):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library, self.model = library, library.model
        self._held = ""
        self._arm: tuple[Point, ...] = ()
        self.tools = {
            name: tool(
                name.capitalize(),
                partial(self._take, name),
                f"{_HINTS[name]}  ({key})",
                checkable=True,
            )
            for name, key in (("ruler", "M"), ("protractor", "P"))
        }
        self.page = PagePane(self.model, "The page to measure", Gesture.PAN, *self.tools.values())
        self.ranges, self.readings = Ranges(), Readings(library)
        self.about = LineLabel(role="muted")
        self.reported = QCheckBox("Put in the report")
        self.remove = tool("Remove reading", self.readings.remove, "The selected one  (Delete)")
        strip = frame(row(self.about, self.remove, margins=(8, 2), grow=self.about), "bar")
        below = frame(column(strip, self.readings, gap=0, grow=self.readings))
        left = splitter("chart readings", {self.page: 430, below: 140}, vertical=True)
        title = Label("Observations, which no score uses", "heading")
        key = Label(
            f"Dot: usual value. Line: range. Grey: population. {population_note()}",
            "muted",
            wrap=True,
        )
        head = frame(row(title, None, self.reported, margins=(10, 9)), "bar")
        foot = frame(row(key, margins=(10, 4)), "panel")
        right = frame(column(head, self.ranges, foot, gap=0, grow=self.ranges))
        self.setLayout(column(splitter("chart measures", {left: 760, right: 600})))
        self.setFocusProxy(self.ranges)
        self.keys = {
            "M": self.tools["ruler"].click,
            "P": self.tools["protractor"].click,
            "Esc": partial(self._take, ""),
            "Del": self.remove.click,
        }
        self.ranges.installEventFilter(self)
        self.page.shown.connect(self._page_shown)
        self.page.view.drawn.connect(self._drawn)
        self.ranges.currentRowChanged.connect(self._mark)
        self.readings.clicked.connect(self._show_reading)
        self.reported.clicked.connect(self._toggle_report)

    def refresh(self) -> None:
        self.page.refresh()
        self.readings.refresh()
        self.remove.setEnabled(self.readings.place is not None)
        self.reported.setChecked(self.model.case.charting.reports_measurements)
        hands = {
            hand: [
                page.measured for page in map(self.library.of, sources) if page and page.measured
            ]
            for hand, sources in measured_hands(self.model.case).items()
        }
        self.ranges.show_rows(list(hands), compared(hands) if self.library.is_ready else [])
        self._mark()

    def zoom(self, factor: float) -> None:
        self.page.zoom(factor)

    def fit(self) -> None:
        self.page.fit()

    def _mark(self) -> None:
        quantity, page = QUANTITIES[self.ranges.currentRow()], self.library.of(self.page.source)
        marks = [Mark(self._arm, MARK)] if self._arm else []
        about = "No handwriting was found on this page." if page else self.library.waiting
        if page and page.measured:
            found, dpi = page.measured
            paths = () if self._held else found.guides.get(quantity.key, ())
            # A mark is a closed outline, so a path is drawn there and back.
            marks += [Mark((*path, *path[-2:0:-1]), AGAINST, width=1.6) for path in paths]
            value = in_units(found.values, dpi).get(quantity.key)
            text = "not measured" if value is None else quantity.text(value)
            if quantity.key == "height" and not dpi:
                text = f"{found.values['height']:.0f} px"
            about = f"{quantity.name} on {self.page.source}: {text}. {quantity.meaning}"
        if sheet := self.page.view.sheet:
            marks += reading_marks(self.model.case, self.page.source, sheet)
        self.about.setText(_HINTS.get(self._held, about))
        self.page.view.decorate(marks=tuple(marks))

    def _take(self, name: str) -> None:
        self._held, self._arm = "" if name == self._held else name, ()
        self.page.view.use(Gesture.LINE if self._held else Gesture.PAN)
        for each, pressed in self.tools.items():
            pressed.setChecked(each == self._held)
        self._mark()

    def _page_shown(self) -> None:
        self._arm = ()
        self._mark()

    def _drawn(self, ends: tuple[Point, ...]) -> None:
        if self._held == "protractor" and not self._arm:
            self._arm = ends
            self._mark()
        else:
            points, self._arm = (*self._arm, *ends), ()
            self.model.edit(edits.with_reading(self.model.case, self.page.source, points))

    def _show_reading(self) -> None:
        if (place := self.readings.place) is not None:
            reading = self.model.case.charting.readings[place]
            self.page.go_to(reading.source, enclosing(reading.points))
            self.refresh()

    def _toggle_report(self) -> None:
        self.model.edit(edits.toggle_measurements(self.model.case))
