"""Hands: the current item's words coloured by hand, to correct and to make items of."""

from functools import partial

from PySide6.QtWidgets import QToolButton, QWidget

from writerid_gui.arrays import Point
from writerid_gui.casework import hands
from writerid_gui.casework.studies import AttributedWord, Study
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.needs import Needs
from writerid_gui.gui.case.hands.hand_list import HandList
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.sidebar.item_strip import ItemStrip
from writerid_gui.gui.widgets.layout import button, column, frame, row, scrolling, splitter
from writerid_gui.gui.widgets.page_view import Gesture, PageView
from writerid_gui.gui.widgets.sheet import Mark, corners, enclosing
from writerid_gui.gui.widgets.text import Label, LineLabel
from writerid_gui.gui.widgets.theme import MARK
from writerid_gui.ink.preparation import Region
from writerid_gui.report.annexes.hands import passage_findings, passage_letter
from writerid_gui.report.colours import hand_colour
from writerid_gui.workflows.cases import studies

_TOOLS = {
    "give": ("Correct the hands", "Click a word, or drag around several, for the selected hand."),
    "passage": ("Passage against the rest", "Drag around a suspected insertion."),
}
_KEY = "The deeper a word's colour, the surer the software is. A dashed outline is doubtful."
_DEEPEST_FILL = 70
_NOT_RUN = "The hands of this item were not looked for, and a read-only case runs nothing new."


class HandsTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._needs = Needs(self.session.jobs, self.refresh_if_seen)
        self._tool, self._fitted = "", True
        self.view, self.list = PageView("The item's hands"), HandList()
        self.finding, self.passages = Label(role="heading", wrap=True), Label(wrap=True)
        self.hint = LineLabel(role="muted")
        self.tools = {name: self._tool_button(name) for name in _TOOLS}
        self.as_items = button("Make each hand an item", self._make_items, "primary")
        self.restore = button("Undo my corrections", self._restore)
        notes = scrolling(
            frame(column(self.finding, self.list, self.passages, None, margins=12, gap=10), "panel")
        )
        buttons = column(self.restore, self.as_items, margins=8)
        left = frame(column(ItemStrip(desk), notes, buttons, gap=0, grow=notes), "panel")
        bar = frame(
            row(*self.tools.values(), self.hint, margins=(6, 3), gap=10, grow=self.hint), "bar"
        )
        parts: dict[QWidget, int] = {
            left: 340,
            frame(column(bar, self.view, gap=0, grow=self.view)): 1020,
        }
        self.setLayout(column(splitter("hands", parts)))
        self.list.chosen.connect(partial(self._take, "give"))
        self.view.drawn.connect(self._drawn)
        self.view.clicked.connect(self._clicked)
        self.view.moved.connect(self._moved)
        self.view.resized.connect(self._fit)
        self.model.replaced.connect(self._abandon)

    def refresh(self) -> None:
        case, item, loaded = self.model.case, self.exam.item, self.desk.pages.questioned
        if item is None:
            return
        before, sheet = self.view.sheet, loaded.sheet if loaded else None
        self.view.show_sheet(sheet, self.desk.pages.questioned_problem or "Reading the page…")
        if sheet is not before:
            self._fitted = True
            self._fit()
        run, words = hands.current_hands(case, item.id), hands.words_of(case, item.id)
        self._tell_hands(run is None)
        waiting = "Telling the hands apart…" if self.model.editable else _NOT_RUN
        problem = (loaded.problem if loaded else "") or self._needs.problems.get("hands")
        self.finding.setText(run.finding if run else problem or waiting)
        out_of_date = bool(self.desk.scoring.out_of_date(case.current_search(item.id)))
        self.list.show_hands(case, item.id, self.model.editable, out_of_date)
        self.passages.say("\n\n".join(passage_findings(case, item.id)))
        passages = enumerate(hands.current_passages(case, item.id))
        marks = [_mark(words, place) for place in range(len(words))]
        marks += [Mark(one.region.corners, MARK, label=passage_letter(n)) for n, one in passages]
        self.view.decorate((), tuple(marks))
        self.restore.setVisible(any(word.sureness is None for word in words))
        self.restore.setEnabled(self.model.editable)
        self.as_items.setEnabled(self.model.editable and len(hands.hands_in(words)) > 1)
        for name, tool in self.tools.items():
            tool.setEnabled(self.model.editable and run is not None)
            tool.setChecked(name == self._tool)
        self.hint.setText(_TOOLS[self._tool][1] if self._tool else _KEY)

    def _tell_hands(self, missing: bool) -> None:
        item, sample = self.exam.item, self.desk.pages.sample
        if missing and item and sample and self.model.editable:
            work = partial(studies.hands_on, self.model.collection, item.source, sample)
            self._needs.ask("hands", item.source, work, self._record, "Telling the hands apart")
        else:
            self._needs.forget("hands")

    def _tool_button(self, name: str) -> QToolButton:
        tool = QToolButton()
        tool.setText(_TOOLS[name][0])
        tool.setCheckable(True)
        tool.clicked.connect(lambda held: self._take(name if held else ""))
        return tool

    def _take(self, name: str) -> None:
        self._tool = name
        self.view.use(Gesture.BOX if name else Gesture.PAN)
        self.refresh_if_seen()

    def _clicked(self, point: Point) -> None:
        row_, column_ = point
        under = [
            w
            for w in self._words()
            if w.box[0] <= row_ < w.box[2] and w.box[1] <= column_ < w.box[3]
        ]
        self._give(under[:1])

    def _drawn(self, outline: tuple[Point, ...]) -> None:
        item, sample, collection = self.exam.item, self.desk.pages.sample, self.model.collection
        self._give([word for word in self._words() if hands.lies_in(word, enclosing(outline))])
        if self._tool == "passage" and item and sample:
            region = Region(tuple((round(r, 1), round(c, 1)) for r, c in outline))
            self.session.jobs.start(
                "passage",
                lambda job: studies.weigh_passage(collection, item.source, sample, region),
                self._record,
                doing="Weighing the passage",
            )

    def _words(self) -> list[AttributedWord]:
        return hands.words_of(self.model.case, self.exam.item.id) if self.exam.item else []

    def _give(self, words: list[AttributedWord]) -> None:
        if self._tool == "give" and self.exam.item:
            self.model.apply(hands.give_words, self.exam.item.id, words, self.list.hand)

    def _restore(self) -> None:
        if self.exam.item:
            self.model.apply(hands.drop_corrections, self.exam.item.id)

    def _make_items(self) -> None:
        if item := self.exam.item:
            self.model.remember(item=item.id)
            before = self.model.case.items
            if self.model.apply(hands.hands_as_items, item.id):
                added = ", ".join(one.id for one in self.model.case.items if one not in before)
                self.session.said.emit(f"Added {added}." if added else "They are items already.")

    def _record(self, study: Study) -> None:
        self.model.record(self.model.case.with_studies(study))

    def _moved(self) -> None:
        self._fitted = False

    def _fit(self) -> None:
        if self._fitted and (sheet := self.view.sheet):
            self.view.show_writing(min(*self.view.scales_to_fit(sheet.writing), 1.5))

    def _abandon(self) -> None:
        self._needs.forget("hands")
        self.session.jobs.drop("passage")
        self._tool = ""
        self.view.use(Gesture.PAN)


def _mark(words: list[AttributedWord], place: int) -> Mark:
    word, several = words[place], len(hands.hands_in(words)) > 1
    sureness = 1 if word.sureness is None else word.sureness
    changes = several and (place == 0 or words[place - 1].hand != word.hand)
    return Mark(
        *(corners(word.box), hand_colour(word.hand), round(_DEEPEST_FILL * sureness**2)),
        label=str(word.hand + 1) if changes else "",
        width=1,
        dashed=sureness < hands.UNSURE,
    )
