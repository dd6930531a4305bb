"""The case's items above, and the candidates or suspects for the current one below."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QTabBar

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.contact_sheet import ContactSheet, exemplar_tiles
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.sidebar.item_strip import ItemStrip
from writerid_gui.gui.case.sidebar.subject_list import SubjectList
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.text import CENTRE, Label

_LISTS = ("candidates", "suspects")
_EXEMPLAR = QSize(86, 36)
_NO_SUSPECTS = "Drop a suspect's exemplars here to compare them with this item."
_NO_COLLECTION = "This case has no collection to search. Suspects can be compared without one."


class Sidebar(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "panel")
        self.setMinimumWidth(280)
        self.items = ItemStrip(desk)
        self.tabs = QTabBar()
        self.tabs.setDrawBase(False)
        self.tabs.addTab("Candidates")
        self.tabs.addTab("One to one")
        self.tabs.currentChanged.connect(lambda place: self.exam.show(list=_LISTS[place]))
        self.list = SubjectList(desk)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        names = "choose", "candidate_to_suspect", "add_samples", "rename_suspect", "remove_suspect"
        self.list.addActions([self.commands[name] for name in names])
        self.empty = Label(role="muted", wrap=True)
        self.empty.setAlignment(CENTRE)
        self.empty.setMargin(20)
        self.list.setLayout(column(self.empty))
        self.exemplars = ContactSheet("Exemplars", desk.previews, _EXEMPLAR, words=True)
        self.exemplars.most_rows = 3
        self.exemplars.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.exemplars.chosen.connect(self._exemplar_chosen)
        tool, command = self.commands.tool, self.commands.button
        self._find, self._add = command("find_collection"), command("add_suspect", "primary")
        self._footers = {
            "candidates": frame(
                row(tool("more"), None, tool("candidate_to_suspect"), margins=(6, 1))
            ),
            "suspects": frame(column(self.exemplars, self._add, margins=6)),
            "absent": frame(row(self._find, margins=6)),
        }
        top = frame(column(self.items, self.tabs, gap=0), "bar")
        self.setLayout(column(top, self.list, *self._footers.values(), gap=0, grow=self.list))

    def refresh(self) -> None:
        exam, case, subject = self.exam, self.model.case, self.exam.subject
        self.tabs.blockSignals(True)
        self.tabs.setTabEnabled(1, not exam.blind)
        self.tabs.setCurrentIndex(exam.one_to_one)
        self.tabs.blockSignals(False)
        self.tabs.setVisible(not case.blind_copy_of)
        self._add.setVisible(not case.blind_copy_of)
        shown = (
            "suspects" if exam.one_to_one else "candidates" if self.model.collection else "absent"
        )
        for name, footer in self._footers.items():
            footer.setVisible(name == shown)
        self._find.setText("Find its collection…" if case.collection_id else "Search a collection…")
        self.list.refresh()
        tiles = exemplar_tiles(case, subject.cell.suspect) if subject and subject.cell else []
        self.exemplars.show_tiles(tiles, [subject.page_id(exam.page_index)] if subject else [])
        advice = {
            "suspects": _NO_SUSPECTS,
            "candidates": "Searching…" if self.desk.scoring.working else "No candidates.",
            "absent": "The collection is not at hand." if case.collection_id else _NO_COLLECTION,
        }
        self.empty.say("" if exam.subjects else advice[shown])

    def _exemplar_chosen(self) -> None:
        if self.exam.subject and self.exemplars.selected:
            self.exam.select(self.exam.subject.key, self.exemplars.selectedIndexes()[0].row())
