"""Series: the groups as rows of pictures, above the evidence for every pair."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from writerid_gui.casework import series
from writerid_gui.casework.case import Case
from writerid_gui.casework.study import Study
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.series.group_card import GroupCard
from writerid_gui.gui.case.series.pairs import Pairs
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import button, column, frame, row, scrolling, splitter
from writerid_gui.gui.widgets.text import Label, LineLabel
from writerid_gui.phrases import counted
from writerid_gui.workflows.cases import studies

_LANE = "series"
_CARDS_AT_ONCE = 3
"""More would hold up the window, so the rest follow in later turns."""
_MOVE, _NEW, _ALONE = "Move the selected to…", "A group of their own", "No group"


class SeriesTab(Tool):
    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__(desk, pages)
        self.cards: list[GroupCard] = []
        self.pairs, self.state = Pairs(desk), LineLabel(role="muted")
        self.group = button("Group the items", self._group, "primary")
        self.weigh = button("Weigh each group as one", self._weigh)
        self.weigh.setToolTip(
            "Search with all of a group's writing, and compare it with each suspect"
        )
        self.restore = button("Undo my grouping", lambda: self.model.apply(series.follow_software))
        self.move_to = Choice()
        self.move_to.setAccessibleName("Move to")
        self.move_to.setMinimumWidth(190)
        self.move_to.activated.connect(self._move)
        self._selected: list[str] = []
        self.cautions = Label(role="warning", wrap=True)
        self._rows = column(gap=8)
        bar = frame(
            row(self.group, self.state, self.weigh, margins=(10, 4), grow=self.state), "bar"
        )
        regrouping = row(self.move_to, self.restore, None)
        cards = scrolling(frame(column(self.cautions, self._rows, regrouping, None, margins=8)))
        parts: dict[QWidget, int] = {cards: 330, self.pairs: 210}
        body = splitter("series pairs", parts, vertical=True, shared=True)
        self.setLayout(column(bar, body, gap=0, grow=body))
        self.setFocusProxy(self.pairs.table)
        self.model.replaced.connect(self._abandon)
        self.session.jobs.changed.connect(self._enable)

    def refresh(self) -> None:
        case = self.model.case
        groups = series.groups(case)
        lacking = len(groups) + 1 - len(self.cards)
        if lacking > _CARDS_AT_ONCE:
            QTimer.singleShot(0, self, self.refresh)
        for _ in range(min(lacking, _CARDS_AT_ONCE)):
            self.cards.append(card := GroupCard(self.desk))
            card.sheet.chosen.connect(partial(self._chosen, card))
            self._rows.addWidget(card)
        self._selected = [one.id for one in series.members(case) if one.id in self._selected]
        alone = series.standing_alone(case)
        for place, card in enumerate(self.cards):
            card.setVisible(place <= len(groups))
            if place < len(groups):
                card.show_group(case, place + 1, groups[place], self._selected)
            elif place == len(groups):
                card.show_group(case, None, tuple(alone), self._selected)
        self.move_to.offer([_MOVE, *(f"Group {n + 1}" for n in range(len(groups))), _NEW, _ALONE])
        self.restore.setVisible(case.groups is not None)
        self.state.setText(_state(case))
        run = series.current_series(case)
        self.cautions.say("\n".join(run.cautions() if run else ()))
        self._enable()

    def _enable(self) -> None:
        if self.isVisible():
            model, case = self.model, self.model.case
            idle = model.editable and not self.session.jobs.running(_LANE)
            self.group.setEnabled(idle and len(series.members(case)) > 1)
            against = model.collection or case.suspects
            self.weigh.setEnabled(
                bool(idle and series.groups(case) and against and not model.in_line_up)
            )
            self.move_to.setEnabled(model.editable and bool(self._selected))
            self.restore.setEnabled(model.editable)

    def _chosen(self, card: GroupCard) -> None:
        self._selected = card.sheet.selected
        if len(self._selected) == 1:
            self.pages.go_to(self._selected[0])
        self.refresh()

    def _move(self, place: int) -> None:
        targets = [*series.groups(self.model.case), (), None]
        self.move_to.setCurrentIndex(0)
        if place:
            self.model.apply(series.regroup, self._selected, targets[place - 1])

    def _group(self) -> None:
        if reader := self.model.reader:
            work = partial(studies.group_items, reader, self.model.case)
            self.session.jobs.start(_LANE, work, self._grouped, doing="Grouping the items")

    def _grouped(self, run: Study) -> None:
        self._record(run)
        for first, second, *_ in series.groups(self.model.case)[:1]:
            self.exam.show_suspect(second, item=first)

    def _weigh(self) -> None:
        if reader := self.model.reader:
            work = partial(studies.weigh_groups, reader, self.model.case)
            self.session.jobs.start(_LANE, work, lambda runs: self._record(*runs), doing="Weighing")

    def _record(self, *runs: Study) -> None:
        self.model.record(self.model.case.with_studies(*runs))

    def _abandon(self) -> None:
        self._selected = []
        self.session.jobs.drop(_LANE)


def _state(case: Case) -> str:
    if len(series.members(case)) < 2:
        return "A series needs two items or more."
    if not series.current_series(case):
        changed = "The items have changed since they were grouped."
        return (
            changed
            if case.all_of(series.SeriesRun)
            else "Sorts them by writer. No suspects are needed."
        )
    count = len(series.softwares_groups(case))
    found = counted(count, "group") if count else "no group"
    regrouped = "" if case.groups is None else " You have regrouped them."
    return f"The software finds {found}.{regrouped}"
