"""Exhibits: every page of the case at a glance, by whose it is."""

from functools import partial

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.inspector import Inspector, open_page, selected_pages
from writerid_gui.gui.case.items.section import Section
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.layout import column, frame, row, scrolling, splitter
from writerid_gui.gui.widgets.text import LineLabel

_HINT = "Drop scans on a card, or a folder for each suspect here. Drag a page to file it elsewhere."


class ItemsTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.sections: dict[str, Section] = {}
        self.inspector = Inspector(desk)
        self._cards, hint = column(gap=8), LineLabel(_HINT, "muted")
        add = self.commands.button("add_suspect", "primary")
        self._foot = frame(row(add, hint, gap=12, grow=hint))
        sheet = scrolling(frame(column(self._cards, self._foot, None, margins=8, gap=8)))
        self.setLayout(column(splitter("items", {sheet: 1030, self.inspector: 345}, shared=True)))

    def refresh(self) -> None:
        case, selected = self.model.case, selected_pages(self.desk)
        wanted = ["", *(suspect.id for suspect in case.suspects)]
        for gone in self.sections.keys() - wanted:
            section = self.sections.pop(gone)
            self._cards.removeWidget(section)
            section.hide()
            section.deleteLater()
        for place, suspect_id in enumerate(wanted):
            if suspect_id not in self.sections:
                self._cards.insertWidget(place, self._section(suspect_id))
            self.sections[suspect_id].refresh(case, selected)
        self._foot.setVisible(self.model.rearrangeable)

    def _section(self, suspect_id: str) -> Section:
        section = self.sections[suspect_id] = Section(self.desk, suspect_id)
        section.sheet.chosen.connect(partial(self._chosen, section))
        section.sheet.itemActivated.connect(
            lambda tile: open_page(self.desk, tile.text(), "compare")
        )
        return section

    def _chosen(self, section: Section) -> None:
        if ids := section.sheet.selected:
            whose = {"subject": section.suspect_id} if section.suspect_id else {"item": ids[0]}
            self.exam.show(pages=" ".join(ids), **whose)
