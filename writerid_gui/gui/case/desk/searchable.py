"""The open case's pages, read for finding forms and for measuring."""

from collections.abc import Callable
from functools import partial

from writerid_gui.casework.pages import CasePage
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.jobs import Job
from writerid_gui.workflows.cases.chart_search import Studied, Studies, studied
from writerid_gui.workflows.cases.reader import CaseReader

_DOING = "Reading the case’s pages"


def reader_of(model: CaseModel) -> CaseReader:
    """Only a case that has never had a page lacks one."""
    assert model.reader
    return model.reader


class StudiedPages:
    def __init__(self, model: CaseModel, arrived: Callable[[], object]) -> None:
        self._model = model
        self.loader: Loader[Studied] = Loader(
            model.session.jobs, "forms", arrived, doing=_DOING, at_once=3
        )

    @property
    def studies(self) -> Studies:
        pages = self._model.case.labelled_pages().values()
        return {page: found for page in pages if (found := self.loader.get(page))}

    @property
    def is_ready(self) -> bool:
        return all(map(self.loader.get, self._model.case.labelled_pages().values()))

    @property
    def waiting(self) -> str:
        """What to show until it is ready."""
        if problem := self.loader.first_problem:
            return f"The pages were not read. {problem} Open this tool again to retry."
        return f"{_DOING}…"

    def of(self, page_id: str) -> Studied | None:
        return self.loader.get(self._model.case.labelled_pages().get(page_id))

    def keep_up(self) -> None:
        """Read whatever has been added or adjusted."""
        if reader := self._model.reader:
            pages = self._model.case.labelled_pages().values()
            self.loader.want({page: partial(_read, reader, page) for page in pages})

    def forget(self) -> None:
        self.loader.forget()


def _read(reader: CaseReader, page: CasePage, job: Job) -> Studied:
    return studied(reader, page)
