"""The pages whose ink can be checked: the items, and then the exemplars."""

from dataclasses import replace

from PySide6.QtCore import QSize

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.contact_sheet import ContactSheet, exemplar_tiles, item_tiles
from writerid_gui.gui.case.items.inspector import open_page
from writerid_gui.gui.case.progress import INK_SEEN
from writerid_gui.gui.widgets.layout import column, frame, scrolling

_PICTURE = QSize(132, 56)


class PageList:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.sheet = ContactSheet("Pages to check", desk.previews, _PICTURE)
        self.sheet.chosen.connect(self._chosen)
        self.widget = scrolling(frame(column(self.sheet, None, margins=(4, 4)), "panel"))
        self.widget.setFixedWidth(_PICTURE.width() + 36)

    def refresh(self, shown: str) -> None:
        model, case = self._desk.model, self._desk.model.case
        tiles = [
            tile if INK_SEEN in model.view(tile.id) else replace(tile, caption="Not yet checked")
            for tile in item_tiles(case)
        ]
        for suspect in () if self._desk.exam.blind else case.suspects:
            # An enrolled page is read as it was enrolled.
            tiles += [one for one in exemplar_tiles(case, suspect) if one.page.page_id is None]
        self.sheet.show_tiles(tiles, [shown])
        area = self.sheet.visualItemRect(self.sheet.currentItem())
        self.widget.ensureVisible(0, area.center().y(), 0, area.height() // 2 + 4)

    def _chosen(self) -> None:
        for page_id in self.sheet.selected:
            open_page(self._desk, page_id, "prepare")
