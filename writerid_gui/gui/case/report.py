"""Report: the case's details, the examiner's opinion, the PDF and the history."""

from collections.abc import Iterator
from datetime import datetime

from writerid_gui.casework.case import Case
from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.case.forms import CaseDetails, ItemOpinion, SecondReview
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.reporting import Reporting, report_name, unexamined
from writerid_gui.gui.case.subjects import is_blind
from writerid_gui.gui.widgets.layout import button, card, column, frame, row, scrolling
from writerid_gui.gui.widgets.tables import TextTable, moment
from writerid_gui.gui.widgets.text import Label, Line

_HISTORY_SHOWN = 200


class Report(Panel):
    def __init__(self, examination: Examination, reporting: Reporting) -> None:
        super().__init__(examination)
        self.details = CaseDetails(examination)
        self.opinion = ItemOpinion(examination)
        self.review = SecondReview(examination)
        self.contents = Label(role="muted", wrap=True)
        self.issue = self.commands.button("issue")
        self.issued = TextTable("Issued reports", ["Issued", "When", "Authorised by"])
        self.issued.set_widths(120, 140, 0)
        self.copy = button(
            "Save a copy…", lambda: reporting.save_copy(self.issued.currentIndex().row())
        )
        self.history = TextTable("History", ["When", "Who", "What"])
        self.history.set_widths(140, 90, 0)
        self.history.setMinimumHeight(190)
        self.place = Line(role="muted")
        self._listed: tuple[object, ...] = ()
        command = self.commands.button
        buttons = (
            command("laboratory"),
            self.issue,
            command("export_draft", "primary", "Export a draft…"),
        )
        bar = frame(row(self.contents, *buttons, margins=(12, 6), grow=self.contents), "bar")
        self._issued = card("Issued reports", self.issued, row(self.copy, None))
        cards = row(self.details, column(self.opinion, self.review, gap=10), gap=10)
        cards.setStretch(0, 1)
        cards.setStretch(1, 1)
        kept = row(self.place, command("save_case_as"), command("verify_case"), grow=self.place)
        history = card("History of this case", self.history, kept, grow=self.history)
        body = scrolling(
            frame(column(self._issued, cards, history, margins=10, gap=10, grow=history))
        )
        self.setLayout(column(bar, body, gap=0, grow=body))

    def refresh(self) -> None:
        case, file = self.model.case, self.model.file
        self.contents.setText(self._contents())
        self.issue.setText("Issue an amendment…" if case.reports else "Issue the report…")
        self.place.setText(
            f"Saved as you work, in {file.path}"
            if file and not file.read_only
            else "This case is read-only."
        )
        listed = case.id, len(case.log), len(case.runs()), len(case.reports)
        if listed == self._listed:
            return
        self._listed = listed
        self.issued.fill(
            [[report_name(r.amendment), moment(r.time), r.authorised_by] for r in case.reports]
        )
        self.issued.show_all_rows()
        self.issued.selectRow(len(case.reports) - 1)
        self._issued.setVisible(bool(case.reports))
        events = sorted(_events(case), key=lambda event: event[0])[::-1][:_HISTORY_SHOWN]
        self.history.fill([[moment(time), user, what] for time, user, what in events])

    def _contents(self) -> str:
        case = self.model.case
        if blind := [item.id for item in case.items if is_blind(item)]:
            return f"A report would reveal the line-up. Record your view of {', '.join(blind)}."
        if unseen := unexamined(case):
            return f"Not yet examined: {', '.join(unseen)}. Select an item to search it."
        return (
            "The report covers every item and every search. Tick “Show in report” above a "
            "candidate's page to set that writer out in detail."
        )


def _events(case: Case) -> Iterator[tuple[datetime, str, str]]:
    for change in case.log:
        yield change.time, change.user, change.what
    for search in case.searches:
        yield (
            search.time,
            search.user,
            f"{search.item_id}: searched {search.result.basis.writers:,} writers",
        )
    for run in case.comparisons:
        yield (
            run.time,
            run.user,
            f"{run.item_id}: compared with {run.suspect.id}, {run.suspect.label}",
        )
