"""The tab itself: a switch between its three panes."""

from functools import partial

from PySide6.QtGui import QShowEvent

from writerid_gui.gui.case.chart.charting import ChartPane
from writerid_gui.gui.case.chart.controls import Keyed, tool
from writerid_gui.gui.case.chart.library import Library
from writerid_gui.gui.case.chart.measuring import Measuring
from writerid_gui.gui.case.chart.overlaying import Overlaying
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.layout import Deck, column, frame, row
from writerid_gui.gui.widgets.text import LineLabel

_PANES = {
    "chart": (
        "Find and chart",
        "Click a word to start a row, or Shift+click to add it to the selected one. "
        "Drag to reorder. The right button pans.",
    ),
    "measure": ("Measure", "Select a measurement to see on the page what it was taken from."),
    "overlay": (
        "Overlay",
        "Box a signature or passage on each page. For another pair, choose New overlay.",
    ),
}
_ZOOM_STEP = 1.3


class ChartTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.library = library = Library(self.model, self)
        self.panes = Deck(
            chart=partial(ChartPane, library),
            measure=partial(Measuring, library),
            overlay=partial(Overlaying, library),
        )
        self.switches = {
            name: tool(title, partial(self.open, name), "", checkable=True)
            for name, (title, _) in _PANES.items()
        }
        self.hint = LineLabel(role="muted")
        switches = row(*self.switches.values(), gap=2)
        bar = frame(row(switches, self.hint, margins=(6, 3), gap=16, grow=self.hint), "bar")
        whole = Keyed()
        whole.setLayout(column(bar, self.panes, gap=0, grow=self.panes))
        whole.keys = {"0": lambda: self.pane.fit(), "-": lambda: self.pane.zoom(1 / _ZOOM_STEP)}
        whole.keys |= dict.fromkeys(("+", "Shift++", "="), lambda: self.pane.zoom(_ZOOM_STEP))
        self.setLayout(column(whole))
        self._followed = ""
        library.changed.connect(self.refresh_if_seen)
        self.open("chart")

    @property
    def pane(self) -> ChartPane | Measuring | Overlaying:
        shown = self.panes.currentWidget()
        assert isinstance(shown, ChartPane | Measuring | Overlaying)
        return shown

    def open(self, name: str) -> None:
        if self.isVisible():
            self.session.said.emit("")
        self.panes.show_card(name)
        for each, switch in self.switches.items():
            switch.setChecked(each == name)
        self.hint.setText(_PANES[name][1])
        self.setFocusProxy(self.pane)
        self.pane.setFocus()
        self.refresh_if_seen()

    def refresh(self) -> None:
        self.library.keep_up()
        self.pane.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.library.try_again()
        self._follow_item()
        super().showEvent(event)

    def _follow_item(self) -> None:
        """Open on the item that was chosen in another tab since this one was last shown."""
        pane = self.panes.card("chart")
        assert isinstance(pane, ChartPane)
        if (item := self.exam.item) and item.id != self._followed:
            self._followed = item.id
            pane.finding.page.go_to(item.id)
