"""The case's history: each change with its old and new value, and each result."""

from collections.abc import Iterator
from datetime import datetime

from writerid_gui.casework.case import HISTORY, Case
from writerid_gui.casework.history import SearchRun, by_whom
from writerid_gui.casework.table import outcome_of
from writerid_gui.casework.tried import studies_tried
from writerid_gui.gui.widgets.paged import DISPLAY, ROOT, TOOLTIP, Columns, Index
from writerid_gui.gui.widgets.tables import moment
from writerid_gui.gui.widgets.text import tooltip


class History(Columns):
    """The newest first."""

    def __init__(self) -> None:
        super().__init__(["When", "Who", "What", "Old", "New"])
        self._events: list[tuple[datetime, str, str, str, str]] = []
        self._of: object = None

    def show(self, case: Case) -> None:
        if (of := [getattr(case, name) for name in HISTORY]) != self._of:
            self.beginResetModel()
            self._of, self._events = of, sorted(_events(case), key=lambda event: event[0])[::-1]
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._events)

    def data(self, index: Index, role: int = DISPLAY) -> str | None:
        if role not in (DISPLAY, TOOLTIP):
            return None
        value = self._events[index.row()][index.column()]
        text = moment(value) if isinstance(value, datetime) else value
        return " ".join(text.split()) if role == DISPLAY else tooltip(text)


def _events(case: Case) -> Iterator[tuple[datetime, str, str, str, str]]:
    hidden = {item.id for item in case.items if item.in_line_up}
    for run in case.runs():
        what = "searched" if isinstance(run, SearchRun) else f"compared with {run.suspect.id}"
        found = "" if run.item_id in hidden else outcome_of(run.result)
        yield run.time, by_whom(run), f"{run.item_id}: {what}", "", found
    for study in studies_tried(case):
        yield study.time, "", f"{study.items}: {study.what}", "", study.outcome
    for change in case.log:
        yield change.time, by_whom(change), change.what, change.old, change.new
