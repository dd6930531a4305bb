"""The bench's state: what is selected, and the work that keeps it laid out and weighed."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import is_held
from writerid_gui.casework.pages import Item, Suspect
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.jobs import Job
from writerid_gui.store.user import Laboratory
from writerid_gui.studies.signatures.examining import Lifter, weigh_item
from writerid_gui.studies.signatures.laid_out import LaidOut, lay_out
from writerid_gui.studies.signatures.study import (
    GENUINE,
    SignatureRun,
    current_signature_run,
    other_signatures,
    signature_items,
)


class SignatureBench(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk, self.exam, self.model, self.jobs = desk, desk.exam, desk.model, desk.session.jobs
        self._lifter: Lifter | None = None
        self._layouts: Loader[LaidOut] = Loader(
            self.jobs, "signatures", self.changed.emit, doing="Lifting the signatures", spare=3
        )
        self._runs: Loader[SignatureRun] = Loader(
            self.jobs, "signature", self.changed.emit, doing="Weighing", then=self._record
        )
        self.model.replaced.connect(self._forget)
        self.desk.session.erased.connect(self._forget)

    @property
    def item(self) -> Item | None:
        return self.exam.item

    @property
    def suspect(self) -> Suspect | None:
        suspects, wanted = self.model.case.suspects, self.model.view().get("subject")
        return next(
            (one for one in suspects if one.id == wanted), suspects[0] if suspects else None
        )

    @property
    def is_signature(self) -> bool:
        return self.item is not None and GENUINE.name in self.item.topics

    @property
    def lifter(self) -> Lifter | None:
        if self._lifter is None and (reader := self.model.reader):
            self._lifter = Lifter(reader.page)
        return self._lifter

    @property
    def run(self) -> SignatureRun | None:
        item, suspect = self.item, self.suspect
        return (
            current_signature_run(self.model.case, item.id, suspect.id)
            if item and suspect
            else None
        )

    @property
    def scored(self) -> bool:
        """Whether the software may say how the questioned signature compares."""
        case, item, suspect = self.model.case, self.item, self.suspect
        if case.blind_copy_of or not (item and suspect):
            return False
        return self.run is not None or not is_held(case, item.id, suspect.id)

    @property
    def laid(self) -> LaidOut | None:
        return self._layouts.get(self._layout_key)

    @property
    def problem(self) -> str:
        weighing = self._runs.problem(_run_key(self.model.case, self.item, self.suspect))
        return self._layouts.first_problem or weighing

    def advance(self) -> None:
        """Lay out what is selected, and then weigh every signature that has no result."""
        case, item, lifter = self.model.case, self.item, self.lifter
        if not (item and lifter and self.is_signature):
            return
        work = partial(lay_out, lifter, item, self.suspect, self.scored)
        self._layouts.want({self._layout_key: work})
        if self.laid and self.model.rearrangeable:
            items = sorted(signature_items(case), key=lambda one: one.id != item.id)
            self._runs.want(
                {
                    _run_key(case, one, suspect): partial(_weigh, lifter, case, one, suspect)
                    for one in items
                    for suspect in case.suspects
                    if suspect.exemplars and not one.in_line_up
                    if not current_signature_run(case, one.id, suspect.id)
                    if not is_held(case, one.id, suspect.id)
                }
            )

    @property
    def _layout_key(self) -> object:
        item, suspect = self.item, self.suspect
        return (
            item and (item.id, item.source, item.date),
            suspect and suspect.exemplars,
            self.scored,
        )

    def _record(self, run: SignatureRun) -> None:
        if run.is_current(self.model.case):
            self.model.record(self.model.case.with_studies(run))

    def _forget(self) -> None:
        self._lifter = None
        self._layouts.forget()
        self._runs.forget()


def _run_key(case: Case, item: Item | None, suspect: Suspect | None) -> object:
    if not (item and suspect):
        return None
    others = tuple(other_signatures(case, item.id).items())
    return item.id, item.source, item.date, suspect.id, suspect.exemplars, others


def _weigh(lifter: Lifter, case: Case, item: Item, suspect: Suspect, job: Job) -> SignatureRun:
    scale = Laboratory.load().verbal_scale
    return weigh_item(lifter, item, suspect, other_signatures(case, item.id), scale)
