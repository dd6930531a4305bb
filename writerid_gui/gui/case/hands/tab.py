"""Hands: the current item's words coloured by hand, to correct and to make items of."""

from functools import partial

from PySide6.QtWidgets import QToolButton

from writerid_gui.arrays import Point
from writerid_gui.casework import hands
from writerid_gui.casework.hands import AttributedWord
from writerid_gui.casework.study import Study
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.hands.hand_list import HandList
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.widgets.layout import button, column, frame, row, scrolling
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.page_view import Gesture
from writerid_gui.gui.widgets.sheet import Mark, corners, enclosing
from writerid_gui.gui.widgets.text import Label
from writerid_gui.gui.widgets.theme import MARK
from writerid_gui.ink.preparation import Region
from writerid_gui.report.annexes.hands import passage_findings, passage_letter
from writerid_gui.report.colours import hand_colour
from writerid_gui.workflows.cases import studies

_TOOLS = {
    "give": ("Correct", "Click a word, or drag around several, for the selected hand."),
    "passage": ("Passage against the rest", "Drag around a suspected insertion."),
}
_KEY = "The deeper a word's colour, the surer the software is. A dashed outline is doubtful."
_DEEPEST_FILL = 70
_NOT_RUN = "The hands of this item were not looked for, and a read-only case runs nothing new."


class HandsTab(Tool):
    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__(desk, pages)
        self._telling: Loader[Study] = Loader(
            self.session.jobs,
            "hands",
            self.refresh_if_seen,
            doing="Telling the hands apart",
            then=self._record,
        )
        self._tool, self.list = "", HandList()
        self.finding, self.passages = Label(role="heading", wrap=True), Label(wrap=True)
        self.hint = Label(role="muted", wrap=True)
        self.tools = {name: self._tool_button(name) for name in _TOOLS}
        self.as_items = button("Make each hand an item", self._make_items, "primary")
        self.restore = button("Undo my corrections", self._restore)
        notes = scrolling(
            frame(column(self.finding, self.list, self.passages, None, margins=12, gap=10), "panel")
        )
        bar = frame(row(*self.tools.values(), None, margins=(6, 2), gap=2), "bar")
        foot = column(self.hint, self.restore, self.as_items, margins=10)
        self.setLayout(column(bar, notes, foot, gap=0, grow=notes))
        self.list.chosen.connect(partial(self._take, "give"))
        self.model.replaced.connect(self._abandon)

    def refresh(self) -> None:
        case, item, loaded = self.model.case, self.exam.item, self.desk.pages.questioned
        if item is None:
            return
        run, words = hands.current_hands(case, item.id), hands.words_of(case, item.id)
        self._tell_hands(run is None)
        waiting = "Telling the hands apart…" if self.model.editable else _NOT_RUN
        problem = (loaded.problem if loaded else "") or self._telling.first_problem
        self.finding.setText(run.finding if run else problem or waiting)
        out_of_date = bool(self.desk.scoring.out_of_date(case.current_search(item.id)))
        self.list.show_hands(case, item.id, self.model.editable, out_of_date)
        self.passages.say("\n\n".join(passage_findings(case, item.id)))
        passages = enumerate(hands.current_passages(case, item.id))
        marks = [_mark(words, place) for place in range(len(words))]
        marks += [Mark(one.region.corners, MARK, label=passage_letter(n)) for n, one in passages]
        self.pages.views[0].decorate((), tuple(marks))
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
            self._telling.want({item.source: work})
        else:
            self._telling.forget()

    def _tool_button(self, name: str) -> QToolButton:
        tool = QToolButton()
        tool.setText(_TOOLS[name][0])
        tool.setCheckable(True)
        tool.clicked.connect(lambda held: self._take(name if held else ""))
        return tool

    def _take(self, name: str) -> None:
        self._tool = name
        self.gesture = Gesture.BOX if name else Gesture.PAN
        self.desk.tools.take("")
        self.refresh_if_seen()

    def clicked(self, side: int, point: Point) -> None:
        row_, column_ = point
        under = [
            w
            for w in self._words()
            if w.box[0] <= row_ < w.box[2] and w.box[1] <= column_ < w.box[3]
        ]
        self._give(under[:1])

    def drawn(self, side: int, outline: tuple[Point, ...]) -> None:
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

    def _abandon(self) -> None:
        self._telling.forget()
        self.session.jobs.drop("passage")
        self._take("")


def _mark(words: list[AttributedWord], place: int) -> Mark:
    word, several = words[place], len(hands.hands_in(words)) > 1
    sureness = 1 if word.sureness is None else word.sureness
    changes = several and (place == 0 or words[place - 1].hand != word.hand)
    return Mark(
        corners(word.box),
        hand_colour(word.hand),
        round(_DEEPEST_FILL * sureness**2),
        label=str(word.hand + 1) if changes else "",
        width=1,
        dashed=sureness < hands.UNSURE,
    )
