"""The case's history: each change with its old and new value, and each result."""

from collections.abc import Iterator
from datetime import datetime

from writerid_gui.casework.case import HISTORY, Case
from writerid_gui.casework.history import by_whom
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.tried import in_time, studies_tried
from writerid_gui.gui.widgets.paged import DISPLAY, ROOT, TOOLTIP, Columns, Index
from writerid_gui.gui.widgets.tables import moment
from writerid_gui.gui.widgets.text import tooltip

_Event = tuple[datetime | None, str, str, str, str]


class History(Columns):
    """The newest first."""

    def __init__(self) -> None:
        super().__init__(["When", "Who", "What", "Old", "New"])
        self._events: list[_Event] = []
        self._of: object = None

    def show(self, case: Case) -> None:
        if (of := [getattr(case, name) for name in HISTORY]) != self._of:
            self.beginResetModel()
            self._of, self._events = (
                of,
                sorted(_events(case), key=lambda one: in_time(one[0]))[::-1],
            )
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._events)

    def data(self, index: Index, role: int = DISPLAY) -> str | None:
        if role not in (DISPLAY, TOOLTIP):
            return None
        value = self._events[index.row()][index.column()]
        text = moment(value) if isinstance(value, datetime) else value or ""
        return " ".join(text.split()) if role == DISPLAY else tooltip(text)


def _events(case: Case) -> Iterator[_Event]:
    for study in studies_tried(case):
        tried, outcome = study.summary(case)
        yield study.time, by_whom(study), f"{spanned(study.named(case))}: {tried}", "", outcome
    for change in case.log:
        yield change.time, by_whom(change), change.what, change.old, change.new
