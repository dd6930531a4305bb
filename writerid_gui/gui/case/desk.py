"""The case screen once it has an item: sidebar, finding, and one of five views."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from writerid_gui.gui.case.blocks import Blocks
from writerid_gui.gui.case.compare import Pages
from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.case.finding import Finding
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.prepare.tab import Prepare
from writerid_gui.gui.case.report import Report
from writerid_gui.gui.case.reporting import Reporting
from writerid_gui.gui.case.sidebar import Sidebar
from writerid_gui.gui.case.tools import Tools
from writerid_gui.gui.case.why import Why
from writerid_gui.gui.widgets.layout import Deck, column, frame, row, splitter
from writerid_gui.gui.widgets.text import Line
from writerid_gui.gui.widgets.thumbnails import Thumbnails

_MODES = ("prepare", "compare", "why", "blocks", "report")
_ZOOM_STEP = 1.4


class Desk(Panel):
    def __init__(self, exam: Examination, thumbnails: Thumbnails, reporting: Reporting) -> None:
        super().__init__(exam)
        self.tools = tools = Tools(self.commands, self)
        self._mode = ""
        self.sidebar = Sidebar(exam, thumbnails)
        self.finding = Finding(exam)
        self.pages = Pages(exam, tools)
        pair = self.pages.pair
        self.reasons = Deck(why=lambda: Why(exam, pair, tools), blocks=lambda: Blocks(exam, pair))
        self.reasons.hide()
        comparing = splitter("reasons", {self.pages: 400, self.reasons: 160}, vertical=True)
        self.views = Deck(
            pages=lambda: comparing,
            prepare=lambda: Prepare(exam, tools),
            report=lambda: Report(exam, reporting),
        )
        self.views.show_card("pages")
        self.hint = Line(role="muted")
        tool = self.commands.tool
        tabs = row(*(tool(mode, role="tab") for mode in _MODES), gap=2)
        self._pairing = frame(row(tool("link"), tool("stack"), gap=2))
        lenses = self._pairing, *map(tool, ("zoom_out", "zoom_in", "fit"))
        self._lenses = frame(row(tool("ruler", text=True), *lenses, gap=2))
        bar = frame(
            row(tabs, self.hint, self._lenses, margins=(6, 0), gap=14, grow=self.hint), "bar"
        )
        main = frame(column(self.finding, bar, self.views, gap=0, grow=self.views))
        self.setLayout(column(splitter("case", {self.sidebar: 320, main: 1040})))
        self.setFocusProxy(self.sidebar.list)
        tools.changed.connect(lambda: self.hint.setText(tools.hint))
        self._bind()
        self.views.build_ahead(1500)
        self.reasons.build_ahead(2000)

    def refresh(self) -> None:
        mode = self.exam.mode if self.exam.mode in _MODES else "compare"
        if mode != self._mode:
            self._mode = mode
            self.tools.take("")
            for view in self.pages.pair.views:
                view.decorate()
            if mode in ("why", "blocks"):
                self.reasons.show_card(mode)
            self.reasons.setVisible(mode in ("why", "blocks"))
            self.views.show_card(mode if mode in ("prepare", "report") else "pages")
            self._pairing.setVisible(mode != "prepare")
            self._lenses.setVisible(mode != "report")
            self.setFocus()
        self.commands.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Up: partial(self.exam.step_subject, -1),
            Qt.Key.Key_Down: partial(self.exam.step_subject, 1),
            Qt.Key.Key_Left: partial(self.exam.step_page, -1),
            Qt.Key.Key_Right: partial(self.exam.step_page, 1),
        }
        steps.get(event.key(), event.ignore)()

    def _bind(self) -> None:
        exam, bind, pair = self.exam, self.commands.bind, self.pages.pair

        def paired() -> bool:
            return pair.isVisible()

        def looking() -> bool:
            return self.isVisible() and self._mode != "report"

        def paged() -> object:
            return looking() and exam.subject and len(exam.subject.pages) > 1

        for mode in _MODES:
            bind(
                mode,
                partial(exam.show, mode=mode),
                partial(self._offers, mode),
                partial(self._shows, mode),
            )
        bind("next_page", partial(exam.step_page, 1), paged)
        bind("previous_page", partial(exam.step_page, -1), paged)
        bind("zoom_in", lambda: self._looker().zoom(_ZOOM_STEP), looking)
        bind("zoom_out", lambda: self._looker().zoom(1 / _ZOOM_STEP), looking)
        bind("fit", lambda: self._looker().fit(), looking)
        bind("link", lambda: pair.link(not pair.linked), paired, lambda: pair.linked)
        bind("stack", self.pages.toggle_stacking, paired, lambda: pair.is_stacked)
        self.tools.offer("ruler", looking)

    def _offers(self, mode: str) -> bool:
        return self.isVisible() and (not self.exam.blind or mode in ("prepare", "compare"))

    def _shows(self, mode: str) -> bool:
        return mode == self._mode

    def _looker(self) -> Prepare | Pages:
        shown = self.views.currentWidget()
        return shown if isinstance(shown, Prepare) else self.pages
