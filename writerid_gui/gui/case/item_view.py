"""One item under study: the sidebar, the finding, and Prepare, Compare, Why or Blocks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from writerid_gui.gui.case.blocks.tab import Blocks
from writerid_gui.gui.case.compare.finding import FindingStrip
from writerid_gui.gui.case.compare.tab import CompareTab
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.prepare.tab import Prepare
from writerid_gui.gui.case.sidebar.sidebar import Sidebar
from writerid_gui.gui.case.why.tab import Why
from writerid_gui.gui.widgets.layout import Deck, column, frame, row, splitter

_ZOOM_STEP = 1.4


class ItemView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._mode = ""
        self.sidebar, self.finding, self.pages = Sidebar(desk), FindingStrip(desk), CompareTab(desk)
        pair = self.pages.pair
        self.reasons = Deck(why=partial(Why, desk, pair), blocks=partial(Blocks, desk, pair))
        self.reasons.hide()
        comparing = splitter("reasons", {self.pages: 400, self.reasons: 160}, vertical=True)
        self.views = Deck(pages=lambda: comparing, prepare=partial(Prepare, desk))
        self.views.show_card("pages")
        tool = self.commands.tool
        self._pairing = frame(row(tool("link"), tool("stack"), gap=2))
        zooms = map(tool, ("zoom_out", "zoom_in", "fit"))
        self.lenses = frame(row(tool("ruler", text=True), self._pairing, *zooms, gap=2))
        """For the tab bar."""
        main = frame(column(self.finding, self.views, gap=0, grow=self.views))
        self.setLayout(column(splitter("case", {self.sidebar: 320, main: 1040})))
        self.setFocusProxy(self.sidebar.list)
        self._bind()
        self.views.build_ahead(1500)
        self.reasons.build_ahead(2000)

    def refresh(self) -> None:
        if (mode := self.exam.mode) != self._mode:
            self._mode = mode
            for view in self.pages.pair.views:
                view.decorate()
            if mode in ("why", "blocks"):
                self.reasons.show_card(mode)
            self.reasons.setVisible(mode in ("why", "blocks"))
            self.views.show_card("prepare" if mode == "prepare" else "pages")
            self._pairing.setVisible(mode != "prepare")
            self.pages.refresh_if_seen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Up: partial(self.exam.step_subject, -1),
            Qt.Key.Key_Down: partial(self.exam.step_subject, 1),
            Qt.Key.Key_Left: partial(self.exam.step_page, -1),
            Qt.Key.Key_Right: partial(self.exam.step_page, 1),
        }
        steps.get(event.key(), event.ignore)()

    def _bind(self) -> None:
        exam, bind, pair, looking = self.exam, self.commands.bind, self.pages.pair, self.isVisible

        def paged() -> object:
            return looking() and exam.subject and len(exam.subject.pages) > 1

        bind("next_page", partial(exam.step_page, 1), paged)
        bind("previous_page", partial(exam.step_page, -1), paged)
        bind("zoom_in", lambda: self._looker().zoom(_ZOOM_STEP), looking)
        bind("zoom_out", lambda: self._looker().zoom(1 / _ZOOM_STEP), looking)
        bind("fit", lambda: self._looker().fit(), looking)
        bind("link", lambda: pair.link(not pair.linked), pair.isVisible, lambda: pair.linked)
        bind("stack", self.pages.toggle_stacking, pair.isVisible, lambda: pair.is_stacked)
        self.desk.tools.offer("ruler", looking)

    def _looker(self) -> Prepare | CompareTab:
        shown = self.views.currentWidget()
        return shown if isinstance(shown, Prepare) else self.pages
