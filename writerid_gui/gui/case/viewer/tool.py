"""What a tool of the viewer is: a panel that works on the two pages that every tool shares."""

from PySide6.QtWidgets import QWidget

from writerid_gui.arrays import Point
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.widgets.page_view import Gesture


class Tool(Panel):
    """Side 0 is the item, and side 1 the page beside it. `refresh` decorates their views."""

    gesture = Gesture.PAN
    """What dragging on a page does. After changing it, call `desk.tools.take("")`."""
    either_page = False
    """For a tool that has room for one page: whether that may be any page of the case."""
    under: QWidget | None = None
    """A second panel, under the pages, for a tool that lies beside them."""

    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__(desk, "panel")
        self.pages = pages

    @property
    def has_panel(self) -> bool:
        """Whether there is anything to show under the pages just now."""
        return self.layout() is not None

    def refresh_if_seen(self) -> None:
        """Its marks are on the pages even while its panel is folded away."""
        if self.pages.isVisible() and not self.isHidden():
            self.refresh()

    def clicked(self, side: int, point: Point) -> None:
        """The examiner clicked this point of the original."""

    def drawn(self, side: int, outline: tuple[Point, ...]) -> None:
        """The examiner finished a line, box, lasso or brush stroke."""

    def measured(self, side: int, ends: tuple[Point, ...]) -> None:
        """The examiner drew a line with the ruler."""

    def zoom(self, factor: float) -> None:
        self.pages.zoom(factor)

    def fit(self) -> None:
        self.pages.fit()
