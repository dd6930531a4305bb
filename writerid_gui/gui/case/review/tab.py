"""Review: a second examiner's verdict on the case as it stands, and where a blind one differs."""

from PySide6.QtWidgets import QLineEdit

from writerid_gui.casework.describing import covered_by, joint_opinions, pair_name, set_detail
from writerid_gui.casework.disagreements import open_disagreement, unresolved
from writerid_gui.casework.opinions import Review
from writerid_gui.casework.reviewing import (
    record_review,
    reviewer_fault,
    side_by_side,
    standing_reviews,
    verdict,
)
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.form import FieldCard
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.review.resolution import ask_for_resolution
from writerid_gui.gui.widgets.fields import Choice, Paragraphs
from writerid_gui.gui.widgets.layout import Deck, button, card, column, form, frame, row, set_role
from writerid_gui.gui.widgets.tables import TextTable
from writerid_gui.gui.widgets.text import Label
from writerid_gui.report.wording import day

_SIGHTED = "It is of the case as it stands now, cannot be changed, and lapses if the case changes."
_BLIND = (
    "A colleague gets the images alone, with no names, results or opinions, and concludes on any "
    "computer. Merge their copy to see where the two of you differ."
)
_FOR_THE_REVIEWER = (
    "You have the images of a colleague's case, and none of the names, results or opinions.\n\n"
    "1. Give your name below.\n"
    "2. Study the writing under Exhibits and Examine.\n"
    "3. Record your conclusions under Conclude.\n"
    "4. Close the case, and send this same file back. It saves itself as you work."
)


class ReviewTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.deck = Deck(
            examiner=lambda: _Reviews(desk),
            reviewer=lambda: frame(column(row(None, _Invitation(desk), None), None, margins=30)),
        )
        self.setLayout(column(self.deck))

    def refresh(self) -> None:
        self.deck.show_card("reviewer" if self.model.case.blind_copy_of else "examiner")


class _Invitation(FieldCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "A blind review")
        self.setFixedWidth(620)
        self.text(
            "Your name",
            lambda: self.model.case.examiner,
            lambda name: self.model.apply(set_detail, "examiner", name),
        )
        self.lay_out(_FOR_THE_REVIEWER)


