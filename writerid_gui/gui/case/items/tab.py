"""Exhibits: every page of the case at a glance, by whose it is."""

from functools import partial

from writerid_gui.casework.exhibits import exhibits_of
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.exhibit_card import ExhibitCard
from writerid_gui.gui.case.items.inspector import Inspector, open_page, selected_pages
from writerid_gui.gui.case.items.section import PageCard
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.layout import column, frame, row, scrolling, splitter
from writerid_gui.gui.widgets.text import LineLabel

_HINT = "Drop scans on a card, or a folder for each suspect. Drag a page to refile it."


class ItemsTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.sections: dict[str, PageCard] = {}
        self.inspector = Inspector(desk)
        self._cards, hint = column(gap=8), LineLabel(_HINT, "muted")
        add = self.commands.button("add_suspect", "primary")
        first = self.commands.checkbox("examine_first", "Hold back scores until I record a view")
        self._bar = frame(row(add, hint, first, margins=(8, 6), gap=12, grow=hint), "bar")
        cards = scrolling(frame(column(self._cards, None, margins=8)))
        sheet = frame(column(self._bar, cards, gap=0, grow=cards))
        self.setLayout(column(splitter("items", {sheet: 1030, self.inspector: 345}, shared=True)))

    def refresh(self) -> None:
        case, selected = self.model.case, selected_pages(self.desk)
        exhibits = {one.items[0].exhibit_key: one for one in exhibits_of(case) if one.pages[1:]}
        wanted = [*exhibits, "", *(suspect.id for suspect in case.suspects)]
        for gone in self.sections.keys() - wanted:
            section = self.sections.pop(gone)
            self._cards.removeWidget(section)
            section.hide()
            section.deleteLater()
        for place, key in enumerate(wanted):
            if key not in self.sections:
                new = (
                    ExhibitCard(self.desk, exhibits[key])
                    if key in exhibits
                    else PageCard(self.desk, key)
                )
                self.sections[key] = self._connected(new)
                self._cards.insertWidget(place, new)
            if isinstance(section := self.sections[key], ExhibitCard):
                section.exhibit = exhibits[key]
            section.refresh(case, selected)
        self._bar.setVisible(self.model.rearrangeable)

    def _connected(self, section: PageCard) -> PageCard:
        section.sheet.chosen.connect(partial(self._chosen, section))
        section.sheet.itemActivated.connect(
            lambda tile: open_page(self.desk, tile.text(), "compare")
        )
        return section

    def _chosen(self, section: PageCard) -> None:
        if ids := section.sheet.selected:
            whose = {"subject": section.suspect_id} if section.suspect_id else {"item": ids[0]}
            self.exam.show(pages=" ".join(ids), **whose)
