"""All that the case screen's panels share.

Any change calls `advance`, which starts whatever is missing and drops what is no longer wanted.
"""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from writerid_gui.gui.case.desk.error_rates import ErrorRatesAhead
from writerid_gui.gui.case.desk.examination import Examination
from writerid_gui.gui.case.desk.loading import OpenPages
from writerid_gui.gui.case.desk.previews import PreviewPainter
from writerid_gui.gui.case.desk.reasons import Reasons
from writerid_gui.gui.case.desk.scoring import Scoring
from writerid_gui.gui.case.desk.searchable import StudiedPages
from writerid_gui.gui.case.desk.views import View
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.case.tools import Tools


class Desk(QObject):
    changed = Signal()
    dropped = Signal(str, object)
    """Files for the suspect with that id or, with none, for the questioned items."""

    def __init__(self, model: CaseModel, views: Sequence[View]) -> None:
        super().__init__(model)
        self.model, self.session = model, model.session
        self.exam = Examination(model, views)
        self.pages = OpenPages(self.exam, self.advance)
        self.scoring = Scoring(self.exam, self.pages, self.advance)
        self.reasons = Reasons(self.exam, self.pages, self.advance)
        self._error_rates = ErrorRatesAhead(self.exam)
        self.previews = PreviewPainter(model)
        self.searchable = StudiedPages(model, self.changed.emit)
        self.tools = Tools(self.session.actions, self)
        self.exam.moved.connect(self.advance)
        model.changed.connect(self.advance)
        model.replaced.connect(self._start_afresh)
        self.session.opened.connect(self._start_afresh)
        self.session.erased.connect(self._start_afresh)
        self.session.revised.connect(self._retry)

    def advance(self) -> None:
        self.exam.follow_case()
        self.pages.advance()
        self.scoring.advance()
        self.reasons.advance()
        self._error_rates.advance()
        self.changed.emit()

    def _retry(self) -> None:
        self.scoring.retry()

    def _start_afresh(self) -> None:
        self.exam.follow_case()
        for part in (self.pages, self.scoring, self.reasons, self.previews, self.searchable):
            part.forget()
        self._error_rates.forget()
