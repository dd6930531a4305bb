"""The journal: every change and every search, newest first."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.paged import Listing, PagedModel
from writerid_gui.gui.widgets.tables import TableView, moment
from writerid_gui.gui.widgets.text import Label
from writerid_gui.store.journal import JournalEntry
from writerid_gui.workflows.custody.history import describe

_ADVICE = (
    "Every change and every search is recorded, each entry chained to the one before by its hash. "
    "Verifying checks this chain, the database and every original."
)


class JournalScreen(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.entries: PagedModel[tuple[JournalEntry, str]] = PagedModel(
            session.jobs,
            "journal",
            {
                "Entry": lambda line: str(line[0].number),
                "When": lambda line: moment(line[0].time),
                "Who": lambda line: line[0].user,
                "What": lambda line: line[1],
                "Revision": lambda line: str(line[0].revision),
                "Hash": lambda line: line[0].hash,
            },
        )
        self.table = TableView("Journal", self.entries)
        self.table.set_widths(70, 150, 130, 0, 80, 150)
        advice, command = Label(_ADVICE, "muted", wrap=True), session.actions.button
        bar = row(
            advice,
            command("export_journal"),
            command("verify", "primary"),
            margins=(12, 8),
            grow=advice,
        )
        self.setLayout(column(frame(bar, "bar"), self.table, gap=0))
        self.setFocusProxy(self.table)
        session.opened.connect(self.entries.clear)
        session.revised.connect(self._list)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _list(self) -> None:
        if not (self.isVisible() and self._session.is_open):
            return
        collection = self._session.collection

        def lines(offset: int, limit: int) -> list[tuple[JournalEntry, str]]:
            return [(e, describe(collection, e)) for e in collection.journal.entries(offset, limit)]

        self.entries.show(Listing(lambda: len(collection.journal), lines), in_place=True)
