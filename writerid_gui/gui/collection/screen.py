"""The collection screen: an invitation to drop folders, and then the browser."""

from functools import partial

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QTabBar, QWidget

from writerid_gui.gui.case.desk.previews import PreviewPainter
from writerid_gui.gui.collection.browser import Browser
from writerid_gui.gui.collection.corrections import Corrections
from writerid_gui.gui.collection.doubted import DoubtedPages
from writerid_gui.gui.collection.enrolling import LANE
from writerid_gui.gui.collection.unsolved import UnsolvedFile
from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.layout import Deck, column, frame, row
from writerid_gui.gui.widgets.notices import Prompt
from writerid_gui.gui.widgets.text import LineLabel

_PARTS = {"known": "Known writers", "unsolved": "Unsolved file"}
_ADVICE = (
    "Writers are guessed from folder names, or from the start of file names, and you check them "
    "before anything is enrolled. Or drop a CSV or Excel file with the columns file and writer."
)


class CollectionScreen(QWidget):
    def __init__(self, session: Session, previews: PreviewPainter, undo: QUndoStack) -> None:
        super().__init__()
        self._session = session
        self.browser = Browser(session, previews)
        Corrections(session, self.browser, undo)
        actions = session.actions
        choose = actions.button("enrol_folder", "primary", "Choose a folder…")
        self._prompt = prompt = Prompt("", "", choose, role="drop")
        enrol = (actions.tool(name, text=True) for name in ("enrol_folder", "enrol_files"))
        hint = LineLabel("Or drop folders and scans anywhere on this screen.", "muted")
        bar = frame(row(*enrol, hint, margins=(6, 3), gap=10, grow=hint), "bar")
        self.doubted = DoubtedPages(session, undo)
        self.doubted.changed.connect(self.browser.mark)
        filled = frame(column(bar, self.doubted, self.browser, gap=0, grow=self.browser))
        self.deck = Deck(empty=lambda: frame(row(prompt, margins=24)), filled=lambda: filled)
        for name in ("empty", "filled"):
            self.deck.card(name)
        self.parts = Deck(known=lambda: self.deck, unsolved=partial(UnsolvedFile, session))
        self.parts.show_card("known")
        self.tabs = QTabBar()
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        for title in _PARTS.values():
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(lambda place: self.parts.show_card(list(_PARTS)[place]))
        self.browser.sought.connect(lambda: self.tabs.setCurrentIndex(0))
        tabs = frame(row(self.tabs, None, margins=(6, 0)), "bar")
        self.setLayout(column(tabs, self.parts, gap=0, grow=self.parts))
        self.setFocusProxy(self.browser.writer_table)
        session.opened.connect(self._refresh)
        session.revised.connect(self._refresh)
        session.jobs.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self._session.jobs.running(LANE):
            self._prompt.say("Enrolling…", "The writers will appear here. Progress is shown below.")
        else:
            self._prompt.say("Drop folders of known writing here", _ADVICE)
        self.deck.show_card("filled" if self._session.census.writers else "empty")
