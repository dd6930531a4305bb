"""One group's items as a row of pictures. Items dragged onto it join it."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QListWidget

from writerid_gui.casework import series
from writerid_gui.casework.case import Case
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.contact_sheet import ContactSheet, DropCard, item_tiles
from writerid_gui.gui.widgets.layout import column, row
from writerid_gui.gui.widgets.text import Label, LineLabel
from writerid_gui.phrases import counted
from writerid_gui.workflows.cases.obstacles import overtaken

_PICTURE = QSize(128, 48)


class GroupCard(DropCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._model = desk.model
        self._group: series.Group | None = None
        self.title, self.about = LineLabel(role="heading"), LineLabel(role="muted")
        self.links, self.findings = Label(role="muted", wrap=True), Label(wrap=True)
        self.sheet = ContactSheet("Items of a group", desk.previews, _PICTURE)
        self.sheet.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.sheet.itemActivated.connect(lambda tile: desk.exam.show(item=tile.text()))
        top = row(self.title, self.about, margins=(6, 2), gap=8, grow=self.about)
        self.setLayout(
            column(
                top,
                self.sheet,
                column(self.links, self.findings, margins=(6, 0), gap=2),
                margins=6,
                gap=1,
            )
        )

    def show_group(
        self, case: Case, number: int | None, ids: series.Group, selected: list[str]
    ) -> None:
        """With no number, these are the items that are in no group."""
        self._group = ids if number else None
        mine = number and ids not in series.softwares_groups(case)
        grouped = series.current_series(case) or case.groups is not None
        self.title.setText(
            f"Group {number}" if number else "In no group" if grouped else "Not yet grouped"
        )
        self.about.setText(counted(len(ids), "item") + ("  ·  as you have set it" if mine else ""))
        runs = series.group_runs(case, ids)
        lapsed = [key for key, run in runs.items() if overtaken(self._model.collection, run.result)]
        findings = series.group_findings(case, ids, lapsed) if number else []
        links = series.links_in(case, ids) if number else []
        self.links.say(f"Linked: {series.links_in_words(links)}" if links else "")
        self.findings.say("\n".join(["Taken as one sample:", *findings]) if findings else "")
        self.sheet.setDragEnabled(self._model.editable)
        self.sheet.show_tiles(
            item_tiles(case, [one for one in case.items if one.id in ids]), selected
        )

    def take_pages(self, ids: list[str]) -> None:
        self._model.apply(series.regroup, ids, self._group)
