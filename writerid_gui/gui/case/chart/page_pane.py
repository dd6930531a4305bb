"""Any page of the case, with a chooser above it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from writerid_gui.arrays import Box
from writerid_gui.casework.pages import CasePage
from writerid_gui.gui.case.chart.library import reader_of
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import Part, column, frame, row
from writerid_gui.gui.widgets.page_view import Gesture, PageView
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.sheet import Sheet, enclosing
from writerid_gui.jobs import Job
from writerid_gui.report.chart_sources import Reader, opened
from writerid_gui.report.wording import file_and_page

_LARGEST_LETTER = 30
"""In screen pixels. A word or two is not blown up to fill the view."""


class PagePane(QFrame):
    shown = Signal()
    """Another page is on the screen."""

    def __init__(self, model: CaseModel, name: str, gesture: Gesture, *tools: Part) -> None:
        super().__init__()
        self.model, self._lane = model, f"chart: {name}"
        self.view = PageView(name)
        self.view.use(gesture)
        self.chooser = Choice()
        self.chooser.setAccessibleName(f"{name}: which page")
        self.source = ""
        self._page: CasePage | None = None
        self._sought: Box | None = None
        self._untouched = True
        bar = frame(row(self.chooser, *tools, margins=(6, 4), gap=4, grow=self.chooser), "bar")
        self.setLayout(column(bar, self.view, gap=0, grow=self.view))
        self.chooser.activated.connect(self._chosen)
        self.view.moved.connect(self._moved)
        self.view.resized.connect(self._resized)
        model.replaced.connect(self._forget)
        model.session.erased.connect(self._forget)

    def refresh(self) -> None:
        case = self.model.case
        pages = case.labelled_pages()
        owners = {one.id: suspect.label for suspect in case.suspects for one in suspect.exemplars}
        self.chooser.offer(
            [
                f"{source}   {owners.get(source, 'Questioned')}  ·  {file_and_page(page)}"
                for source, page in pages.items()
            ]
        )
        if self.source not in pages:
            self.source, self._sought = next(iter(pages), ""), None
        self.chooser.setCurrentIndex(list(pages).index(self.source) if pages else -1)
        if (page := pages.get(self.source)) != self._page:
            self._page = page
            self.view.show_sheet(None, "Reading the page…" if page else "")
            self.model.session.jobs.drop(self._lane)
            if page:
                work = partial(_sheet, reader_of(self.model), page)
                self.model.session.jobs.start(self._lane, work, self._loaded, failed=self._failed)

    def go_to(self, source: str, box: Box | None = None) -> None:
        self.source, self._sought = source, box
        self.refresh()
        self._seek()

    def zoom(self, factor: float) -> None:
        self.view.zoom(factor)

    def fit(self) -> None:
        if sheet := self.view.sheet:
            across = self.view.scales_to_fit(sheet.box)[0]
            self.view.show_box(sheet.box, min(across, _LARGEST_LETTER / sheet.letter_size))
            self._untouched = True

    def _seek(self) -> None:
        """Move only if the place is out of sight."""
        if (sheet := self.view.sheet) and (box := self._sought):
            area = sheet.upright(box)
            seen = self.view.to_screen().mapRect(sheet.turn.inverted()[0].mapRect(area))
            if not self.view.rect().contains(seen.toRect()):
                centre = area.center()
                if self._untouched:
                    centre.setX(self.view.centre.x())
                self.view.look(centre, self.view.scale)

    def _chosen(self, place: int) -> None:
        self.go_to(list(self.model.case.labelled_pages())[place])

    def _loaded(self, sheet: Sheet) -> None:
        self.view.show_sheet(sheet)
        self.fit()
        self._seek()
        self.shown.emit()

    def _failed(self, error: Exception) -> None:
        self.view.show_sheet(None, describe(error))

    def _moved(self) -> None:
        self._untouched = False

    def _resized(self) -> None:
        if self._untouched:
            self.fit()
            self._seek()

    def _forget(self) -> None:
        self.model.session.jobs.drop(self._lane)
        self.source, self._page = "", None
        self.view.show_sheet(None)


def _sheet(reader: Reader, page: CasePage, job: Job) -> Sheet:
    source = opened(reader, page)
    pyramid = Pyramid.of(source.page.pixels)
    if source.handwriting:
        # The view opens on the bulk of the writing, whatever specks lie at the page's edges.
        how = source.handwriting.preparation
        low, high = np.percentile(source.handwriting.points, (1.5, 98.5), axis=0)
        bulk = enclosing((tuple(low - 2 * how.letter_size), tuple(high + 2 * how.letter_size)))
        return Sheet(pyramid, how.rotation, bulk, how.letter_size, how.dpi)
    return Sheet.unprepared(pyramid, source.rotation)