class _Reviews(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.state = Label(role="heading", wrap=True)
        self.resolve = button(
            "Record the resolution…", lambda: ask_for_resolution(self, self.model)
        )
        self._banner = frame(row(self.state, self.resolve, margins=(12, 8), grow=self.state))
        self.reviewer, self.remarks = QLineEdit(), Paragraphs(3)
        self.verdict = Choice(["Choose…", "Agrees", "Does not agree"])
        self.fault = Label(role="warning", wrap=True)
        self.record = button("Record the review", self._record, "primary")
        self.reviewer.textChanged.connect(self._check)
        self.verdict.currentIndexChanged.connect(self._check)
        fields = form({"Reviewer": self.reviewer, "Verdict": self.verdict, "Remarks": self.remarks})
        self._sighted = card(
            "Review of the whole case",
            Label(_SIGHTED, "muted", wrap=True),
            fields,
            self.fault,
            row(None, self.record),
        )
        commands = self.commands.button
        exchange = row(
            commands("export_blind", text="Export the images…"),
            commands("merge_blind", text="Merge the review…"),
            None,
        )
        blind = card("Blind review", Label(_BLIND, "muted", wrap=True), exchange)
        left = frame(column(self._sighted, blind, None, gap=10))
        left.setFixedWidth(400)
        self.list = TextTable(
            "Reviews", ["Date", "Reviewer", "Kind", "Verdict", "Standing", "Remarks"]
        )
        self.list.set_widths(100, 140, 90, 130, 90, 0)
        self.differences = TextTable(
            "The two examiners' conclusions",
            ["", "Question", "Examiner then", "Reviewer", "Reviewer's reasons"],
        )
        self.differences.set_widths(80, 110, 190, 190, 0)
        self.differences.wrap_rows()
        self._side_by_side = card(
            "Blind conclusions, side by side", self.differences, grow=self.differences
        )
        self._listed = card("Reviews", self.list)
        self.conclusions = TextTable(
            "Conclusions under review", ["Question", "Conclusion", "Reasons"]
        )
        self.conclusions.set_widths(170, 190, 0)
        self.conclusions.wrap_rows()
        self._none = Label("There are none yet. They are recorded under Conclude.", "muted")
        self._under_review = card(
            "The examiner's conclusions", self._none, self.conclusions, grow=self.conclusions
        )
        right = column(self._listed, self._side_by_side, self._under_review, gap=10)
        right.setStretch(1, 1)
        right.setStretch(2, 1)
        body = row(left, right, margins=10, gap=10, grow=right)
        self.setLayout(column(self._banner, body, gap=0, grow=body))
        self._shown: object = None

    def refresh(self) -> None:
        case, standing = self.model.case, standing_reviews(self.model.case)
        self._sighted.setEnabled(self.model.editable)
        self._check()
        if standing:
            said = "; ".join(f"{one.reviewer}: {verdict(one).lower()}" for one in standing)
            self.state.setText(f"Reviewed as it stands. {said}.")
        elif case.reviews:
            self.state.setText(
                "The case has changed since it was reviewed, so the review has lapsed."
            )
        else:
            self.state.setText("Nobody has reviewed this case yet.")
        outcomes = [f"Resolved: {' '.join(one.outcome.split())}" for one in case.resolutions[-1:]]
        if disagreeing := unresolved(case):
            outcomes = [] if standing else [open_disagreement(case)]
        self.state.setText(" ".join([self.state.text(), *outcomes]))
        self.resolve.setVisible(bool(disagreeing) and self.model.editable)
        agreed = standing and all(review.agrees for review in standing)
        set_role(self._banner, "info" if agreed else "caution" if case.reviews else "plain")
        if (case.reviews, standing, case.opinions) != self._shown:
            self._shown = case.reviews, standing, case.opinions
            given = joint_opinions(case)
            self.conclusions.fill(
                [[pair_name(o, covered_by(case, o)), o.conclusion, o.reasons] for o in given]
            )
            self._none.setVisible(not given)
            self.list.fill([_row(review, review in standing) for review in case.reviews[::-1]])
            self.list.show_all_rows()
            self._listed.setVisible(bool(case.reviews))
            self._show_differences([one for one in case.reviews if one.blind_opinions][-1:])

    def _show_differences(self, latest: list[Review]) -> None:
        compared = [v for r in latest for v in side_by_side(r.examiners_opinions, r.blind_opinions)]
        self.differences.fill(
            [
                [
                    "⚠ Differ" if one.differ else "Agree" if one.agree else "",
                    pair_name(one.examiner),
                    one.examiner.conclusion or "None",
                    one.reviewer.conclusion or "None",
                    " ".join(filter(None, (one.reviewer.reasons, one.reviewer.limitations))),
                ]
                for one in sorted(compared, key=lambda one: (not one.differ, one.agree))
            ]
        )
        self._side_by_side.setVisible(bool(latest))
        self._under_review.setVisible(not latest)

    def _check(self) -> None:
        name = self.reviewer.text()
        fault = reviewer_fault(self.model.case, name)
        self.fault.say(fault if name.strip() else "")
        self.record.setEnabled(not fault and self.verdict.currentIndex() > 0)

    def _record(self) -> None:
        name, agrees = self.reviewer.text(), self.verdict.currentIndex() == 1
        self.model.record(record_review(self.model.case, name, agrees, self.remarks.text()))
        self.reviewer.clear()
        self.remarks.setText("")
        self.verdict.setCurrentIndex(0)


def _row(review: Review, stands: bool) -> list[str]:
    kind = "Blind" if review.blind_opinions else "Sighted"
    standing = "Stands" if stands else "Lapsed"
    return [day(review.reviewed), review.reviewer, kind, verdict(review), standing, review.notes]
