"""One page's writing, as large as there is room for."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from writerid_gui.casework.pages import CasePage
from writerid_gui.gui.case.desk.previews import PreviewPainter


class PagePicture(QWidget):
    def __init__(self, previews: PreviewPainter) -> None:
        super().__init__()
        self._previews = previews
        self.page: CasePage | None = None
        self.setMinimumSize(120, 70)
        previews.arrived.connect(self.update)

    def show_page(self, page: CasePage | None) -> None:
        if page != self.page:
            self.page = page
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.page:
            with QPainter(self) as painter:
                self._previews.paint(painter, self.rect(), self.page)
