"""The case screen's tabs, in the order of the work. Each has a toggle in the action table."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from writerid_gui.gui.case.chart.tab import ChartTab
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.hands.tab import HandsTab
from writerid_gui.gui.case.items.tab import ItemsTab
from writerid_gui.gui.case.opinions.tab import OpinionsTab
from writerid_gui.gui.case.report.tab import ReportTab
from writerid_gui.gui.case.review.tab import ReviewTab
from writerid_gui.gui.case.series.tab import SeriesTab
from writerid_gui.gui.case.table.tab import TableTab

GROUPS = (
    ("items", "table", "series"),
    ("prepare", "hands", "compare", "why", "blocks", "chart"),
    ("opinions", "review", "report"),
)

WHOLE_CASE: dict[str, Callable[[Desk], QWidget]] = {
    "items": ItemsTab,
    "table": TableTab,
    "series": SeriesTab,
    "hands": HandsTab,
    "chart": ChartTab,
    "opinions": OpinionsTab,
    "review": ReviewTab,
    "report": ReportTab,
}
"""These fill the screen. The others show one item beside the sidebar."""
