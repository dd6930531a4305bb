"""Exemplars: what each suspect's known writing lacks, beside the typed text of the pages."""

from functools import partial
from zlib import crc32

from writerid_gui.casework.case import Case
from writerid_gui.casework.suitability import Suitability, assess
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.views import Progress
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.suitability import asking
from writerid_gui.gui.case.suitability.suspect_card import Surveyed, SuspectCard, surveyed
from writerid_gui.gui.case.suitability.transcript import TranscriptCard
from writerid_gui.gui.widgets.layout import button, column, frame, row, scrolling, splitter
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.text import LineLabel
from writerid_gui.phrases import listed
from writerid_gui.workflows.cases.suitability import survey_key

_NO_SUSPECT = "Add a suspect under Exhibits, and their exemplars are assessed here."
_ADVICE = "These findings are advice. Whether the exemplars suffice is for you to judge."


class ExemplarsTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._surveys: Loader[Surveyed] = Loader(
            self.session.jobs,
            "exemplars",
            self.refresh_if_seen,
            doing="Assessing the exemplars",
            spare=8,
        )
        self.assessed: list[Suitability] = []
        self.cards: dict[str, SuspectCard] = {}
        self.state, self.transcript = LineLabel(role="muted"), TranscriptCard(desk)
        self.request = button(
            "Draft a request…", lambda: asking.draft_request(self, self.model, self.assessed)
        )
        self._list = column(gap=10)
        bar = frame(row(self.state, self.request, margins=(12, 6), grow=self.state), "bar")
        suspects = scrolling(frame(column(self._list, None, margins=10)))
        typed = frame(column(self.transcript, margins=10))
        body = splitter("exemplars", {suspects: 900, typed: 460})
        self.setLayout(column(bar, body, gap=0, grow=body))
        self.model.replaced.connect(self._surveys.forget)
        self.session.erased.connect(self._surveys.forget)

    def refresh(self) -> None:
        case, reader = self.model.case, self.model.reader
        keys = {one.id: survey_key(case, one) for one in case.suspects}
        self._surveys.want(
            {keys[one.id]: partial(surveyed, reader, case, one) for one in case.suspects}
            if reader
            else {}
        )
        self._keep_cards(list(keys))
        self.assessed = []
        for suspect in case.suspects:
            card, found = self.cards[suspect.id], self._surveys.get(keys[suspect.id])
            if found:
                self.assessed.append(assess(case, suspect, found.survey))
                card.show_findings(suspect, self.assessed[-1], found)
            else:
                card.show_waiting(suspect, self._surveys.problem(keys[suspect.id]))
        complete = len(self.assessed) == len(case.suspects)
        self.request.setEnabled(complete and any(one.wanted for one in self.assessed))
        self.state.setText(_ADVICE if case.suspects else _NO_SUSPECT)
        if complete and case.suspects:
            self._remember()

    def _keep_cards(self, suspect_ids: list[str]) -> None:
        if suspect_ids == list(self.cards):
            return
        for card in self.cards.values():
            card.deleteLater()
        self.cards = {one: SuspectCard(partial(self._dictate, one)) for one in suspect_ids}
        for card in self.cards.values():
            self._list.addWidget(card)

    def _dictate(self, suspect_id: str) -> None:
        if not asking.print_sheets(self, self.model, suspect_id):
            self.transcript.ask_for_the_questioned_text()

    def _remember(self) -> None:
        lacking = [
            one.suspect_id
            for one in self.assessed
            if any(finding.standing == "lacking" for finding in one.findings)
        ]
        state = {"assessed": _digest(self.model.case), "lacking": " ".join(lacking)}
        if not state.items() <= self.model.view().items():
            self.exam.show(**state)


def progress(desk: Desk) -> Progress | None:
    case, view = desk.model.case, desk.model.view()
    if not case.suspects:
        return None
    if view.get("assessed") != _digest(case):
        return Progress("Assess the exemplars")
    if lacking := view.get("lacking", "").split():
        return Progress(f"More needed of {listed(lacking)}")
    return Progress("Exemplars assessed", done=True)


def _digest(case: Case) -> str:
    """Of all that the findings depend on."""
    items = [(item.source, item.date, item.transcript) for item in case.items]
    return str(crc32(ascii((items, [one.exemplars for one in case.suspects])).encode()))
