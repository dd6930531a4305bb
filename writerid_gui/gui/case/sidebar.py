"""The case's items above, and the candidates or suspects for the current one below."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.subject_list import SubjectList
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.text import CENTRE, Label
from writerid_gui.gui.widgets.thumbnails import Thumbnails
from writerid_gui.report.phrases import file_and_page

_LISTS = ("candidates", "suspects")
_NO_SUSPECTS = (
    "Compare a suspect's samples with this page, one to one, without enrolling them. "
    "The collection stands for the population of other writers."
)


class Sidebar(Panel):
    def __init__(self, examination: Examination, thumbnails: Thumbnails) -> None:
        super().__init__(examination, "panel")
        self.setMinimumWidth(280)
        self.items = Choice()
        self.items.setAccessibleName("Questioned item")
        self.items.activated.connect(self._item_chosen)
        self.tabs = QTabBar()
        self.tabs.setDrawBase(False)
        self.tabs.addTab("Candidates")
        self.tabs.addTab("One to one")
        self.tabs.currentChanged.connect(self._list_chosen)
        self.list = SubjectList(examination, thumbnails)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        names = "choose", "candidate_to_suspect", "add_samples", "remove_suspect"
        self.list.addActions([self.commands[name] for name in names])
        self.empty = Label(role="muted", wrap=True)
        self.empty.setAlignment(CENTRE)
        self.empty.setMargin(20)
        self.list.setLayout(column(self.empty))
        tool = self.commands.tool
        self._footers = (
            frame(row(tool("more"), None, tool("candidate_to_suspect"), margins=(6, 2))),
            frame(row(self.commands.button("add_suspect", "primary"), margins=8)),
        )
        picker = row(
            self.items,
            tool("add_item"),
            tool("remove_item"),
            margins=(8, 6),
            gap=2,
            grow=self.items,
        )
        top = frame(column(picker, self.tabs, gap=0), "bar")
        self.setLayout(column(top, self.list, *self._footers, gap=0, grow=self.list))

    def refresh(self) -> None:
        exam, items = self.exam, self.model.case.items
        names = [f"{item.id}   {item.description or file_and_page(item.source)}" for item in items]
        self.items.offer(names)
        if exam.item:
            self.items.setCurrentIndex(items.index(exam.item))
        self.tabs.blockSignals(True)
        self.tabs.setTabEnabled(1, not exam.blind)
        self.tabs.setCurrentIndex(exam.one_to_one)
        self.tabs.blockSignals(False)
        for place, footer in enumerate(self._footers):
            footer.setVisible(place == exam.one_to_one)
        self.list.refresh()
        waiting = "Searching…" if exam.working else "No candidates."
        self.empty.say("" if exam.subjects else _NO_SUSPECTS if exam.one_to_one else waiting)

    def _item_chosen(self, place: int) -> None:
        self.exam.show(item=self.model.case.items[place].id)

    def _list_chosen(self, place: int) -> None:
        self.exam.select(list=_LISTS[place])
