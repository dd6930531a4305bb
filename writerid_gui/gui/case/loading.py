"""What workers make ready for the case screen. Nothing here touches a widget."""

from dataclasses import dataclass

from writerid_gui.casework.case import CasePage
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import NoHandwritingError
from writerid_gui.explain.explanation import Explanation
from writerid_gui.gui.widgets.pyramid import Pyramid, heat_overlay
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.jobs import Job
from writerid_gui.report.phrases import file_and_page
from writerid_gui.scans import Page, read_page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases import casework

PageKey = int | CasePage
"""An enrolled page's id, or a page of the case."""


@dataclass(frozen=True, eq=False)
class Loaded:
    source: CasePage
    caption: str
    page: Page
    sheet: Sheet
    sample: Sample | None
    problem: str = ""
    """Why there is no sample. The page is still shown, so that the examiner can adjust it."""

    @property
    def nbytes(self) -> int:
        return self.sheet.pyramid.nbytes

    def shows(self, source: CasePage) -> bool:
        return is_page(self.source, source)


@dataclass(frozen=True, eq=False)
class Explained:
    explanation: Explanation
    heat: Pyramid

    @classmethod
    def of(cls, explanation: Explanation) -> "Explained":
        return cls(explanation, heat_overlay(explanation.heat.image))

    @property
    def nbytes(self) -> int:
        parts = self.explanation
        images = parts.heat.image, parts.questioned_codes.codes, parts.known_codes.codes
        return self.heat.nbytes + sum(image.nbytes for image in images)


def load(
    collection: Collection, file: CaseFile, key: PageKey, earlier: Loaded | None, job: Job
) -> Loaded:
    """An `earlier` reading of the same page saves decoding it again."""
    if isinstance(key, int):
        known = collection.page(key)
        source = casework.case_page(known)
        facts = [known.document, known.date, known.traits.style, known.acquisition]
    else:
        source, facts = key, []
    caption = "  ·  ".join(filter(None, [file_and_page(source), *facts]))
    if earlier and earlier.shows(source):
        page, pyramid = earlier.page, earlier.sheet.pyramid
    else:
        page = read_page(casework.original_of(file, collection, source), source.page)
        pyramid = Pyramid.of(page.pixels)
    job.step("Finding the handwriting")
    try:
        sample = prepare(page, source.adjustments, source.traits)
    except NoHandwritingError as error:
        sheet = Sheet.unprepared(pyramid, source.adjustments.rotation or 0)
        return Loaded(source, caption, page, sheet, None, str(error))
    return Loaded(
        source, caption, page, Sheet.prepared(pyramid, sample.handwriting.preparation), sample
    )


def is_page(key: PageKey, source: CasePage) -> bool:
    """Whether they are one page, however each is adjusted."""
    if isinstance(key, int):
        return key == source.page_id
    return (key.sha256, key.page) == (source.sha256, source.page)
