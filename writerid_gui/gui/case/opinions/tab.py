"""Opinions: for the current item, a conclusion on each suspect and on each other item."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QTableView

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.opinions.form import OpinionForm, subject_id, subjects_of
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.sidebar.item_strip import ItemStrip
from writerid_gui.gui.widgets.layout import column, frame, row, splitter
from writerid_gui.gui.widgets.notices import Prompt
from writerid_gui.gui.widgets.tables import TextTable

_NOBODY = (
    "An opinion concerns an item and a suspect, or two items. Add a suspect, or choose Compare "
    "one to one on a candidate."
)


class OpinionsTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.list = TextTable("Opinions on this item", ["Against", "Conclusion"])
        self.list.set_widths(0, 0)
        self.list.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.list.selectionModel().currentRowChanged.connect(self._chosen)
        self.form = OpinionForm(desk)
        self.prompt = Prompt(
            "Nobody to conclude on yet", _NOBODY, self.commands.button("add_suspect")
        )
        self._rows: list[list[str]] = []
        self._following = False
        left = frame(column(ItemStrip(desk), self.list, gap=0, grow=self.list), "panel")
        right = frame(row(self.form, self.prompt, margins=8))
        self.setLayout(column(splitter("opinions", {left: 340, right: 1020})))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        case, item = self.model.case, self.exam.item
        subjects = subjects_of(case, item.id) if item else {}
        rows = [
            [name, case.opinion(item.id, one).conclusion] for one, name in subjects.items() if item
        ]
        self._following = True
        if rows != self._rows:
            self._rows = rows
            self.list.fill(rows)
        if subjects:
            self.list.selectRow(list(subjects).index(subject_id(self.desk) or ""))
        self._following = False
        self.form.setVisible(bool(subjects))
        self.prompt.setVisible(not subjects)

    def _chosen(self, index: QModelIndex) -> None:
        if not self._following and index.isValid() and (item := self.exam.item):
            chosen = list(subjects_of(self.model.case, item.id))[index.row()]
            is_suspect = any(suspect.id == chosen for suspect in self.model.case.suspects)
            self.exam.show(
                **({"subject": chosen, "against": "-"} if is_suspect else {"against": chosen})
            )
