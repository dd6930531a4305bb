"""The open case's pages, read for finding and measuring."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from writerid_gui.casework.pages import CasePage
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.workflows.cases.chart_search import Studied, Studies, study
from writerid_gui.workflows.cases.reader import CaseReader

_LANE = "chart pages"


def reader_of(model: CaseModel) -> CaseReader:
    """Only a case that has never had a page lacks one."""
    assert model.reader
    return model.reader


class Library(QObject):
    changed = Signal()

    def __init__(self, model: CaseModel, parent: QObject) -> None:
        super().__init__(parent)
        self.model = model
        self.studies: Studies = {}
        self.problem = ""
        self._asked: set[CasePage] = set()
        model.replaced.connect(self.forget)
        model.session.erased.connect(self.forget)

    @property
    def is_ready(self) -> bool:
        return all(page in self.studies for page in self.model.case.labelled_pages().values())

    @property
    def waiting(self) -> str:
        """What to show until it is ready."""
        return self.problem or "Reading the case’s pages…"

    def of(self, source: str) -> Studied | None:
        page = self.model.case.labelled_pages().get(source)
        return self.studies.get(page) if page else None

    def keep_up(self) -> None:
        """Read whatever has been added or adjusted."""
        wanted = set(self.model.case.labelled_pages().values())
        if not self.is_ready and wanted != self._asked:
            self._asked, self.problem = wanted, ""
            work = partial(study, self.model.case, reader_of(self.model), self.studies)
            self.model.session.jobs.start(
                _LANE, work, self._studied, doing="Reading the case’s pages", failed=self._failed
            )

    def try_again(self) -> None:
        if self.problem:
            self._asked = set()

    def forget(self) -> None:
        self.model.session.jobs.drop(_LANE)
        self.studies, self.problem, self._asked = {}, "", set()

    def _studied(self, studies: Studies) -> None:
        self.studies, self._asked = studies, set()
        self.changed.emit()

    def _failed(self, error: Exception) -> None:
        self.problem = f"The pages were not read. {describe(error)} Open this tab again to retry."
        self.changed.emit()
