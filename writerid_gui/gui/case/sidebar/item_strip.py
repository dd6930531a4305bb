"""The case's items as a row of small pictures, to choose the current one from."""

from PySide6.QtCore import QSize, Qt

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.contact_sheet import ContactSheet, item_tiles
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.layout import row

_PICTURE = QSize(54, 24)
_MOST_ROWS = 2


class ItemStrip(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "bar")
        self.sheet = sheet = ContactSheet("Questioned item", desk.previews, _PICTURE, words=True)
        sheet.most_rows = _MOST_ROWS
        # A click leaves the arrow keys where they were.
        sheet.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        sheet.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        sheet.addActions([self.commands[name] for name in ("add_item", "remove_item")])
        sheet.chosen.connect(self._chosen)
        self.setLayout(
            row(sheet, self.commands.tool("add_item"), margins=(4, 1), gap=0, grow=sheet)
        )

    def refresh(self) -> None:
        self.sheet.show_tiles(
            item_tiles(self.model.case), [self.exam.item.id] if self.exam.item else []
        )

    def _chosen(self) -> None:
        for item_id in self.sheet.selected:
            self.exam.show(item=item_id)
