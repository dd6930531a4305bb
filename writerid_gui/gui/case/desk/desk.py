"""All that the case screen's panels share.

Any change calls `advance`, which starts whatever is missing and drops what is no longer wanted.
"""

from PySide6.QtCore import QObject, Signal

from writerid_gui.gui.case.desk.examination import Examination
from writerid_gui.gui.case.desk.loading import OpenPages
from writerid_gui.gui.case.desk.previews import Previews
from writerid_gui.gui.case.desk.reasons import Reasons
from writerid_gui.gui.case.desk.scoring import Scoring
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.case.tools import Tools
from writerid_gui.gui.widgets.thumbnails import Thumbnails


class Desk(QObject):
    changed = Signal()
    dropped = Signal(str, object)
    """Files for the suspect with that id or, with none, for the questioned items."""

    def __init__(self, model: CaseModel, thumbnails: Thumbnails) -> None:
        super().__init__(model)
        self.model, self.session, self.thumbnails = model, model.session, thumbnails
        self.exam = Examination(model)
        self.pages = OpenPages(self.exam, self.advance)
        self.scoring = Scoring(self.exam, self.pages, self.advance)
        self.reasons = Reasons(self.exam, self.pages, self.advance)
        self.previews = Previews(model)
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
        self.changed.emit()

    def _retry(self) -> None:
        self.scoring.retry()

    def _start_afresh(self) -> None:
        for part in (self.pages, self.scoring, self.reasons, self.previews):
            part.forget()
