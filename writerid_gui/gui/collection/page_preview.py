"""One of the collection's pages, read from its original in a worker and shown whole."""

from writerid_gui.gui.session import Session
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.page_view import PageView
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.sheet import Sheet, region_marks
from writerid_gui.ink.preparation import Region
from writerid_gui.jobs import Job
from writerid_gui.scans import read_page
from writerid_gui.store.known import KnownPage


class PagePreview(PageView):
    def __init__(self, session: Session, name: str, lane: str) -> None:
        super().__init__(name)
        self._session, self._lane = session, lane
        self._known: KnownPage | None = None
        self.regions: tuple[Region, ...] = ()
        self.resized.connect(self.show_whole)

    def show_page(self, page: KnownPage | None, otherwise: str) -> None:
        if page is None:
            self._session.jobs.drop(self._lane)
            self.show_sheet(None, otherwise)
        elif page != self._known:
            collection = self._session.collection

            def read(job: Job) -> Sheet:
                pixels = read_page(collection.original(page.sha256), page.number).pixels
                return Sheet.unprepared(Pyramid.of(pixels), page.adjustments.rotation or 0)

            self._session.jobs.start(
                self._lane,
                read,
                self._show_read,
                failed=lambda e: self.show_sheet(None, describe(e)),
            )
        self._known = page
        self.show_regions(page.adjustments.regions if page else ())

    def show_regions(self, regions: tuple[Region, ...]) -> None:
        self.regions = regions
        self.decorate(marks=region_marks(regions))

    def _show_read(self, sheet: Sheet) -> None:
        self.show_sheet(sheet)
        self.show_whole()
