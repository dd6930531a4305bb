"""The strip above the pages that says what the result means, and what limits it."""

from dataclasses import dataclass

from writerid_gui.engine.methods import method_version
from writerid_gui.evidence.findings import Basis, Comparison, SearchResult
from writerid_gui.evidence.wording import LIMITS, amount_text, chance_text, ratio_text
from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.dialogs import Dialog
from writerid_gui.gui.widgets.layout import button, column, form, row, set_role
from writerid_gui.gui.widgets.text import Label, Line
from writerid_gui.report.phrases import counted

_BLIND = (
    "Names, ranks and scores are hidden and the order is shuffled. "
    "Study each hand, then record your view to reveal them."
)


@dataclass(frozen=True)
class _Words:
    title: str
    text: str = ""
    role: str = "plain"
    warnings: tuple[str, ...] = ()


class Finding(Panel):
    def __init__(self, examination: Examination) -> None:
        super().__init__(examination, "plain")
        self.title, self.amount = Line(role="heading"), Line(role="muted")
        self.text, self.warnings = Label(wrap=True), Label(role="warning", wrap=True)
        self.again = self.commands.button("search")
        self.record = self.commands.button("record_view", "primary")
        self.details = button("Basis and limits…", self._show_details)
        words = column(row(self.title, self.amount, None, gap=12), self.text, self.warnings, gap=1)
        buttons = self.again, self.record, self.details
        self.setLayout(row(words, *buttons, margins=(10, 6), gap=10, grow=words))
        self.session.revised.connect(self.refresh_if_seen)

    @property
    def _scored(self) -> SearchResult | Comparison | None:
        subject = self.exam.subject
        return (
            (subject.comparison if subject else None) if self.exam.one_to_one else self.exam.result
        )

    def refresh(self) -> None:
        exam, scored, words = self.exam, self._scored, self._words()
        stale = self._staleness(scored.basis) if scored else []
        warnings = [*words.warnings, *stale]
        set_role(self, words.role)
        self.title.setText(words.title)
        self.text.setText(words.text)
        self.warnings.say("\n".join(f"⚠ {warning}" for warning in warnings))
        amount = amount_text(scored.questioned.preparation.letters) if scored else ""
        self.amount.setText(amount and f"Questioned writing: {amount}")
        self.again.setVisible(bool(stale or exam.problems))
        self.record.setVisible(exam.blind and scored is not None)
        self.details.setVisible(scored is not None and not exam.blind)

    def _staleness(self, basis: Basis) -> list[str]:
        changes = []
        if basis.revision < self.session.census.revision:
            changes.append("The collection has changed since this result.")
        if basis.method_version != method_version(basis.method):
            changes.append("The method has changed since this result. Why and Blocks may differ.")
        return changes

    def _words(self) -> _Words:
        exam, scored = self.exam, self._scored
        if exam.questioned and exam.questioned.problem and not exam.working:
            advice = "If there is handwriting here, mark it in Prepare."
            return _Words("Nothing to search", f"{exam.questioned.problem} {advice}", "caution")
        if exam.problems:
            return _Words("No new result", " ".join(exam.problems.values()), "caution")
        if isinstance(scored, Comparison):
            return _compared(scored)
        if scored and exam.blind:
            return _Words("Line-up", _BLIND, "info", scored.questioned.preparation.warnings)
        if scored:
            return _searched(scored)
        if exam.one_to_one and not exam.subject:
            return _Words("One to one", "Add a suspect's samples to compare them with this page.")
        return _Words("Comparing…" if exam.one_to_one else "Searching…")

    def _show_details(self) -> None:
        scored, subject = self._scored, self.exam.subject
        if scored is None:
            return
        basis = scored.basis
        facts = {
            "Collection": f"{counted(basis.writers, 'writer')}, {counted(basis.pages, 'page')}, "
            f"at revision {basis.revision}" + (". Synthetic writing." if basis.synthetic else ""),
            "Method": f"{basis.method} ({basis.method_version}), writerid {basis.software}",
            "Questioned file": f"SHA-256 {scored.questioned.sha256}",
        }
        if isinstance(scored, Comparison) and scored.log10_lr_bounds:
            low, high = scored.log10_lr_bounds
            facts["Bounds"] = f"These data support log₁₀ ratios from {low:.1f} to {high:.1f}."
        if subject and subject.candidate and subject.candidate.expected_by_chance is not None:
            chance = chance_text(subject.candidate.expected_by_chance)
            facts["Selected writer"] = f"Unrelated writers who score as high: {chance}."
        facts |= {"Likelihood ratios": scored.ratio_note, "Limits": "\n".join(LIMITS)}
        table = form({name: Label(text, wrap=True) for name, text in facts.items()})
        dialog = Dialog(self, "Basis and limits", scored.finding, table)
        dialog.setMinimumWidth(760)
        dialog.open()


def _searched(result: SearchResult) -> _Words:
    copies = tuple(
        f"This very page is enrolled under {copy.writer}. That copy was left out of the evidence."
        for copy in result.enrolled_copies
    )
    warnings = (*copies, *result.warnings)
    if result.stands_out:
        return _Words(f"{result.candidates[0].writer} stands out", result.finding, "info", warnings)
    title = "Too few writers to tell" if result.stands_out is None else "Nobody stands out"
    return _Words(title, result.finding, "caution", warnings)


def _compared(result: Comparison) -> _Words:
    if result.log10_lr is None:
        text = f"{result.finding} {result.ratio_note}"
        return _Words("No likelihood ratio", text, "caution", result.warnings)
    title = f"{result.strength}: likelihood ratio {ratio_text(result.log10_lr)}"
    return _Words(title, result.finding, "info", result.warnings)
