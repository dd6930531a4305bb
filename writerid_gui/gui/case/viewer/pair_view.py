"""The questioned and the known page at the same scale, zoomed and panned together."""

from math import inf

from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame

from writerid_gui.arrays import Box
from writerid_gui.gui.case.viewer.page_menu import PageMenu
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.page_view import PageView
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.gui.widgets.text import LineLabel

_CAPTION_HEIGHT, _NARROWEST_PANE = 30, 370
_LARGEST_FITTED_LETTER = 36
"""In screen pixels, so that a single word is not blown up to fill the view."""


class Pane(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.view = PageView(name)
        self.title, self.detail = LineLabel(role="heading"), LineLabel(role="muted")
        self.menu = PageMenu(f"{name}: which")
        self.menu.hide()
        self.caption = row(self.title, self.menu, self.detail, margins=(10, 0), gap=8)
        for stretching in (self.menu, self.detail):
            self.caption.setStretchFactor(stretching, 1)
        bar = frame(self.caption, "bar")
        bar.setFixedHeight(_CAPTION_HEIGHT)
        self.setLayout(column(bar, self.view, gap=0, grow=self.view))


class PairView(QFrame):
    looked = Signal()
    """The examiner zoomed or panned."""

    def __init__(self) -> None:
        super().__init__()
        self.panes = Pane("Questioned page"), Pane("Known page")
        self.questioned, self.known = self.views = self.panes[0].view, self.panes[1].view
        self.linked = True
        self.stacked: bool | None = None
        """None takes whichever arrangement shows the writing larger."""
        self.fitted = True
        self.alone: int | None = None
        """The side that is shown by itself, if only one is."""
        self.room = 0
        """The height to arrange for, so that a panel opening below does not rearrange them."""
        self.across = False
        """Whether fitting fills the width, however long the page."""
        self._box = row(gap=1)
        self.setProperty("role", "divided")
        for pane in self.panes:
            self._box.addWidget(pane, 1)
            pane.view.resized.connect(self._resized)
        self.setLayout(self._box)
        self.questioned.moved.connect(self._questioned_moved)
        self.known.moved.connect(self._known_moved)

    @property
    def is_stacked(self) -> bool:
        return self._box.direction() == QBoxLayout.Direction.TopToBottom

    def show_questioned(self, sheet: Sheet | None, placeholder: str) -> None:
        before = self.questioned.sheet
        self.questioned.show_sheet(sheet, placeholder)
        if sheet and sheet is not before:
            same = (
                before
                and before.pyramid is sheet.pyramid
                and abs(before.rotation - sheet.rotation) < 5
            )
            if self.fitted or not same:
                self.fit()

    def show_known(self, sheet: Sheet | None, placeholder: str) -> None:
        before = self.known.sheet
        self.known.show_sheet(sheet, placeholder)
        if sheet and sheet is not before:
            if self.fitted:
                # Never larger, so that the questioned page holds still while candidates pass.
                most = self.questioned.scale if self.alone is None else inf
                self._fit_at(min(most, self._fitting_scale()))
            else:
                self._align_known()

    def show_only(self, side: int | None) -> None:
        """With None, both."""
        if side != self.alone:
            self.alone = side
            for place, pane in enumerate(self.panes):
                pane.setVisible(side in (None, place))
            self._box.activate()
            self._resized()

    def fit(self) -> None:
        self.fitted = True
        self.arrange()
        self._fit_at(self._fitting_scale())

    def look(self, centre: QPointF, scale: float) -> None:
        self.fitted = False
        self.questioned.look(centre, scale)
        self._align_known()

    def zoom_to(self, questioned: Box, known: Box) -> None:
        if self.questioned.sheet and self.known.sheet:
            ratio = self._ratio()
            filling = min(
                *self.questioned.scales_to_fit(questioned),
                min(self.known.scales_to_fit(known)) / ratio,
            )
            self.questioned.show_box(questioned, filling / 2)
            self.known.show_box(known, filling / 2 * ratio)
            self.fitted = False
            self.looked.emit()

    def link(self, linked: bool) -> None:
        self.linked = linked
        if linked:
            self.known.look(self.known.centre, self.questioned.scale * self._ratio())

    def arrange(self) -> None:
        stacked, sheet = self.stacked, self.questioned.sheet
        if stacked is None and self.across:
            stacked = self.width() < max(2 * _NARROWEST_PANE, self.room)
        elif stacked is None and sheet:
            writing = sheet.writing
            across, down = max(writing.width(), 1), max(writing.height(), 1)
            beside = min(self.width() / 2 / across, (self.room - _CAPTION_HEIGHT) / down)
            above = min(self.width() / across, (self.room / 2 - _CAPTION_HEIGHT) / down)
            stacked = above > 1.15 * beside
        direction = QBoxLayout.Direction
        self._box.setDirection(direction.TopToBottom if stacked else direction.LeftToRight)
        self._box.activate()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def _resized(self) -> None:
        if self.fitted:
            self._fit_at(self._fitting_scale())

    def _ratio(self) -> float:
        questioned, known = self.questioned.sheet, self.known.sheet
        return questioned.pixels_per(known) if questioned and known else 1

    def _fitting_scale(self) -> float:
        questioned, known = self.questioned.sheet, self.known.sheet
        if not questioned:
            return 1
        limits = [_LARGEST_FITTED_LETTER / questioned.letter_size]
        if self.alone != 1:
            across, down = self.questioned.scales_to_fit(questioned.writing)
            limits += [across] if self.across else [across, down]
        if known and self.alone != 0:
            limits.append(self.known.scales_to_fit(known.writing)[0] / self._ratio())
        return min(limits)

    def _fit_at(self, scale: float) -> None:
        for view, own_scale in ((self.questioned, scale), (self.known, scale * self._ratio())):
            if view.sheet:
                view.show_writing(own_scale)

    def _align_known(self) -> None:
        """Show the same part of the known writing as of the questioned."""
        questioned, known = self.questioned.sheet, self.known.sheet
        if questioned and known:
            here, there = questioned.writing, known.writing
            offset = (self.questioned.centre - here.topLeft()) / self._ratio()
            inside = QPointF(min(offset.x(), there.width()), min(offset.y(), there.height()))
            self.known.look(there.topLeft() + inside, self.questioned.scale * self._ratio())

    def _questioned_moved(self, shift: QPointF, factor: float) -> None:
        self._carry(self.known, shift, factor)

    def _known_moved(self, shift: QPointF, factor: float) -> None:
        self._carry(self.questioned, shift, factor)

    def _carry(self, other: PageView, shift: QPointF, factor: float) -> None:
        self.fitted = False
        if self.linked:
            other.follow(shift, factor)
        self.looked.emit()
