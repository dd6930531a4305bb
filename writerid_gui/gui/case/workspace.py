"""The case screen once it has a page: the tabs, and whichever of them is open."""

from functools import partial

from PySide6.QtWidgets import QFrame

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.item_view import ItemView
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.tabs import GROUPS, WHOLE_CASE
from writerid_gui.gui.widgets.layout import Deck, column, frame, row


class Workspace(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._mode = ""
        self.item_view = item_view = ItemView(desk)
        builders = {name: partial(build, desk) for name, build in WHOLE_CASE.items()}
        self.tabs = Deck(item=lambda: item_view, **builders)
        self.tabs.card("item")
        names = row(gap=2)
        for group in GROUPS:
            if names.count():
                names.addWidget(_divider())
            for mode in group:
                names.addWidget(self.commands.tool(mode, role="tab"))
                self._bind(mode)
        bar = row(names, None, item_view.lenses, margins=(6, 0))
        self.setLayout(column(frame(bar, "bar"), self.tabs, gap=0, grow=self.tabs))
        desk.tools.changed.connect(self._show_hint)
        self.tabs.build_ahead(2500)

    def refresh(self) -> None:
        if (mode := self.exam.mode) != self._mode:
            self._mode, name = mode, mode if mode in WHOLE_CASE else "item"
            self.desk.tools.take("")
            self.tabs.show_card(name)
            self.item_view.lenses.setVisible(name == "item")
            self.setFocusProxy(self.tabs.card(name))
            self.setFocus()
        self.commands.refresh()

    def _bind(self, mode: str) -> None:
        self.commands.bind(
            mode,
            partial(self.exam.show, mode=mode),
            lambda: self.isVisible() and self.exam.offers(mode),
            lambda: mode == self._mode,
        )

    def _show_hint(self) -> None:
        self.session.hinted.emit(self.desk.tools.hint)


def _divider() -> QFrame:
    line = frame(row(), "rule")
    line.setFixedSize(1, 16)
    return frame(row(line, margins=(6, 0)))
