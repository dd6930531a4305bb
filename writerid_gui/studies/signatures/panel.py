"""The signature bench in the window."""

from PySide6.QtWidgets import QStackedWidget, QToolButton

from writerid_gui.casework.items import ask
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import Deck, button, column, frame, row, splitter
from writerid_gui.gui.widgets.notices import Prompt
from writerid_gui.gui.widgets.text import Label
from writerid_gui.studies.signatures.bench import SignatureBench
from writerid_gui.studies.signatures.findings_pane import FindingsPane
from writerid_gui.studies.signatures.gather_tab import GatherTab
from writerid_gui.studies.signatures.measure_tab import MeasureTab
from writerid_gui.studies.signatures.picture_tabs import (
    CopiesTab,
    LineQualityTab,
    PatternTab,
    SideBySideTab,
    WallTab,
)
from writerid_gui.studies.signatures.study import GENUINE

_OFFER = (
    "It is then weighed against known signatures, as natural or not, and no longer searched or "
    "compared as running handwriting."
)
_TAB = "signature tab"


class SignaturePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bench = bench = SignatureBench(desk, self)
        bench.changed.connect(self.refresh_if_seen)
        self.tabs: dict[str, GatherTab | MeasureTab | WallTab] = {
            "Gather": GatherTab(bench),
            "Side by side": SideBySideTab(bench),
            "Master pattern": PatternTab(bench),
            "Measurements": MeasureTab(bench),
            "Line quality": LineQualityTab(bench),
            "Copies": CopiesTab(bench),
        }
        self._stack, self._buttons = QStackedWidget(), {n: self._tab_button(n) for n in self.tabs}
        for tab in self.tabs.values():
            self._stack.addWidget(tab)
        self.findings, self._items, self._suspects = FindingsPane(bench), Choice(), Choice()
        self._items.setAccessibleName("Questioned signature")
        self._suspects.setAccessibleName("Signer")
        self._suspects.setMinimumContentsLength(16)
        self._items.activated.connect(lambda n: self.exam.show(item=self.model.case.items[n].id))
        self._suspects.activated.connect(
            lambda n: self.exam.show_suspect(self.model.case.suspects[n].id)
        )
        self._add = button("Add known…", self._add_known)
        self._leave = button("Not a signature", lambda: self._ask(False))
        self._offer = Prompt("", _OFFER, button("Examine as a signature", self._ask, "primary"))
        self._tab_row = frame(row(*self._buttons.values(), gap=2))
        choices = self._items, Label("against", "muted"), self._suspects, self._add, self._leave
        bar = frame(row(self._tab_row, None, *choices, margins=(6, 0)), "bar")
        work = splitter("signatures", {self._stack: 1000, self.findings: 340})
        self._deck = Deck(offer=lambda: self._offer, work=lambda: work)
        for card in ("offer", "work"):
            self._deck.card(card)
        self.setLayout(column(bar, self._deck, gap=0, grow=self._deck))

    def refresh(self) -> None:
        bench, case = self.bench, self.model.case
        if not (item := bench.item):
            return
        bench.advance()
        self._items.offer([one.id for one in case.items])
        self._items.setCurrentText(item.id)
        self._suspects.offer([one.name for one in case.suspects] or ["nobody yet"])
        self._suspects.setCurrentIndex(case.suspects.index(bench.suspect) if bench.suspect else 0)
        self._suspects.setEnabled(bench.suspect is not None)
        self._add.setVisible(self.model.rearrangeable)
        self._leave.setVisible(self.model.rearrangeable and bench.is_signature)
        self._tab_row.setVisible(bench.is_signature)
        self._deck.show_card("work" if bench.is_signature else "offer")
        self._offer.say(f"Is {item.id} a disputed signature?", _OFFER)
        if bench.is_signature:
            usual = "Master pattern" if bench.suspect else "Gather"
            name = wanted if (wanted := self.model.view().get(_TAB)) in self.tabs else usual
            self._buttons[name].setChecked(True)
            self._stack.setCurrentWidget(self.tabs[name])
            self.tabs[name].refresh()
            self.findings.refresh()

    def _tab_button(self, name: str) -> QToolButton:
        tab = QToolButton()
        tab.setText(name)
        tab.setProperty("role", "tab")
        tab.setCheckable(True)
        tab.setAutoExclusive(True)
        tab.clicked.connect(lambda: self.exam.show(**{_TAB: name}))
        return tab

    def _ask(self, asked: bool = True) -> None:
        if item := self.bench.item:
            self.model.apply(ask, [item.id], GENUINE.name, asked)

    def _add_known(self) -> None:
        self.commands["add_samples" if self.bench.suspect else "add_suspect"].trigger()
