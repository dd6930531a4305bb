"""The case screen once it has a page: the open step's views, and the one that is chosen."""

from functools import partial
from typing import Protocol, runtime_checkable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.views import Place, View
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.viewer.viewer import Viewer
from writerid_gui.gui.widgets.layout import Deck, column, frame, row

_ZOOM_STEP = 1.4
_NARROWEST_TAB, _ROOM_FOR_LENSES = 48, 270
_BUILD_AFTER_MS, _BUILD_EVERY_MS = 1500, 150


@runtime_checkable
class Zoomable(Protocol):
    def zoom(self, factor: float) -> None: ...

    def fit(self) -> None: ...


class Workspace(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._view: View | None = None
        views, tool = self.exam.views, self.commands.tool
        self.viewer = viewer = Viewer(desk)
        whole = {v.name: partial(v.build, desk) for v in views.values() if v.place is Place.WHOLE}
        self.deck = Deck(viewer=lambda: viewer, **whole)
        self.deck.card("viewer")
        self._tabs = {name: tool(name, role="tab") for name in views}
        for tab in self._tabs.values():
            tab.hide()  # or every step's tabs at once would widen the window
            tab.setMinimumWidth(_NARROWEST_TAB)
        self._ruler = tool("ruler", text=True)
        self._pairing = frame(row(tool("link"), tool("stack"), gap=2))
        self._zooming = frame(row(tool("zoom_out"), tool("zoom_in"), gap=2))
        self._zooms = frame(row(self._zooming, tool("fit"), gap=2))
        lenses = self._ruler, self._pairing, self._zooms
        self._bar = frame(row(*self._tabs.values(), None, *lenses, margins=(6, 0), gap=2), "bar")
        self.setLayout(column(self._bar, self.deck, gap=0, grow=self.deck))
        desk.tools.changed.connect(self._show_hint)
        self._bind()
        # Built one by one while the examiner reads, first showing a view takes half as long.
        for place, view in enumerate(views.values()):
            delay = _BUILD_AFTER_MS + place * _BUILD_EVERY_MS
            QTimer.singleShot(delay, self, partial(self._polish, view))

    def panel(self, name: str) -> Panel:
        """That of the view with this name, built if need be."""
        view = self.exam.views[name]
        panel = self.deck.card(name) if view.place is Place.WHOLE else self.viewer.build(view)
        assert isinstance(panel, Panel)
        return panel

    def refresh(self) -> None:
        view, tabs = self.exam.view, self._offered
        layout = self._bar.layout()
        assert layout
        layout.setEnabled(False)  # or each tab that appears lays out the whole window
        for name, tab in self._tabs.items():
            tab.setVisible(name in tabs)
        layout.setEnabled(True)
        if view is not self._view:
            self._open(view)
        self._bar.setVisible(len(tabs) > 1 or self._zoomable is not None)
        self._fit_bar()
        self.commands.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bar()

    def _fit_bar(self) -> None:
        """In a narrow window the buttons that are also in the menus give way to the tabs' names."""
        tabs = sum(self._tabs[name].sizeHint().width() for name in self._offered)
        roomy, style = self.width() >= tabs + _ROOM_FOR_LENSES, Qt.ToolButtonStyle
        self._pairing.setVisible(roomy and self.exam.view.place is not Place.WHOLE)
        self._zooming.setVisible(roomy)
        self._ruler.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if roomy else style.ToolButtonIconOnly
        )

    @property
    def _offered(self) -> list[str]:
        """The names of the open step's views."""
        exam, step = self.exam, self.exam.view.step
        return [
            name for name, view in exam.views.items() if view.step == step and exam.offers(name)
        ]

    def _step_view(self, by: int) -> None:
        names = self._offered
        self.exam.show(mode=names[(names.index(self.exam.mode) + by) % len(names)])

    def _open(self, view: View) -> None:
        self._view, in_viewer = view, view.place is not Place.WHOLE
        self.desk.tools.take("")
        if in_viewer:
            self.viewer.open(view)
        card = "viewer" if in_viewer else view.name
        self.deck.show_card(card)
        self._ruler.setVisible(self.exam.shows_pages)
        self._zooms.setVisible(self._zoomable is not None)
        self.setFocusProxy(self.deck.card(card))
        self.setFocus()

    @property
    def _zoomable(self) -> Zoomable | None:
        shown = self.deck.currentWidget()
        return shown if isinstance(shown, Zoomable) else None

    def _polish(self, view: View) -> None:
        self.panel(view.name).ensurePolished()

    def _bind(self) -> None:
        bind = self.commands.bind

        def looking() -> object:
            return self.isVisible() and self._zooms.isVisible()

        bind("next_view", partial(self._step_view, 1), self._bar.isVisible)
        bind("previous_view", partial(self._step_view, -1), self._bar.isVisible)
        bind("zoom_in", partial(self._zoom, _ZOOM_STEP), looking)
        bind("zoom_out", partial(self._zoom, 1 / _ZOOM_STEP), looking)
        bind("fit", self._fit, looking)
        self.desk.tools.offer("ruler", self._ruler.isVisible)

    def _zoom(self, factor: float) -> None:
        if self._zoomable:
            self._zoomable.zoom(factor)

    def _fit(self) -> None:
        if self._zoomable:
            self._zoomable.fit()

    def _show_hint(self) -> None:
        self.session.hinted.emit(self.desk.tools.hint or self.exam.view.hint)
