"""The strip above the pages that says what the result means, and what limits it."""

from dataclasses import dataclass

from PySide6.QtWidgets import QSizePolicy

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import ONCE_SHOWN, is_held, unseen, why_held
from writerid_gui.casework.history import ComparisonRun
from writerid_gui.casework.items import ask
from writerid_gui.casework.outcomes import (
    outcome_of,
    ratio_of,
    standing_out,
    strength_of,
    who_stands_out,
)
from writerid_gui.casework.pages import Suspect
from writerid_gui.casework.study import is_withdrawn
from writerid_gui.casework.table import Caution, cautions, misfiling, not_checked
from writerid_gui.casework.topics import WRITER, asked, main_topic
from writerid_gui.evidence.findings import Comparison, SearchResult
from writerid_gui.evidence.wording import LIMITS, amount_text, chance_text, observed_text
from writerid_gui.evidence.working import bounds_text
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.loading import DECLINED
from writerid_gui.gui.case.desk.views import View
from writerid_gui.gui.case.items.misfiled import show_misfiled
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.series.pairs import evidence
from writerid_gui.gui.case.viewer.coinciding import first_place
from writerid_gui.gui.case.working import WorkingButton, weighed
from writerid_gui.gui.widgets.dialogs import Dialog
from writerid_gui.gui.widgets.layout import button, column, form, row, set_role
from writerid_gui.gui.widgets.text import Label, LineLabel
from writerid_gui.notes import copies, findings, together
from writerid_gui.phrases import listed
from writerid_gui.workflows.cases.obstacles import overtaken

_LINE_UP = (
    "Names, ranks and scores are hidden and the order is shuffled. "
    "Study each hand, then record your view to reveal them."
)
_ONE_PIECE = " This and the search are one piece of evidence."
_TITLES = (
    findings.STANDS_OUT,
    findings.NOBODY_STANDS_OUT,
    findings.SEEMS_SEVERAL,
    copies.TOO_ALIKE,
)
_BLIND_COPY = "The software's findings are withheld. Record your own conclusions under Conclude."


@dataclass(frozen=True)
class _Words:
    title: str
    text: str = ""
    role: str = "plain"
    warnings: tuple[str, ...] = ()
    offers_repeat: bool = False
    offers_ink: bool = False
    offers_view: bool = False
    offers_scores: bool = False


