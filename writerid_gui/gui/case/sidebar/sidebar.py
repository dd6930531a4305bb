"""The case's items above, and below them all the writing that the current one can be set beside."""

from PySide6.QtCore import QSize, Qt

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.contact_sheet import ContactSheet, exemplar_tiles
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.sidebar.item_strip import ItemStrip
from writerid_gui.gui.case.sidebar.subject_list import SubjectList
from writerid_gui.gui.widgets.layout import button, column, frame, row
from writerid_gui.gui.widgets.text import CENTRE, Label

_EXEMPLAR = QSize(86, 36)
_NO_SUSPECTS = "Drop a suspect's exemplars here to compare them with this item."


class Sidebar(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "panel")
        self.setMinimumWidth(280)
        self.items = ItemStrip(desk)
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
        tool = self.commands.tool
        self._find, self._add = (
            button("", self.commands["find_collection"].trigger),
            self.commands.button("add_suspect"),
        )
        self._of_candidates = frame(
            row(tool("more"), None, tool("candidate_to_suspect"), margins=(6, 1))
        )
        self._of_suspects = frame(column(self.exemplars, row(self._add, self._find), margins=6))
        parts = self.items, self.list, self._of_candidates, self._of_suspects
        self.setLayout(column(*parts, gap=0, grow=self.list))

    def refresh(self) -> None:
        exam, case, subject = self.exam, self.model.case, self.exam.subject
        searching = self.model.collection is not None and not exam.one_to_one
        self._of_candidates.setVisible(searching)
        self._of_suspects.setVisible(not searching)
        self._add.setVisible(not case.blind_copy_of)
        self._find.setVisible(not (self.model.collection or case.blind_copy_of))
        self._find.setText("Find its collection…" if case.collection_id else "Search a collection…")
        self.list.refresh()
        tiles = exemplar_tiles(case, subject.cell.suspect) if subject and subject.cell else []
        self.exemplars.show_tiles(tiles, [subject.page_id(exam.page_index)] if subject else [])
        self.empty.say("" if exam.subjects or searching else _NO_SUSPECTS)

    def _exemplar_chosen(self) -> None:
        if self.exam.subject and self.exemplars.selected:
            self.exam.select(self.exam.subject.key, self.exemplars.selectedIndexes()[0].row())
