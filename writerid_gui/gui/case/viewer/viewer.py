"""The list, the finding, the two pages, and the panel of whichever tool is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSplitter

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.views import Place, View
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.sidebar.sidebar import Sidebar
from writerid_gui.gui.case.viewer.finding import FindingStrip
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.widgets.layout import column, frame, splitter
from writerid_gui.gui.widgets.settings import settings, stored_text

_SIDEBAR, _LEAST_PAGES = 320, 640
_DESIGNED_FOR, _MOST_GROWTH = (1366, 570), 1.45
"""Panels are sized for a viewer of this size, and grow with a larger one."""
_ROOM_FOR_BOTH_PAGES = 900
"""The height from which a tool that takes either page shows both."""


class Viewer(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.sidebar, self.finding, self.pages = Sidebar(desk), FindingStrip(desk), Pages(desk)
        self.tools: dict[str, Tool] = {}
        self._view: View | None = None
        self._below, self._beside = frame(column()), frame(column())
        self._down = splitter("", {self.pages: 400, self._below: 165}, vertical=True)
        middle = frame(column(self.finding, self._down, gap=0, grow=self._down))
        self._across = splitter("", {self.sidebar: _SIDEBAR, middle: 1040, self._beside: 340})
        self.setLayout(column(self._across))
        for side, view in enumerate(self.pages.views):
            view.clicked.connect(lambda point, side=side: self.tool.clicked(side, point))
            view.drawn.connect(lambda outline, side=side: self.tool.drawn(side, outline))
            view.measured.connect(lambda ends, side=side: self.tool.measured(side, ends))
        for parts, name in ((self._down, "below"), (self._across, "beside")):
            parts.splitterMoved.connect(partial(self._remember_size, parts, name))
        desk.tools.changed.connect(self._take_gesture)
        self._bind()

    @property
    def tool(self) -> Tool:
        assert self._view
        return self.tools[self._view.name]

    def build(self, view: View) -> Tool:
        if view.name not in self.tools:
            tool = view.build(self.desk, self.pages)
            assert isinstance(tool, Tool)
            self.tools[view.name] = tool
            holder = self._beside if view.place is Place.BESIDE else self._below
            for panel, parent in ((tool, holder), (tool.under, self._below)):
                if panel and (layout := parent.layout()):
                    panel.hide()
                    layout.addWidget(panel)
        return self.tools[view.name]

    def open(self, view: View) -> None:
        """Change the tool. The pages, their zoom and the selection stay."""
        tool = self.build(view)
        for other in self.tools.values():
            for panel in filter(None, (other, other.under)):
                panel.hide()
        for page in self.pages.views:
            page.decorate()
        self._view = view
        self.finding.setVisible(view.states_finding)
        self._beside.setVisible(view.place is Place.BESIDE)
        self._arrange()
        for panel in filter(None, (tool.under, tool)):
            panel.show()
        tool.refresh_if_seen()
        self._take_gesture()
        self.setFocusProxy(tool if tool.focusProxy() else self.sidebar.list)

    def refresh(self) -> None:
        if self._view and self._view.place is Place.BELOW:
            self._below.setVisible(self.tool.has_panel)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        for tool in self.tools.values():
            tool.refresh_if_seen()

    def zoom(self, factor: float) -> None:
        self.tool.zoom(factor)

    def fit(self) -> None:
        self.tool.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Up: partial(self.exam.step_subject, -1),
            Qt.Key.Key_Down: partial(self.exam.step_subject, 1),
            Qt.Key.Key_Left: partial(self.exam.step_page, -1),
            Qt.Key.Key_Right: partial(self.exam.step_page, 1),
        }
        steps.get(event.key(), event.ignore)()

    def _arrange(self) -> None:
        """The list gives way to a panel that would leave the pages too little room."""
        if (view := self._view) is None:
            return
        tool, width, height = self.tool, self.width(), self.height()
        wider, taller = (
            min(max(size / usual, 1), _MOST_GROWTH)
            for size, usual in zip((width, height), _DESIGNED_FOR, strict=True)
        )
        beside = self._size("beside", view.width * wider) if view.place is Place.BESIDE else 0
        usual = round(_SIDEBAR * wider**0.5)
        listed = not beside or width - beside - usual >= _LEAST_PAGES
        sidebar = int(stored_text("layout/list", str(usual))) if listed else 0
        self.sidebar.setVisible(listed)
        self._across.setSizes([sidebar, width - sidebar - beside, beside])
        self._below.setVisible(tool.under is not None if beside else tool.has_panel)
        below = self._size("below", view.height * taller)
        self._down.setSizes([height - below - view.states_finding * self.finding.height(), below])
        alone = view.one_page and not (tool.either_page and height >= _ROOM_FOR_BOTH_PAGES)
        self.pages.pair.room = height - round(View.height * taller)
        self.pages.arrange(alone=alone, either=tool.either_page, menus=not listed)

    def _size(self, name: str, usual: float) -> int:
        assert self._view
        return int(stored_text(f"layout/{name} {self._view.name}", str(round(usual))))

    def _remember_size(self, parts: QSplitter, name: str, *_: object) -> None:
        if self._view and (size := parts.sizes()[-1]):
            settings().setValue(f"layout/{name} {self._view.name}", size)
        if parts is self._across and self.sidebar.isVisible():
            settings().setValue("layout/list", self.sidebar.width())

    def _take_gesture(self) -> None:
        if self._view:
            tools = self.desk.tools
            for view in self.pages.views:
                view.use(tools.gesture if tools.held else self.tool.gesture)

    def _bind(self) -> None:
        exam, bind, pair = self.exam, self.commands.bind, self.pages.pair

        def paged() -> object:
            return self.isVisible() and exam.subject and len(exam.subject.pages) > 1

        def paired() -> bool:
            return self.isVisible() and pair.alone is None

        bind("next_page", partial(exam.step_page, 1), paged)
        bind("previous_page", partial(exam.step_page, -1), paged)
        bind("link", lambda: pair.link(not pair.linked), paired, lambda: pair.linked)
        bind("stack", self.pages.toggle_stacking, paired, lambda: pair.is_stacked)