class FindingStrip(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "plain")
        self.title, self.amount = LineLabel(role="heading"), LineLabel(role="muted")
        self.amount.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.text, self.warnings = Label(wrap=True), Label(role="warning", wrap=True)
        self.again = self.commands.button("search")
        self.record = self.commands.button("record_view", "primary")
        self.ink = button(
            "Mark the writing", lambda: self.exam.show(mode="prepare", preparing=""), "primary"
        )
        self.refile = button("Show the page", lambda: show_misfiled(desk, self._suspects))
        self.rates = self.commands.button("error_rates")
        self.pdf = self.commands.button("export_draft", text="Draft PDF…")
        self.hands = button("Show the hands", lambda: self.exam.show(mode="hands"), "primary")
        self.places = button("Show the places", self._show_places, "primary")
        self.conclude = button("Record my view", lambda: self.exam.show(mode="opinions"), "primary")
        self.reveal = self.commands.button("fill", "primary", "Show the scores")
        self.take_up = button("", self._take_up, "primary")
        self.decline = button("It is handwriting", self._decline)
        self.details = button("Basis and limits…", self._show_details)
        self.working, self.observed = WorkingButton(desk), Label(wrap=True)
        heading = row(self.title, self.amount, gap=12, grow=self.amount)
        words = column(heading, row(self.text, self.working, grow=self.text), gap=1)
        remedies = (
            self.again,
            self.record,
            self.conclude,
            self.reveal,
            self.places,
            self.hands,
            self.ink,
            self.refile,
            self.take_up,
            self.decline,
        )
        for remedy in remedies:
            remedy.hide()  # or all of them at once would widen the window
        buttons = row(*remedies, self.details, self.rates, self.pdf)
        top = row(words, buttons, gap=10, grow=words)
        self.setLayout(column(top, self.observed, self.warnings, margins=(10, 6), gap=1))
        self.session.revised.connect(self.refresh_if_seen)

    @property
    def _scored(self) -> SearchResult | Comparison | None:
        if not self.exam.one_to_one:
            return self.exam.result
        return self.exam.subject.comparison if self.exam.subject else None

    def refresh(self) -> None:
        exam, scored, words = self.exam, self._scored, self._words()
        collection = self.model.collection
        grown = bool(
            scored
            and collection
            and scored.basis.collection_id == collection.id
            and scored.basis.revision < self.session.census.revision
        )
        set_role(self, words.role)
        self.title.setText(words.title)
        changed = " The collection has changed since." if grown and not words.offers_repeat else ""
        self.text.setText(words.text + changed)
        self.warnings.say("\n".join(f"⚠ {warning}" for warning in words.warnings))
        self.working.offer(exam.subject)
        self.observed.say(self._observed())
        amount = amount_text(scored.questioned.preparation.letters) if scored else ""
        self.amount.setText(amount and f"Questioned: {amount}")
        self.again.setText("Compare again" if exam.one_to_one else "Search again")
        self.again.setVisible(grown or words.offers_repeat)
        self.record.setVisible(exam.blind and scored is not None)
        self.details.setVisible(scored is not None and not exam.blind)
        several = isinstance(scored, SearchResult) and bool(scored.hands)
        self.hands.setVisible(several and not exam.blind)
        self.places.setVisible(scored is not None and first_place(exam) is not None)
        offered, bench = self.desk.pages.offered, self._own_view
        self.decline.setVisible(offered is not None)
        self.take_up.setVisible(bool(offered or bench))
        if offered and offered.offer:
            self.take_up.setText(offered.offer.verb)
        elif bench:
            self.take_up.setText(f"Open {bench.title}")
        self.ink.setVisible(words.offers_ink)
        self.conclude.setVisible(words.offers_view)
        self.reveal.setVisible(words.offers_scores)
        self.refile.setVisible(any(map(self.model.case.odd_exemplars, self._suspects)))
        searched = isinstance(scored, SearchResult) and not exam.blind
        self.rates.setVisible(searched and collection is not None)
        self.pdf.setVisible(searched)

    def _observed(self) -> str:
        subject = self.exam.subject
        shown = weighed(self.desk, subject)
        if not (subject and shown and shown.observations):
            return ""
        words = observed_text(shown.observations)
        return f"Beside {subject.name}: {words}" if subject.candidate else words

    @property
    def _suspects(self) -> list[Suspect]:
        """The one who is selected, if any is."""
        subject = self.exam.subject
        return [subject.cell.suspect] if subject and subject.cell else []

    @property
    def _own_view(self) -> View | None:
        """That in which the item is examined, if not as running handwriting."""
        topics = self.exam.item.topics if self.exam.item else ()
        return next((view for view in self.exam.views.values() if view.topic in topics), None)

    def _show_places(self) -> None:
        if place := first_place(self.exam):
            self.exam.select(*place)
            self.exam.show(mode="compare")

    def _take_up(self) -> None:
        view, item = self.desk.pages.offered or self._own_view, self.exam.item
        if view and item:
            self.model.apply(ask, [item.id], view.topic)
            self.exam.show(mode=view.name)

    def _decline(self) -> None:
        if item := self.exam.item:
            self.model.remember(item.id, **{DECLINED: "yes"})
            self.exam.show()

    def _words(self) -> _Words:
        exam, scored, scoring = self.exam, self._scored, self.desk.scoring
        loaded, case = self.desk.pages.questioned, self.model.case
        if case.blind_copy_of:
            return _Words("Blind review", _BLIND_COPY)
        if (view := self.desk.pages.offered) and view.offer:
            return _Words(view.offer.question, view.offer.why, "info")
        if loaded and loaded.problem and not self._own_view and not self.desk.pages.reading:
            title = "Nothing to compare" if exam.one_to_one else "Nothing to search"
            return _Words(title, loaded.problem, "caution", offers_ink=True)
        if exam.item and exam.subject and exam.subject.is_item:
            return _Words("Two items", evidence(case, (exam.item.id, exam.subject.key)))
        if scoring.problem:
            return _Words("No new result", scoring.problem, "caution", offers_repeat=True)
        if scored and exam.blind:
            return _Words("Line-up", _LINE_UP, "info", scored.questioned.preparation.warnings)
        cell = exam.subject.cell if exam.subject else None
        run = cell.run if cell else exam.item and scored and case.current_search(exam.item.id)
        if run and is_withdrawn(run.result.basis):
            said = outcome_of(run.result)
            text = f"Do not rely on it. It said: {said}. Run it again; the case keeps both."
            return _Words("Made by a withdrawn method", text, "caution", offers_repeat=True)
        if scored and (cause := overtaken(self.model.collection, scored)):
            return _Words(
                "Out of date", f"Do not rely on it. {cause}", "caution", offers_repeat=True
            )
        if cell and cell.run:
            return _compared(case, cell.run)
        if isinstance(scored, SearchResult):
            return _searched(scored)
        return self._awaited()

    def _awaited(self) -> _Words:
        exam = self.exam
        if exam.one_to_one and not (exam.subject and exam.subject.pages):
            return _Words(
                "Nobody to compare with",
                "Add a suspect's exemplars to compare them with this item.",
            )
        if not (exam.one_to_one or self.model.collection):
            return _Words("Not searched", "There is no collection at hand to search.")
        case, item_id = self.model.case, exam.item.id if exam.item else ""
        against = exam.subject.key if exam.subject and exam.one_to_one else ""
        if item_id and (topic := main_topic(asked(case)[item_id])).name != WRITER:
            return _Words(topic.title, "It is not searched or compared as running handwriting.")
        if is_held(case, item_id, against):
            return _Words("Examine first", why_held(case, item_id), "info", offers_view=True)
        if against in unseen(case).get(item_id, ()) and not self.desk.scoring.filling:
            return _Words("Your view is recorded", ONCE_SHOWN, "info", offers_scores=True)
        if not self.model.editable:
            return _Words("No result", "The case is read-only, so nothing new is run.")
        return _Words("Comparing…" if exam.one_to_one else "Searching…")

    def _show_details(self) -> None:
        scored, subject = self._scored, self.exam.subject
        if scored is None:
            return
        basis = scored.basis
        facts = {
            "Reference": f"{basis.population[:1].upper()}{basis.population[1:]}",
            "Error rates": scored.representation,
            "Method": f"{basis.method} ({basis.method_version}), writerid {basis.software}",
            "Questioned file": f"SHA-256 {scored.questioned.sha256}",
        }
        if isinstance(scored, Comparison) and scored.log10_lr_bounds:
            bounds = bounds_text(scored.log10_lr_bounds)
            facts["Bounds"] = f"Ratios from {bounds} are validated for writing like this."
        if subject and subject.candidate and subject.candidate.expected_by_chance is not None:
            chance = chance_text(subject.candidate.expected_by_chance)
            facts["Selected writer"] = f"Unrelated writers with as high a ratio: {chance}."
        if subject and subject.cell and subject.cell.run:
            facts["Warnings"] = "\n".join(map(str, cautions(self.model.case, subject.cell.run)))
        facts["Notes"] = "\n".join(one for one in scored.warnings if one.kind.routine)
        facts |= {"Likelihood ratios": scored.ratio_note, "Limits": "\n".join(LIMITS)}
        table = form({name: Label(text, wrap=True) for name, text in facts.items() if text})
        dialog = Dialog(self, "Basis and limits", scored.finding, table)
        dialog.setMinimumWidth(760)
        dialog.open()


