"""A case's pages, each read once and kept while there is room."""

from collections import OrderedDict, defaultdict
from threading import Lock
from weakref import WeakValueDictionary

from writerid_gui.casework.pages import CasePage
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.scans import Page, read_page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection

_MOST_PIXEL_BYTES = 500 << 20


class CaseReader:
    """Any thread may use it."""

    def __init__(self, case_file: CaseFile, collection: Collection | None) -> None:
        self.case_file, self.collection = case_file, collection
        self._held: OrderedDict[CasePage, Sample] = OrderedDict()
        self._holding = Lock()
        self._reading: defaultdict[CasePage, Lock] = defaultdict(Lock)
        self._decoding: defaultdict[tuple[str, int], Lock] = defaultdict(Lock)
        self._decoded: WeakValueDictionary[tuple[str, int], Page] = WeakValueDictionary()

    def original(self, page: CasePage) -> bytes:
        """The case's own copy or, for an enrolled page that it does not carry, the collection's."""
        if page.page_id is None or not self.collection or page.sha256 in self.case_file.digests():
            return self.case_file.original(page.sha256)
        self.collection.page(page.page_id)  # says so if it has been erased
        return self.collection.original(page.sha256)

    def page(self, page: CasePage) -> Page:
        """Showing a page and searching it begin together, and share one decoding."""
        key = page.sha256, page.page
        with self._holding:
            decoding = self._decoding[key]
        with decoding:
            decoded = self._decoded.get(key) or read_page(self.original(page), page.page)
            self._decoded[key] = decoded
        return decoded

    def sample(self, page: CasePage, decoded: Page | None = None) -> Sample:
        """Raises NoHandwritingError for a page that has none."""
        with self._holding:
            reading = self._reading[page]
        with reading:
            with self._holding:
                sample = self._held.get(page)
            sample = sample or prepare(decoded or self.page(page), page.adjustments, page.traits)
            self._keep(page, sample)
        return sample

    def _keep(self, page: CasePage, sample: Sample) -> None:
        with self._holding:
            self._held[page] = sample
            self._held.move_to_end(page)
            while sum(held.page.pixels.nbytes for held in self._held.values()) > _MOST_PIXEL_BYTES:
                self._held.popitem(last=False)
