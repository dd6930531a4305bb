"""The two pages on the desk, and those likely to be wanted next, read ahead in workers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.topics import WRITER, asked, main_topic
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import NoHandwritingError
from writerid_gui.gui.case.desk.examination import Examination
from writerid_gui.gui.case.desk.subjects import PageKey, Subject, nearby
from writerid_gui.gui.case.desk.views import View
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.jobs import Job
from writerid_gui.report.wording import file_and_page
from writerid_gui.scans import Page
from writerid_gui.workflows.cases.casework import case_page
from writerid_gui.workflows.cases.reader import CaseReader

DECLINED = "is handwriting"
"""Noted in an item's view once the examiner has declined an offer."""
_PAGES_AHEAD = 14
_BUDGET = 350 << 20


@dataclass(frozen=True, eq=False)
class Loaded:
    source: CasePage
    caption: str
    page: Page
    sheet: Sheet
    sample: Sample | None
    problem: str = ""
    """Why there is no sample. The page is still shown, so that the examiner can adjust it."""
    suited: View | None = None
    """A view that would examine it as something other than running handwriting."""


class OpenPages:
    def __init__(self, exam: Examination, arrived: Callable[[], object]) -> None:
        self._exam = exam
        jobs = exam.model.session.jobs
        self._item: Loader[Loaded] = Loader(
            jobs, "read", arrived, doing="Reading the page", then=self._was_read
        )
        self.ahead: Loader[Loaded] = Loader(
            jobs, "page", arrived, budget=(_BUDGET, lambda loaded: loaded.sheet.pyramid.nbytes)
        )
        self.questioned: Loaded | None = None
        """It may still show the item as it was before the latest adjustment."""

    @property
    def sample(self) -> Sample | None:
        """The item as it is now adjusted."""
        item, loaded = self._exam.item, self.questioned
        return loaded.sample if item and loaded and loaded.source == item.source else None

    @property
    def offered(self) -> View | None:
        """The view that suits the item, until the examiner takes up its offer or declines it."""
        exam, loaded = self._exam, self.questioned
        item, case = exam.item, exam.model.case
        if not (item and loaded and loaded.source == item.source and exam.model.rearrangeable):
            return None
        answered = item.topics or item.passage_of or DECLINED in exam.model.view(item.id)
        scored = any(run.item_id == item.id for run in case.runs())
        return None if answered or scored else loaded.suited

    @property
    def running_writing(self) -> Sample | None:
        """The item, unless it is or may be something else, which is then not scored as writing."""
        item, case = self._exam.item, self._exam.model.case
        if not item or self.offered or main_topic(asked(case)[item.id]).name != WRITER:
            return None
        return self.sample

    @property
    def known(self) -> Loaded | None:
        return self.ahead.get(self._exam.page_key)

    @property
    def reading(self) -> bool:
        return self._item.working

    @property
    def questioned_problem(self) -> str:
        return self._item.first_problem

    @property
    def known_problem(self) -> str:
        return self.ahead.problem(self._exam.page_key)

    def nearby(self) -> list[tuple[Subject, PageKey]]:
        exam = self._exam
        if not (exam.subject and exam.shows_pages):
            return []
        return nearby(exam.subjects, exam.subject, exam.page_index)[:_PAGES_AHEAD]

    def forget(self) -> None:
        self.questioned = None
        self._item.forget()
        self.ahead.forget()

    def retry(self) -> None:
        self._item.retry()
        self.ahead.retry()

    def advance(self) -> None:
        item, reader = self._exam.item, self._exam.model.reader
        if not (item and self.questioned and self.questioned.source.is_page(item.source)):
            self.questioned = None
        loaded = self.questioned
        if not (item and reader):
            self.forget()
            return
        if loaded and loaded.source == item.source:
            self._item.forget()
            self._turn_as_scored(loaded)
        else:
            self._item.want({item.source: partial(self._load_item, reader, item.source, loaded)})
        if near := self.nearby():
            self.ahead.want({key: partial(load, reader, key, self.known) for _, key in near})

    def _load_item(
        self, reader: CaseReader, source: CasePage, earlier: Loaded | None, job: Job
    ) -> Loaded:
        loaded, views = load(reader, source, earlier, job), self._exam.views.values()
        suited = (one for one in views if one.offer and one.offer.suits(loaded.page, loaded.sample))
        # Writing that the examiner has marked out is no longer all that the page bears.
        return loaded if source.adjustments.regions else replace(loaded, suited=next(suited, None))

    def _turn_as_scored(self, loaded: Loaded) -> None:
        """The known writing may have shown that the page was upside down."""
        exam = self._exam
        scored = exam.result or (exam.subject and exam.subject.comparison)
        if loaded.sample and scored:
            found, is_turned = (
                loaded.sample.handwriting,
                loaded.sample.is_turned_in(scored.questioned),
            )
            rotation = (found.upside_down() if is_turned else found).preparation.rotation
            if rotation != loaded.sheet.rotation:
                self.questioned = replace(loaded, sheet=replace(loaded.sheet, rotation=rotation))

    def _was_read(self, loaded: Loaded) -> None:
        self.questioned = loaded


def load(reader: CaseReader, key: PageKey, earlier: Loaded | None, job: Job) -> Loaded:
    """An `earlier` reading of the same page saves decoding it again."""
    if isinstance(key, int):
        assert reader.collection
        known = reader.collection.page(key)
        source = case_page(known)
        facts = [known.document, known.date, known.traits.style, known.acquisition]
    else:
        source, facts = key, []
    caption = "  ·  ".join(filter(None, [file_and_page(source), *facts]))
    if earlier and earlier.source.is_page(source):
        page, pyramid = earlier.page, earlier.sheet.pyramid
    else:
        page = reader.page(source)
        pyramid = Pyramid.of(page.pixels)
    job.step("Finding the handwriting")
    try:
        if isinstance(key, int):  # a passing candidate must not crowd out the case's own pages
            sample = prepare(page, source.adjustments, source.traits)
        else:
            sample = reader.sample(source, page)
    except NoHandwritingError as error:
        sheet = Sheet.unprepared(pyramid, source.adjustments.rotation or 0)
        return Loaded(source, caption, page, sheet, None, str(error))
    return Loaded(source, caption, page, Sheet.prepared(pyramid, sample.handwriting), sample)