def _searched(result: SearchResult) -> _Words:
    role = "info" if standing_out(result) else "caution"
    title, text = who_stands_out(result), result.finding
    # The finding's first sentence is the title where it can be, so that nothing is said twice.
    opening, *rest = result.finding.parts
    if opening.kind in _TITLES:
        title, text = opening.removesuffix("."), together(*rest)
    return _Words(title, text, role, result.warnings)


def _compared(case: Case, run: ComparisonRun) -> _Words:
    result = run.result
    warnings = _folded(cautions(case, run))
    suspect = case.suspect(run.suspect.id)
    warnings[:0] = filter(None, (misfiling(case, suspect), not_checked(case, suspect)))
    if result.log10_lr is None:
        return _Words(strength_of(result), result.withheld, "caution", tuple(warnings))
    title = f"{strength_of(result)} (LR {ratio_of(result)})"
    text = result.finding.without(findings.FOUND_BY_SEARCH)
    one_piece = _ONE_PIECE if result.found_by_search else ""
    return _Words(title, text + one_piece, "info", tuple(warnings))


def _folded(warnings: list[Caution]) -> list[str]:
    """Warnings about single exemplars share a line, so that the pages keep their room."""
    ids = [one.exemplar_id for one in warnings if one.exemplar_id]
    if len(ids) < 2:
        return list(map(str, warnings))
    pointer = f"{len(ids)} warnings about {listed(list(dict.fromkeys(ids)))}: see Basis and limits."
    return [*(one.note for one in warnings if not one.exemplar_id), pointer]
